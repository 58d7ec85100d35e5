//===- Arithmetic.td - Sums, differences and extremes ---------------------===//

// With the carry or borrow in bit 32.
def wideSum : Function<(ops $a, $b, $c),
  (add (i64 (zext $a)), (i64 (zext $b)), (i64 (zext $c)))>;
def wideDifference : Function<(ops $a, $b, $c),
  (sub (sub (i64 (zext $a)), (i64 (zext $b))), (i64 (zext $c)))>;
class WithCarry<dag wide> : Computes<[(slice wide, 31, 0), (slice wide, 32, 32)]>;
def clamped : Function<(ops $clamp, $saturated, $wrapped),
  (select (seteq $clamp, 0), $wrapped, $saturated)>;

class SCarry<dag wide, list<Register> uses = []>
    : Machine<(outs SReg_32:$dst), S2>, WithCarry<wide> {
  let Defs = [SCC];
  let Uses = uses;
}
def S_ADD_I32 : SALUSCC<SReg_32, S2, (add $a, $b), (addOverflows $a, $b)>;
def S_SUB_I32 : SALUSCC<SReg_32, S2, (sub $a, $b), (subOverflows $a, $b)>;
def S_ADD_U32 : SCarry<(wideSum $a, $b, (i1 0))>;
def S_SUB_U32 : SCarry<(wideDifference $a, $b, (i1 0))>;
def S_ADDC_U32 : SCarry<(wideSum $a, $b, (i1 SCC)), [SCC]>;
def S_SUBB_U32 : SCarry<(wideDifference $a, $b, (i1 SCC)), [SCC]>;
def S_ADD_U64 : SALU<SReg_64, S2Wide, (add $a, $b), [FromGFX12]>;
def S_SUB_U64 : SALU<SReg_64, S2Wide, (sub $a, $b), [FromGFX12]>;
foreach n = 1...4 in
  def S_LSHL#n#_ADD_U32 : SALUSCC<SReg_32, S2, (add (shl $a, n), $b), (undef)>;
def S_ABS_I32 : SLogic<SReg_32, S1, (abs $a)>;
def S_MIN_I32 : SALUSCC<SReg_32, S2, (smin $a, $b)>;
def S_MAX_I32 : SALUSCC<SReg_32, S2, (smax $a, $b)>;
def S_MIN_U32 : SALUSCC<SReg_32, S2, (umin $a, $b)>;
def S_MAX_U32 : SALUSCC<SReg_32, S2, (umax $a, $b)>;

def HasLshlAdd64 : Features<["lshl-add-u64-inst"]>;

// No rule clamps an instruction with a carry.
class VCarry<dag inputs, dag wide>
    : Machine<(outs VGPR_32:$dst, LaneMask:$carry), !con(inputs, (ins Off:$clamp))>,
      WithCarry<wide>;
defvar V2Carry = !con(V2, (ins LaneMask:$c));
def V_ADD_CO_U32_e64 : VCarry<V2, (wideSum $a, $b, (i1 0))>;
def V_SUB_CO_U32_e64 : VCarry<V2, (wideDifference $a, $b, (i1 0))>;
def V_ADDC_U32_e64 : VCarry<V2Carry, (wideSum $a, $b, $c)>;
def V_SUBB_U32_e64 : VCarry<V2Carry, (wideDifference $a, $b, $c)>;

def V_ADD_U32_e64 : VALU<VGPR_32, V2Clamp, (clamped $clamp, (uaddsat $a, $b), (add $a, $b))>;
def V_SUB_U32_e64 : VALU<VGPR_32, V2Clamp, (clamped $clamp, (usubsat $a, $b), (sub $a, $b))>;
def V_ADD_I32_e64 : VALU<VGPR_32, V2Clamp, (clamped $clamp, (saddsat $a, $b), (add $a, $b))>;
def V_SUB_I32_e64 : VALU<VGPR_32, V2Clamp, (clamped $clamp, (ssubsat $a, $b), (sub $a, $b))>;
def V_ADD3_U32_e64 : VALU<VGPR_32, V3, (add $a, $b, $c)>;
def V_LSHL_ADD_U32_e64 : VALU<VGPR_32, V3, (add (shl $a, (low5 $b)), $c)>;
def V_ADD_LSHL_U32_e64 : VALU<VGPR_32, V3, (shl (add $a, $b), (low5 $c))>;
def V_XAD_U32_e64 : VALU<VGPR_32, V3, (add (xor $a, $b), $c)>;
def V_LSHL_ADD_U64_e64 : VALU<VReg_64, (ins SrcI64:$a, Src32:$b, SrcI64:$c),
  (select (setule $b, 4), (add (shl $a, (i64 (zext $b))), $c), undef), [HasLshlAdd64]>;

