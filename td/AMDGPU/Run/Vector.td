//===- Vector.td - Vector arithmetic that no rule emits -------------------===//

//===----------------------------------------------------------------------===//
// Moves
//===----------------------------------------------------------------------===//

foreach name = ["V_ACCVGPR_MOV_B32", "V_ACCVGPR_READ_B32_e64", "V_ACCVGPR_WRITE_B32_e64"] in
  def : LateOpcode<name>, VALU<VGPR_32, V1, (i32 $a)>;
def : LateOpcode<"V_MOV_B64_e64">, VALU<VReg_64, (ins SrcI64:$a), (i64 $a)>;
def : LateOpcode<"V_PK_MOV_B32">,
      VALU<VReg_64, !con((ins InPairF32:$a, InPairF32:$b), PackedTail),
           (join (Pair32.Low $b), (Pair32.Low $a))>;
foreach class_ = [VGPR_16, VGPR_32] in
  def : LateOpcode<"V_SWAP_B" # class_.Size>,
        Machine<(outs class_:$first, class_:$second), (ins class_:$a, class_:$b)>,
        Computes<[(like $a, $a), (like $b, $b)]>;
def : LateOpcode<"V_CNDMASK_B16_fake16_e64">,
      VALU<VGPR_32, (ins i32imm:$amods, Src16:$a, i32imm:$bmods, Src16:$b, LaneMask:$c), Chosen>;

//===----------------------------------------------------------------------===//
// Operands the other way round, which lets a scalar be the subtrahend
//===----------------------------------------------------------------------===//

def : LateOpcode<"V_SUBREV_U32_e64">, VALU<VGPR_32, V2Clamp, (subUnsigned $clamp, $b, $a)>;
def : LateOpcode<"V_SUBREV_U16_e64">, Op16<GFX8Version, (subUnsigned $clamp, $b, $a)>;
def : LateOpcode<"V_SUBREV_CO_U32_e64">, VCarry<V2, (wideDifference $b, $a, (i1 0))>;
def : LateOpcode<"V_SUBBREV_U32_e64">, VCarry<V2Carry, (wideDifference $b, $a, $c)>;
foreach e = Narrow in
  def : LateOpcode<"V_SUBREV" # e.Suffix>, FloatOp<e, e.Ins2, (fsub $b, $a)>;

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

def : LateOpcode<"V_SAD_U32_e64">, VALU<VGPR_32, V3Clamp, (add (abdu $a, $b), $c)>;
def : LateOpcode<"V_CMP_EQ_I32_e64">, VALU<LaneMask, V2, (seteq $a, $b)>;
def : LateOpcode<"V_CMP_NE_I32_e64">, VALU<LaneMask, V2, (setne $a, $b)>;

// These work on each byte, or each half, of their first two operands.
class Distances<int size> {
  dag Sum = !foldl((i32 0), !range(0, 32, size), sum, low,
                   (add sum, (abdu (fieldU (i32 $a), low, size), (fieldU (i32 $b), low, size))));
}
def : LateOpcode<"V_SAD_U8_e64">, VALU<VGPR_32, V3Clamp, (add Distances<8>.Sum, $c)>;
def : LateOpcode<"V_SAD_HI_U8_e64">, VALU<VGPR_32, V3Clamp, (add (shl Distances<8>.Sum, 16), $c)>;
def : LateOpcode<"V_SAD_U16_e64">, VALU<VGPR_32, V3Clamp, (add Distances<16>.Sum, $c)>;
def : LateOpcode<"V_LERP_U8_e64">,
      VALU<VGPR_32, V3, !foldl((i32 0), [0, 8, 16, 24], bytes, low,
        (or bytes, (shl (srl (add (fieldU $a, low, 8), (fieldU $b, low, 8), (fieldU $c, low, 1)), 1), low)))>;

