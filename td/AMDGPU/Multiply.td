//===- Multiply.td - Integer products -------------------------------------===//

def u24 : Function<(ops $x), (and $x, 0xffffff)>;
def i24 : Function<(ops $x), (sext_inreg $x, 24)>;
def wideProductU : Function<(ops $a, $b), (mul (i64 (zext $a)), (i64 (zext $b)))>;
def wideProductI : Function<(ops $a, $b), (mul (i64 (sext $a)), (i64 (sext $b)))>;

def S_MUL_I32 : SALU<SReg_32, S2, (mul $a, $b)>;
def S_MUL_HI_U32 : SALU<SReg_32, S2, (mulhu $a, $b)>;
def S_MUL_HI_I32 : SALU<SReg_32, S2, (mulhs $a, $b)>;
def S_MUL_U64 : SALU<SReg_64, S2Wide, (mul $a, $b), [FromGFX12]>;

def V_MUL_LO_U32_e64 : VALU<VGPR_32, V2, (mul $a, $b)>;
def V_MUL_HI_U32_e64 : VALU<VGPR_32, V2, (mulhu $a, $b)>;
def V_MUL_HI_I32_e64 : VALU<VGPR_32, V2, (mulhs $a, $b)>;
// No rule clamps a product.
def V_MUL_U32_U24_e64 : VALU<VGPR_32, V2Clamp, (mul (u24 $a), (u24 $b))>;
def V_MUL_I32_I24_e64 : VALU<VGPR_32, V2Clamp, (mul (i24 $a), (i24 $b))>;
def V_MUL_HI_U32_U24_e64 : VALU<VGPR_32, V2, (mulhu (u24 $a), (u24 $b))>;
def V_MUL_HI_I32_I24_e64 : VALU<VGPR_32, V2, (mulhs (i24 $a), (i24 $b))>;
def V_MAD_U32_U24_e64 : VALU<VGPR_32, V3Clamp, (add (mul (u24 $a), (u24 $b)), $c)>;
def V_MAD_I32_I24_e64 : VALU<VGPR_32, V3Clamp, (add (mul (i24 $a), (i24 $b)), $c)>;

// On gfx11 the result must not overlap the sources.
def HasMad64 : Features<["ci-insts"], ["mad-intra-fwd-bug"]>;
def HasMad64Apart : Features<["mad-intra-fwd-bug"]>;
def madU : Function<(ops $a, $b, $c), (add (wideProductU $a, $b), $c)>;
def madI : Function<(ops $a, $b, $c), (add (wideProductI $a, $b), $c)>;
def madCarryU : Function<(ops $a, $b, $c), (addCarries (wideProductU $a, $b), $c)>;
def madCarryI : Function<(ops $a, $b, $c),
  (xor (isNegative (madI $a, $b, $c)), (addOverflows (wideProductI $a, $b), $c))>;
class Mad64<Function value, Function carry, Predicate where>
    : Machine<(outs VReg_64:$dst, LaneMask:$carry),
              (ins Src32:$a, Src32:$b, SrcI64:$c, Off:$clamp), [where]>,
      Computes<[(value $a, $b, $c), (carry $a, $b, $c)]>;
def V_MAD_U64_U32_e64 : Mad64<madU, madCarryU, HasMad64>;
def V_MAD_I64_I32_e64 : Mad64<madI, madCarryI, HasMad64>;
def V_MAD_U64_U32_gfx11_e64 : Mad64<madU, madCarryU, HasMad64Apart>;
def V_MAD_I64_I32_gfx11_e64 : Mad64<madI, madCarryI, HasMad64Apart>;

//===----------------------------------------------------------------------===//
// 32 and 24 bits
//===----------------------------------------------------------------------===//

defm : Both<(i32 (mul $a, $b)), (S_MUL_I32 $a, $b), (V_MUL_LO_U32_e64 $a, $b)>;
defm : Both<(i32 (mulhu $a, $b)), (S_MUL_HI_U32 $a, $b), (V_MUL_HI_U32_e64 $a, $b)>;
defm : Both<(i32 (mulhs $a, $b)), (S_MUL_HI_I32 $a, $b), (V_MUL_HI_I32_e64 $a, $b)>;
def : Pat<(i64 (mul $a, $b)), (S_MUL_U64 $a, $b)>;
def : Pat<(i32 (mul $a, imm:$k)), (V_LSHL_ADD_U32_e64 $a, (i32 (Calc (cttz (sub $k, 1)))), $a)>,
      Where<(isPowerOf2 (sub $k, 1))>;

def : Meaning<(int_amdgcn_mul_u24 $a, $b), [(resize (wideProductU (u24 $a), (u24 $b)))]>;
def : Meaning<(int_amdgcn_mul_i24 $a, $b), [(resize (wideProductI (i24 $a), (i24 $b)))]>;
def : Meaning<(int_amdgcn_mulhi_u24 $a, $b), [(mulhu (u24 $a), (u24 $b))]>;
def : Meaning<(int_amdgcn_mulhi_i24 $a, $b), [(mulhs (i24 $a), (i24 $b))]>;

