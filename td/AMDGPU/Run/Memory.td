//===- Memory.td - Accesses that no rule emits ----------------------------===//

// Loads into one half of a register. The other half keeps the value $low.
class LoadsLowHalf<PatFrags access, MemoryPlace at>
    : Computes<[(join (slice $low, 31, 16), (i16 LoadedBy<access, at>.Value))]>;
class HalfLoad<string name, string localName, PatFrags access> {
  string Name = name;
  string LocalName = localName;
  PatFrags Access = access;
}
defvar HalfLoads = [HalfLoad<"LOAD_UBYTE_D16", "DS_READ_U8", loadU8>,
                    HalfLoad<"LOAD_SBYTE_D16", "DS_READ_I8", loadI8>,
                    HalfLoad<"LOAD_SHORT_D16", "DS_READ_U16", loadU16>];

multiclass IntoHalves<string front, string mode, PatFrags access, dag inputs, MemoryPlace at> {
  defvar Tied = !con(inputs, (ins VGPR_32:$low));
  def : LateOpcode<front # mode>, Access<(outs VGPR_32:$dst), Tied, []>, LoadsLowHalf<access, at>;
  def : LateOpcode<front # "_HI" # mode>, Access<(outs VGPR_32:$dst), Tied, []>,
        LoadsHighHalf<access, at>;
}
multiclass NarrowAccesses<string kind, string mode, dag inputs, dag storeInputs, MemoryPlace at> {
  foreach h = HalfLoads in {
    defm : IntoHalves<kind # h.Name, mode, h.Access, inputs, at>;
    def : LateOpcode<kind # h.Name # mode # "_t16">, Access<(outs VGPR_16:$dst), inputs, []>,
          LoadsFrom<h.Access, at>;
  }
  def : LateOpcode<kind # "STORE_BYTE" # mode # "_t16">, Access<(outs), storeInputs, []>,
        StoresTo<store8, at>;
}

//===----------------------------------------------------------------------===//
// Global, flat and scratch memory
//===----------------------------------------------------------------------===//

defvar BaseInputs = !con((ins VReg_64:$base), Offset);
defvar BaseAndByte = !con((ins VReg_64:$base, VGPR_16:$data), Offset);
defm : NarrowAccesses<"GLOBAL_", "", BaseInputs, BaseAndByte, AtGlobal>;
defm : NarrowAccesses<"FLAT_", "", BaseInputs, BaseAndByte, AtFlat>;
defm : NarrowAccesses<"GLOBAL_", "_SADDR", !con((ins SReg_64:$base, VGPR_32:$index), Offset),
                      !con((ins VGPR_32:$index, VGPR_16:$data, SReg_64:$base), Offset), AtGlobalIndex>;

def ScratchAtOffset : ScratchMode<"_ST", (ins), (offsetField (i32 $offset))>;
foreach t = Loads in
  def : LateOpcode<"SCRATCH_" # t.Name # "_ST" # t.Variant>, ScratchLoad<t, ScratchAtOffset>;
foreach t = Stores in
  def : LateOpcode<"SCRATCH_" # t.Name # "_ST" # t.Variant>, ScratchStore<t, ScratchAtOffset>;
foreach m = ScratchModes # [ScratchAtOffset] in
  defm : NarrowAccesses<"SCRATCH_", m.Name, !con(m.Inputs, Offset),
                        !con((ins VGPR_16:$data), m.Inputs, Offset), m.At>;

//===----------------------------------------------------------------------===//
// Buffers
//===----------------------------------------------------------------------===//

foreach m = BufferModes in
  foreach mode = [m.Name, "_VBUFFER" # m.Name] in {
    defvar Inputs = BufferOperands<m, SReg_32>.Inputs;
    foreach t = WordStores in
      def : LateOpcode<"BUFFER_" # t.Name # mode>, BufferStore<t.Data, m, SReg_32>,
            StoresTo<t.Access, m.At>;
    foreach h = HalfLoads in
      defm : IntoHalves<"BUFFER_" # h.Name, mode, h.Access, Inputs, m.At>;
  }

//===----------------------------------------------------------------------===//
// LDS
//===----------------------------------------------------------------------===//

foreach h = HalfLoads in {
  defm : IntoHalves<h.LocalName # "_D16", "", h.Access,
                    (ins VGPR_32:$base, i32imm:$offset, Off:$gds), AtLocal>;
  def : LateOpcode<h.LocalName # "_t16">, LocalLoad<VGPR_16, h.Access>;
}
def : LateOpcode<"DS_WRITE_B8_t16">, LocalStore<VGPR_16, store8>;
def : LateOpcode<"DS_READ2ST64_B32_gfx9">, LocalLoadPair<VReg_64, i32, 256>;
def : LateOpcode<"DS_READ2ST64_B64_gfx9">, LocalLoadPair<VReg_128, i64, 512>;
def : LateOpcode<"DS_WRITE2ST64_B32_gfx9">, LocalStorePair<VGPR_32, 256>;
def : LateOpcode<"DS_WRITE2ST64_B64_gfx9">, LocalStorePair<VReg_64, 512>;

foreach returns = [false, true] in {
  defvar RTN = !if(returns, "_RTN", "");
  def : LateOpcode<"DS_ADD" # RTN # "_F64">, LocalAtomic<f64, floatSum, returns>;
  def : LateOpcode<"DS_PK_ADD" # RTN # "_F16">, LocalAtomic<v2f16, pairOfSums, returns>;
}
foreach type = [i32, i64] in {
  defvar Data = !if(!eq(type.Size, 32), VGPR_32, VReg_64);
  def : LateOpcode<"DS_CMPST_B" # type.Size # "_gfx9">,
        LocalSwap<type, (ins Data:$old, Data:$new), false, BeforeGFX11>;
  def : LateOpcode<"DS_CMPSTORE_B" # type.Size # "_gfx9">,
        LocalSwap<type, (ins Data:$new, Data:$old), false, FromGFX11>;
}

//===----------------------------------------------------------------------===//
// Scalar loads
//===----------------------------------------------------------------------===//

foreach t = ScalarLoads # NarrowScalarLoads in {
  def : LateOpcode<"S_LOAD_" # t.Name # "_SGPR" # t.Variant>,
        Access<(outs t.Data:$dst), (ins SReg_64:$base, SReg_32:$index, CachePolicy:$cache), []>,
        LoadsFrom<t.Access, ScalarPlace<t.Access, (ScalarIndexed $base, $index, 0)>>;
  defvar Name = "S_BUFFER_LOAD_" # t.Name;
  def : LateOpcode<Name # "_IMM" # t.Variant>, ScalarBufferLoad<t, (ins), (i32 $offset)>;
  def : LateOpcode<Name # "_SGPR_IMM" # t.Variant>,
        ScalarBufferLoad<t, (ins SReg_32:$index), (BufferIndex $index, $offset)>;
}
foreach t = NarrowScalarLoads in
  def : LateOpcode<"S_LOAD_" # t.Name # "_SGPR_IMM">, ScalarLoadAtIndex<t>;
