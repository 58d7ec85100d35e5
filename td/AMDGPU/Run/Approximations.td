//===- Approximations.td - Values for what proofs leave uninterpreted -----===//
//
// Where the manuals give only an error bound, these give the nearest float.
//
//===----------------------------------------------------------------------===//

def : RunsAs<(keepsDenormals32), (slice (i32 MODE), 4, 4)>;
def : RunsAs<(keepsDenormals16And64), (slice (i32 MODE), 6, 6)>;
def : RunsAs<(dx10Clamp), (or (slice (i32 MODE), 8, 8), (has FromGFX12))>;
def : RunsAs<(ieeeMode), (and (slice (i32 MODE), 9, 9), (not (has FromGFX12)))>;

//===----------------------------------------------------------------------===//
// Functions of one operand
//===----------------------------------------------------------------------===//

// For f32, the transcendental unit knows no denormals whatever the mode.
def flushedByUnit : Function<(ops $x), (perFormat (flush $x), (flushed $x), (flush $x))>;
def unitOperand : Function<(ops $x), (f64 (ieeeConvert (flushedByUnit $x)))>;
def unitResult : Function<(ops $x, $exact), (flushedByUnit (like $x, (ieeeConvert (f64 $exact))))>;

def : RunsAs<(approximateRcp $x), (unitResult $x, (ieeeDiv "1.0", (unitOperand $x)))>;
def : RunsAs<(approximateSqrt $x), (unitResult $x, (ieeeSqrt (unitOperand $x)))>;
def : RunsAs<(approximateRsq $x), (unitResult $x, (ieeeDiv "1.0", (ieeeSqrt (unitOperand $x))))>;
def : RunsAs<(approximateExp2 $x), (unitResult $x, (hostExp2 (unitOperand $x)))>;
def : RunsAs<(approximateLog2 $x), (unitResult $x, (hostLog2 (unitOperand $x)))>;
def : RunsAs<(approximateSin $x), (flush (ieeeConvert (hostSin (f64 (ieeeConvert (flush $x))))))>;
def : RunsAs<(approximateCos $x), (flush (ieeeConvert (hostCos (f64 (ieeeConvert (flush $x))))))>;

def : RunsAs<(fraction $x),
  (select (isNaN (fsub:$rest $x, (ffloor $x))), anyNaN, (lesser $rest, (sub "1.0", 1)))>;

def fractionBits : Function<(ops $x), (cttz (like $x, smallestNormal))>;
def biasedExponent : Function<(ops $x), (i32 (resize (srl (fabs $x), (fractionBits $x))))>;
def exponentBias : Function<(ops $x), (biasedExponent (like $x, "1.0"))>;
def hasNoExponent : Function<(ops $x), (or (isZero (flush $x)), (isInfinite $x), (isNaN $x))>;
def : RunsAs<(exponent $x),
  (select (hasNoExponent $x), 0,
          (sub (select (isTiny $x), (sub 1, (resize (sub (ctlz (fabs $x)), (ctlz (like $x, smallestNormal))))),
                       (biasedExponent $x)),
               (sub (exponentBias $x), 1)))>;
def : RunsAs<(significand $x), (ieeeScale (flush $x), (ineg (exponent $x)))>;

// One step toward zero, if the nearest half lies beyond $x.
def : RunsAs<(roundTowardZero $x),
  (flush (sub (f16:$nearest (ieeeConvert (flush $x))),
              (zext (ieeeCompare (fabs (f32 (ieeeConvert $nearest))), (fabs $x), SETOGT))))>;

//===----------------------------------------------------------------------===//
// Division
//===----------------------------------------------------------------------===//

// The operands of a division are scaled so that no step meets a denormal. If only
// one of the two is, the quotient must be scaled back.
def divisionScale : Function<(ops $x), (i32 (resize (like $x, (perFormat 0, 64, 128))))>;
def quotientIsHuge : Function<(ops $d, $n),
  (setge (sub (biasedExponent $n), (biasedExponent $d)), (resize (like $d, (perFormat 0, 96, 768))))>;
def quotientIsTiny : Function<(ops $d, $n), (isTiny (ieeeDiv $n, $d))>;
def reciprocalIsTiny : Function<(ops $d), (isTiny (ieeeDiv "1.0", $d))>;
def scaledIf : Function<(ops $condition, $x, $by), (select $condition, (ieeeScale $x, $by), $x)>;

def : RunsAs<(needsRescaling $x, $d, $n),
  (and (not (or (isZero $d), (isZero $n))),
       (or (quotientIsHuge $d, $n), (and (not (isTiny $d)), (quotientIsTiny $d, $n))))>;
def : RunsAs<(scaledForDivision $x, $d, $n),
  (select (or (isZero $d), (isZero $n)), anyNaN,
  (select (quotientIsHuge $d, $n), (scaledIf (seteq $x, $d), $x, (divisionScale:$up $x)),
  (select (isTiny $d), (ieeeScale $x, $up),
  (select (reciprocalIsTiny $d),
          (scaledIf (or (not (quotientIsTiny $d, $n)), (seteq $x, $d)), $x, (ineg $up)),
  (select (quotientIsTiny $d, $n), (scaledIf (seteq $x, $n), $x, $up),
          (scaledIf (setule (biasedExponent $n), (resize (like $n, (perFormat 0, 23, 53)))),
                    $x, $up))))))>;

// The sum is scaled before it is rounded: up if the quotient was scaled down, and
// otherwise down. Scaling a denormal quotient's addend loses bits, so those join the
// correction, which a fused multiply-add then adds to what is left.
def roundedOnceBelow : Function<(ops $a, $b, $c),
  (select (isTiny (ieeeScale:$kept $c, (ineg:$down (divisionScale $c)))),
          (ieeeFma (ieeeFma $a, $b, (ieeeAdd $c, (fneg (ieeeScale $kept, (divisionScale $c))))),
                   (ieeeScale "1.0", $down), $kept),
          (ieeeScale (ieeeFma $a, $b, $c), $down))>;
def : RunsAs<(rescaledFma $a, $b, $c, $rescale),
  (flush (select (not $rescale), (ieeeFma $a, $b, $c),
         (select (setugt (biasedExponent $c), (exponentBias $c)),
                 (ieeeScale (ieeeFma $a, $b, $c), (divisionScale $c)),
                 (roundedOnceBelow $a, $b, $c))))>;

def : RunsAs<(fixedQuotient $q, $d, $n),
  (select (or (hasNoExponent $d), (hasNoExponent $n)), (fdiv $n, $d),
          (fcopysign (select (setlt (sub (biasedExponent $n), (biasedExponent $d)),
                                    (ineg (resize (like $d, (perFormat 64, 150, 1075))))), 0,
                             (select (isNaN $q), "inf", (flush $q))),
                     (xor $d, $n)))>;
