//===- Booleans.td - Integer compares, selects, and logic on conditions ---===//

class SCompare<dag inputs, dag value, list<Predicate> where = []>
    : Machine<(outs), inputs, where>, Computes<[value]> {
  let Defs = [SCC];
}

// A condition code, and how instructions spell it.
class Order<CondCode condition, SDPatternOperator test, string name, string sign> {
  CondCode Code = condition;
  SDPatternOperator Test = test;
  string Scalar = "S_CMP_" # !subst("NE", "LG", name) # "_" # sign;
  string Vector = "V_CMP_" # name # "_" # sign;
}
defvar Equalities = [Order<SETEQ, seteq, "EQ", "U">, Order<SETNE, setne, "NE", "U">];
defvar Orders = Equalities # [
  Order<SETLT, setlt, "LT", "I">, Order<SETULT, setult, "LT", "U">,
  Order<SETLE, setle, "LE", "I">, Order<SETULE, setule, "LE", "U">,
  Order<SETGT, setgt, "GT", "I">, Order<SETUGT, setugt, "GT", "U">,
  Order<SETGE, setge, "GE", "I">, Order<SETUGE, setuge, "GE", "U">];

foreach o = Orders in {
  def o.Scalar#"32" : SCompare<S2, (o.Test $a, $b)>;
  def o.Vector#"32_e64" : VALU<LaneMask, V2, (o.Test $a, $b)>;
  def o.Vector#"64_e64" : VALU<LaneMask, (ins SrcI64:$a, SrcI64:$b), (o.Test $a, $b)>;
}
foreach o = Equalities in
  def o.Scalar#"64" : SCompare<S2Wide, (o.Test $a, $b)>;
def S_BITCMP0_B32 : SCompare<S2, (not (i1 (trunc (srl $a, (low5 $b)))))>;
def S_BITCMP1_B32 : SCompare<S2, (i1 (trunc (srl $a, (low5 $b))))>;

let Uses = [SCC] in {
  def S_CSELECT_B32 : SALU<SReg_32, S2, (select (i1 SCC), $a, $b)>;
  def S_CSELECT_B64 : SALU<SReg_64, S2Wide, (select (i1 SCC), $a, $b)>;
}
defvar Chosen = (select $c, (modified $bmods, $b), (modified $amods, $a));
def V_CNDMASK_B32_e64 : VALU<VGPR_32,
  (ins i32imm:$amods, Src32:$a, i32imm:$bmods, Src32:$b, LaneMask:$c), Chosen>;
def V_CNDMASK_B16_t16_e64 : VALU<VGPR_16,
  (ins i32imm:$amods, SrcHalf:$a, i32imm:$bmods, SrcHalf:$b, LaneMask:$c, Off:$opsel),
  Chosen, [True16]>;
def Choose : OutPatFrag<(ops node:$c, node:$yes, node:$no),
                        (V_CNDMASK_B32_e64 0, $no, 0, $yes, $c)>;

//===----------------------------------------------------------------------===//
// Compares
//===----------------------------------------------------------------------===//

