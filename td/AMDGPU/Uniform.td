//===- Uniform.td - Bringing uniform operands together --------------------===//
//
// Two scalars that a chain of one operation takes in separately can be combined
// first, by the scalar unit or at compile time.
//
//===----------------------------------------------------------------------===//

class Link<SDNode op> : PatFrag<(ops node:$a, node:$b), (op $a, $b)>,
                        Where<(and (not (isScalar $value)), (oneUse $value))>;

multiclass Gather<SDNode op> {
  defvar link = Link<op>;
  def : Rewrite<Late, (i32 (op (link VGPR_32:$v, SReg_32:$s), SReg_32:$t)),
                (op $v, (op $s, $t))>;
  def : Rewrite<Late, (i32 (op (link (link VGPR_32:$v, SReg_32:$s), VGPR_32:$w), SReg_32:$t)),
                (op (op $v, $w), (op $s, $t))>;
  def : Rewrite<Late, (i32 (op (link VGPR_32:$v, SReg_32:$s), (link VGPR_32:$w, SReg_32:$t))),
                (op (op $v, $w), (op $s, $t))>;
}
foreach op = [add, xor, and, or, mul] in
  defm : Gather<op>;
