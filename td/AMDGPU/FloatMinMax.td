//===- FloatMinMax.td - Minima, maxima, medians and clamps ----------------===//
//
// Before gfx9 these instructions ignore the denormal mode, so those processors
// have no rules here. From gfx12 they ignore signaling NaNs.
//
//===----------------------------------------------------------------------===//

def HasMinimum : Features<["ieee-minimum-maximum-insts"]>;
def HasMinimum3F32 : Features<["minimum3-maximum3-f32"]>;

def G_AMDGPU_FMED3 : TargetGeneric<(outs type0:$dst),
                                   (ins type0:$a, type0:$b, type0:$c)>;
def fmed3 : GenericNode<G_AMDGPU_FMED3, SDTFPTernaryOp>;

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

def modalMin3 : Function<(ops $a, $b, $c), (modalMin (modalMin $a, $b), $c)>;
def modalMax3 : Function<(ops $a, $b, $c), (modalMax (modalMax $a, $b), $c)>;
def floatMedian : Function<(ops $a, $b, $c),
  (select (or (isNaN $a), (isNaN $b), (isNaN $c)), (modalMin3 $a, $b, $c),
    (select (fcmp (modalMax3:$top $a, $b, $c), $a, SETOEQ), (modalMax $b, $c),
      (select (fcmp $top, $b, SETOEQ), (modalMax $a, $c), (modalMax $a, $b))))>;
def : Meaning<(fmed3 $a, $b, $c), [(floatMedian $a, $b, $c)]>;

foreach e = Floats in {
  defvar where = !if(!eq(e, F64), [BeforeGFX12], []<Predicate>);
  def V_MIN#e.Suffix : FloatOp<e, e.Ins2, (modalMin $a, $b), where>;
  def V_MAX#e.Suffix : FloatOp<e, e.Ins2, (modalMax $a, $b), where>;
}
def V_MIN_NUM_F64_e64 : FloatOp<F64, F64.Ins2, (modalMin $a, $b), [FromGFX12]>;
def V_MAX_NUM_F64_e64 : FloatOp<F64, F64.Ins2, (modalMax $a, $b), [FromGFX12]>;

foreach e = Narrow in {
  def V_MIN3#e.Suffix : FloatOp<e, e.Ins3, (modalMin3 $a, $b, $c)>;
  def V_MAX3#e.Suffix : FloatOp<e, e.Ins3, (modalMax3 $a, $b, $c)>;
  def V_MED3#e.Suffix : FloatOp<e, e.Ins3, (floatMedian $a, $b, $c)>;
}
defvar NarrowGFX11 = [F16Fake, F16True, F32];
foreach e = NarrowGFX11 in {
  def V_MINMAX#e.Suffix
      : FloatOp<e, e.Ins3, (modalMax (modalMin $a, $b), $c), [FromGFX11]>;
  def V_MAXMIN#e.Suffix
      : FloatOp<e, e.Ins3, (modalMin (modalMax $a, $b), $c), [FromGFX11]>;
}

// These let any NaN win.
foreach e = NarrowGFX11 # [F64] in {
  defvar inputs = !con((ins e.In:$a, e.In:$b), OutputMods,
                       !if(!eq(e.Type, f16), (ins Off:$op_sel), (ins)));
  def V_MINIMUM#e.Suffix : FloatOp<e, inputs, (fminimum $a, $b), [HasMinimum]>;
  def V_MAXIMUM#e.Suffix : FloatOp<e, inputs, (fmaximum $a, $b), [HasMinimum]>;
}
def V_MINIMUM3_F32_e64
    : FloatOp<F32, F32.Ins3, (fminimum (fminimum $a, $b), $c), [HasMinimum3F32]>;
def V_MAXIMUM3_F32_e64
    : FloatOp<F32, F32.Ins3, (fmaximum (fmaximum $a, $b), $c), [HasMinimum3F32]>;

foreach e = ScalarFloats in {
  def S_MIN#e.Suffix : ScalarFloatOp<e.Ins2, (modalMin $a, $b)>;
  def S_MAX#e.Suffix : ScalarFloatOp<e.Ins2, (modalMax $a, $b)>;
  def S_MINIMUM#e.Suffix : ScalarFloatOp<e.Ins2, (fminimum $a, $b), [HasMinimum]>;
  def S_MAXIMUM#e.Suffix : ScalarFloatOp<e.Ins2, (fmaximum $a, $b), [HasMinimum]>;
}

//===----------------------------------------------------------------------===//
// The nodes that the instructions compute in the function's mode
//===----------------------------------------------------------------------===//

class IEEEExtremum<SDNode node, Fact isQuiet = quiet>
    : PatFrag<(ops node:$a, node:$b), (node $a, $b)>,
      Where<(or heedsSignals, (nnan $value), (and (isQuiet $a), (isQuiet $b)))>;
class NumberExtremum<SDNode node> : PatFrag<(ops node:$a, node:$b), (node $a, $b)>,
  Where<(not heedsSignals)>;
