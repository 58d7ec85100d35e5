//===- ControlFlow.td - Branches, and the masks of divergent regions ------===//

def Label : Operand<OtherVT>;

class Control<dag outputs, dag inputs, list<Register> defs = []>
    : Machine<outputs, inputs>, Unproved<"control flow"> {
  let Defs = defs;
}

def anyLaneOf : Function<(ops $mask), (setne (and $mask, (lowMask waveSize)), 0)>;
class BranchIf<dag condition>
    : Control<(outs), (ins Label:$to)>, HasEffect<(select condition, (jumpTo $to), noEffect)>;

def S_BRANCH : BranchIf<(i1 1)>;
let Uses = [SCC] in {
  def S_CBRANCH_SCC0 : BranchIf<(not (i1 SCC))>;
  def S_CBRANCH_SCC1 : BranchIf<(i1 SCC)>;
}
let Uses = [VCC] in {
  def S_CBRANCH_VCCZ : BranchIf<(not (anyLaneOf (i64 VCC)))>;
  def S_CBRANCH_VCCNZ : BranchIf<(anyLaneOf (i64 VCC))>;
}
def SI_IF_BREAK : Control<(outs WaveMask:$dst), (ins LaneMask:$leaving, WaveMask:$left), [SCC]>;
def SI_END_CF : Control<(outs), (ins WaveMask:$saved), [EXEC, SCC]>;

// The legalizer emits these two itself.
def SI_ELSE : Control<(outs WaveMask:$dst), (ins WaveMask:$saved, Label:$to), [EXEC, SCC]>;
def SI_LOOP : Control<(outs), (ins WaveMask:$left, Label:$to), [EXEC, SCC]>;

// A conditional branch that is still generic here is uniform, even if its
// condition was computed as a mask.
def : Pat<(br bb:$to), (S_BRANCH $to)>;
def : Pat<(brcond SCC, bb:$to), (S_CBRANCH_SCC1 $to)>;
def : Pat<(brcond (i1 (not SCC)), bb:$to), (S_CBRANCH_SCC0 $to)>;
def : Pat<(brcond (i1 VCC:$c), bb:$to), (S_CBRANCH_VCCNZ $to)>, Where<(not (isScalar $c))>;
def : Pat<(brcond (i1 (not VCC:$c)), bb:$to), (S_CBRANCH_VCCZ $to)>, Where<(not (isScalar $c))>;

foreach type = [i32, i64] in {
  def : Pat<(type (int_amdgcn_if_break i1:$leaving, type:$left)), (SI_IF_BREAK $leaving, $left)>;
  def : Pat<(int_amdgcn_end_cf type:$saved), (SI_END_CF $saved)>;
}
