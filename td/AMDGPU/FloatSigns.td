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

// What the legalizer makes of copysign, for the types that are not words.
def : Pat<(i16 (or (and $a, 0x7fff), (and $b, -32768))), (V_BFI_B32_e64 (i32 0x7fff), $a, $b)>;
def twice : PatFrag<(ops node:$k), (v2i16 (build_vector (i16 $k), (i16 $k)))>;
def : Pat<(or (and v2i16:$a, (twice 0x7fff)), (and v2i16:$b, (twice -32768))),
          (V_BFI_B32_e64 (i32 0x7fff7fff), $a, $b)>;

// A select changes signs on the way, and touches no other bit.
def : Pat<(f32 (select i1:$c, (Mods32:$t $tmods, $x), (Mods32:$f $fmods, $y))),
          (V_CNDMASK_B32_e64 $fmods, $y, $tmods, $x, $c)>,
      Where<(not (and (unmodified $t), (unmodified $f)))>;
