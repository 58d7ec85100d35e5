//===- Resources.td - Buffers, images and the graphics pipeline -----------===//
//
// Few of these instructions have a meaning. The sweep shows that they get the same
// operands and modifiers as under SelectionDAG.
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Buffers
//===----------------------------------------------------------------------===//

class BufferNames<list<string> accesses> {
  list<string> All = !listflatten(!foreach(kind, ["raw.", "raw.ptr.", "struct.", "struct.ptr."],
                                           !foreach(access, accesses, kind # access)));
}
defvar Texels = AndVectorsOf<["float"], [2, 3, 4]>.All;

def : AdmitAMDGCN<["make.buffer.rsrc"], [IRTypes.Descriptor, IRTypes.Flat # IRTypes.Global]>;

let Immediates = [[0, 1, 2, 3]] in {
  def : AdmitAMDGCN<BufferNames<["buffer.load", "buffer.store"]>.All,
                    [IRTypes.Words # ["i8", "i16", "half", "bfloat", "<2 x bfloat>"] #
                     VectorsOf<["i16", "half", "bfloat"], [4, 8]>.All]>;
  def : AdmitAMDGCN<BufferNames<["buffer.load.format", "buffer.store.format"]>.All,
                    [Texels # AndVectorsOf<["half"], [2, 4]>.All], "-gfx940-insts">;
  def : AdmitAMDGCN<["struct.buffer.load.format", "struct.ptr.buffer.load.format",
                     "struct.buffer.store.format", "struct.ptr.buffer.store.format"],
                    [AndVectorsOf<["i32"], [2, 3, 4]>.All], "-gfx940-insts">;
}

// With a divergent offset, LLVM's bank mapping drops the cache policy. Admission
// therefore takes only a policy of 0.
let Immediates = [[0]] in
def : AdmitAMDGCN<["s.buffer.load"], [AndVectorsOf<["i32", "float"], [2, 4, 8, 16]>.All]>;

let Immediates = [[0, 2]] in
def : AdmitAMDGCN<BufferNames<!foreach(name, ["swap", "add", "sub", "smin", "smax", "umin", "umax", "and",
                                              "or", "xor", "inc", "dec", "cmpswap"],
                                       "buffer.atomic." # name)>.All, [["i32"]]>;

//===----------------------------------------------------------------------===//
// Images
//===----------------------------------------------------------------------===//

class ImageNames<list<string> accesses, list<string> shapes> {
  list<string> All = !listflatten(!foreach(access, accesses,
                                           !foreach(shape, shapes, "image." # access # "." # shape)));
}
defvar FilteredShapes = ["1d", "2d", "3d", "cube", "1darray", "2darray"];
defvar GatheredShapes = ["2d", "cube", "2darray"];
defvar ImageAndSampler = [["<8 x i32>"], ["<4 x i32>"]];
defvar Coordinates = ["float"];

// The first immediate names the channels, which must be as many as the elements.
multiclass ImageAccesses<list<string> data, list<int> channels> {
  defvar Fetching = [channels, [0], [0, 1, 2]];
  defvar Filtering = [channels, [0, 1], [0], [0, 1, 2]];
  let Immediates = Fetching in
  def : AdmitAMDGCN<ImageNames<["load", "store"], FilteredShapes # ["2dmsaa", "2darraymsaa"]>.All #
                    ImageNames<["load.mip", "store.mip"], FilteredShapes>.All,
                    [data, ["i32"], ["<8 x i32>"]], "+image-insts,-gfx90a-insts">;
  let Immediates = Filtering in {
    def : AdmitAMDGCN<ImageNames<["sample", "sample.l", "sample.lz", "sample.o", "sample.c", "sample.c.l",
                                  "sample.c.lz", "sample.l.o", "sample.lz.o", "sample.cl"], FilteredShapes>.All,
                      [data, Coordinates] # ImageAndSampler, "+extended-image-insts">;
    def : AdmitAMDGCN<ImageNames<["sample.b", "sample.d"], FilteredShapes>.All,
                      [data, ["float"], Coordinates] # ImageAndSampler, "+extended-image-insts">;
  }
}
defm : ImageAccesses<["float"], [1, 2, 8]>;
defm : ImageAccesses<["<2 x float>"], [3, 9]>;
defm : ImageAccesses<["<3 x float>"], [7, 13]>;
defm : ImageAccesses<["<4 x float>", "<4 x half>"], [15]>;
let Immediates = [[15], [0], [0]] in
def : AdmitAMDGCN<ImageNames<["getresinfo"], FilteredShapes>.All,
                  [["<4 x float>"], ["i32"], ["<8 x i32>"]], "+image-insts,-gfx90a-insts">;

// Some processors write four registers for a gather of halves, and LLVM's selector
// leaves room for two.
let Immediates = [[1, 2, 4, 8], [0, 1], [0], [0, 1]] in {
  defvar Gathers = ImageNames<["gather4", "gather4.l", "gather4.lz", "gather4.o", "gather4.c",
                               "gather4.c.lz"], GatheredShapes>.All;
  def : AdmitAMDGCN<Gathers, [["<4 x float>"], Coordinates] # ImageAndSampler, "+extended-image-insts">;
  def : AdmitAMDGCN<Gathers, [["<4 x half>"], Coordinates] # ImageAndSampler,
                    "+extended-image-insts,-image-gather4-d16-bug">;
}

//===----------------------------------------------------------------------===//
// The graphics pipeline
//===----------------------------------------------------------------------===//

let Convention = "amdgpu_ps" in {
  let Immediates = [[0, 1, 3], [0, 1, 5]] in {
    def : AdmitAMDGCN<["interp.p1", "interp.p2"], [], "-gfx90a-insts,-gfx11-insts">;
    def : AdmitAMDGCN<["lds.param.load"], [], "+gfx11-insts">;
  }
  let Immediates = [[0, 1, 2], [0, 1, 3], [0, 1, 5]] in
  def : AdmitAMDGCN<["interp.mov"], [], "-gfx90a-insts,-gfx11-insts">;
  def : AdmitAMDGCN<["interp.inreg.p10", "interp.inreg.p2"], [], "+gfx11-insts">;

  let Immediates = [[0, 1, 8], [15]] in {
    def : AdmitAMDGCN<["exp"], [["i32", "float"]], "-gfx90a-insts">;
    def : AdmitAMDGCN<["exp.compr"], [["<2 x i16>", "<2 x half>"]], "-gfx90a-insts,-gfx11-insts">;
  }
  def : AdmitAMDGCN<["kill", "wqm.demote", "ps.live", "live.mask"], [], "-gfx90a-insts">;
}

let Convention = "amdgpu_cs" in {
  let Immediates = [[-1, 0x7ffffffe, 5]] in
  def : AdmitAMDGCN<["init.exec"]>;
  let Immediates = [[0, 8]] in
  def : AdmitAMDGCN<["init.exec.from.input"]>;
}