// What only the top byte would show need not be computed.
def Low24 : OperandForms<i32, 1, [
  FormWhere<(i32 (and $x, imm:$m)), (ops $x), (seteq (u24 $m), 0xffffff)>,
  FormWhere<(extendLow i32:$x, timm:$n), (ops $x), (inRange $n, 24, 31)>,
  Form<(i32 $x), (ops $x)>]>;

class Narrow<dag condition> : PatFrag<(ops node:$a, node:$b), (mul $a, $b)>, Where<condition>;
def mulU24 : Narrow<(and (knownZero $b, 0xff000000), (knownZero $a, 0xff000000))>;
def mulI24 : Narrow<(and (knownSigned $b, 24), (knownSigned $a, 24))>;

multiclass Product24<list<SDPatternOperator> lows, Intrinsic high, Instruction mul,
                     Instruction mulHigh, Instruction mad> {
  foreach low = lows in {
    def : Pat<(i32 (low Low24:$a, Low24:$b)), (mul $a, $b)>;
    def : Pat<(i32 (sum (i32 (low Low24:$a, Low24:$b)), i32:$c)), (mad $a, $b, $c)>;
  }
  def : Pat<(high Low24:$a, Low24:$b), (mulHigh $a, $b)>;
  defvar intrinsic = !head(lows);
  def : Pat<(i64 (intrinsic Low24:$a, Low24:$b)), (VPair (mul $a, $b), (mulHigh $a, $b))>;
}
let AddedComplexity = 6 in
defm : Product24<[int_amdgcn_mul_u24, mulU24], int_amdgcn_mulhi_u24, V_MUL_U32_U24_e64,
                 V_MUL_HI_U32_U24_e64, V_MAD_U32_U24_e64>;
let AddedComplexity = 5 in
defm : Product24<[int_amdgcn_mul_i24, mulI24], int_amdgcn_mulhi_i24, V_MUL_I32_I24_e64,
                 V_MUL_HI_I32_I24_e64, V_MAD_I32_I24_e64>;

//===----------------------------------------------------------------------===//
// 64 bits from 32
//===----------------------------------------------------------------------===//

class MadGeneric : TargetGeneric<(outs type0:$dst, type1:$carry),
                                 (ins type2:$a, type2:$b, type0:$c)>;
def G_AMDGPU_MAD_U64_U32 : MadGeneric;
def G_AMDGPU_MAD_I64_I32 : MadGeneric;
def MadProfile : SDTypeProfile<2, 3, [SDTCisVT<0, i64>, SDTCisVT<1, i1>, SDTCisVT<2, i32>,
                                      SDTCisVT<3, i32>, SDTCisVT<4, i64>]>;
def wideMadU : GenericNode<G_AMDGPU_MAD_U64_U32, MadProfile>;
def wideMadI : GenericNode<G_AMDGPU_MAD_I64_I32, MadProfile>;
def : Meaning<(wideMadU $a, $b, $c), [(madU $a, $b, $c), (madCarryU $a, $b, $c)]>;
def : Meaning<(wideMadI $a, $b, $c), [(madI $a, $b, $c), (madCarryI $a, $b, $c)]>;

// Uniform ones have no rule: LLVM's mapping turns them into scalar products.
def anyVector : Function<(ops $a, $b, $c), (or (inVGPR $a), (inVGPR $b), (inVGPR $c))>;
foreach mad = [V_MAD_U64_U32_e64, V_MAD_U64_U32_gfx11_e64] in
  def : Pat<(wideMadU $a, $b, $c), (mad $a, $b, $c)>, Where<(anyVector $a, $b, $c)>;
foreach mad = [V_MAD_I64_I32_e64, V_MAD_I64_I32_gfx11_e64] in
  def : Pat<(wideMadI $a, $b, $c), (mad $a, $b, $c)>, Where<(anyVector $a, $b, $c)>;

// The low half of a wide multiply-add takes no longer than a plain product.
def vectorProduct : PatFrag<(ops node:$a, node:$b), (i32 (mul $a, $b))>,
                    Where<(not (isScalar $value))>;
foreach mad = [V_MAD_U64_U32_e64, V_MAD_U64_U32_gfx11_e64] in {
  def : Pat<(i32 (sum (vectorProduct $a, $b), VGPR_32:$c)),
            (Lo (i64 (mad $a, $b, (i64 (VPair $c, (i32 (IMPLICIT_DEF)))))))>;
  def : Pat<(i32 (sum (vectorProduct $a, $b), SReg_32:$c)),
            (Lo (i64 (mad $a, $b, (i64 (SPair $c, (i32 (IMPLICIT_DEF)))))))>;
  def : Pat<(i32 (add (vectorProduct $a, $b), imm:$c)),
            (Lo (i64 (mad $a, $b, (i64 (Calc (i64 (sext $c)))))))>,
        Where<(isInlineInteger $c)>;
}