foreach sign = ["I", "U"] in {
  defvar min = !if(!eq(sign, "I"), smin, umin);
  defvar max = !if(!eq(sign, "I"), smax, umax);
  def V_MIN_#sign#"32_e64" : VALU<VGPR_32, V2, (min $a, $b)>;
  def V_MAX_#sign#"32_e64" : VALU<VGPR_32, V2, (max $a, $b)>;
  def V_MIN3_#sign#"32_e64" : VALU<VGPR_32, V3, (min (min $a, $b), $c)>;
  def V_MAX3_#sign#"32_e64" : VALU<VGPR_32, V3, (max (max $a, $b), $c)>;
  def V_MED3_#sign#"32_e64" : VALU<VGPR_32, V3, (max (min $a, $b), (min (max $a, $b), $c))>;
  def V_MINMAX_#sign#"32_e64" : VALU<VGPR_32, V3, (max (min $a, $b), $c), [FromGFX11]>;
  def V_MAXMIN_#sign#"32_e64" : VALU<VGPR_32, V3, (min (max $a, $b), $c), [FromGFX11]>;
}

//===----------------------------------------------------------------------===//
// 32 bits
//===----------------------------------------------------------------------===//

// An address is a sum too. `sum` tries its operands in both orders.
def sum : PatFrags<(ops node:$a, node:$b), [(add $a, $b), (ptradd $a, $b), (ptradd $b, $a)]>;
def plus : PatFrags<(ops node:$a, node:$b), [(add $a, $b), (ptradd $a, $b)]>;

defm : Both<(i32 (plus $a, i32:$b)), (S_ADD_I32 $a, $b), (V_ADD_U32_e64 $a, $b)>;
defm : Both<(i32 (sub $a, $b)), (S_SUB_I32 $a, $b), (V_SUB_U32_e64 $a, $b)>;
def : Pat<(i32 (add $a, imm:$k)), (V_SUB_U32_e64 $a, (i32 (Calc (ineg $k))))>,
      Where<(inRange $k, -64, -17)>;

def : Pat<(i32 (uaddsat $a, $b)), (V_ADD_U32_e64 $a, $b, 1)>;
def : Pat<(i32 (usubsat $a, $b)), (V_SUB_U32_e64 $a, $b, 1)>;
def : Pat<(i32 (saddsat $a, $b)), (V_ADD_I32_e64 $a, $b, 1)>;
def : Pat<(i32 (ssubsat $a, $b)), (V_SUB_I32_e64 $a, $b, 1)>;
defm : Both<(i32 (abs $a)), (S_ABS_I32 $a), (V_MAX_I32_e64 $a, (i32 (V_SUB_U32_e64 0, $a)))>;

