//===- Integer.td - What LLVM's integer nodes compute ---------------------===//
//
// Expressions take add, shl and the other built-in operators as total
// functions. For those, a Meaning here says when the node in a pattern is poison.
//
//===----------------------------------------------------------------------===//

def implies : Function<(ops $a, $b), (or (not $a), $b)>;
def signBitOf : Function<(ops $x), (like $x, (not (srl -1, 1)))>;
def isNegative : Function<(ops $x), (setlt $x, 0)>;
def lowMask : Function<(ops $bits), (not (shl -1, $bits))>;
def isLowMask : Function<(ops $x), (seteq (and $x, (add $x, 1)), 0)>;
def isPowerOf2 : Function<(ops $x), (seteq (ctpop $x), 1)>;
def fitsUnsigned : Function<(ops $x, $bits), (seteq (srl $x, $bits), 0)>;
def fitsSigned : Function<(ops $x, $bits), (seteq (sext_inreg $x, $bits), $x)>;
def inRange : Function<(ops $x, $low, $high),
                       (and (setge $x, $low), (setle $x, $high))>;

def addCarries : Function<(ops $a, $b), (setult (add $a, $b), $a)>;
def addOverflows : Function<(ops $a, $b),
  (isNegative (and (xor (add:$sum $a, $b), $a), (xor $sum, $b)))>;
def subOverflows : Function<(ops $a, $b),
  (isNegative (and (xor $a, $b), (xor (sub $a, $b), $a)))>;
def mulOverflows : Function<(ops $a, $b),
  (setne (mulhs $a, $b), (sra (mul $a, $b), -1))>;

// The end of the signed range that lies on $x's side of zero.
def signedLimit : Function<(ops $x), (xor (sra $x, -1), (not (signBitOf $x)))>;
def shiftsTooFar : Function<(ops $x, $n), (setuge (i64 (zext $n)), (widthOf $x))>;
def shiftsOutOnes : Function<(ops $x, $n), (setne (shl (srl $x, $n), $n), $x)>;
def rotation : Function<(ops $x, $n), (like $x, (urem (resize $n), (widthOf $x)))>;
def negateIf : Function<(ops $c, $x), (select $c, (ineg $x), $x)>;

def : Elementwise<(add $a, $b),
  (poisonIf (or (and (nuw $value), (addCarries $a, $b)),
                (and (nsw $value), (addOverflows $a, $b))), (add $a, $b))>;
def : Elementwise<(sub $a, $b),
  (poisonIf (or (and (nuw $value), (setult $a, $b)),
                (and (nsw $value), (subOverflows $a, $b))), (sub $a, $b))>;
def : Elementwise<(mul $a, $b),
  (poisonIf (or (and (nuw $value), (setne (mulhu $a, $b), 0)),
                (and (nsw $value), (mulOverflows $a, $b))), (mul $a, $b))>;
def : Elementwise<(ptradd $p, $n),
  (poisonIf (and (nuw $value), (addCarries $p, $n)), (add $p, $n))>;
def : Elementwise<(or $a, $b),
  (poisonIf (and (disjoint $value), (setne (and $a, $b), 0)), (or $a, $b))>;
def : Elementwise<(zext $x),
  (poisonIf (and (nneg $value), (isNegative $x)), (zext $x))>;

def : Elementwise<(shl $x, $n),
  (poisonIf (or (shiftsTooFar $x, $n),
                (and (nuw $value), (setne (srl (shl:$y $x, $n), $n), $x)),
                (and (nsw $value), (setne (sra $y, $n), $x))), $y)>;
foreach shift = [srl, sra] in
  def : Elementwise<(shift $x, $n),
    (poisonIf (or (shiftsTooFar $x, $n),
                  (and (exact $value), (shiftsOutOnes $x, $n))), (shift $x, $n))>;
def : Elementwise<(fshl $high, $low, $n),
  (or (shl $high, (rotation:$by $high, $n)),
      (srl $low, (sub (widthOf $low), $by)))>;
