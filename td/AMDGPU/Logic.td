//===- Logic.td - Bitwise operations --------------------------------------===//

class SLogic<RegisterClass result, dag inputs, dag value>
    : SALUSCC<result, inputs, value, (setne value, 0)>;

foreach size = [32, 64] in {
  defvar Result = !if(!eq(size, 32), SReg_32, SReg_64);
  defvar Inputs = !if(!eq(size, 32), S2, S2Wide);
  def S_NOT_B#size   : SLogic<Result, !if(!eq(size, 32), S1, S1Wide), (not $a)>;
  def S_AND_B#size   : SLogic<Result, Inputs, (and $a, $b)>;
  def S_OR_B#size    : SLogic<Result, Inputs, (or $a, $b)>;
  def S_XOR_B#size   : SLogic<Result, Inputs, (xor $a, $b)>;
  def S_ANDN2_B#size : SLogic<Result, Inputs, (and $a, (not $b))>;
  def S_ORN2_B#size  : SLogic<Result, Inputs, (or $a, (not $b))>;
  def S_NAND_B#size  : SLogic<Result, Inputs, (not (and $a, $b))>;
  def S_NOR_B#size   : SLogic<Result, Inputs, (not (or $a, $b))>;
  def S_XNOR_B#size  : SLogic<Result, Inputs, (not (xor $a, $b))>;
}

def HasXnor : Features<["dl-insts"]>;

def V_NOT_B32_e64 : VALU<VGPR_32, V1, (not $a)>;
def V_AND_B32_e64 : VALU<VGPR_32, V2, (and $a, $b)>;
def V_OR_B32_e64 : VALU<VGPR_32, V2, (or $a, $b)>;
def V_XOR_B32_e64 : VALU<VGPR_32, V2, (xor $a, $b)>;
def V_XNOR_B32_e64 : VALU<VGPR_32, V2, (not (xor $a, $b)), [HasXnor]>;
def V_BFI_B32_e64 : VALU<VGPR_32, V3, (or (and $a, $b), (and (not $a), $c))>;
def V_AND_OR_B32_e64 : VALU<VGPR_32, V3, (or (and $a, $b), $c)>;
def V_OR3_B32_e64 : VALU<VGPR_32, V3, (or $a, $b, $c)>;
def V_XOR3_B32_e64 : VALU<VGPR_32, V3, (xor (xor $a, $b), $c), [FromGFX10]>;

//===----------------------------------------------------------------------===//
// One operation
//===----------------------------------------------------------------------===//

multiclass Bitwise<SDNode op, Instruction s32, Instruction s64, Instruction v32> {
  foreach type = [i16, i32, v2i16] in
    defm : Both<(type (op $a, $b)), (s32 $a, $b), (v32 $a, $b)>;
  foreach type = [i64, v2i32, v4i16] in
    defm : Both<(type (op $a, $b)), (s64 $a, $b),
                (VPair (v32 (Lo $a), (Lo $b)), (v32 (Hi $a), (Hi $b)))>;

  // Apart, the halves fuse with their neighbours. A scalar with a constant that
  // is no literal would need two moves first.
  defvar Halves = (i64 (merge (op (lowHalf $a), (lowHalf $b)),
                              (op (highHalf $a), (highHalf $b))));
  def : Rewrite<Late, (i64 (op $a, $b)), Halves>, Where<(not (isScalar $value))>;
  def : Rewrite<Late, (i64 (op $a, imm:$b)), Halves>,
        Where<(not (or (isInline64 $b), (isLiteralI64 $b)))>;
}
defm : Bitwise<and, S_AND_B32, S_AND_B64, V_AND_B32_e64>;
defm : Bitwise<or, S_OR_B32, S_OR_B64, V_OR_B32_e64>;
defm : Bitwise<xor, S_XOR_B32, S_XOR_B64, V_XOR_B32_e64>;

// What splitting leaves behind.
foreach op = [and, or, xor] in {
  defvar Neutral = !if(!eq(op, and), -1, 0);
  def : Rewrite<Late, (i32 (op $a, Neutral)), (i32 $a)>;
  let AddedComplexity = 10 in
  def : Rewrite<Late, (i32 (op imm:$j, imm:$k)), (i32 (Calc (op $j, $k)))>;
}
def : Rewrite<Late, (i32 (and $a, 0)), (i32 0)>;
def : Rewrite<Late, (i32 (or $a, -1)), (i32 -1)>;

//===----------------------------------------------------------------------===//
// Two and more
//===----------------------------------------------------------------------===//

defm : Both<(i32 (not $a)), (S_NOT_B32 $a), (V_NOT_B32_e64 $a)>;
def : Pat<(i64 (not $a)), (S_NOT_B64 $a)>;

multiclass Inverted<dag from, string name> {
  def : Pat<(i32 from), (!cast<Instruction>(name # "_B32") $a, $b)>;
  def : Pat<(i64 from), (!cast<Instruction>(name # "_B64") $a, $b)>;
}
defm : Inverted<(and $a, (not $b)), "S_ANDN2">;
defm : Inverted<(or $a, (not $b)), "S_ORN2">;
defm : Inverted<(not (and $a, $b)), "S_NAND">;
defm : Inverted<(not (or $a, $b)), "S_NOR">;
defm : Inverted<(not (xor $a, $b)), "S_XNOR">;

// Inverting a scalar first is cheaper than the long encoding.
def : Pat<(i32 (and $a, (not VGPR_32:$b))), (V_BFI_B32_e64 $b, 0, $a)>;
def : Pat<(i32 (or $a, (not VGPR_32:$b))), (V_BFI_B32_e64 $b, $a, -1)>;
def : Pat<(i32 (not (xor $a, $b))), (V_XNOR_B32_e64 $a, $b)>;
def : Pat<(i32 (or (and $a, $b), $c)), (V_AND_OR_B32_e64 $a, $b, $c)>;
def : Pat<(i32 (or (or $a, $b), $c)), (V_OR3_B32_e64 $a, $b, $c)>;
def : Pat<(i32 (xor (xor $a, $b), $c)), (V_XOR3_B32_e64 $a, $b, $c)>;

// Bits of $a where $m is set, and of $b elsewhere.
def blend : PatFrags<(ops node:$m, node:$a, node:$b), [
  (or (and $m, $a), (and (not $m), $b)),
  (xor (and (xor $a, $b), $m), $b)]>;
def : Pat<(i32 (blend $m, $a, $b)), (V_BFI_B32_e64 $m, $a, $b)>;
def : Pat<(i32 (or (and $a, imm:$m), (and $b, imm:$n))), (V_BFI_B32_e64 $m, $a, $b)>,
      Where<(seteq $m, (not $n))>;

// The majority of three.
def : Pat<(i32 (or (and $a, $b), (and $c, (or $a, $b)))),
          (V_BFI_B32_e64 (V_XOR_B32_e64 $a, $b), $c, $b)>;
def : Pat<(i32 (or (and $a, $b), (and $c, (xor:$differ $a, $b)))),
          (V_BFI_B32_e64 $differ, $c, $b)>;
