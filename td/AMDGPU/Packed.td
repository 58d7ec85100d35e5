//===- Packed.td - Arithmetic on pairs ------------------------------------===//
//
// LLVM's selector folds a float negation into any of these instructions, the
// integer ones too, so every operation that it would select with one is here.
//
//===----------------------------------------------------------------------===//

def HasPackedF32 : Features<["packed-fp32-ops"]>;
def HasPackedMinimum3 : Features<["minimum3-maximum3-pkf16"]>;

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

// The modifiers say which element each half of the result is computed from, and
// for floats whether it is negated.
defvar LowLow = 0;
defvar HighLow = 4;
defvar LowHigh = 8;
defvar HighHigh = 12;
defvar NegBoth = 3;

class Elements<int size> {
  int Top = !sub(!mul(size, 2), 1);
  Function Low = Function<(ops $x), (slice $x, !sub(size, 1), 0)>;
  Function High = Function<(ops $x), (slice $x, Top, size)>;
  dag First = (select (slice $mods, 2, 2), (High $x), (Low $x));
  dag Second = (select (slice $mods, 3, 3), (High $x), (Low $x));
}
def Pair16 : Elements<16>;
def Pair32 : Elements<32>;

// An inline float fills the low half and clears the high one.
def isInlinePair : Function<(ops $k),
  (or (isInlineInteger $k),
      (and (fitsUnsigned $k, 16), (oneOf (fabs (i16 (trunc $k))), "0.5", "1.0", "2.0", "4.0")))>;
def SrcPairI16 : Source<VGPR_32, isInlineInteger, anyConstant>;
def SrcPairF16 : Source<VGPR_32, isInlinePair, anyConstant>;
def SrcPairF32 : Source<VReg_64, noConstant, noConstant>;

class FloatPair<ValueType type, Elements e, DAGOperand source>
    : Operand<type>, Reads<(join (fnegIf (slice $mods, 1, 1), e.Second),
                                 (fnegIf (slice $mods, 0, 0), e.First))> {
  let MIOperandInfo = (ops i32imm:$mods, source:$x);
}
def InPairF16 : FloatPair<v2f16, Pair16, SrcPairF16>;
def InPairF32 : FloatPair<v2f32, Pair32, SrcPairF32>;
def InPairI16 : Operand<v2i16>,
                Reads<(select (seteq (and $mods, NegBoth), 0),
                              (join Pair16.Second, Pair16.First), undef)> {
  let MIOperandInfo = (ops i32imm:$mods, SrcPairI16:$x);
}

def PairI16 : OperandForms<v2i16, 2, [
  Form<(build_vector (i16 imm:$k), (i16 imm:$k)), (ops LowLow, $k)>,
  Form<(build_vector (highI16 i32:$x), (highI16 i32:$x)), (ops HighHigh, $x)>,
  Form<(build_vector (highI16 i32:$x), (lowI16 i32:$x)), (ops HighLow, $x)>,
  Form<(build_vector i16:$x, i16:$x), (ops LowLow, $x)>,
  Form<(v2i16 v2i16:$x), (ops LowHigh, $x)>,
]>;

// One element of $x, with the modifiers that bring it to the low half. Those for
// the high half are twice as large.
class ElementForms<ValueType type, dag low, dag high> : OperandForms<type, 2, [
  Form<(fneg high), (ops !or(HighLow, Neg), $x)>,
  Form<(fneg low), (ops Neg, $x)>,
  Form<high, (ops HighLow, $x)>,
  Form<low, (ops LowLow, $x)>,
]>;
class FromOnePair<OperandForms element>
    : Form<(build_vector (element $low, $x), (element $high, $x)),
           (ops (Calc (i32 (or $low, (shl $high, 1)))), $x)>;

def ElementF16 : ElementForms<f16, (lowF16 i32:$x), (highF16 i32:$x)>;
def UnnegatedPair : OperandForms<v2f16, 2, [
  Form<(build_vector (f16 fpimm:$k), (f16 fpimm:$k)),
       (ops LowLow, (Calc (i32 (zext $k))))>,
  FromOnePair<ElementF16>,
  Form<(build_vector (fneg f16:$x), (fneg f16:$x)), (ops !or(LowLow, NegBoth), $x)>,
  Form<(build_vector f16:$x, f16:$x), (ops LowLow, $x)>,
  Form<(v2f16 v2f16:$x), (ops LowHigh, $x)>,
]>;
def PairF16 : OperandForms<v2f16, 2, [
  Form<(fneg (UnnegatedPair $mods, $x)), (ops (Calc (i32 (xor $mods, NegBoth))), $x)>,
  Form<(v2f16 UnnegatedPair:$x), (ops $x)>,
]>;
def QuietPair : QuietForms<PairF16>;

