//===- Float.td - What LLVM's floating-point nodes compute ----------------===//
//
// fadd and its kin follow the function's denormal mode, in expressions as in
// patterns. Whatever is built from bit operations alone, such as isNaN, fneg and
// ieeeCompare, also works in a matcher's conditions.
//
//===----------------------------------------------------------------------===//

def keepsDenormals32 : FunctionMode;
def keepsDenormals16And64 : FunctionMode;
def ieeeMode : FunctionMode;  // Minimum and maximum heed signaling NaNs.
def dx10Clamp : FunctionMode; // Clamping turns a NaN into zero.

//===----------------------------------------------------------------------===//
// Bits
//===----------------------------------------------------------------------===//

def : Elementwise<(fneg $x), (xor $x, (signBitOf $x))>;
def : Elementwise<(fabs $x), (and $x, (not (signBitOf $x)))>;
def : Elementwise<(fcopysign $x, $sign),
  (select (isNegative $sign), (fneg (fabs $x)), (fabs $x))>;

def quietBit : Function<(ops), (perFormat 0x200, 0x400000, 0x8000000000000)>;
def smallestNormal : Function<(ops), (shl quietBit, 1)>;

def isNaN : Function<(ops $x), (setugt (fabs $x), "inf")>;
def isSignaling : Function<(ops $x),
  (and (isNaN $x), (seteq (and $x, quietBit), 0))>;
def isInfinite : Function<(ops $x), (seteq (fabs $x), "inf")>;
def isZero : Function<(ops $x), (seteq (fabs $x), 0)>;
def isTiny : Function<(ops $x), (setult (fabs $x), smallestNormal)>;
def quieted : Function<(ops $x), (select (isNaN $x), (or $x, quietBit), $x)>;

// The number of $x's bit in a mask of llvm::FPClassTest.
def floatClass : Function<(ops $x),
  (i32 (select (isNaN $x), (zext (not (isSignaling $x))),
         (select (isNegative $x),
           (sub 5, (select:$rank (isZero $x), 0,
                     (select (isTiny $x), 1, (select (isInfinite $x), 3, 2)))),
           (add 6, $rank))))>;
def : Elementwise<(is_fpclass $x, $mask),
  (i1 (trunc (srl $mask, (floatClass $x))))>;

// Denormals become zeros of the same sign: always, or if the mode says so.
def flushed : Function<(ops $x),
  (select (isTiny $x), (and $x, (signBitOf $x)), $x)>;
def flush : Function<(ops $x),
  (perFormat (select:$other keepsDenormals16And64, $x, (flushed:$zero $x)),
             (select keepsDenormals32, $x, $zero), $other)>;

// Whether fcanonicalize may leave $x as it is.
def isCanonical : Function<(ops $x),
  (and (not (isSignaling $x)), (seteq (flush $x), $x))>;

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

// The order of numbers, with -0 before +0.
def floatRank : Function<(ops $x), (xor $x, (srl (sra $x, -1), 1))>;
def precedes : Function<(ops $a, $b), (setlt (floatRank $a), (floatRank $b))>;

// ieeeCompare finds these by the CondCode's FCmpPredicate.
class Comparison<dag body> : Function<(ops $a, $b), body>;
def isFCMP_UNO : Comparison<(or (isNaN $a), (isNaN $b))>;
def isFCMP_ORD : Comparison<(not (isFCMP_UNO $a, $b))>;
def isFCMP_OEQ : Comparison<(and (isFCMP_ORD $a, $b),
                                 (or (seteq $a, $b), (isZero (or $a, $b))))>;
def isFCMP_OLT : Comparison<(and (isFCMP_ORD $a, $b), (precedes $a, $b),
                                 (not (isZero (or $a, $b))))>;
def isFCMP_OGT : Comparison<(isFCMP_OLT $b, $a)>;
def isFCMP_UGE : Comparison<(not (isFCMP_OLT $a, $b))>;
def isFCMP_ULE : Comparison<(not (isFCMP_OGT $a, $b))>;
def isFCMP_UNE : Comparison<(not (isFCMP_OEQ $a, $b))>;
def isFCMP_OGE : Comparison<(and (isFCMP_ORD $a, $b), (isFCMP_UGE $a, $b))>;
def isFCMP_OLE : Comparison<(and (isFCMP_ORD $a, $b), (isFCMP_ULE $a, $b))>;
def isFCMP_ONE : Comparison<(and (isFCMP_ORD $a, $b), (isFCMP_UNE $a, $b))>;
def isFCMP_UEQ : Comparison<(not (isFCMP_ONE $a, $b))>;
def isFCMP_UGT : Comparison<(not (isFCMP_OLE $a, $b))>;
def isFCMP_ULT : Comparison<(not (isFCMP_OGE $a, $b))>;

// What setcc means for floats in a pattern.
def fcmp : Function<(ops $a, $b, $code),
  (ieeeCompare (flush $a), (flush $b), $code)>;

//===----------------------------------------------------------------------===//
// Arithmetic and conversions
//===----------------------------------------------------------------------===//

def : Elementwise<(fadd $a, $b), (flush (ieeeAdd (flush $a), (flush $b)))>;
def : Elementwise<(fsub $a, $b), (fadd $a, (fneg $b))>;
def : Elementwise<(fmul $a, $b), (flush (ieeeMul (flush $a), (flush $b)))>;
def : Elementwise<(fdiv $a, $b), (flush (ieeeDiv (flush $a), (flush $b)))>;
def : Elementwise<(fma $a, $b, $c),
  (flush (ieeeFma (flush $a), (flush $b), (flush $c)))>;
