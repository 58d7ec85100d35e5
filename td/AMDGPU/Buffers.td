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

// The fields of a descriptor.
def bufferBase : Function<(ops $descriptor), (i64 (zext (slice $descriptor, 47, 0)))>;
def bufferStride : Function<(ops $descriptor), (i32 (zext (slice $descriptor, 61, 48)))>;
def bufferRecords : Function<(ops $descriptor), (slice $descriptor, 95, 64)>;
def interleavesLanes : Function<(ops $descriptor), (slice $descriptor, 119, 119)>;

// An access is in range if its record is, or without records if its first byte is.
// A descriptor that interleaves the lanes is that of the stack, where the base and
// the common offset count the bytes of a whole wave.
def spaceOfBuffer : Function<(ops $descriptor, $position),
  (select (interleavesLanes $descriptor), laneSpace,
          (select (setult $position, (bufferRecords $descriptor)), globalSpace, noSpace))>;
def addressInBuffer : Function<(ops $descriptor, $common, $index, $own),
  (add (srl (add (bufferBase $descriptor), (zext (i32 $common))),
            (select (interleavesLanes $descriptor), (select (has Wave32), 5, 6), 0)),
       (zext (add (mul $index, (bufferStride $descriptor)), $own)))>;
class InBuffer<dag common, dag index, dag own, bit indexed>
    : MemoryPlace<(spaceOfBuffer $descriptor, !if(indexed, index, own)),
                  (addressInBuffer $descriptor, common, index, own)>;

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
  Denotes<(ops $index, $offset), (add (i32 $index), (scalarOffset (i32 $offset)))>;

class ScalarBufferLoad<Transfer t, dag index, dag position>
    : Access<(outs t.Data:$dst),
             !con((ins SGPR_128:$descriptor), index, (ins i32imm:$offset, GivenHint:$cache)), []>,
      LoadsFrom<t.Access, InBuffer<(i32 0), (i32 0), position, false>>;

