//===- Intrinsics.td - AMDGPU's arithmetic, lanes and launch values -------===//

class AMDGCN<list<string> names> {
  list<string> All = !foreach(name, names, "llvm.amdgcn." # name);
}
class AdmitAMDGCN<list<string> names, list<list<string>> types = [], string features = "">
    : Admit<AMDGCN<names>.All, types, features>;

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

def : AdmitAMDGCN<["rcp", "rsq", "sqrt", "fract", "frexp.mant", "class", "div.fixup"],
                  [["half", "float", "double"]]>;
def : AdmitAMDGCN<["exp2", "log", "sin", "cos", "fmed3"], [["half", "float"]]>;
def : AdmitAMDGCN<["div.scale", "div.fmas"], [["float", "double"]]>;
def : AdmitAMDGCN<["frexp.exp"], [["i32"], ["float", "double"]]>;
def : AdmitAMDGCN<["frexp.exp"], [["i16"], ["half"]]>;
def : AdmitAMDGCN<["trig.preop"], [["double"]]>;
def : AdmitAMDGCN<["fmad.ftz"], [["float"]], "+mad-mac-f32-insts">;
def : AdmitAMDGCN<["fmul.legacy", "fdiv.fast", "cvt.pkrtz", "cvt.pknorm.i16", "cvt.pknorm.u16", "cvt.pk.i16",
                   "cvt.pk.u16", "cvt.pk.u8.f32", "cvt.off.f32.i4", "cubeid", "cubesc", "cubetc", "cubema"]>;

def : AdmitAMDGCN<["ubfe", "sbfe", "sffbh"], [["i32"]]>;
def : AdmitAMDGCN<["mul.u24", "mul.i24"], [["i32", "i64"]]>;
def : AdmitAMDGCN<["mulhi.u24", "mulhi.i24", "perm", "alignbyte", "lerp", "sad.u8", "sad.hi.u8", "sad.u16",
                   "msad.u8"]>;
let Immediates = [[0x00, 0x1e, 0x96, 0xca, 0xe8, 0xff]] in
def : AdmitAMDGCN<["bitop3"], [["i32"]], "+bitop3-insts">;

def : AdmitAMDGCN<["fdot2"], [], "+dot10-insts">;
def : AdmitAMDGCN<["sdot2", "udot2"], [], "+dot2-insts">;
def : AdmitAMDGCN<["sdot4", "sdot8"], [], "+dot1-insts">;
def : AdmitAMDGCN<["udot4", "udot8"], [], "+dot7-insts">;
def : AdmitAMDGCN<["sudot4", "sudot8"], [], "+dot8-insts">;

let Immediates = [[0, 1], [0, 1, 2], [0, 1, 3]] in {
  def : AdmitAMDGCN<!foreach(shape, ["f32.4x4x1f32", "f32.16x16x1f32", "f32.16x16x4f32", "f32.32x32x1f32",
                                     "f32.32x32x2f32", "f32.4x4x4f16", "f32.16x16x4f16", "f32.16x16x16f16",
                                     "f32.32x32x4f16", "f32.32x32x8f16", "i32.4x4x4i8", "i32.16x16x4i8",
                                     "i32.32x32x4i8"], "mfma." # shape), [], "+mai-insts">;
  def : AdmitAMDGCN<!foreach(shape, ["f32.16x16x16bf16.1k", "f32.32x32x8bf16.1k", "f64.16x16x4f64",
                                     "f64.4x4x4f64"], "mfma." # shape), [], "+gfx90a-insts">;
  def : AdmitAMDGCN<!foreach(shape, ["i32.16x16x32.i8", "i32.32x32x16.i8", "f32.16x16x32.fp8.fp8",
                                     "f32.32x32x16.fp8.fp8", "f32.16x16x32.bf8.bf8", "f32.32x32x16.bf8.bf8"],
                             "mfma." # shape), [], "+gfx940-insts">;
  def : AdmitAMDGCN<!foreach(shape, ["f32.16x16x32.f16", "f32.32x32x16.f16", "i32.16x16x64.i8",
                                     "i32.32x32x32.i8"], "mfma." # shape), [], "+gfx950-insts">;
}

defvar WMMA11 = "+gfx11-insts,-gfx12-insts,+wavefrontsize32";
defvar WMMA12 = "+gfx12-insts,+wavefrontsize32";
def : AdmitAMDGCN<["wmma.f32.16x16x16.f16"], [["<8 x float>"], ["<16 x half>"]], WMMA11>;
def : AdmitAMDGCN<["wmma.f32.16x16x16.bf16"], [["<8 x float>"], ["<16 x i16>"]], WMMA11>;
def : AdmitAMDGCN<["wmma.i32.16x16x16.iu8"], [["<8 x i32>"], ["<4 x i32>"]], WMMA11>;
def : AdmitAMDGCN<["wmma.f32.16x16x16.f16"], [["<8 x float>"], ["<8 x half>"]], WMMA12>;
def : AdmitAMDGCN<["wmma.f32.16x16x16.bf16"], [["<8 x float>"], ["<8 x i16>"]], WMMA12>;
def : AdmitAMDGCN<["wmma.i32.16x16x16.iu8"], [["<8 x i32>"], ["<2 x i32>"]], WMMA12>;

//===----------------------------------------------------------------------===//
// Lanes
//===----------------------------------------------------------------------===//

defvar LaneValues = IRTypes.Words # IRTypes.Pointers #
                    ["i16", "half", "bfloat", "<2 x bfloat>", "<4 x half>", "<2 x ptr>",
                     "<8 x i32>"];
defvar Masks = ["i32", "i64"];

def : AdmitAMDGCN<["readfirstlane", "readlane", "writelane"], [LaneValues]>;
// Where there are accumulator registers, LLVM makes an invalid move of a wider value.
defvar WholeModes = ["wqm", "softwqm", "strict.wqm", "strict.wwm", "wwm", "set.inactive"];
def : AdmitAMDGCN<WholeModes, [["i32", "float"]]>;
def : AdmitAMDGCN<WholeModes, [IRTypes.Words], "-mai-insts">;
def : AdmitAMDGCN<["permlane16", "permlanex16"], [LaneValues], "+gfx10-insts">;
def : AdmitAMDGCN<["permlane64"], [LaneValues], "+gfx11-insts">;
def : AdmitAMDGCN<["mbcnt.lo", "mbcnt.hi", "ds.permute", "ds.bpermute", "wqm.vote"]>;
def : AdmitAMDGCN<["ballot"], [Masks]>;
let Immediates = [!range(32, 42)] in
def : AdmitAMDGCN<["icmp"], [Masks, ["i16", "i32", "i64"]]>;
// For "ordered and not equal", 6, SelectionDAG tests "unordered or not equal".
let Immediates = [!range(1, 6) # !range(7, 15)] in
def : AdmitAMDGCN<["fcmp"], [Masks, ["half", "float", "double"]]>;
let Immediates = [[0x041f, 0x401f, 0x00e0, 0x801b, 0x80b1]] in
def : AdmitAMDGCN<["ds.swizzle"]>;

let Immediates = [[0x1b, 0xb1, 0x101, 0x107, 0x111, 0x118, 0x123, 0x140, 0x141], [15, 10], [15, 14]] in {
  def : AdmitAMDGCN<["update.dpp"], [LaneValues]>;
  def : AdmitAMDGCN<["mov.dpp"], [["i32"]]>;
}

//===----------------------------------------------------------------------===//
// The launch, and synchronisation
//===----------------------------------------------------------------------===//

def : AdmitAMDGCN<["workitem.id.x", "workitem.id.y", "workitem.id.z", "workgroup.id.x", "workgroup.id.y",
                   "workgroup.id.z", "implicitarg.ptr", "dispatch.ptr", "queue.ptr", "kernarg.segment.ptr",
                   "dispatch.id", "wavefrontsize", "is.shared", "is.private", "wave.barrier"]>;
def : AdmitAMDGCN<["s.barrier"]>;
let Immediates = [[-1]] in
def : AdmitAMDGCN<["s.barrier.signal", "s.barrier.wait"], [], "+gfx12-insts">;
def : AdmitAMDGCN<["s.setprio", "s.sleep", "s.nop", "sched.barrier", "sched.group.barrier"]>;
let Immediates = [[0]] in
def : AdmitAMDGCN<["s.waitcnt"], [], "-gfx12-insts">;

// LLVM's own passes make these of LDS that a callee uses, and of branches.
def : AdmitAMDGCN<["lds.kernel.id"]>;
let InProgramsOnly = true in {
  def : AdmitAMDGCN<["if", "if.break", "loop", "end.cf"], [Masks]>;
  def : AdmitAMDGCN<["else"], [Masks, Masks]>;
  def : AdmitAMDGCN<["unreachable"]>;
}
