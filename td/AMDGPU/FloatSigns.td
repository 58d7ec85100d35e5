//===- FloatSigns.td - Negations and magnitudes that no user absorbs ------===//

// `signs` has the sign bit of each element set.
multiclass SignBits<ValueType type, int signs> {
  defvar others = !xor(signs, -1);
  def : Pat<(fneg type:$x), (S_XOR_B32 $x, (i32 signs))>;
  def : Pat<(fabs type:$x), (S_AND_B32 $x, (i32 others))>;
  def : Pat<(fneg (fabs type:$x)), (S_OR_B32 $x, (i32 signs))>;
  def : Pat<(fneg type:$x), (V_XOR_B32_e64 (i32 signs), $x)>;
  def : Pat<(fabs type:$x), (V_AND_B32_e64 (i32 others), $x)>;
  def : Pat<(fneg (fabs type:$x)), (V_OR_B32_e64 (i32 signs), $x)>;
}
defvar Sign32 = !shl(-1, 31);
defm : SignBits<f16, 0x8000>;
defm : SignBits<f32, Sign32>;
defm : SignBits<v2f16, !or(Sign32, 0x8000)>;

def : Pat<(fneg f64:$x), (SPair (Lo $x), (S_XOR_B32 (Hi $x), (i32 Sign32)))>;
def : Pat<(fabs f64:$x), (SPair (Lo $x), (S_AND_B32 (Hi $x), (i32 0x7fffffff)))>;
def : Pat<(fneg (fabs f64:$x)),
          (SPair (Lo $x), (S_OR_B32 (Hi $x), (i32 Sign32)))>;
def : Pat<(fneg f64:$x), (VPair (Lo $x), (V_XOR_B32_e64 (i32 Sign32), (Hi $x)))>;
def : Pat<(fabs f64:$x),
          (VPair (Lo $x), (V_AND_B32_e64 (i32 0x7fffffff), (Hi $x)))>;
def : Pat<(fneg (fabs f64:$x)),
          (VPair (Lo $x), (V_OR_B32_e64 (i32 Sign32), (Hi $x)))>;

// A select changes signs on the way, and touches no other bit.
def : Pat<(f32 (select i1:$c, (Mods32:$t $tmods, $x), (Mods32:$f $fmods, $y))),
          (V_CNDMASK_B32_e64 $fmods, $y, $tmods, $x, $c)>,
      Where<(not (and (unmodified $t), (unmodified $f)))>;
