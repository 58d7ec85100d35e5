//===- Shifts.td - Shifts, rotates and bit fields -------------------------===//

def low5 : Function<(ops $n), (and $n, 31)>;
def low6 : Function<(ops $n), (i64 (zext (and $n, 63)))>;

// The $width bits of $x from $offset up, extended.
def fieldU : Function<(ops $x, $offset, $width), (and (srl $x, $offset), (lowMask $width))>;
def fieldI : Function<(ops $x, $offset, $width),
  (select (seteq $width, 0), 0,
          (sext_inreg (sra $x, $offset), (umin $width, (widthOf $x))))>;
def packedWidth : Function<(ops $b), (and (srl $b, 16), 127)>;

defvar SShift64 = (ins SSrc64:$a, SSrc32:$b);
def S_LSHL_B32 : SLogic<SReg_32, S2, (shl $a, (low5 $b))>;
def S_LSHR_B32 : SLogic<SReg_32, S2, (srl $a, (low5 $b))>;
def S_ASHR_I32 : SLogic<SReg_32, S2, (sra $a, (low5 $b))>;
def S_LSHL_B64 : SLogic<SReg_64, SShift64, (shl $a, (low6 $b))>;
def S_LSHR_B64 : SLogic<SReg_64, SShift64, (srl $a, (low6 $b))>;
def S_ASHR_I64 : SLogic<SReg_64, SShift64, (sra $a, (low6 $b))>;
def S_BFE_U32 : SLogic<SReg_32, S2, (fieldU $a, (low5 $b), (packedWidth $b))>;
def S_BFE_I32 : SLogic<SReg_32, S2, (fieldI $a, (low5 $b), (packedWidth $b))>;
def S_BFM_B32 : SALU<SReg_32, S2, (shl (lowMask (low5 $a)), (low5 $b))>;

defvar VShift64 = (ins Src32:$a, SrcI64:$b);
def V_LSHLREV_B32_e64 : VALU<VGPR_32, V2, (shl $b, (low5 $a))>;
def V_LSHRREV_B32_e64 : VALU<VGPR_32, V2, (srl $b, (low5 $a))>;
def V_ASHRREV_I32_e64 : VALU<VGPR_32, V2, (sra $b, (low5 $a))>;
def V_LSHLREV_B64_e64 : VALU<VReg_64, VShift64, (shl $b, (low6 $a)), [BeforeGFX12]>;
def V_LSHLREV_B64_pseudo_e64 : VALU<VReg_64, VShift64, (shl $b, (low6 $a)), [FromGFX12]>;
def V_LSHRREV_B64_e64 : VALU<VReg_64, VShift64, (srl $b, (low6 $a))>;
def V_ASHRREV_I64_e64 : VALU<VReg_64, VShift64, (sra $b, (low6 $a))>;
def V_LSHL_OR_B32_e64 : VALU<VGPR_32, V3, (or (shl $a, (low5 $b)), $c)>;
def V_BFE_U32_e64 : VALU<VGPR_32, V3, (fieldU $a, (low5 $b), (low5 $c))>;
def V_BFE_I32_e64 : VALU<VGPR_32, V3, (fieldI $a, (low5 $b), (low5 $c))>;
def V_BFM_B32_e64 : VALU<VGPR_32, V2, (shl (lowMask (low5 $a)), (low5 $b))>;

// From gfx9 on, the amount is a 16-bit operand, with modifiers that stay off.
def PlainAlign : Features<[], ["gfx9-insts"]>;
def OpselAlign : Features<["gfx9-insts"], ["true16"]>;
class AlignBit<dag inputs, Predicate where>
    : VALU<VGPR_32, inputs, (fshr $a, $b, (i32 (resize $c))), [where]>;
class AlignInputs<DAGOperand amount> {
  dag Inputs = (ins i32imm:$amods, Src32:$a, i32imm:$bmods, Src32:$b,
                    i32imm:$cmods, amount:$c, Off:$clamp, Off:$opsel);
}
def V_ALIGNBIT_B32_e64 : AlignBit<V3, PlainAlign>;
def V_ALIGNBIT_B32_opsel_e64 : AlignBit<AlignInputs<Src32>.Inputs, OpselAlign>;
def V_ALIGNBIT_B32_fake16_e64 : AlignBit<AlignInputs<Src32>.Inputs, Fake16>;
def V_ALIGNBIT_B32_t16_e64 : AlignBit<AlignInputs<SrcHalf>.Inputs, True16>;

