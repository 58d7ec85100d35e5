//===- ScalarMemory.td - Loads by the scalar unit -------------------------===//
//
// A load keeps its memory operand. When that says the memory is invariant, the
// register allocator repeats the load rather than spill its result.
//
//===----------------------------------------------------------------------===//

// The scalar cache does not see what the vector unit writes.
class ScalarLoad<PatFrags access, int alignment = 4>
    : LoadIn<Global, access, alignment> {
  let GISelPredicateCode = "return wavesel::AMDGPU::readsSettledMemory(MI);";
}

// A load that is replayed after a page fault needs its address again, so where
// it may cross a page its result must not overwrite that: the _ec variants.
def MayReplay : Features<["xnack-support"]>;
def NeverReplays : Features<[], ["xnack-support"]>;
def HasScalarLoad96 : Features<["scalar-dwordx3-loads"]>;

defvar ScalarLoads = [
  Transfer<"DWORD", SReg_32, load32>,
  Transfer<"DWORDX2", SReg_64, load64, "", [NeverReplays]>,
  Transfer<"DWORDX3", SGPR_96, load96, "", [NeverReplays, HasScalarLoad96]>,
  Transfer<"DWORDX4", SGPR_128, load128, "", [NeverReplays]>,
  Transfer<"DWORDX8", SGPR_256, load256, "", [NeverReplays]>,
  Transfer<"DWORDX16", SGPR_512, load512, "", [NeverReplays]>,
  Transfer<"DWORDX2", SReg_64, load64, "_ec", [MayReplay]>,
  Transfer<"DWORDX4", SGPR_128, load128, "_ec", [MayReplay]>,
  Transfer<"DWORDX8", SGPR_256, load256, "_ec", [MayReplay]>,
  Transfer<"DWORDX16", SGPR_512, load512, "_ec", [MayReplay]>];

// A load of words drops the low two bits of its address.
class ScalarPlace<PatFrags access, dag address>
    : MemoryPlace<(globalSpace), (and address, !if(!lt(access.MemoryVT.Size, 32), -1, -4))>;

class ScalarLoadAtOffset<Transfer t, list<Predicate> where = []>
    : Access<(outs t.Data:$dst), (ins SReg_64:$base, i32imm:$offset, CachePolicy:$cache), where>,
      LoadsFrom<t.Access, ScalarPlace<t.Access, (ScalarAddress $base, (i64 $offset))>>;
class ScalarLoadAtIndex<Transfer t>
    : Access<(outs t.Data:$dst),
             (ins SReg_64:$base, SReg_32:$index, i32imm:$offset, CachePolicy:$cache), []>,
      LoadsFrom<t.Access, ScalarPlace<t.Access, (ScalarIndexed $base, $index, (i64 $offset))>>;

foreach t = ScalarLoads in {
  def S_LOAD_#t.Name#_IMM#t.Variant : ScalarLoadAtOffset<t>;
  def S_LOAD_#t.Name#_SGPR_IMM#t.Variant : ScalarLoadAtIndex<t>;
}

multiclass ScalarLoadRules<string name, string variant, PatFrag access> {
  def : Pat<(access ScalarAddress:$p),
            (!cast<Instruction>("S_LOAD_" # name # "_IMM" # variant) $p)>;
  def : Pat<(access ScalarIndexed:$p),
            (!cast<Instruction>("S_LOAD_" # name # "_SGPR_IMM" # variant) $p)>;
}

foreach t = ScalarLoads in {
  let Predicates = t.When in
  defm : ScalarLoadRules<t.Name, t.Variant, ScalarLoad<t.Access>>;
  if !eq(t.Variant, "_ec") then
    let Predicates = t.When, AddedComplexity = 1 in
    defm : ScalarLoadRules<t.Name, "",
      ScalarLoad<t.Access, !shl(1, !logtwo(!sub(!div(t.Data.Size, 4), 1)))>>;
}

//===----------------------------------------------------------------------===//
// Sizes that have no instruction
//===----------------------------------------------------------------------===//

def NoScalarLoad96 : Features<[], ["scalar-dwordx3-loads"]>;

// Three words are part of four where alignment shows the fourth to be readable.
// Otherwise they are two loads, which LLVM may join with their neighbours.
class SplitLoad96<Instruction firstTwo, Predicate when>
    : Pat<(ScalarLoad<load96> (ScalarAddress $base, $offset)),
          (REG_SEQUENCE SGPR_96, (i64 (firstTwo $base, $offset)), sub0_sub1,
             (i32 (S_LOAD_DWORD_IMM $base, (Calc (add $offset, 8)))), sub2)>,
      Where<(fitsScalarField (add (i64 $offset), 8))> {
  let Predicates = [NoScalarLoad96, when];
}
def : SplitLoad96<S_LOAD_DWORDX2_IMM, NeverReplays>;
def : SplitLoad96<S_LOAD_DWORDX2_IMM_ec, MayReplay>;

let Namespace = "AMDGPU" in
def sub0_sub1_sub2 : SubRegIndex<96, 0>;
let Predicates = [NoScalarLoad96], AddedComplexity = 2 in
def : Pat<(ScalarLoad<load96, 16> ScalarAddress:$p),
          (EXTRACT_SUBREG (S_LOAD_DWORDX4_IMM $p), sub0_sub1_sub2)>;

// From gfx12 a byte or a halfword can be loaded from anywhere.
defvar NarrowScalarLoads = [Transfer<"U8", SReg_32, loadU8>, Transfer<"I8", SReg_32, loadI8>,
                            Transfer<"U16", SReg_32, loadU16>, Transfer<"I16", SReg_32, loadI16>];
foreach t = NarrowScalarLoads in {
  def S_LOAD_#t.Name#_IMM : ScalarLoadAtOffset<t, [FromGFX12]>;
  def : Pat<(ScalarLoad<t.Access, !div(t.Access.MemoryVT.Size, 8)>
               ScalarByteAddress:$p),
            (!cast<Instruction>("S_LOAD_" # t.Name # "_IMM") $p)>;
}

// Before that, the word that it starts is loaded.
def loadLowBits : PatFrags<(ops node:$p), [
  (LoadOf<[(i32 (anyLoad $p))], i8> $p), (loadWidened $p), (loadHalf $p)]>;
class ZeroLoad<ValueType memory> : LoadOf<[(i32 (zeroLoad $p))], memory>;

let Predicates = [BeforeGFX12] in {
  def : Pat<(ScalarLoad<loadLowBits> ScalarAddress:$p), (S_LOAD_DWORD_IMM $p)>;
  def : Pat<(ScalarLoad<ZeroLoad<i8>> ScalarAddress:$p),
            (S_AND_B32 (i32 (S_LOAD_DWORD_IMM $p)), 0xff)>;
  def : Pat<(ScalarLoad<ZeroLoad<i16>> ScalarAddress:$p),
            (S_AND_B32 (i32 (S_LOAD_DWORD_IMM $p)), 0xffff)>;
  def : Pat<(ScalarLoad<loadI8> ScalarAddress:$p),
            (S_SEXT_I32_I8 (i32 (S_LOAD_DWORD_IMM $p)))>;
  def : Pat<(ScalarLoad<loadI16> ScalarAddress:$p),
            (S_SEXT_I32_I16 (i32 (S_LOAD_DWORD_IMM $p)))>;
}
