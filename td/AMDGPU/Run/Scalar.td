//===- Scalar.td - Scalar arithmetic that no rule emits -------------------===//

// The forms with a 16-bit constant.
def : LateOpcode<"S_MOVK_I32">, SALU<SReg_32, (ins i16imm:$k), (sext $k)>;
def : LateOpcode<"S_MULK_I32">, SALU<SReg_32, (ins SReg_32:$a, i16imm:$k), (mul $a, (sext $k))>;
def : LateOpcode<"S_ADDK_I32">,
      SALUSCC<SReg_32, (ins SReg_32:$a, i16imm:$k), (add $a, (sext $k)), (addOverflows $a, (sext $k))>;
foreach o = Orders # [Order<SETEQ, seteq, "EQ", "I">, Order<SETNE, setne, "NE", "I">] in {
  defvar Extend = !if(!eq(!find(o.Scalar, "_I"), -1), zext, sext);
  def : LateOpcode<!subst("CMP", "CMPK", o.Scalar) # "32">,
        SCompare<(ins SReg_32:$a, i16imm:$k), (o.Test $a, (Extend $k))>;
}
def : LateOpcode<"S_CMP_EQ_I32">, SCompare<S2, (seteq $a, $b)>;
def : LateOpcode<"S_CMP_LG_I32">, SCompare<S2, (setne $a, $b)>;

def : LateOpcode<"S_BITCMP0_B64">, SCompare<SShift64, (not (i1 (trunc (srl $a, (low6 $b)))))>;
def : LateOpcode<"S_BITCMP1_B64">, SCompare<SShift64, (i1 (trunc (srl $a, (low6 $b))))>;
def : LateOpcode<"S_BITSET0_B32">, SALU<SReg_32, S2, (and $b, (not (shl 1, (low5 $a))))>;
def : LateOpcode<"S_BITSET1_B32">, SALU<SReg_32, S2, (or $b, (shl 1, (low5 $a)))>;
def : LateOpcode<"S_BFE_U64">, SLogic<SReg_64, SShift64, (fieldU $a, (low6 $b), (packedWidth $b))>;
def : LateOpcode<"S_BFE_I64">, SLogic<SReg_64, SShift64, (fieldI $a, (low6 $b), (packedWidth $b))>;
def : LateOpcode<"S_BFM_B64">, SALU<SReg_64, S2, (shl (lowMask (low6 $a)), (low6 $b))>;
def : LateOpcode<"S_BCNT0_I32_B32">, SLogic<SReg_32, S1, (ctpop (not $a))>;
def : LateOpcode<"S_FLBIT_I32">, SALU<SReg_32, S1, (int_amdgcn_sffbh $a)>;
def : LateOpcode<"S_ABSDIFF_I32">, SLogic<SReg_32, S2, (abs (sub $a, $b))>;

def : LateOpcode<"S_FMAAK_F32">, SALU<SReg_32, (ins SSrc32:$a, SSrc32:$b, f32imm:$c), Fused>;
def : LateOpcode<"S_FMAMK_F32">, SALU<SReg_32, (ins SSrc32:$a, f32imm:$b, SSrc32:$c), Fused>;
foreach f = [["RCP", "approximateRcp"], ["RSQ", "approximateRsq"], ["SQRT", "approximateSqrt"],
             ["EXP", "powerOfTwo"], ["LOG", "approximateLog2"]] in {
  defvar value = !if(!eq(f[0], "EXP"), (powerOfTwo $a), (!cast<Uninterpreted>(f[1]) $a));
  def : LateOpcode<"V_S_" # f[0] # "_F16_e64">,
        SALU<SReg_32, !con((ins WithMods<f16, SSrcF16>:$a), OutputMods), (clampIf $clamp, value)>;
}
