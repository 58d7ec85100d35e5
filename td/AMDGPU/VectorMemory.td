//===- VectorMemory.td - Global, flat and scratch loads and stores --------===//

defvar Offset = (ins i32imm:$offset, CachePolicy:$cache);

//===----------------------------------------------------------------------===//
// Global memory
//===----------------------------------------------------------------------===//

def AtGlobal : MemoryPlace<(globalSpace), (GlobalAddress $base, (i64 $offset))>;
def AtGlobalIndex : MemoryPlace<(globalSpace), (GlobalIndexed $base, $index, (i64 $offset))>;

foreach t = Loads in {
  def GLOBAL_#t.Name#t.Variant : Access<(outs t.Data:$dst),
    !con((ins VReg_64:$base), Offset), t.When>, LoadsFrom<t.Access, AtGlobal>;
  def GLOBAL_#t.Name#_SADDR#t.Variant : Access<(outs t.Data:$dst),
    !con((ins SReg_64:$base, VGPR_32:$index), Offset), t.When>,
    LoadsFrom<t.Access, AtGlobalIndex>;

  let AddedComplexity = t.Priority in {
    def : Pat<(LoadIn<Global, t.Access> GlobalAddress:$p),
              (!cast<Instruction>("GLOBAL_" # t.Name # t.Variant) $p)>;
    def : Pat<(LoadIn<Global, t.Access> GlobalIndexed:$p),
              (!cast<Instruction>("GLOBAL_" # t.Name # "_SADDR" # t.Variant) $p)>;
  }
}

foreach t = Stores in {
  def GLOBAL_#t.Name#t.Variant : Access<(outs),
    !con((ins VReg_64:$base, t.Data:$data), Offset), t.When>, StoresTo<t.Access, AtGlobal>;
  def GLOBAL_#t.Name#_SADDR#t.Variant : Access<(outs),
    !con((ins VGPR_32:$index, t.Data:$data, SReg_64:$base), Offset), t.When>,
    StoresTo<t.Access, AtGlobalIndex>;

  let AddedComplexity = t.Priority in {
    def : Pat<(StoreIn<Global, t.Access> $x, (GlobalAddress $base, $offset)),
              (!cast<Instruction>("GLOBAL_" # t.Name # t.Variant) $base, $x, $offset)>;
    def : Pat<(StoreIn<Global, t.Access> $x, (GlobalIndexed $base, $index, $offset)),
              (!cast<Instruction>("GLOBAL_" # t.Name # "_SADDR" # t.Variant)
                 $index, $x, $base, $offset)>;
  }
}

def GLOBAL_LOAD_SHORT_D16_HI : Access<(outs VGPR_32:$dst),
  (ins VReg_64:$base, i32imm:$offset, GivenHint:$cache, VGPR_32:$low),
  [LoadsHalves, NotTrue16]>, LoadsHighHalf<loadU16, AtGlobal>;
def GLOBAL_LOAD_SHORT_D16_HI_SADDR : Access<(outs VGPR_32:$dst),
  (ins SReg_64:$base, VGPR_32:$index, i32imm:$offset, GivenHint:$cache, VGPR_32:$low),
  [LoadsHalves, NotTrue16]>, LoadsHighHalf<loadU16, AtGlobalIndex>;

def : Pat<(PairWithLoad<Global> $low, GlobalAddress:$p),
          (GLOBAL_LOAD_SHORT_D16_HI $p, 0, $low)>;
def : Pat<(PairWithLoad<Global> $low, GlobalIndexed:$p),
          (GLOBAL_LOAD_SHORT_D16_HI_SADDR $p, 0, $low)>;

//===----------------------------------------------------------------------===//
// Flat addresses
//===----------------------------------------------------------------------===//

// The high half of the base says which memory is meant.
def sameAperture : Function<(ops $a, $b), (seteq (slice $a, 63, 32), (slice $b, 63, 32))>;
def spaceOfFlat : Function<(ops $base),
  (select (sameAperture $base, (i64 SRC_SHARED_BASE)), workgroupSpace,
          (select (sameAperture $base, (i64 SRC_PRIVATE_BASE)), laneSpace, globalSpace))>;
def AtFlat : MemoryPlace<(spaceOfFlat $base), (FlatAddress $base, (i64 $offset))>;

foreach t = Loads in {
  def FLAT_#t.Name#t.Variant : Access<(outs t.Data:$dst),
    !con((ins VReg_64:$base), Offset), t.When>, LoadsFrom<t.Access, AtFlat>;
  let AddedComplexity = t.Priority in
  def : Pat<(LoadIn<Flat, t.Access> FlatAddress:$p),
            (!cast<Instruction>("FLAT_" # t.Name # t.Variant) $p)>;
}

foreach t = Stores in {
  def FLAT_#t.Name#t.Variant : Access<(outs),
    !con((ins VReg_64:$base, t.Data:$data), Offset), t.When>, StoresTo<t.Access, AtFlat>;
  let AddedComplexity = t.Priority in
  def : Pat<(StoreIn<Flat, t.Access> $x, (FlatAddress $base, $offset)),
            (!cast<Instruction>("FLAT_" # t.Name # t.Variant) $base, $x, $offset)>;
}

//===----------------------------------------------------------------------===//
// Scratch memory
//===----------------------------------------------------------------------===//

defvar ScratchSwitches = ["architected-flat-scratch", "enable-flat-scratch"];
def FlatScratch : Features<["flat-scratch-insts"], [], ScratchSwitches>;
def BufferScratch : Features<[], ScratchSwitches>;
def HasScratchIndex : Features<[], [], ["gfx940-insts", "gfx11-insts"]>;

class ScratchMode<string name, dag inputs, dag address, list<Predicate> where = []> {
  string Name = name;
  dag Inputs = inputs;
  MemoryPlace At = MemoryPlace<(laneSpace), address>;
  list<Predicate> When = [FlatScratch] # where;
}
defvar ScratchModes = [
  ScratchMode<"", (ins VGPR_32:$base), (ScratchVector $base, $offset)>,
  ScratchMode<"_SADDR", (ins SReg_32:$base), (ScratchScalar $base, $offset)>,
  ScratchMode<"_SVS", (ins VGPR_32:$index, SReg_32:$base),
              (ScratchIndexed $index, $base, $offset), [HasScratchIndex]>];

class ScratchLoad<Transfer t, ScratchMode m>
    : Access<(outs t.Data:$dst), !con(m.Inputs, Offset), m.When # t.When>,
      LoadsFrom<t.Access, m.At>;
class ScratchStore<Transfer t, ScratchMode m>
    : Access<(outs), !con((ins t.Data:$data), m.Inputs, Offset), m.When # t.When>,
      StoresTo<t.Access, m.At>;

foreach t = Loads in {
  foreach m = ScratchModes in
    def SCRATCH_#t.Name#m.Name#t.Variant : ScratchLoad<t, m>;
  let AddedComplexity = t.Priority in
  def : Pat<(LoadIn<Private, t.Access> ScratchVector:$p),
            (!cast<Instruction>("SCRATCH_" # t.Name # t.Variant) $p)>;
  let AddedComplexity = !add(t.Priority, 2) in {
    def : Pat<(LoadIn<Private, t.Access> ScratchScalar:$p),
              (!cast<Instruction>("SCRATCH_" # t.Name # "_SADDR" # t.Variant) $p)>;
    def : Pat<(LoadIn<Private, t.Access> ScratchIndexed:$p),
              (!cast<Instruction>("SCRATCH_" # t.Name # "_SVS" # t.Variant) $p)>;
  }
}

foreach t = Stores in {
  foreach m = ScratchModes in
    def SCRATCH_#t.Name#m.Name#t.Variant : ScratchStore<t, m>;
  let AddedComplexity = t.Priority in
  def : Pat<(StoreIn<Private, t.Access> $x, ScratchVector:$p),
            (!cast<Instruction>("SCRATCH_" # t.Name # t.Variant) $x, $p)>;
  let AddedComplexity = !add(t.Priority, 2) in {
    def : Pat<(StoreIn<Private, t.Access> $x, ScratchScalar:$p),
              (!cast<Instruction>("SCRATCH_" # t.Name # "_SADDR" # t.Variant) $x, $p)>;
    def : Pat<(StoreIn<Private, t.Access> $x, ScratchIndexed:$p),
              (!cast<Instruction>("SCRATCH_" # t.Name # "_SVS" # t.Variant) $x, $p)>;
  }
}
