//===- Extensions.td - Widening integers ----------------------------------===//

def S_SEXT_I32_I8 : SALU<SReg_32, S1, (sext_inreg $a, 8)>;
def S_SEXT_I32_I16 : SALU<SReg_32, S1, (sext_inreg $a, 16)>;

defm : Both<(i32 (zext i16:$a)), (S_AND_B32 $a, 0xffff), (V_AND_B32_e64 0xffff, $a)>;
defm : Both<(i32 (sext i16:$a)), (S_SEXT_I32_I16 $a), (V_BFE_I32_e64 $a, 0, 16)>;
defm : Both<(i32 (anyext i16:$a)), (COPY_TO_REGCLASS $a, SReg_32),
            (COPY_TO_REGCLASS $a, VGPR_32)>;

defm : Both<(i64 (zext i32:$a)), (SPair $a, (i32 0)), (VPair $a, (i32 0))>;
defm : Both<(i64 (sext i32:$a)), (SPair $a, (S_ASHR_I32 $a, 31)),
            (VPair $a, (V_ASHRREV_I32_e64 31, $a))>;
defm : Both<(i64 (anyext i32:$a)), (SPair $a, (i32 (IMPLICIT_DEF))),
            (VPair $a, (i32 (IMPLICIT_DEF)))>;

defm : Both<(i64 (zext i16:$a)), (SPair (S_AND_B32 $a, 0xffff), (i32 0)),
            (VPair (V_AND_B32_e64 0xffff, $a), (i32 0))>;
defm : Both<(i64 (sext i16:$a)),
            (SPair (S_SEXT_I32_I16:$low $a), (S_ASHR_I32 $low, 31)),
            (VPair (V_BFE_I32_e64:$low $a, 0, 16), (V_ASHRREV_I32_e64 31, $low))>;

// LLVM's own node takes a type where the instruction has a number.
def extendLow : GenericNode<G_SEXT_INREG, SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisVT<2, i32>]>>;
def : Meaning<(extendLow $x, $n), [(sext_inreg $x, (like $x, (resize $n)))]>;

foreach type = [i16, i32] in
  defm : BothWhere<(extendLow type:$a, timm:$n), (isPartial $n, type.Size),
                   (S_BFE_I32 $a, (i32 (Calc (shl $n, 16)))), (V_BFE_I32_e64 $a, 0, $n)>;
let AddedComplexity = 2 in {
  def : Pat<(extendLow i32:$a, timm:$n), (S_SEXT_I32_I8 $a)>, Where<(seteq $n, 8)>;
  def : Pat<(extendLow i32:$a, timm:$n), (S_SEXT_I32_I16 $a)>, Where<(seteq $n, 16)>;
}
defm : BothWhere<(extendLow i64:$a, timm:$n), (isPartial $n, 32),
  (SPair (S_BFE_I32:$low (Lo $a), (i32 (Calc (shl $n, 16)))), (S_ASHR_I32 $low, 31)),
  (VPair (V_BFE_I32_e64:$low (Lo $a), 0, $n), (V_ASHRREV_I32_e64 31, $low))>;
defm : BothWhere<(extendLow i64:$a, timm:$n), (seteq $n, 32),
  (SPair (Lo $a), (S_ASHR_I32 (Lo $a), 31)), (VPair (Lo $a), (V_ASHRREV_I32_e64 31, (Lo $a)))>;
defm : BothWhere<(extendLow i64:$a, timm:$n), (inRange $n, 33, 63),
  (SPair (Lo $a), (S_BFE_I32 (Hi $a), (i32 (Calc (shl (sub $n, 32), 16))))),
  (VPair (Lo $a), (V_BFE_I32_e64 (Hi $a), 0, (i32 (Calc (sub $n, 32)))))>;

// A signed field of a 64-bit value.
def liesWithin : Function<(ops $offset, $width, $low, $high),
  (and (inRange $offset, $low, $high), (inRange $width, 1, (sub $high, $offset)))>;
class SignedField<dag to, int low, int high>
    : Rewrite<Late, (i64 (sbfx $x, imm:$offset, imm:$width)), to>,
      Where<(and (liesWithin $offset, $width, low, high), (setult $width, 64))>;
let AddedComplexity = 1 in {
  def : SignedField<(sext (i32 (sbfx (lowHalf $x), $offset, $width))), 0, 32>;
  def : SignedField<(sext (i32 (sbfx (highHalf $x), (Calc (sub $offset, 32)), $width))), 32, 64>;
}
def : SignedField<(extendLow (sra $x, $offset), $width), 0, 64>;
