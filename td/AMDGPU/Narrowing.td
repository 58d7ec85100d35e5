//===- Narrowing.td - 64-bit arithmetic whose high half nothing reads -----===//
//
// An index is often computed as a size_t and then kept in an int.
//
//===----------------------------------------------------------------------===//

// Each new truncation is matched in its turn, so a whole expression shrinks.
multiclass Narrowed<dag wide, dag narrow> {
  def : Rewrite<Early, (i32 (trunc (Any:$x wide))), narrow>, Where<(oneUse $x)>;
  def : Rewrite<Early, (i64 (shl (Any:$x wide), (i64 imm:$n))),
                (shl (i64 (anyext (i32 narrow))), $n)>,
        Where<(and (inRange $n, 32, 63), (oneUse $x))>;
}

foreach op = [add, sub, mul] in
  defm : Narrowed<(i64 (op $a, $b)), (op (lowHalf $a), (lowHalf $b))>;
defm : Narrowed<(i64 (wideMadU $a, $b, $c)), (add (mul $a, $b), (lowHalf $c))>;
