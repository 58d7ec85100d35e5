//===- Indexing.td - Computing the address of an element ------------------===//

// Extending a 32-bit index, scaling it and adding it to a 64-bit base is one
// multiply-add. Before gfx10 only an inline scale goes with a scalar base.
def isScale : Function<(ops $n),
  (inRange $n, 1, (select (has FromGFX10), 30, 6))>;

let Predicates = [FromGFX9] in {
  def : Rewrite<Late, (i64 (ptradd i64:$base, (shl (i64 (sext i32:$i)), (i32 imm:$n)))),
                (wideMadI $i, (i32 (Calc (shl 1, $n))), $base)>,
        Where<(and (isScale $n), (not (isScalar $i)))>;
  def : Rewrite<Late, (i64 (ptradd i64:$base, (shl (i64 (zext i32:$i)), (i32 imm:$n)))),
                (wideMadU $i, (i32 (Calc (shl 1, $n))), $base)>,
        Where<(and (isScale $n), (not (isScalar $i)))>;
}