foreach n = 1...4 in
  def : Pat<(i32 (sum (shl i32:$a, (i32 n)), i32:$b)),
            (!cast<Instruction>("S_LSHL" # n # "_ADD_U32") $a, $b)>;

// Where several fit, the sum is best left for the next sum to take.
def : Pat<(i32 (sum (i32 (plus $a, i32:$b)), i32:$c)), (V_ADD3_U32_e64 $a, $b, $c)>;
def : Pat<(shl (i32 (add $a, $b)), Amount32:$n), (V_ADD_LSHL_U32_e64 $a, $b, $n)>;
let AddedComplexity = 1 in
def : Pat<(i32 (add (xor $a, $b), $c)), (V_XAD_U32_e64 $a, $b, $c)>;
let AddedComplexity = 2 in
def shiftAdd : Pat<(i32 (sum (shl i32:$a, Amount32:$n), i32:$c)), (V_LSHL_ADD_U32_e64 $a, $n, $c)>;

//===----------------------------------------------------------------------===//
// Carries
//===----------------------------------------------------------------------===//

def CarryOut : SDTypeProfile<2, 2, [SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>, SDTCisVT<1, i1>]>;
def CarryInOut : SDTypeProfile<2, 3, [SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>,
                                      SDTCisVT<1, i1>, SDTCisVT<4, i1>]>;
def addCarryOut : GenericNode<G_UADDO, CarryOut>;
def subCarryOut : GenericNode<G_USUBO, CarryOut>;
def addCarry : GenericNode<G_UADDE, CarryInOut>;
def subCarry : GenericNode<G_USUBE, CarryInOut>;
def : Meaning<(addCarryOut $a, $b), WithCarry<(wideSum $a, $b, (i1 0))>.Outputs>;
def : Meaning<(subCarryOut $a, $b), WithCarry<(wideDifference $a, $b, (i1 0))>.Outputs>;
def : Meaning<(addCarry $a, $b, $c), WithCarry<(wideSum $a, $b, $c)>.Outputs>;
def : Meaning<(subCarry $a, $b, $c), WithCarry<(wideDifference $a, $b, $c)>.Outputs>;

defm : Both<(addCarryOut i32:$a, $b), (S_ADD_U32 $a, $b), (V_ADD_CO_U32_e64 $a, $b)>;
defm : Both<(subCarryOut i32:$a, $b), (S_SUB_U32 $a, $b), (V_SUB_CO_U32_e64 $a, $b)>;
def : Pat<(addCarry i32:$a, $b, SCC), (S_ADDC_U32 $a, $b)>;
def : Pat<(subCarry i32:$a, $b, SCC), (S_SUBB_U32 $a, $b)>;
def : Pat<(addCarry i32:$a, $b, $c), (V_ADDC_U32_e64 $a, $b, $c)>;
def : Pat<(subCarry i32:$a, $b, $c), (V_SUBB_U32_e64 $a, $b, $c)>;

let AddedComplexity = 3 in {
  def : Pat<(i32 (add $a, (zext LaneMask:$c))), (V_ADDC_U32_e64 0, $a, $c)>;
  def : Pat<(i32 (sub $a, (zext LaneMask:$c))), (V_SUBB_U32_e64 $a, 0, $c)>;
}
let AddedComplexity = 4 in
def : Pat<(i32 (add $a, (sext LaneMask:$c))), (V_SUBB_U32_e64 $a, 0, $c)>;

//===----------------------------------------------------------------------===//
// 64 bits
//===----------------------------------------------------------------------===//

defm : Both<(i64 (plus $a, i64:$b)),
  (SPair (S_ADD_U32 (Lo $a), (Lo $b)), (S_ADDC_U32 (Hi $a), (Hi $b))),
  (VPair (V_ADD_CO_U32_e64:$low (Lo $a), (Lo $b)),
         (V_ADDC_U32_e64 (Hi $a), (Hi $b), (Output $low, 1)))>;
defm : Both<(i64 (sub $a, $b)),
  (SPair (S_SUB_U32 (Lo $a), (Lo $b)), (S_SUBB_U32 (Hi $a), (Hi $b))),
  (VPair (V_SUB_CO_U32_e64:$low (Lo $a), (Lo $b)),
         (V_SUBB_U32_e64 (Hi $a), (Hi $b), (Output $low, 1)))>;
let AddedComplexity = 1 in {
  defm : Both<(i64 (plus $a, i64:$b)), (S_ADD_U64 $a, $b), (V_LSHL_ADD_U64_e64 $a, 0, $b)>;
  def : Pat<(i64 (sub $a, $b)), (S_SUB_U64 $a, $b)>;
}
// The legalizer splits a sum, but leaves an address whole.
let Predicates = [HasLshlAdd64] in
def : Rewrite<Early, (i64 (add $a, $b)), (ptradd $a, $b)>;
def : Pat<(i64 (sum (shl i64:$a, (i32 imm:$n)), i64:$b)), (V_LSHL_ADD_U64_e64 $a, $n, $b)>,
      Where<(setule $n, 4)>;

//===----------------------------------------------------------------------===//
// Minimum, maximum and median
//===----------------------------------------------------------------------===//

multiclass Extremes<string type, SDNode min, SDNode max, SDPatternOperator ordered> {
  defvar Median = !cast<Instruction>("V_MED3_" # type # "_e64");
  foreach op = [min, max] in {
    defvar Name = !if(!eq(op, min), "MIN", "MAX");
    defvar Other = !if(!eq(op, min), "MAX", "MIN");
    defvar other = !if(!eq(op, min), max, min);
    defm : Both<(i32 (op $a, $b)),
                (!cast<Instruction>("S_" # Name # "_" # type) $a, $b),
                (!cast<Instruction>("V_" # Name # "_" # type # "_e64") $a, $b)>;
    let AddedComplexity = 1 in
    def : Pat<(i32 (op (op $a, $b), $c)),
              (!cast<Instruction>("V_" # Name # "3_" # type # "_e64") $a, $b, $c)>;
    def : Pat<(i32 (op (other $a, $b), $c)),
              (!cast<Instruction>("V_" # Other # Name # "_" # type # "_e64") $a, $b, $c)>;
    def : Pat<(i32 (op (other $a, $b), (other (op $a, $b), $c))), (Median $a, $b, $c)>;
  }
  def : Pat<(i32 (min (max $a, imm:$low), imm:$high)), (Median $a, $low, $high)>,
        Where<(ordered $low, $high)>;
  def : Pat<(i32 (max (min $a, imm:$high), imm:$low)), (Median $a, $low, $high)>,
        Where<(ordered $low, $high)>;
}
defm : Extremes<"I32", smin, smax, setle>;
defm : Extremes<"U32", umin, umax, setule>;

// Once the sign is gone, LLVM prefers the unsigned minimum.
def : Pat<(i32 (umin (smax $a, imm:$low), imm:$high)), (V_MED3_I32_e64 $a, $low, $high)>,
      Where<(and (setge $low, 0), (setle $low, $high))>;

// Arithmetic on constants, which rewrites leave behind.
let AddedComplexity = 10 in
foreach op = [add, mul] in
  def : Rewrite<Late, (i32 (op imm:$j, imm:$k)), (i32 (Calc (op $j, $k)))>;
