//===- FloatRewrites.td - Cheaper ways to compute the same floats ---------===//

//===----------------------------------------------------------------------===//
// Conditional offsets, as in the scaling around exp2 and log2
//===----------------------------------------------------------------------===//

// Before gfx10 a select cannot read both a condition and a literal, and a sum can
// read the literal.
let Predicates = [BeforeGFX10] in {
  defvar Offset = (select:$offset i1:$c, fpimm:$k, fpimm:$zero);
  defvar Pays = (and (seteq $zero, 0), (not (isInline32 (i64 (sext $k)))), (oneUse $offset),
                     (not (isScalar $offset)), (not (isScalar $x)), (canonical $x));
  def : Rewrite<Late, (fsub f32:$x, Offset), (select $c, (fsub $x, $k), $x)>, Where<Pays>;
  // Adding zero turns -0 into +0, which exp2 does not notice.
  def : Rewrite<Late, (int_amdgcn_exp2 (fadd:$sum f32:$x, Offset)),
                (int_amdgcn_exp2 (select $c, (fadd $x, $k), $x))>,
        Where<(and Pays, (oneUse $sum))>;
}

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

foreach convert = [byteToFloat0, uint_to_fp, sint_to_fp] in
  def : Rewrite<Late, (f32 (convert (i32 (zext i1:$c)))),
                (bitconvert (i32 (select $c, (i32 One32), (i32 0))))>;

// From 32 bits there is no way to f16 but through f32.
def : Rewrite<Late, (f16 (sint_to_fp i32:$x)), (sint_to_fp (i16 (trunc $x)))>,
      Where<(knownSigned $x, 16)>;
def : Rewrite<Late, (f16 (uint_to_fp i32:$x)), (uint_to_fp (i16 (trunc $x)))>,
      Where<(knownZero $x, 0xffff0000)>;

def : Rewrite<Late, (f16 (fpround (f32 (byteToFloat0 i32:$x)))), (uint_to_fp (i16 (trunc $x)))>,
      Where<(knownZero $x, 0xffffff00)>;

// LLVM's combiner turns the choice of an exponent into a shift of the condition.
def : Rewrite<Late, (i32 (shl (zext i1:$c), (i32 imm:$n))),
              (select $c, (i32 (Calc (shl 1, $n))), (i32 0))>,
      Where<(setule $n, (select (has FromGFX10), 31, 6))>;

//===----------------------------------------------------------------------===//
// Conditions that went through a vector of masks, as OpenCL's do
//===----------------------------------------------------------------------===//

def : Rewrite<Late, (i1 (setcc (i32 (sext i1:$c)), 0, SETLT)), (i1 $c)>;
def : Rewrite<Late, (i1 (setcc (i32 (sext i1:$c)), -1, SETGT)), (xor $c, (i1 -1))>;
def : Rewrite<Late, (i1 (setcc (i32 (sext i1:$c)), 0, SETGE)), (xor $c, (i1 -1))>;