foreach v = LongVersions in {
  def : LateOpcode<"V_MED3_I16" # v.Suffix>,
        Op16Of3<v, (smax (smin $a, $b), (smin (smax $a, $b), $c))>;
  def : LateOpcode<"V_MED3_U16" # v.Suffix>,
        Op16Of3<v, (umax (umin $a, $b), (umin (umax $a, $b), $c))>;
  def : LateOpcode<"V_BITOP3_B16" # v.Suffix>,
        VALU<v.Shape.Result, (ins Bare16:$a, Bare16:$b, Bare16:$c, i32imm:$table, Off:$op_sel),
             (lookUp3 $table, $a, $b, $c)>;
}
foreach sign = [["U", "zext"], ["I", "sext"]] in
  foreach suffix = ["", "_fake16", "_t16"] in {
    defvar extend = !cast<SDNode>(sign[1]);
    def : LateOpcode<"V_MAD_" # sign[0] # "32_" # sign[0] # "16" # suffix # "_e64">,
          VALU<VGPR_32, (ins Bare16:$a, Bare16:$b, Bare32:$c, Off:$clamp, Off:$op_sel),
               (add (mul (extend $a), (extend $b)), $c)>;
  }
def : LateOpcode<"V_NOT_B16_t16_e64">, VALU<VGPR_16, OneHalf, (not $a)>;
def : LateOpcode<"V_CVT_PK_I16_I32_e64">,
      VALU<VGPR_32, V2, (join (i16 (trunc (smax (smin $b, 32767), -32768))),
                              (i16 (trunc (smax (smin $a, 32767), -32768))))>;
def : LateOpcode<"V_CVT_PK_U16_U32_e64">,
      VALU<VGPR_32, V2, (join (i16 (trunc (umin $b, 65535))), (i16 (trunc (umin $a, 65535))))>;

//===----------------------------------------------------------------------===//
// Floats
//===----------------------------------------------------------------------===//

// A multiply-add with a literal as its addend (AK) or its factor (MK).
multiclass WithLiteral<string name, string type, RegisterClass result, DAGOperand source,
                       Operand literal, dag value> {
  def : LateOpcode<name # "AK_" # type>, VALU<result, (ins source:$a, source:$b, literal:$c), value>;
  def : LateOpcode<name # "MK_" # type>, VALU<result, (ins source:$a, literal:$b, source:$c), value>;
}
defm : WithLiteral<"V_MAD", "F32", VGPR_32, Src32, f32imm, Unfused>;
defm : WithLiteral<"V_MAD", "F16", VGPR_32, SrcF16, i16imm, Unfused>;
defm : WithLiteral<"V_FMA", "F16", VGPR_32, SrcF16, i16imm, Fused>;
defm : WithLiteral<"V_FMA", "F16_fake16", VGPR_32, SrcF16, i16imm, Fused>;
defm : WithLiteral<"V_FMA", "F16_t16", VGPR_16, SrcHalfF16, i16imm, Fused>;

foreach name = ["V_MAD_F16_e64", "V_MAC_F16_e64"] in
  def : LateOpcode<name>, MultiplyAdd<F16, Factor16, Unfused>;
def : LateOpcode<"V_MAD_F16_gfx9_e64">, FloatOp<F16, F16.Ins3, Unfused>;
def : LateOpcode<"V_MAD_MIXHI_F16">, MixHighF16<Unfused, []>;
def : LateOpcode<"V_PACK_B32_F16_t16_e64">,
      VALU<VGPR_32, (ins InHalf:$a, InHalf:$b, Off:$clamp, Off:$op_sel),
           (join (keptIfCanonical $b), (keptIfCanonical $a))>;

foreach e = Narrow in {
  def : LateOpcode<"V_MINIMUM3" # e.Suffix>, FloatOp<e, e.Ins3, (fminimum (fminimum $a, $b), $c)>;
  def : LateOpcode<"V_MAXIMUM3" # e.Suffix>, FloatOp<e, e.Ins3, (fmaximum (fmaximum $a, $b), $c)>;
  def : LateOpcode<"V_MINIMUMMAXIMUM" # e.Suffix>, FloatOp<e, e.Ins3, (fmaximum (fminimum $a, $b), $c)>;
  def : LateOpcode<"V_MAXIMUMMINIMUM" # e.Suffix>, FloatOp<e, e.Ins3, (fminimum (fmaximum $a, $b), $c)>;
}

def nearestBFloat : Function<(ops $x),
  (slice (select (isNaN (f32 $x)), (quieted $x), (add $x, 0x7fff, (and (srl $x, 16), 1))), 31, 16)>;
def : LateOpcode<"V_CVT_PK_BF16_F32_e64">,
      VALU<VGPR_32, F32.Ins2, (join (nearestBFloat $b), (nearestBFloat $a))>;
