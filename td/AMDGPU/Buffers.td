//===- Buffers.td - Loads and stores through a descriptor -----------------===//
//
// The descriptor and the scalar offset must be uniform. LLVM wraps any other
// access in a loop over the lanes.
//
//===----------------------------------------------------------------------===//

// The intrinsics have one operand for the cache controls and the swizzle bit.
def cacheBits : Function<(ops $policy), (and (i32 $policy), (select (has FromGFX12), 0x3f, 0x17))>;
def swizzleBit : Function<(ops $policy),
  (and (srl (i32 $policy), (select (has FromGFX12), 6, 3)), 1)>;

//===----------------------------------------------------------------------===//
// The scalar unit
//===----------------------------------------------------------------------===//

def G_AMDGPU_S_BUFFER_LOAD
    : TargetGeneric<(outs type0:$dst), (ins type1:$descriptor, type2:$offset, untyped_imm_0:$policy)> {
  let mayLoad = true;
}
def scalarBufferLoad : GenericNode<G_AMDGPU_S_BUFFER_LOAD, SDTypeProfile<1, 3, []>>;

// The hardware checks the range of the sum before it wraps.
def BufferIndex : OperandForms<i32, 2, [
  FormWhere<(add (i32 SReg_32:$index), imm:$k), (ops $index, $k),
            (and (nuw $value), (fitsWordField $k))>,
  Form<(i32 SReg_32:$index), (ops $index, 0)>]>,
  Denotes<(ops $index, $offset), (add (i32 $index), (scalarField (i32 $offset)))>;

