//===- WideMultiply.td - 64-bit products, and sums with them --------------===//

def anyProduct : PatFrags<(ops node:$a, node:$b),
  [(mul $a, $b), (productOfUnsigned $a, $b), (productOfSigned $a, $b)]>;
def isWord : Function<(ops $x), (knownZero $x, (shl (i64 -1), 32))>;

// A constant in an address is better left to the access's offset.
def sumWith : PatFrags<(ops node:$product, node:$addend),
  [(add $product, $addend), (ptradd (variable $addend), $product)]>;

multiclass WideProducts<RewriteSet stage, SDPatternOperator product, dag when> {
  defvar Low = (wideMadU:$low (lowHalf $a), (lowHalf $b), $c);
  defvar Cross = (mul (highHalf $a), (lowHalf $b));

  let AddedComplexity = 1 in
  def : Rewrite<stage, (i64 (product $a, $b)), (wideMadU (lowHalf $a), (lowHalf $b), (i64 0))>,
        Where<(and when, (isWord $b), (isWord $a))>;
  def : Rewrite<stage, (i64 (product $a, $b)), (wideMadI (lowHalf $a), (lowHalf $b), (i64 0))>,
        Where<(and when, (knownSigned $b, 32), (knownSigned $a, 32))>;

  foreach mad = [wideMadU, wideMadI] in
    def : Rewrite<stage, (i64 (sumWith (i64 (mad:$p $a, $b, 0)), i64:$c)), (mad $a, $b, $c)>,
          Where<(and when, (oneUse $p))>;

  let AddedComplexity = 1 in
  def : Rewrite<stage, (i64 (sumWith (i64 (mul:$p $a, $b)), i64:$c)),
                (merge (lowHalf Low), (add Cross, (highHalf $low)))>,
        Where<(and when, (oneUse $p), (isWord $b))>;
  def : Rewrite<stage, (i64 (sumWith (i64 (mul:$p $a, $b)), i64:$c)),
                (merge (lowHalf Low),
                       (add Cross, (add (mul (lowHalf $a), (highHalf $b)), (highHalf $low))))>,
        Where<(and when, (oneUse $p))>;
}

// The legalizer takes a product apart, except where the scalar unit has one.
let Predicates = [BeforeGFX12] in
defm : WideProducts<Early, mul, (seteq 0, 0)>;
let Predicates = [FromGFX12] in
defm : WideProducts<Late, anyProduct, (not (isScalar $value))>;

def : Rewrite<Early, (i32 (trunc (srl:$high (i64 (wideMadU:$p $a, $b, 0)), (i64 32)))),
              (mulhu $a, $b)>, Where<(and (oneUse $p), (oneUse $high))>;

// The high half of a 128-bit product. None of these sums can carry.
defvar First = (wideMadU:$first (highHalf $a), (lowHalf $b),
                                (i64 (zext (mulhu (lowHalf $a), (lowHalf $b)))));
defvar Second = (wideMadU (lowHalf $a), (highHalf $b), (i64 (zext (lowHalf First))));
def : Rewrite<Early, (i64 (mulhu $a, $b)),
  (wideMadU (highHalf Second), (i32 1),
            (wideMadU (highHalf $a), (highHalf $b), (i64 (zext (highHalf $first)))))>;

// The legalizer has no way with this at all.
def : Rewrite<Early, (i64 (mulhs $a, $b)),
  (sub (sub (mulhu $a, $b), (and (sra $a, (i32 63)), $b)), (and (sra $b, (i32 63)), $a))>;

// What no sum took.
def lowMad : OutPatFrag<(ops node:$a, node:$b, node:$c),
  (Lo (i64 (V_MAD_U64_U32_e64 $a, $b, (i64 (VPair $c, (i32 (IMPLICIT_DEF)))))))>;
let Predicates = [FromGFX12] in {
  defvar Low = (Lo (i64 (V_MAD_U64_U32_e64:$low (Lo $a), (Lo $b), 0)));
  defvar Partial = (lowMad (Hi $a), (Lo $b), (Hi $low));
  def : Pat<(i64 (mul $a, $b)), (VPair Low, Partial)>, Where<(isWord $b)>;
  def : Pat<(i64 (mul $a, $b)), (VPair Low, (lowMad (Lo $a), (Hi $b), Partial))>;
}