// The runtime puts these where a pair of floats is rearranged.
def elementOf : GenericNode<G_EXTRACT_VECTOR_ELT, SDTypeProfile<1, 2, [SDTCisVT<2, i32>]>>;
def : Meaning<(elementOf $x, $i), [(select (seteq $i, 0), (Pair32.Low $x), (Pair32.High $x))]>;
foreach class_ = [SReg_32, VGPR_32] in {
  def : Pat<(i32 (elementOf v2i32:$x, 0)), (COPY_TO_REGCLASS (Lo $x), class_)>;
  def : Pat<(i32 (elementOf v2i32:$x, 1)), (COPY_TO_REGCLASS (Hi $x), class_)>;
}

def ElementF32 : ElementForms<f32, (f32 (elementOf v2f32:$x, 0)), (f32 (elementOf v2f32:$x, 1))>;
def PairF32 : OperandForms<v2f32, 2, [
  Form<(build_vector (f32 fpimm:$k), (f32 fpimm:$k)), (ops LowLow, (Calc (i64 (zext $k))))>,
  FromOnePair<ElementF32>,
  Form<(v2f32 v2f32:$x), (ops LowHigh, $x)>,
]>;

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

// LLVM keeps the modifiers with each source, and these operands at zero.
defvar PackedTail = (ins Off:$clamp, Off:$op_sel, Off:$op_sel_hi, Off:$neg_lo, Off:$neg_hi);

// `each` is what one element of the result is.
class Packed2<Operand source, dag each, list<Predicate> where = [],
              Elements e = Pair16, RegisterClass result = VGPR_32,
              Function f = Function<(ops $clamp, $a, $b), each>>
    : VALU<result, !con((ins source:$a, source:$b), PackedTail),
           (join (f $clamp, (e.High $a), (e.High $b)), (f $clamp, (e.Low $a), (e.Low $b))),
           [HasPackedMath] # where>;
class Packed3<Operand source, dag each, list<Predicate> where = [],
              Elements e = Pair16, RegisterClass result = VGPR_32,
              Function f = Function<(ops $clamp, $a, $b, $c), each>>
    : VALU<result, !con((ins source:$a, source:$b, source:$c), PackedTail),
           (join (f $clamp, (e.High $a), (e.High $b), (e.High $c)),
                 (f $clamp, (e.Low $a), (e.Low $b), (e.Low $c))),
           [HasPackedMath] # where>;

def V_PK_ADD_U16 : Packed2<InPairI16, (addUnsigned $clamp, $a, $b)>;
def V_PK_SUB_U16 : Packed2<InPairI16, (subUnsigned $clamp, $a, $b)>;
def V_PK_ADD_I16 : Packed2<InPairI16, (addSigned $clamp, $a, $b)>;
def V_PK_SUB_I16 : Packed2<InPairI16, (subSigned $clamp, $a, $b)>;
def V_PK_MUL_LO_U16 : Packed2<InPairI16, (mul $a, $b)>;
def V_PK_MAD_U16 : Packed3<InPairI16, (multiplyAdd $clamp, $a, $b, $c)>;
foreach s = Shifts16 in
  def V_PK_#s.Name : Packed2<InPairI16, (s.Node $b, (and $a, 15))>;
foreach m = Extrema16 in
  def V_PK_#m.Name#"16" : Packed2<InPairI16, (m.Node $a, $b)>;

def V_PK_ADD_F16 : Packed2<InPairF16, (clampIf $clamp, (fadd $a, $b))>;
def V_PK_MUL_F16 : Packed2<InPairF16, (clampIf $clamp, (fmul $a, $b))>;
def V_PK_FMA_F16 : Packed3<InPairF16, (clampIf $clamp, (fma $a, $b, $c))>;
def V_PK_MIN_F16 : Packed2<InPairF16, (clampIf $clamp, (modalMin $a, $b))>;
def V_PK_MAX_F16 : Packed2<InPairF16, (clampIf $clamp, (modalMax $a, $b))>;
def V_PK_MINIMUM_F16 : Packed2<InPairF16, (clampIf $clamp, (fminimum $a, $b)), [HasMinimum]>;
def V_PK_MAXIMUM_F16 : Packed2<InPairF16, (clampIf $clamp, (fmaximum $a, $b)), [HasMinimum]>;
def V_PK_MINIMUM3_F16
    : Packed3<InPairF16, (clampIf $clamp, (fminimum (fminimum $a, $b), $c)), [HasPackedMinimum3]>;