foreach t = [Transfer<"DWORD", SReg_32, load32>, Transfer<"DWORDX2", SReg_64, load64>,
             Transfer<"DWORDX4", SGPR_128, load128>, Transfer<"DWORDX8", SGPR_256, load256>,
             Transfer<"DWORDX16", SGPR_512, load512>] in {
  defvar type = !if(!eq(t.Data, SReg_64), v2i32, t.Data.RegTypes[0]);
  defvar Name = "S_BUFFER_LOAD_" # t.Name;
  defvar Policy = (Calc (cacheBits $policy));
  def Name#_IMM : Access<(outs t.Data:$dst),
    (ins SGPR_128:$descriptor, i32imm:$offset, i32imm:$cache), [FromGFX9]>;
  def Name#_SGPR_IMM : Access<(outs t.Data:$dst),
    (ins SGPR_128:$descriptor, SReg_32:$index, i32imm:$offset, i32imm:$cache), [FromGFX9]>;

  let AddedComplexity = 10 in
  def : Pat<(type (scalarBufferLoad (v4i32 SGPR_128:$descriptor), (i32 imm:$k), (i32 timm:$policy))),
            (!cast<Instruction>(Name # "_IMM") $descriptor, $k, Policy)>,
        Where<(fitsWordField $k)>;
  def : Pat<(type (scalarBufferLoad (v4i32 SGPR_128:$descriptor), BufferIndex:$at, (i32 timm:$policy))),
            (!cast<Instruction>(Name # "_SGPR_IMM") $descriptor, $at, Policy)>;
}

//===----------------------------------------------------------------------===//
// The vector unit
//===----------------------------------------------------------------------===//

defvar BufferFields = (ins type1:$descriptor, type2:$index, type2:$own, type2:$common,
                           untyped_imm_0:$offset, untyped_imm_0:$policy, untyped_imm_0:$indexed);
foreach kind = ["", "_UBYTE", "_SBYTE", "_USHORT", "_SSHORT", "_FORMAT"] in {
  let mayLoad = true in
  def G_AMDGPU_BUFFER_LOAD#kind : TargetGeneric<(outs type0:$dst), BufferFields>;
  def bufferLOAD#kind : GenericNode<!cast<Instruction>("G_AMDGPU_BUFFER_LOAD" # kind),
                                    SDTypeProfile<1, 7, []>>;
}
foreach kind = ["", "_BYTE", "_SHORT", "_FORMAT"] in {
  let mayStore = true in
  def G_AMDGPU_BUFFER_STORE#kind : TargetGeneric<(outs), !con((ins type0:$data), BufferFields)>;
  def bufferSTORE#kind : GenericNode<!cast<Instruction>("G_AMDGPU_BUFFER_STORE" # kind),
                                     SDTypeProfile<0, 8, []>>;
}

// Which of a record's index and a lane's own offset an instruction takes.
class BufferMode<string name, dag matched, dag inputs, dag operands, bit indexed> {
  string Name = name;
  dag Matched = matched;
  dag Inputs = inputs;
  dag Operands = operands;
  dag Applies = !if(indexed, (setne $indexed, 0), (seteq $indexed, 0));
}
defvar BufferModes = [
  BufferMode<"_OFFSET", (ops (i32 0), (i32 0)), (ins), (ops), false>,
  BufferMode<"_OFFEN", (ops (i32 0), i32:$own), (ins VGPR_32:$own), (ops $own), false>,
  BufferMode<"_IDXEN", (ops i32:$index, (i32 0)), (ins VGPR_32:$index), (ops $index), true>,
  BufferMode<"_BOTHEN", (ops i32:$index, i32:$own), (ins VReg_64:$both),
             (ops (i64 (VPair $index, $own))), true>];

// From gfx12 the common offset is no constant, but there is a register of zero.
let Namespace = "AMDGPU" in
def SGPR_NULL : Register<"null">;
def SSrcOffset : Source<SReg_32, isInlineInteger, noConstant>;

class BufferRule<string name, string node, BufferMode m, ValueType type, bit stores,
                 dag common = (ops (i32 SReg_32:$common)), dag given = (ops $common),
                 dag access = !con(!if(stores, (ops type:$x), (ops)),
                                   (ops (v4i32 SGPR_128:$descriptor)), m.Matched, common,
                                   (ops (i32 timm:$offset), (i32 timm:$policy), (i32 timm:$indexed))),
                 dag from = !setdagop(access, !cast<SDNode>("buffer" # node))>
    : Pat<!if(stores, from, (type from)),
          !setdagop(!con(!if(stores, (ops $x), (ops)), m.Operands, (ops $descriptor), given,
                         (ops $offset, (Calc (cacheBits $policy)), (Calc (swizzleBit $policy)))),
                    !cast<Instruction>(name))>,
      Where<m.Applies>;

// A store is "exact": the helper lanes of a quad do not take part.
multiclass BufferAccess<string node, RegisterClass data, ValueType type,
                        bit stores = !eq(!substr(node, 0, 5), "STORE")> {
  foreach m = BufferModes in {
    defvar End = m.Name # !if(stores, "_exact", "");
    defvar Outputs = !if(stores, (outs), (outs data:$dst));
    defvar Front = !con(!if(stores, (ins data:$x), (ins)), m.Inputs, (ins SGPR_128:$descriptor));
    defvar Back = (ins i32imm:$offset, Off:$cache, Off:$swizzle);
    def NAME#End
        : Access<Outputs, !con(Front, (ins SSrcOffset:$common), Back), [FromGFX9, BeforeGFX12]>;
    def NAME#_VBUFFER#End
        : Access<Outputs, !con(Front, (ins SReg_32:$common), Back), [FromGFX12, NotGFX1250]>;

    def : BufferRule<NAME # End, node, m, type, stores>;
    def : BufferRule<NAME # "_VBUFFER" # End, node, m, type, stores>;
    def : BufferRule<NAME # "_VBUFFER" # End, node, m, type, stores, (ops (i32 0)), (ops SGPR_NULL)>;
  }
}

foreach size = ["UBYTE", "SBYTE", "USHORT", "SSHORT"] in
  defm BUFFER_LOAD_#size : BufferAccess<"LOAD_" # size, VGPR_32, i32>;
foreach size = ["BYTE", "SHORT"] in
  defm BUFFER_STORE_#size : BufferAccess<"STORE_" # size, VGPR_32, i32>;
foreach way = ["LOAD", "STORE"] in
  foreach n = 0...3 in {
    defvar data = [VGPR_32, VReg_64, VReg_96, VReg_128][n];
    defvar type = [i32, v2i32, v3i32, v4i32][n];
    defm BUFFER_#way#_DWORD#["", "X2", "X3", "X4"][n] : BufferAccess<way, data, type>;
    defm BUFFER_#way#_FORMAT_#!substr("XYZW", 0, !add(n, 1))
        : BufferAccess<way # "_FORMAT", data, type>;
  }

//===----------------------------------------------------------------------===//
// Scratch memory
//===----------------------------------------------------------------------===//

// This stands for the function's scratch descriptor until LLVM picks registers
// for it. The frame's own offset is filled in with the frame indices.
let Namespace = "AMDGPU" in
def PRIVATE_RSRC_REG : Register<"private_rsrc">;

let Predicates = [BufferScratch] in
foreach t = WordLoads in
  def : Pat<(LoadIn<Private, t.Access> (BufferAddress $base, $offset)),
            (!cast<Instruction>("BUFFER_" # t.Name # "_OFFEN")
               $base, PRIVATE_RSRC_REG, 0, $offset)>;

foreach t = WordStores in {
  def BUFFER_#t.Name#_OFFEN : Access<(outs),
    (ins t.Data:$data, VGPR_32:$base, SGPR_128:$descriptor, SSrcOffset:$frame, i32imm:$offset,
         Off:$cache, Off:$swizzle), [BufferScratch]>;
  def : Pat<(StoreIn<Private, t.Access> $x, (BufferAddress $base, $offset)),
            (!cast<Instruction>("BUFFER_" # t.Name # "_OFFEN")
               $x, $base, PRIVATE_RSRC_REG, 0, $offset)>;
}