def : Elementwise<(fmad $a, $b, $c), (fadd (fmul $a, $b), $c)>;
def : Elementwise<(fsqrt $x), (ieeeSqrt (flush $x))>;
def : Elementwise<(fldexp $x, $n), (flush (ieeeScale (flush $x), $n))>;
def : Elementwise<(fcanonicalize $x), (select (isNaN $x), anyNaN, (flush $x))>;

def : Elementwise<(ftrunc $x), (ieeeIntegral (flush $x), 0)>;
foreach nearest = [frint, fnearbyint, froundeven] in
  def : Elementwise<(nearest $x), (ieeeIntegral (flush $x), 1)>;
def : Elementwise<(fceil $x), (ieeeIntegral (flush $x), 2)>;
def : Elementwise<(ffloor $x), (ieeeIntegral (flush $x), 3)>;
def : Elementwise<(fround $x), (ieeeIntegral (flush $x), 4)>;

foreach convert = [fpextend, fpround] in
  def : Elementwise<(convert $x), (flush (ieeeConvert (flush $x)))>;

// The saturating conversions are built in. These are poison where they differ.
def : Elementwise<(fp_to_sint $x),
  (poisonIf (or (isNaN $x),
                (setne (i128 (sext (fp_to_sint_sat_gi:$n $x))),
                       (fp_to_sint_sat_gi $x))), $n)>;
def : Elementwise<(fp_to_uint $x),
  (poisonIf (or (isNaN $x),
                (setne (i128 (zext (fp_to_uint_sat_gi:$n $x))),
                       (fp_to_sint_sat_gi $x))), $n)>;

// Proofs need only that instructions and nodes agree on these.
def approximateExp2 : Uninterpreted;
def approximateLog2 : Uninterpreted;
def powerOfTwo : Function<(ops $x),
  (select (isNaN $x), anyNaN,
          (select (isZero $x), "1.0", (approximateExp2 $x)))>;
def : Elementwise<(fexp2 $x), (powerOfTwo $x)>;
def : Elementwise<(flog2 $x), (approximateLog2 $x)>;

// Strict nodes differ only in the exceptions that they promise to raise.
foreach node = [fadd, fsub, fmul] in
  def : Elementwise<(!cast<SDNode>("strict_" # node) $a, $b), (node $a, $b)>;
def : Elementwise<(strict_fma $a, $b, $c), (fma $a, $b, $c)>;
def : Elementwise<(strict_fldexp $x, $n), (fldexp $x, $n)>;

//===----------------------------------------------------------------------===//
// Minimum and maximum
//===----------------------------------------------------------------------===//

def lesser : Function<(ops $a, $b), (select (precedes $a, $b), $a, $b)>;
def greater : Function<(ops $a, $b), (select (precedes $a, $b), $b, $a)>;

// A NaN loses against a number. $choice is the result for two numbers.
def preferNumber : Function<(ops $a, $b, $choice),
  (select (isNaN $a), (select (isNaN $b), anyNaN, $b),
          (select (isNaN $b), $a, $choice))>;
def eitherSignals : Function<(ops $a, $b),
  (or (isSignaling $a), (isSignaling $b))>;

multiclass Extremum<Function pick, SDNode number, SDNode ieee, SDNode loose,
                    SDNode propagating> {
  def : Elementwise<(number $a, $b),
    (flush (preferNumber $a, $b, (pick $a, $b)))>;
  def : Elementwise<(ieee $a, $b),
    (select (eitherSignals $a, $b), anyNaN, (number $a, $b))>;
  // LLVM's optimiser takes the result for a number if one operand is, and deletes
  // the program's own test. So a signaling NaN must lose too.
  def : Elementwise<(loose $a, $b), (number $a, $b)>;
  def : Elementwise<(propagating $a, $b),
    (select (isFCMP_UNO $a, $b), anyNaN, (flush (pick $a, $b)))>;
}
defm : Extremum<lesser, fminimumnum, fminnum_ieee, fminnum, fminimum>;
defm : Extremum<greater, fmaximumnum, fmaxnum_ieee, fmaxnum, fmaximum>;

// The instructions of a processor with an IEEE mode bit.
def modalMin : Function<(ops $a, $b),
  (select ieeeMode, (fminnum_ieee $a, $b), (fminimumnum $a, $b))>;
def modalMax : Function<(ops $a, $b),
  (select ieeeMode, (fmaxnum_ieee $a, $b), (fmaximumnum $a, $b))>;

//===----------------------------------------------------------------------===//
// Output modifiers
//===----------------------------------------------------------------------===//

// Limits $x to the range from +0 to 1.
def saturate : Function<(ops $x),
  (select (isNaN $x), (select dx10Clamp, 0, anyNaN),
          (lesser (greater (flush $x), 0), "1.0"))>;
def clampIf : Function<(ops $clamp, $x),
  (select (setne $clamp, 0), (saturate $x), $x)>;

// Multiplies by 2, 4 or a half as $omod is 1, 2 or 3, and turns -0 into +0. In
// IEEE mode, or if denormals are kept, processors differ in whether they obey.
def scaleBy : Function<(ops $omod, $x),
  (select (seteq $omod, 0), $x,
    (select (or ieeeMode, (setne (flush (like $x, 1)), 0)), undef,
      (select (isZero (fmul:$scaled $x,
                        (select (seteq $omod, 1), "2.0",
                                (select (seteq $omod, 2), "4.0", "0.5")))),
              0, $scaled)))>;
