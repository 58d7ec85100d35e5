//===- VectorMemory.td - Global, flat and scratch loads and stores --------===//

defvar Offset = (ins i32imm:$offset, Off:$cache);

//===----------------------------------------------------------------------===//
// Global memory
//===----------------------------------------------------------------------===//

// gfx1250 takes the index as signed.
defvar HasGlobalBase = [FromGFX9, NotGFX1250];

foreach t = Loads in {
  def GLOBAL_#t.Name#t.Variant : Access<(outs t.Data:$dst),
    !con((ins VReg_64:$base), Offset), [FromGFX9] # t.When>;
  def GLOBAL_#t.Name#_SADDR#t.Variant : Access<(outs t.Data:$dst),
    !con((ins SReg_64:$base, VGPR_32:$index), Offset), HasGlobalBase # t.When>;

  let AddedComplexity = t.Priority in {
    def : Pat<(LoadIn<Global, t.Access> GlobalAddress:$p),
              (!cast<Instruction>("GLOBAL_" # t.Name # t.Variant) $p)>;
    def : Pat<(LoadIn<Global, t.Access> GlobalIndexed:$p),
              (!cast<Instruction>("GLOBAL_" # t.Name # "_SADDR" # t.Variant) $p)>;
  }
}

foreach t = Stores in {
  def GLOBAL_#t.Name#t.Variant : Access<(outs),
    !con((ins VReg_64:$base, t.Data:$data), Offset), [FromGFX9] # t.When>;
  def GLOBAL_#t.Name#_SADDR#t.Variant : Access<(outs),
    !con((ins VGPR_32:$index, t.Data:$data, SReg_64:$base), Offset),
    HasGlobalBase # t.When>;

  let AddedComplexity = t.Priority in {
    def : Pat<(StoreIn<Global, t.Access> $x, (GlobalAddress $base, $offset)),
              (!cast<Instruction>("GLOBAL_" # t.Name # t.Variant) $base, $x, $offset)>;
    def : Pat<(StoreIn<Global, t.Access> $x, (GlobalIndexed $base, $index, $offset)),
              (!cast<Instruction>("GLOBAL_" # t.Name # "_SADDR" # t.Variant)
                 $index, $x, $base, $offset)>;
  }
}

def GLOBAL_LOAD_SHORT_D16_HI : Access<(outs VGPR_32:$dst),
  (ins VReg_64:$base, i32imm:$offset, i32imm:$cache, VGPR_32:$low),
  [LoadsHalves, NotTrue16]>;
def GLOBAL_LOAD_SHORT_D16_HI_SADDR : Access<(outs VGPR_32:$dst),
  (ins SReg_64:$base, VGPR_32:$index, i32imm:$offset, i32imm:$cache, VGPR_32:$low),
  [LoadsHalves, NotTrue16]>;

def : Pat<(PairWithLoad<Global> $low, GlobalAddress:$p),
          (GLOBAL_LOAD_SHORT_D16_HI $p, 0, $low)>;
def : Pat<(PairWithLoad<Global> $low, GlobalIndexed:$p),
          (GLOBAL_LOAD_SHORT_D16_HI_SADDR $p, 0, $low)>;

//===----------------------------------------------------------------------===//
// Flat addresses
//===----------------------------------------------------------------------===//

foreach t = Loads in {
  def FLAT_#t.Name#t.Variant : Access<(outs t.Data:$dst),
    !con((ins VReg_64:$base), Offset), [FromGFX9] # t.When>;
  let AddedComplexity = t.Priority in
  def : Pat<(LoadIn<Flat, t.Access> FlatAddress:$p),
            (!cast<Instruction>("FLAT_" # t.Name # t.Variant) $p)>;
}

foreach t = Stores in {
  def FLAT_#t.Name#t.Variant : Access<(outs),
    !con((ins VReg_64:$base, t.Data:$data), Offset), [FromGFX9] # t.When>;
  let AddedComplexity = t.Priority in
  def : Pat<(StoreIn<Flat, t.Access> $x, (FlatAddress $base, $offset)),
            (!cast<Instruction>("FLAT_" # t.Name # t.Variant) $base, $x, $offset)>;
}

//===----------------------------------------------------------------------===//
// Scratch memory
//===----------------------------------------------------------------------===//

defvar ScratchSwitches = ["architected-flat-scratch", "enable-flat-scratch"];
def FlatScratch : Features<["flat-scratch-insts"], [], ScratchSwitches>;
def BufferScratch : Features<["gfx9-insts"], ScratchSwitches>;
def HasScratchIndex : Features<[], [], ["gfx940-insts", "gfx11-insts"]>;

multiclass ScratchInstructions<Transfer t, dag outputs, dag data> {
  defvar When = [FlatScratch] # t.When;
  def NAME#t.Variant
      : Access<outputs, !con(data, (ins VGPR_32:$base), Offset), When>;
  def NAME#_SADDR#t.Variant
      : Access<outputs, !con(data, (ins SReg_32:$base), Offset), When>;
  def NAME#_SVS#t.Variant
      : Access<outputs, !con(data, (ins VGPR_32:$index, SReg_32:$base), Offset),
               When # [HasScratchIndex]>;
}

foreach t = Loads in {
  defm SCRATCH_#t.Name : ScratchInstructions<t, (outs t.Data:$dst), (ins)>;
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
  defm SCRATCH_#t.Name : ScratchInstructions<t, (outs), (ins t.Data:$data)>;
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