def minIEEE : IEEEExtremum<fminnum_ieee>;
def maxIEEE : IEEEExtremum<fmaxnum_ieee>;
def minLoose : NumberExtremum<fminnum>;
def maxLoose : NumberExtremum<fmaxnum>;
def minNumber : NumberExtremum<fminimumnum>;
def maxNumber : NumberExtremum<fmaximumnum>;

class AnyOf<list<SDPatternOperator> nodes>
    : PatFrags<(ops node:$a, node:$b), !foreach(n, nodes, (n node:$a, node:$b))>;
def floatMin : AnyOf<[minIEEE, minLoose, minNumber]>;
def floatMax : AnyOf<[maxIEEE, maxLoose, maxNumber]>;

// LLVM's legalizer quiets the operands of a minimum. That is needless where the
// instruction does not tell the two kinds of NaN apart.
class QuietForms<OperandForms mods> : OperandForms<mods.Ty, 2, [
  FormWhere<(fcanonicalize mods:$x), (ops $x), (not heedsSignals)>,
  Form<(mods.Ty mods:$x), (ops $x)>,
]>;
def Quiet16 : QuietForms<Mods16>;
def Quiet32 : QuietForms<Mods32>;
def Quiet64 : QuietForms<Mods64>;
class ScalarQuietForms<ValueType type> : OperandForms<type, 1, [
  FormWhere<(fcanonicalize type:$x), (ops $x), (not heedsSignals)>,
  Form<(type type:$x), (ops $x)>,
]>;
def ScalarQuiet16 : ScalarQuietForms<f16>;
def ScalarQuiet32 : ScalarQuietForms<f32>;

//===----------------------------------------------------------------------===//
// Two operands
//===----------------------------------------------------------------------===//

foreach e = Floats in {
  defvar Q = !cast<OperandForms>("Quiet" # e.Type.Size);
  def : Pat<(floatMin Q:$a, Q:$b), (In<"V_MIN", e>.Op $a, $b)>;
  def : Pat<(floatMax Q:$a, Q:$b), (In<"V_MAX", e>.Op $a, $b)>;
  def : Pat<(fcanonicalize e.Mods:$a), (In<"V_MAX", e>.Op $a, $a)>;
}
def : Pat<(floatMin Quiet64:$a, Quiet64:$b), (V_MIN_NUM_F64_e64 $a, $b)>;
def : Pat<(floatMax Quiet64:$a, Quiet64:$b), (V_MAX_NUM_F64_e64 $a, $b)>;
def : Pat<(fcanonicalize Mods64:$a), (V_MAX_NUM_F64_e64 $a, $a)>;

foreach e = NarrowGFX11 # [F64] in {
  def : Binary<fminimum, "V_MINIMUM", e>;
  def : Binary<fmaximum, "V_MAXIMUM", e>;
}

