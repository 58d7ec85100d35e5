//===- WideMultiply.td - 64-bit products, and sums with them --------------===//

def anyProduct : PatFrags<(ops node:$a, node:$b),
  [(mul $a, $b), (productOfUnsigned $a, $b), (productOfSigned $a, $b)]>;
def isWord : Function<(ops $x), (knownZero $x, (shl (i64 -1), 32))>;

// A constant is better left to an access's offset.
def takesProduct : Function<(ops $product, $addend),
  (and (oneUse $product), (not (knownConstant $addend)))>;

multiclass WideProducts<RewriteSet stage, SDPatternOperator product, dag when> {
  defvar Low = (wideMadU:$low (lowHalf $a), (lowHalf $b), $c);
  defvar Cross = (mul (highHalf $a), (lowHalf $b));

  let AddedComplexity = 1 in
  def : Rewrite<stage, (i64 (product $a, $b)), (wideMadU (lowHalf $a), (lowHalf $b), (i64 0))>,
        Where<(and when, (isWord $b), (isWord $a))>;
  def : Rewrite<stage, (i64 (product $a, $b)), (wideMadI (lowHalf $a), (lowHalf $b), (i64 0))>,
        Where<(and when, (knownSigned $b, 32), (knownSigned $a, 32))>;

  foreach mad = [wideMadU, wideMadI] in
    def : Rewrite<stage, (i64 (sum (i64 (mad:$p $a, $b, 0)), i64:$c)), (mad $a, $b, $c)>,
          Where<(and when, (takesProduct $p, $c))>;

  let AddedComplexity = 1 in
  def : Rewrite<stage, (i64 (sum (i64 (mul:$p $a, $b)), i64:$c)),
                (merge (lowHalf Low), (add Cross, (highHalf $low)))>,
        Where<(and when, (takesProduct $p, $c), (isWord $b))>;
  def : Rewrite<stage, (i64 (sum (i64 (mul:$p $a, $b)), i64:$c)),
                (merge (lowHalf Low),
                       (add Cross, (add (mul (lowHalf $a), (highHalf $b)), (highHalf $low))))>,
        Where<(and when, (takesProduct $p, $c))>;
}

// The legalizer takes a product apart, except where the scalar unit has one.
let Predicates = [FromGFX9, BeforeGFX12] in
defm : WideProducts<Early, mul, (seteq 0, 0)>;
let Predicates = [FromGFX12] in
defm : WideProducts<Late, anyProduct, (not (isScalar $value))>;