//===----------------------------------------------------------------------===//
// Shifts
//===----------------------------------------------------------------------===//

// The hardware masks an amount anyway.
class Amount<int mask> : OperandForms<i32, 1, [
  FormWhere<(i32 (and $n, imm:$m)), (ops $n), (seteq (and $m, mask), mask)>,
  Form<(i32 $n), (ops $n)>]>;
def Amount32 : Amount<31>;
def Amount64 : Amount<63>;

defm : Both<(shl i32:$x, Amount32:$n), (S_LSHL_B32 $x, $n), (V_LSHLREV_B32_e64 $n, $x)>;
defm : Both<(srl i32:$x, Amount32:$n), (S_LSHR_B32 $x, $n), (V_LSHRREV_B32_e64 $n, $x)>;
defm : Both<(sra i32:$x, Amount32:$n), (S_ASHR_I32 $x, $n), (V_ASHRREV_I32_e64 $n, $x)>;
defm : Both<(shl i64:$x, Amount64:$n), (S_LSHL_B64 $x, $n), (V_LSHLREV_B64_e64 $n, $x)>;
defm : Both<(srl i64:$x, Amount64:$n), (S_LSHR_B64 $x, $n), (V_LSHRREV_B64_e64 $n, $x)>;
defm : Both<(sra i64:$x, Amount64:$n), (S_ASHR_I64 $x, $n), (V_ASHRREV_I64_e64 $n, $x)>;
def : Pat<(shl i64:$x, Amount64:$n), (V_LSHLREV_B64_pseudo_e64 $n, $x)>;
// LLVM believes that this one reads two scalars, and would fold our move away.
let Predicates = [FromGFX12] in
def : Pat<(shl i64:$x, Amount64:$n), (COPY_TO_REGCLASS (i64 (S_LSHL_B64 $x, $n)), VReg_64)>,
      Where<(and (isScalar $x), (isScalar $n))>;

// LLVM's combiner makes this of a product, after the legalizer has had its turn.
def : Rewrite<Late, (i64 (shl $x, i64:$n)), (shl $x, (lowHalf $n))>;

let AddedComplexity = 1 in
def : Pat<(or (shl i32:$a, Amount32:$n), $c), (V_LSHL_OR_B32_e64 $a, $n, $c)>;

//===----------------------------------------------------------------------===//
// Funnel shifts and rotates
//===----------------------------------------------------------------------===//

def funnel : PatFrag<(ops node:$a, node:$b, node:$n), (i32 (fshr $a, $b, $n))>;
foreach align = [V_ALIGNBIT_B32_opsel_e64, V_ALIGNBIT_B32_fake16_e64] in
  def : Pat<(funnel $a, $b, Amount32:$n), (align 0, $a, 0, $b, 0, $n)>;
def : Pat<(funnel $a, $b, (Amount32 i32:$n)),
          (V_ALIGNBIT_B32_t16_e64 0, $a, 0, $b, 0, (i16 (EXTRACT_SUBREG $n, lo16)))>;
def : Pat<(funnel $a, $b, i32:$n),
          (Lo (S_LSHR_B64 (i64 (SPair $b, $a)), (i32 (S_AND_B32 $n, 31))))>;
def : Pat<(funnel $a, $b, (i32 imm:$n)),
          (Lo (S_LSHR_B64 (i64 (SPair $b, $a)), (i32 (Calc (low5 $n)))))>;

// The legalizer would take these apart into shifts.
def isPartial : Function<(ops $n, $size), (inRange $n, 1, (sub $size, 1))>;
def : Rewrite<Early, (i32 (fshl $a, $b, (i32 imm:$n))),
              (fshr $a, $b, (i32 (Calc (sub 32, $n))))>, Where<(isPartial $n, 32)>;

// A 64-bit funnel shift by a constant is two of 32 bits. $n counts to the right.
multiclass Funnel64<dag from, dag n, dag high, dag low> {
  defvar By = (i32 (Calc (i32 (resize (and n, 31)))));
  def : Rewrite<Early, (i64 from),
                (merge (fshr (highHalf low), (lowHalf low), By),
                       (fshr (lowHalf high), (highHalf low), By))>,
        Where<(inRange n, 1, 31)>;
  def : Rewrite<Early, (i64 from),
                (merge (fshr (lowHalf high), (highHalf low), By),
                       (fshr (highHalf high), (lowHalf high), By))>,
        Where<(inRange n, 33, 63)>;
  def : Rewrite<Early, (i64 from), (merge (highHalf low), (lowHalf high))>,
        Where<(seteq n, 32)>;
}
defm : Funnel64<(fshr $a, $b, (i64 imm:$n)), (i64 $n), (i64 $a), (i64 $b)>;
defm : Funnel64<(fshl $a, $b, (i64 imm:$n)), (i64 (sub 64, $n)), (i64 $a), (i64 $b)>;
defm : Funnel64<(rotr $a, (i64 imm:$n)), (i64 $n), (i64 $a), (i64 $a)>;
defm : Funnel64<(rotl $a, (i64 imm:$n)), (i64 (sub 64, $n)), (i64 $a), (i64 $a)>;