def : Elementwise<(fshr $high, $low, $n),
  (or (srl $low, (rotation:$by $low, $n)),
      (shl $high, (sub (widthOf $high), $by)))>;
def : Elementwise<(rotl $x, $n), (fshl $x, $x, $n)>;
def : Elementwise<(rotr $x, $n), (fshr $x, $x, $n)>;

def : Elementwise<(udiv $a, $b), (poisonIf (seteq $b, 0), (udiv $a, $b))>;
def : Elementwise<(urem $a, $b), (poisonIf (seteq $b, 0), (urem $a, $b))>;
def cannotDivide : Function<(ops $a, $b),
  (or (seteq $b, 0), (and (seteq $a, (signBitOf $a)), (seteq $b, -1)))>;
def : Elementwise<(sdiv $a, $b),
  (poisonIf (cannotDivide $a, $b),
            (negateIf (isNegative (xor $a, $b)), (udiv (abs $a), (abs $b))))>;
def : Elementwise<(srem $a, $b),
  (poisonIf (cannotDivide $a, $b),
            (negateIf (isNegative $a), (urem (abs $a), (abs $b))))>;

def : Elementwise<(smin $a, $b), (select (setlt $a, $b), $a, $b)>;
def : Elementwise<(smax $a, $b), (select (setlt $a, $b), $b, $a)>;
def : Elementwise<(umin $a, $b), (select (setult $a, $b), $a, $b)>;
def : Elementwise<(umax $a, $b), (select (setult $a, $b), $b, $a)>;
def : Elementwise<(abs $x), (negateIf (isNegative $x), $x)>;
def : Elementwise<(abds $a, $b), (sub (smax $a, $b), (smin $a, $b))>;
def : Elementwise<(abdu $a, $b), (sub (umax $a, $b), (umin $a, $b))>;
def : Elementwise<(scmp $a, $b),
  (select (setlt $a, $b), -1, (zext (setne $a, $b)))>;
def : Elementwise<(ucmp $a, $b),
  (select (setult $a, $b), -1, (zext (setne $a, $b)))>;
def : Elementwise<(vselect $c, $a, $b), (select $c, $a, $b)>;

def : Elementwise<(uaddsat $a, $b),
  (select (addCarries $a, $b), -1, (add $a, $b))>;
def : Elementwise<(usubsat $a, $b), (select (setult $a, $b), 0, (sub $a, $b))>;
def : Elementwise<(saddsat $a, $b),
  (select (addOverflows $a, $b), (signedLimit $a), (add $a, $b))>;
def : Elementwise<(ssubsat $a, $b),
  (select (subOverflows $a, $b), (signedLimit $a), (sub $a, $b))>;

def : Elementwise<(cttz $x), (ctlz (bitreverse $x))>;
def : Elementwise<(ctlz_zero_undef $x), (poisonIf (seteq $x, 0), (ctlz $x))>;
def : Elementwise<(cttz_zero_undef $x), (poisonIf (seteq $x, 0), (cttz $x))>;

// Exchanges the bits of $mask with those $by places above them.
def swapBits : Function<(ops $x, $mask, $by),
  (or (shl (and $x, (resize (i64 $mask))), $by),
      (and (srl $x, $by), (resize (i64 $mask))))>;
def : Elementwise<(bswap $x),
  (swapBits (swapBits (swapBits (bitreverse $x), 0x0f0f0f0f0f0f0f0f, 4),
                      0x3333333333333333, 2), 0x5555555555555555, 1)>;

def : Elementwise<(sext_inreg $x, $bits),
  (sra (shl $x, (like:$by $x, (sub (widthOf $x), (resize $bits)))), $by)>;
def : Elementwise<(anyext $x),
  (or (zext $x), (and undef, (shl -1, (widthOf $x))))>;
def : Meaning<(bitconvert $x), [(like $x, $x)]>;
def : Meaning<(freeze $x), [(like $x, $x)]>;

def : Meaning<(umullohi $a, $b), [(mul $a, $b), (mulhu $a, $b)]>;
def : Meaning<(smullohi $a, $b), [(mul $a, $b), (mulhs $a, $b)]>;