foreach t = [Transfer<"DWORD", SReg_32, load32>, Transfer<"DWORDX2", SReg_64, load64>,
             Transfer<"DWORDX4", SGPR_128, load128>, Transfer<"DWORDX8", SGPR_256, load256>,
             Transfer<"DWORDX16", SGPR_512, load512>] in {
  defvar type = !if(!eq(t.Data, SReg_64), v2i32, t.Data.RegTypes[0]);
  defvar Name = "S_BUFFER_LOAD_" # t.Name;
  defvar Policy = (Calc (cacheBits $policy));
  def Name#_IMM : ScalarBufferLoad<t, (ins), (i32 $offset)>;
  def Name#_SGPR_IMM : ScalarBufferLoad<t, (ins SReg_32:$index), (BufferIndex $index, $offset)>;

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
class BufferMode<string name, dag matched, dag inputs, dag operands, bit indexed,
                 dag index, dag own> {
  string Name = name;
  dag Matched = matched;
  dag Inputs = inputs;
  dag Operands = operands;
  dag Applies = !if(indexed, (setne $indexed, 0), (seteq $indexed, 0));
  MemoryPlace At = InBuffer<(i32 $common), index, (add own, $offset), indexed>;
}
defvar BufferModes = [
  BufferMode<"_OFFSET", (ops (i32 0), (i32 0)), (ins), (ops), false, (i32 0), (i32 0)>,
  BufferMode<"_OFFEN", (ops (i32 0), i32:$own), (ins VGPR_32:$own), (ops $own), false,
             (i32 0), (i32 $own)>,
  BufferMode<"_IDXEN", (ops i32:$index, (i32 0)), (ins VGPR_32:$index), (ops $index), true,
             (i32 $index), (i32 0)>,
  BufferMode<"_BOTHEN", (ops i32:$index, i32:$own), (ins VReg_64:$both),
             (ops (i64 (VPair $index, $own))), true, (slice $both, 31, 0), (slice $both, 63, 32)>];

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

// Swizzling is a property of the descriptor. The operand only tells LLVM of it.
def SwizzleHint : Optional, ChangesNoValue;
class BufferOperands<BufferMode m, DAGOperand common> {
  dag Inputs = !con(m.Inputs, (ins SGPR_128:$descriptor, common:$common, i32imm:$offset,
                                   CachePolicy:$cache, SwizzleHint:$swizzle));
}
class BufferLoad<RegisterClass data, BufferMode m, DAGOperand common, list<Predicate> where = []>
    : Access<(outs data:$dst), BufferOperands<m, common>.Inputs, where>;
class BufferStore<RegisterClass data, BufferMode m, DAGOperand common, list<Predicate> where = []>
    : Access<(outs), !con((ins data:$data), BufferOperands<m, common>.Inputs), where>;

multiclass BufferRules<string name, string end, string node, BufferMode m, ValueType type,
                       bit stores> {
  def : BufferRule<name # end, node, m, type, stores>;
  def : BufferRule<name # "_VBUFFER" # end, node, m, type, stores>;
  def : BufferRule<name # "_VBUFFER" # end, node, m, type, stores, (ops (i32 0)), (ops SGPR_NULL)>;
}

class BufferSize<Transfer t> {
  bit IsNarrow = !lt(t.Access.MemoryVT.Size, 32);
  ValueType Type = !if(!eq(t.Data, VReg_64), v2i32, t.Data.RegTypes[0]);
}

// A store is "exact": the helper lanes of a quad do not take part.
foreach m = BufferModes in {
  defvar Exact = m.Name # "_exact";
  foreach t = WordLoads in {
    def BUFFER_#t.Name#m.Name
        : BufferLoad<t.Data, m, SSrcOffset, [BeforeGFX12]>, LoadsFrom<t.Access, m.At>;
    def BUFFER_#t.Name#_VBUFFER#m.Name
        : BufferLoad<t.Data, m, SReg_32, [FromGFX12]>, LoadsFrom<t.Access, m.At>;
    defm : BufferRules<"BUFFER_" # t.Name, m.Name, !if(BufferSize<t>.IsNarrow, t.Name, "LOAD"), m,
                       BufferSize<t>.Type, false>;
  }
  foreach t = !filter(t, WordStores, !eq(!find(t.Name, "_HI"), -1)) in {
    def BUFFER_#t.Name#Exact
        : BufferStore<t.Data, m, SSrcOffset, [BeforeGFX12]>, StoresTo<t.Access, m.At>;
    def BUFFER_#t.Name#_VBUFFER#Exact
        : BufferStore<t.Data, m, SReg_32, [FromGFX12]>, StoresTo<t.Access, m.At>;
    defm : BufferRules<"BUFFER_" # t.Name, Exact, !if(BufferSize<t>.IsNarrow, t.Name, "STORE"), m,
                       BufferSize<t>.Type, true>;
  }

  // These convert as the descriptor says, which has no meaning here.
  foreach n = 0...3 in {
    defvar Data = [VGPR_32, VReg_64, VReg_96, VReg_128][n];
    defvar Type = [i32, v2i32, v3i32, v4i32][n];
    defvar Load = "BUFFER_LOAD_FORMAT_" # !substr("XYZW", 0, !add(n, 1));
    defvar Store = !subst("LOAD", "STORE", Load);
    def Load#m.Name : BufferLoad<Data, m, SSrcOffset, [BeforeGFX12]>;
    def Load#_VBUFFER#m.Name : BufferLoad<Data, m, SReg_32, [FromGFX12]>;
    def Store#Exact : BufferStore<Data, m, SSrcOffset, [BeforeGFX12]>;
    def Store#_VBUFFER#Exact : BufferStore<Data, m, SReg_32, [FromGFX12]>;
    defm : BufferRules<Load, m.Name, "LOAD_FORMAT", m, Type, false>;
    defm : BufferRules<Store, Exact, "STORE_FORMAT", m, Type, true>;
  }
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
  def BUFFER_#t.Name#_OFFEN : BufferStore<t.Data, BufferModes[1], SSrcOffset, [BufferScratch]>,
                              StoresTo<t.Access, BufferModes[1].At>;
  def : Pat<(StoreIn<Private, t.Access> $x, (BufferAddress $base, $offset)),
            (!cast<Instruction>("BUFFER_" # t.Name # "_OFFEN")
               $x, $base, PRIVATE_RSRC_REG, 0, $offset)>;
}