//===----------------------------------------------------------------------===//
// Bit fields
//===----------------------------------------------------------------------===//

def FieldProfile : SDTypeProfile<1, 3, [SDTCisSameAs<0, 1>, SDTCisVT<2, i32>, SDTCisVT<3, i32>]>;
def ubfx : GenericNode<G_UBFX, FieldProfile>;
def sbfx : GenericNode<G_SBFX, FieldProfile>;

// The node takes the whole width, which the instruction cannot, and LLVM also
// turns the intrinsics into it, which mask their operands.
def isField : Function<(ops $offset, $width),
  (and (setult $offset, 32), (isPartial $width, 32))>;
def : Meaning<(ubfx $x, $offset, $width),
              [(fieldU $x, (like $x, (resize $offset)), (like $x, (resize $width)))]>;
def : Meaning<(sbfx $x, $offset, $width),
              [(fieldI $x, (like $x, (resize $offset)), (like $x, (resize $width)))]>;
def : Meaning<(int_amdgcn_ubfe $x, $offset, $width), [(fieldU $x, (low5 $offset), (low5 $width))]>;
def : Meaning<(int_amdgcn_sbfe $x, $offset, $width), [(fieldI $x, (low5 $offset), (low5 $width))]>;

def packedField : Function<(ops $offset, $width), (or $offset, (shl $width, 16))>;
multiclass Field<SDNode node, Instruction scalar, Instruction vector> {
  defm : BothWhere<(node i32:$x, imm:$offset, imm:$width), (isField $offset, $width),
                   (scalar $x, (i32 (Calc (packedField $offset, $width)))),
                   (vector $x, $offset, $width)>;
}
defm : Field<ubfx, S_BFE_U32, V_BFE_U32_e64>;
defm : Field<sbfx, S_BFE_I32, V_BFE_I32_e64>;
def : Pat<(int_amdgcn_ubfe i32:$x, $offset, $width), (V_BFE_U32_e64 $x, $offset, $width)>;
def : Pat<(int_amdgcn_sbfe i32:$x, $offset, $width), (V_BFE_I32_e64 $x, $offset, $width)>;

// Shifts fuse with more than fields do, and know their bits; fields are formed
// again below.
foreach type = [i32, i64] in
  def : Rewrite<Late, (type (ubfx $x, imm:$offset, imm:$width)),
                (and (srl $x, $offset), (type (Calc (lowMask (type (resize $width))))))>,
        Where<(and (setult $offset, type.Size), (not (and (seteq type.Size, 32), (isField $offset, $width))))>;

// LLVM would select a signed field of 32 bits as one of none.
foreach node = [ubfx, sbfx] in
  defm : Both<(node i32:$x, 0, 32), (COPY_TO_REGCLASS $x, SReg_32), (COPY_TO_REGCLASS $x, VGPR_32)>;

def isFieldMask : Function<(ops $m), (and (isLowMask $m), (setgt $m, 0))>;
def : Pat<(and (srl i32:$x, Amount32:$offset), imm:$m),
          (V_BFE_U32_e64 $x, $offset, (i32 (Calc (ctpop $m))))>, Where<(isFieldMask $m)>;
def : Pat<(and (srl i32:$x, (i32 imm:$offset)), imm:$m),
          (S_BFE_U32 $x, (i32 (Calc (packedField $offset, (ctpop $m)))))>,
      Where<(and (isFieldMask $m), (setult $offset, 32))>;

def onesBelow : PatFrags<(ops node:$n), [(add (shl 1, $n), -1), (not (shl -1, $n))]>;
defm : Both<(i32 (onesBelow i32:$n)), (S_BFM_B32 $n, 0), (V_BFM_B32_e64 $n, 0)>;
def : Pat<(and i32:$x, (onesBelow i32:$n)), (V_BFE_U32_e64 $x, 0, $n)>;