def V_PK_MAXIMUM3_F16
    : Packed3<InPairF16, (clampIf $clamp, (fmaximum (fmaximum $a, $b), $c)), [HasPackedMinimum3]>;

def V_PK_ADD_F32
    : Packed2<InPairF32, (clampIf $clamp, (fadd $a, $b)), [HasPackedF32], Pair32, VReg_64>;
def V_PK_MUL_F32
    : Packed2<InPairF32, (clampIf $clamp, (fmul $a, $b)), [HasPackedF32], Pair32, VReg_64>;
def V_PK_FMA_F32
    : Packed3<InPairF32, (clampIf $clamp, (fma $a, $b, $c)), [HasPackedF32], Pair32, VReg_64>;

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

def : Pat<(add PairI16:$a, PairI16:$b), (V_PK_ADD_U16 $a, $b)>;
def : Pat<(sub PairI16:$a, PairI16:$b), (V_PK_SUB_I16 $a, $b)>;
def : Pat<(mul PairI16:$a, PairI16:$b), (V_PK_MUL_LO_U16 $a, $b)>;
def : Pat<(add (mul PairI16:$a, PairI16:$b), PairI16:$c), (V_PK_MAD_U16 $a, $b, $c)>;
def : Pat<(uaddsat PairI16:$a, PairI16:$b), (V_PK_ADD_U16 $a, $b, 1)>;
def : Pat<(usubsat PairI16:$a, PairI16:$b), (V_PK_SUB_U16 $a, $b, 1)>;
def : Pat<(saddsat PairI16:$a, PairI16:$b), (V_PK_ADD_I16 $a, $b, 1)>;
def : Pat<(ssubsat PairI16:$a, PairI16:$b), (V_PK_SUB_I16 $a, $b, 1)>;
def : Pat<(abs PairI16:$x), (V_PK_MAX_I16 $x, LowHigh, (v2i16 (V_PK_SUB_I16 LowLow, 0, $x)))>;
foreach s = Shifts16 in
  def : Pat<(s.Node PairI16:$x, PairI16:$n), (!cast<Instruction>("V_PK_" # s.Name) $n, $x)>;
foreach m = Extrema16 in
  def : Pat<(m.Node PairI16:$a, PairI16:$b),
            (!cast<Instruction>("V_PK_" # m.Name # "16") $a, $b)>;

//===----------------------------------------------------------------------===//
// Floats
//===----------------------------------------------------------------------===//

def quietPair : Fact<(ops $x), (not (or (isSignaling (Pair16.Low $x)),
                                        (isSignaling (Pair16.High $x))))>;
def pairMinIEEE : IEEEExtremum<fminnum_ieee, quietPair>;
def pairMaxIEEE : IEEEExtremum<fmaxnum_ieee, quietPair>;
def pairMin : AnyOf<[pairMinIEEE, minLoose, minNumber]>;
def pairMax : AnyOf<[pairMaxIEEE, maxLoose, maxNumber]>;

def : Pat<(any_fadd PairF16:$a, PairF16:$b), (V_PK_ADD_F16 $a, $b)>;
def : Pat<(any_fmul PairF16:$a, PairF16:$b), (V_PK_MUL_F16 $a, $b)>;
def : Pat<(any_fma PairF16:$a, PairF16:$b, PairF16:$c), (V_PK_FMA_F16 $a, $b, $c)>;
def : Pat<(pairMin QuietPair:$a, QuietPair:$b), (V_PK_MIN_F16 $a, $b)>;
def : Pat<(pairMax QuietPair:$a, QuietPair:$b), (V_PK_MAX_F16 $a, $b)>;
def : Pat<(fcanonicalize PairF16:$a), (V_PK_MAX_F16 $a, $a)>;
def : Pat<(fminimum PairF16:$a, PairF16:$b), (V_PK_MINIMUM_F16 $a, $b)>;
def : Pat<(fmaximum PairF16:$a, PairF16:$b), (V_PK_MAXIMUM_F16 $a, $b)>;
let AddedComplexity = -1 in {
  def : Pat<(fminimum PairF16:$a, PairF16:$b), (V_PK_MINIMUM3_F16 $a, $b, $b)>;
  def : Pat<(fmaximum PairF16:$a, PairF16:$b), (V_PK_MAXIMUM3_F16 $a, $b, $b)>;
}

// Two elements that are computed alike, from pairs that cost nothing to form.
def pairsUp : Fact<(ops node:$low, node:$high)>;
class BothAtOnce<dag low, dag high, dag packed>
    : Rewrite<Late, (v2f16 (build_vector (f16 low):$low, (f16 high):$high)), packed>,
      Where<(and (not (isScalar $value)), (pairsUp $low, $high))> {
  let Predicates = [HasPackedMath];
}
defvar PairA = (v2f16 (build_vector $a, $x));
defvar PairB = (v2f16 (build_vector $b, $y));
foreach op = [fadd, fmul] in
  def : BothAtOnce<(op $a, $b), (op $x, $y), (op PairA, PairB)>;
def : BothAtOnce<(fsub $a, $b), (fsub $x, $y), (fadd PairA, (v2f16 (fneg PairB)))>;
def : BothAtOnce<(fma $a, $b, $c), (fma $x, $y, $z),
                 (fma PairA, PairB, (v2f16 (build_vector $c, $z)))>;

def twiceF16 : PatFrag<(ops node:$k), (v2f16 (build_vector (f16 $k), (f16 $k)))>;
let AddedComplexity = 40 in
def : Pat<(pairMinIEEE (pairMaxIEEE (fcanonicalize PairF16:$x), (twiceF16 fpimm:$low)),
                   (twiceF16 fpimm:$high)),
          (V_PK_MAX_F16 $x, $x, 1)>,
      Where<(and (isUnitRange $low, $high), clampsNaN)>;

def : Pat<(any_fadd PairF32:$a, PairF32:$b), (V_PK_ADD_F32 $a, $b)>;
def : Pat<(any_fmul PairF32:$a, PairF32:$b), (V_PK_MUL_F32 $a, $b)>;
def : Pat<(any_fma PairF32:$a, PairF32:$b, PairF32:$c), (V_PK_FMA_F32 $a, $b, $c)>;

def : Pat<(fcanonicalize PairF32:$a), (V_PK_MUL_F32 $a, LowLow, (i64 0x3f800000))>;

let Predicates = [HasPackedF32] in
def : Rewrite<Early, (fsub v2f32:$a, v2f32:$b), (fadd $a, (v2f32 (fneg $b)))>;

// LLVM's combiner makes this, legal or not, of a negated conversion.
def : Rewrite<Late, (fneg v2f32:$a),
              (v2f32 (bitconvert (i64 (xor (i64 (bitconvert $a)), (i64 0x8000000080000000)))))>;

//===----------------------------------------------------------------------===//
// Dot products
//===----------------------------------------------------------------------===//

// Each intrinsic is defined as what its instruction does.
def WholePair : Operand<i32>, Reads<(select (seteq $mods, LowHigh), $x, undef)> {
  let MIOperandInfo = (ops i32imm:$mods, SrcMix:$x);
}
multiclass Dot<Intrinsic intrinsic, string feature, dag tail> {
  def _value : Uninterpreted;
  defvar value = !cast<Uninterpreted>(NAME # "_value");
  def : Meaning<(intrinsic $a, $b, $c, $clamp), [(value $a, $b, $c, (setne $clamp, 0))]>;
  def "" : VALU<VGPR_32, !con((ins WholePair:$a, WholePair:$b, WholePair:$c), tail),
                (value $a, $b, $c, (setne $clamp, 0)), [Features<[feature]>]>;
  def : Pat<(intrinsic $a, $b, $c, timm:$clamp),
            (!cast<Instruction>(NAME) LowHigh, $a, LowHigh, $b, LowHigh, $c,
                                      (Calc (i32 (zext (setne $clamp, 0)))))>;
}
defvar DotTail = (ins Off:$clamp, Off:$neg_lo, Off:$neg_hi);
defm V_DOT2_F32_F16 : Dot<int_amdgcn_fdot2, "dot10-insts", PackedTail>;
defm V_DOT2_I32_I16 : Dot<int_amdgcn_sdot2, "dot2-insts", PackedTail>;
defm V_DOT2_U32_U16 : Dot<int_amdgcn_udot2, "dot2-insts", PackedTail>;
defm V_DOT4_I32_I8 : Dot<int_amdgcn_sdot4, "dot1-insts", DotTail>;
defm V_DOT4_U32_U8 : Dot<int_amdgcn_udot4, "dot7-insts", DotTail>;
defm V_DOT8_I32_I4 : Dot<int_amdgcn_sdot8, "dot1-insts", DotTail>;
defm V_DOT8_U32_U4 : Dot<int_amdgcn_udot8, "dot7-insts", DotTail>;