foreach o = Orders in {
  defm : Both<(i1 (setcc i32:$a, $b, o.Code)),
              (!cast<Instruction>(o.Scalar # "32") $a, $b),
              (!cast<Instruction>(o.Vector # "32_e64") $a, $b)>;
  def : Pat<(i1 (setcc i64:$a, $b, o.Code)),
            (!cast<Instruction>(o.Vector # "64_e64") $a, $b)>;
}
foreach o = Equalities in
  def : Pat<(i1 (setcc i64:$a, $b, o.Code)), (!cast<Instruction>(o.Scalar # "64") $a, $b)>;

def : Pat<(i1 (setcc (i32 (and $a, imm:$m)), 0, SETEQ)),
          (S_BITCMP0_B32 $a, (i32 (Calc (cttz $m))))>, Where<(isPowerOf2 $m)>;
def : Pat<(i1 (setcc (i32 (and $a, imm:$m)), 0, SETNE)),
          (S_BITCMP1_B32 $a, (i32 (Calc (cttz $m))))>, Where<(isPowerOf2 $m)>;

// A sign is in the high half.
def : Rewrite<Late, (i1 (setcc i64:$a, 0, SETLT)), (setcc (highHalf $a), (i32 0), SETLT)>;
def : Rewrite<Late, (i1 (setcc i64:$a, -1, SETGT)), (setcc (highHalf $a), (i32 -1), SETGT)>;

foreach type = [i16, i32] in
  defm : Both<(i1 (trunc type:$a)), (S_BITCMP1_B32 $a, 0),
              (V_CMP_NE_U32_e64 0, (i32 (V_AND_B32_e64 1, $a)))>;
defm : Both<(i1 (trunc i64:$a)), (S_BITCMP1_B32 (Lo $a), 0),
            (V_CMP_NE_U32_e64 0, (i32 (V_AND_B32_e64 1, (Lo $a))))>;
def : Pat<(i1 (trunc i32:$a)), (V_CMP_NE_U32_e64 0, $a)>, Where<(knownZero $a, -2)>;

//===----------------------------------------------------------------------===//
// Selects
//===----------------------------------------------------------------------===//

foreach type = [i16, i32, v2i16] in {
  def : Pat<(type (select SCC, $a, $b)), (S_CSELECT_B32 $a, $b)>;
  def : Pat<(type (select i1:$c, $a, $b)), (Choose $c, $a, $b)>;
}
foreach type = [i64, v2i32, v4i16] in {
  def : Pat<(type (select SCC, $a, $b)), (S_CSELECT_B64 $a, $b)>;
  def : Pat<(type (select i1:$c, $a, $b)),
            (VPair (Choose $c, (Lo $a), (Lo $b)), (Choose $c, (Hi $a), (Hi $b)))>;
}
let AddedComplexity = 1 in
def : Pat<(i16 (select i1:$c, $a, $b)), (V_CNDMASK_B16_t16_e64 0, $b, 0, $a, $c)>;

foreach type = [i16, i32] in {
  foreach extend = [zext, anyext] in
    defm : Both<(type (extend i1:$c)), (S_MOV_B32 $c), (Choose $c, 1, 0)>;
  def : Pat<(type (sext SCC)), (S_CSELECT_B32 -1, 0)>;
  def : Pat<(type (sext i1:$c)), (Choose $c, -1, 0)>;
}
foreach extend = [zext, anyext] in
  defm : Both<(i64 (extend i1:$c)), (SPair (S_MOV_B32 $c), (i32 0)),
              (VPair (Choose $c, 1, 0), (i32 0))>;
def : Pat<(i64 (sext SCC)), (S_CSELECT_B64 -1, 0)>;
def : Pat<(i64 (sext i1:$c)), (VPair (V_CNDMASK_B32_e64:$half 0, 0, 0, -1, $c), $half)>;

//===----------------------------------------------------------------------===//
// Choices between two constants
//===----------------------------------------------------------------------===//

multiclass OfTwo<dag choice, dag yes, dag no> {
  // Only inline constants are chosen without a move.
  foreach op = [add, xor, or] in
    def : Rewrite<Late, (i32 (op (Any:$chosen choice), imm:$k)),
                  (select $c, (i32 (Calc (op yes, $k))), (i32 (Calc (op no, $k))))>,
          Where<(and (isInlineInteger (op yes, $k)), (isInlineInteger (op no, $k)),
                     (oneUse $chosen))>;

  foreach o = Equalities in {
    defvar Test = (i1 (setcc choice, (i32 imm:$k), o.Code));
    defvar IfYes = (o.Test yes, $k);
    defvar IfNo = (o.Test no, $k);
    def : Rewrite<Late, Test, (i1 $c)>, Where<(and IfYes, (not IfNo))>;
    def : Rewrite<Late, Test, (i1 (not $c))>, Where<(and IfNo, (not IfYes))>;
    def : Rewrite<Late, Test, (i1 (Calc IfYes))>, Where<(seteq IfYes, IfNo)>;
  }
}
defm : OfTwo<(i32 (select i1:$c, imm:$yes, imm:$no)), (i32 $yes), (i32 $no)>;
defm : OfTwo<(i32 (zext i1:$c)), (i32 1), (i32 0)>;

def : Rewrite<Late, (i32 (select (i1 0), $a, $b)), (i32 $b)>;
def : Rewrite<Late, (i32 (select (i1 -1), $a, $b)), (i32 $a)>;
let AddedComplexity = 1 in
def : Rewrite<Late, (i32 (select (i1 (not $c)), $a, $b)), (select $c, $b, $a)>;

//===----------------------------------------------------------------------===//
// Logic on conditions
//===----------------------------------------------------------------------===//

// Masks are combined by the scalar unit, at the size of the wave.
multiclass OnMasks<dag from, string name, dag operands = (ops $a, $b)> {
  let Predicates = [Wave32] in
  def : Pat<(i1 from), (Mask (i1 !setdagop(operands, !cast<Instruction>(name # "_B32"))))>;
  let Predicates = [Wave64] in
  def : Pat<(i1 from), (Mask (i1 !setdagop(operands, !cast<Instruction>(name # "_B64"))))>;
}
defm : OnMasks<(imm:$k), "S_MOV", (ops $k)>;
defm : OnMasks<(and $a, $b), "S_AND">;
defm : OnMasks<(or $a, $b), "S_OR">;
defm : OnMasks<(xor $a, $b), "S_XOR">;
defm : OnMasks<(and $a, (not $b)), "S_ANDN2">;
defm : OnMasks<(or $a, (not $b)), "S_ORN2">;
defm : OnMasks<(not (and $a, $b)), "S_NAND">;
defm : OnMasks<(not (or $a, $b)), "S_NOR">;
defm : OnMasks<(not (xor $a, $b)), "S_XNOR">;

def : Pat<(i1 imm:$k), (Bool (i1 (S_MOV_B32 (i32 (Calc (i32 (zext $k)))))))>;
def : Pat<(i1 (and $a, $b)), (Bool (i1 (S_AND_B32 $a, $b)))>;
def : Pat<(i1 (or $a, $b)), (Bool (i1 (S_OR_B32 $a, $b)))>;
def : Pat<(i1 (xor $a, $b)), (Bool (i1 (S_XOR_B32 $a, $b)))>;
def : Pat<(i1 (and $a, (not $b))), (Bool (i1 (S_ANDN2_B32 $a, $b)))>;