foreach e = ScalarFloats in {
  defvar Q = !cast<OperandForms>("ScalarQuiet" # e.Type.Size);
  defvar S_MIN = !cast<Instruction>("S_MIN" # e.Suffix);
  defvar S_MAX = !cast<Instruction>("S_MAX" # e.Suffix);
  def : Pat<(floatMin Q:$a, Q:$b), (S_MIN $a, $b)>;
  def : Pat<(floatMax Q:$a, Q:$b), (S_MAX $a, $b)>;
  def : Pat<(fcanonicalize e.Type:$a), (S_MAX $a, $a)>;
  def : ScalarBinary<fminimum, "S_MINIMUM", e>;
  def : ScalarBinary<fmaximum, "S_MAXIMUM", e>;
}

foreach type = [f16, f32, f64] in
  def : Rewrite<Late, (fcanonicalize type:$x), (COPY $x)>, Where<(canonical $x)>;

//===----------------------------------------------------------------------===//
// Three operands
//===----------------------------------------------------------------------===//

class Extrema<SDPatternOperator min, SDPatternOperator max> {
  SDPatternOperator Min = min;
  SDPatternOperator Max = max;
}
// Only shaders turn the IEEE mode off, and they seldom use anything but f32.
class KindsFor<Encoding e> {
  list<Extrema> All = [Extrema<minIEEE, maxIEEE>] #
                      !if(!eq(e, F32), [Extrema<minNumber, maxNumber>], []<Extrema>);
}

// The two nodes mean the same, and the rules below name one.
def : Rewrite<Late, (fminnum f32:$a, f32:$b), (fminimumnum $a, $b)>,
      Where<(not heedsSignals)>;
def : Rewrite<Late, (fmaxnum f32:$a, f32:$b), (fmaximumnum $a, $b)>,
      Where<(not heedsSignals)>;

foreach e = Narrow in {
  defvar Q = !cast<OperandForms>("Quiet" # e.Type.Size);
  foreach k = KindsFor<e>.All in {
    def : Pat<(k.Min (k.Min:$m Q:$a, Q:$b), Q:$c), (In<"V_MIN3", e>.Op $a, $b, $c)>;
    def : Pat<(k.Max (k.Max:$m Q:$a, Q:$b), Q:$c), (In<"V_MAX3", e>.Op $a, $b, $c)>;
    if !ne(e, F16) then {
      def : Pat<(k.Max (k.Min Q:$a, Q:$b), Q:$c), (In<"V_MINMAX", e>.Op $a, $b, $c)>;
      def : Pat<(k.Min (k.Max Q:$a, Q:$b), Q:$c), (In<"V_MAXMIN", e>.Op $a, $b, $c)>;
    }
  }
  def : Ternary<fmed3, "V_MED3", e>;

  // The instruction takes -0 and +0 for equal, and has its own way with NaNs.
  let AddedComplexity = 40 in
  def : Pat<(maxIEEE (minIEEE:$least e.Type:$a, e.Type:$b),
                     (minIEEE:$rest (maxIEEE $a, $b), e.Type:$c)),
            (In<"V_MED3", e>.Op 0, $a, 0, $b, 0, $c)>,
        Where<(and (nnan $least), (nnan $rest), (nsz $value))>;

  // The first step turns a signaling NaN into a quiet one, which then loses.
  let Predicates = [InIEEEMode, BeforeGFX12] in {
    def : Pat<(fminnum_ieee (fcanonicalize:$q e.Mods:$a), e.Mods:$b),
              (In<"V_MIN3", e>.Op $a, $b, $b)>, Where<(and (oneUse $q), (quiet $b))>;
    def : Pat<(fmaxnum_ieee (fcanonicalize:$q e.Mods:$a), e.Mods:$b),
              (In<"V_MAX3", e>.Op $a, $b, $b)>, Where<(and (oneUse $q), (quiet $b))>;
  }
}

def : Pat<(fminimum (fminimum:$m Mods32:$a, Mods32:$b), Mods32:$c),
          (V_MINIMUM3_F32_e64 $a, $b, $c)>;
def : Pat<(fmaximum (fmaximum:$m Mods32:$a, Mods32:$b), Mods32:$c),
          (V_MAXIMUM3_F32_e64 $a, $b, $c)>;
let AddedComplexity = -1 in { // gfx950 has nothing shorter.
  def : Pat<(fminimum Mods32:$a, Mods32:$b), (V_MINIMUM3_F32_e64 $a, $b, $b)>;
  def : Pat<(fmaximum Mods32:$a, Mods32:$b), (V_MAXIMUM3_F32_e64 $a, $b, $b)>;
}

//===----------------------------------------------------------------------===//
// Constant bounds
//===----------------------------------------------------------------------===//

// A value that is no signaling NaN, or the value from before it was quieted.
class UnquietedForms<OperandForms mods> : OperandForms<mods.Ty, 2, [
  Form<(fcanonicalize mods:$x), (ops $x)>,
  FormWhere<(mods.Ty mods:$x), (ops $x), (or (not heedsSignals), (quiet $x))>,
]>;
def Unquieted16 : UnquietedForms<Mods16>;
def Unquieted32 : UnquietedForms<Mods32>;
def Unquieted64 : UnquietedForms<Mods64>;

def isUnitRange : Function<(ops $low, $high),
  (and (seteq $low, 0), (seteq $high, "1.0"))>;
// The median compares -0 and +0 as equal, so the upper bound must be neither.
def isRange : Function<(ops $low, $high),
  (and (ieeeCompare $low, $high, SETOLT), (not (isTiny $high)))>;

foreach e = Floats in {
  defvar U = !cast<OperandForms>("Unquieted" # e.Type.Size);
  defvar Clamped = (In<"V_MAX", e>.Op $x, $x, 1);
  foreach k = KindsFor<e>.All in {
    defvar AtMost = (k.Min (k.Max U:$x, fpimm:$low), fpimm:$high);
    // This order sends a NaN to the upper bound.
    defvar AtLeast = (k.Max (k.Min:$m U:$x, fpimm:$high), fpimm:$low);
    defvar IsNumber = (or (nnan $m), (neverNaN $x));

    let AddedComplexity = 40 in {
      def : Pat<AtMost, Clamped>,
            Where<(and (isUnitRange $low, $high), clampsNaN)>;
      def : Pat<AtLeast, Clamped>, Where<(and (isUnitRange $low, $high), IsNumber)>;
    }
    // A signaling NaN gives the last operand, and a quiet one the least.
    if !ne(e, F64) then let AddedComplexity = 30 in {
      defvar Median = (In<"V_MED3", e>.Op $x, 0, $high, 0, $low);
      def : Pat<AtMost, Median>, Where<(isRange $low, $high)>;
      def : Pat<AtLeast, Median>, Where<(and (isRange $low, $high), IsNumber)>;
    }
  }
  if !ne(e, F64) then let AddedComplexity = 30 in {
    def : Pat<(fmed3 U:$x, fpimm:$low, fpimm:$high), Clamped>,
          Where<(and (isUnitRange $low, $high), clampsNaN)>;
    def : Pat<(fmed3 e.Mods:$x, fpimm:$high, fpimm:$low), Clamped>,
          Where<(and (isUnitRange $low, $high), clampsNaN)>;
  }
}
