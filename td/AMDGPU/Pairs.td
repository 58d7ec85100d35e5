//===- Pairs.td - Putting halves and bytes into one register --------------===//

def HasConvertPair : Features<["cvt-pk-f16-f32-inst"]>;

def S_PACK_LL_B32_B16 : SALU<SReg_32, S2, (join (slice $b, 15, 0), (slice $a, 15, 0))>;
def S_PACK_LH_B32_B16 : SALU<SReg_32, S2, (join (slice $b, 31, 16), (slice $a, 15, 0))>;
def S_PACK_HH_B32_B16 : SALU<SReg_32, S2, (join (slice $b, 31, 16), (slice $a, 31, 16))>;
def S_PACK_HL_B32_B16 : SALU<SReg_32, S2, (join (slice $b, 15, 0), (slice $a, 31, 16)), [FromGFX11]>;

// This is a float operation: it may flush a denormal or quiet a NaN.
def keptIfCanonical : Function<(ops $x), (select (isCanonical $x), $x, undef)>;
foreach e = [F16, F16Fake] in
  def V_PACK_B32#e.Suffix
      : VALU<VGPR_32, (ins In16:$a, In16:$b, Off:$clamp, Off:$op_sel),
             (join (keptIfCanonical $b), (keptIfCanonical $a)), e.When>;

def V_CVT_PK_F16_F32_e64
    : VALU<VGPR_32, F32.Ins2, (join (f16 (fpround $b)), (f16 (fpround $a))), [HasConvertPair]>;

def pair : PatFrag<(ops node:$low, node:$high), (v2i16 (build_vector (i16 $low), (i16 $high)))>;

def : Pat<(pair imm:$a, imm:$b), (S_MOV_B32 (Calc (join $b, $a)))>;
def : Pat<(pair i16:$a, i16:$b), (S_PACK_LL_B32_B16 $a, $b)>;
def : Pat<(pair i16:$a, (highI16 i32:$b)), (S_PACK_LH_B32_B16 $a, $b)>;
def : Pat<(pair (highI16 i32:$a), i16:$b), (S_PACK_HL_B32_B16 $a, $b)>;
def : Pat<(pair (highI16 i32:$a), (highI16 i32:$b)), (S_PACK_HH_B32_B16 $a, $b)>;

let Predicates = [True16] in {
  def : Pat<(pair i16:$a, i16:$b), (REG_SEQUENCE VGPR_32, $a, lo16, $b, hi16)>;
  // These would take up to two moves.
  def : Pat<(pair (highI16 i32:$a), (lowI16 i32:$b)),
            (V_ALIGNBIT_B32_t16_e64 0, $b, 0, $a, 0, (i16 16))>;
  def : Pat<(pair (highI16 i32:$a), (highI16 i32:$b)), (V_PERM_B32_e64 $b, $a, (i32 0x07060302))>;
}

let Predicates = [NotTrue16] in {
  def : Pat<(pair i16:$a, i16:$b), (V_PERM_B32_e64 $b, $a, (i32 0x05040100))>;
  def : Pat<(pair i16:$a, (highI16 i32:$b)), (V_PERM_B32_e64 $b, $a, (i32 0x07060100))>;
  def : Pat<(pair (highI16 i32:$a), i16:$b), (V_PERM_B32_e64 $b, $a, (i32 0x05040302))>;
  def : Pat<(pair (highI16 i32:$a), (highI16 i32:$b)),
            (V_PERM_B32_e64 $b, $a, (i32 0x07060302))>;
  def : Pat<(pair i16:$a, 0), (V_AND_B32_e64 (i32 0xffff), $a)>;
  def : Pat<(pair 0, i16:$b), (V_LSHLREV_B32_e64 (i32 16), $b)>;
  def : Pat<(pair undef, i16:$b), (V_LSHLREV_B32_e64 (i32 16), $b)>;
  def : Pat<(pair VGPR_32:$a, undef), (COPY_TO_REGCLASS $a, VGPR_32)>;
}

foreach class_ = [SReg_32, VGPR_32] in
  def : Pat<(pair undef, (highI16 (i32 class_:$b))), (COPY_TO_REGCLASS $b, class_)>;

// LLVM's combiner does not look through the cast.
def : Rewrite<Late, (lowI16 (bitconvert (pair i16:$a, i16:$b))), (i16 $a)>;
def : Rewrite<Late, (highI16 (bitconvert (pair i16:$a, i16:$b))), (i16 $b)>;

// A shift drops the bits that an extension would have to clear.
defm : Both<(shl (i32 (zext i16:$a)), (i32 16)), (S_LSHL_B32 $a, 16), (V_LSHLREV_B32_e64 16, $a)>;
def : Rewrite<Late, (or (i32 (zext i16:$a)), (shl (i32 (zext i16:$b)), (i32 16))),
              (bitconvert (v2i16 (build_vector $a, $b)))>;

// The same, under the other names that the legalizer has for it.
def truncatedPair : GenericNode<G_BUILD_VECTOR_TRUNC, SDTypeProfile<1, 2, []>>;
def : Meaning<(truncatedPair $low, $high), [(join (i16 (trunc $high)), (i16 (trunc $low)))]>;
foreach from = [(i32 (merge i16:$a, i16:$b)), (v2i16 (truncatedPair i32:$a, i32:$b))] in {
  def : Pat<from, (S_PACK_LL_B32_B16 $a, $b)>;
  def : Pat<from, (V_PERM_B32_e64 $b, $a, (i32 0x05040100))>;
}

// No selector to load.
foreach e = [F16, F16Fake] in
  def : Pat<(v2f16 (build_vector Mods16:$a, Mods16:$b)), (In<"V_PACK_B32", e>.Op $a, $b)>,
        Where<(and (canonical $a), (canonical $b))>;

def : Pat<(v2f16 (fpround v2f32:$x)), (V_CVT_PK_F16_F32_e64 0, (Lo $x), 0, (Hi $x))>;
let AddedComplexity = 20 in
def : Pat<(v2f16 (build_vector (f16 (fpround Mods32:$a)), (f16 (fpround Mods32:$b)))),
          (V_CVT_PK_F16_F32_e64 $a, $b)>;

def : Pat<(v2i16 (trunc v2i32:$x)), (S_PACK_LL_B32_B16 (Lo $x), (Hi $x))>;
def : Pat<(v2i16 (trunc v2i32:$x)), (V_PERM_B32_e64 (Hi $x), (Lo $x), (i32 0x05040100))>;

//===----------------------------------------------------------------------===//
// Bytes
//===----------------------------------------------------------------------===//

// Selectors for V_PERM_B32: every byte where it is, and every byte zero.
defvar InPlace = 0x03020100;
defvar NoBytes = 0x0c0c0c0c;

// 0xff in each byte that has the given bit.
def bytesWith : Function<(ops $x, $bit),
  (sub (shl (and:$ones (srl (i32 $x), $bit), 0x01010101), 8), $ones)>;
def zeroBytes : Function<(ops $selector), (bytesWith $selector, 3)>;
def isByteMask : Function<(ops $m), (seteq (bytesWith $m, 0), $m)>;
def isByteShift : Function<(ops $n), (oneOf $n, 8, 16, 24)>;

// The selector for a masked or shifted value, from that for the value.
def maskedBytes : Function<(ops $s, $m), (or (and (i32 $s), $m), (and NoBytes, (not $m)))>;
def raisedBytes : Function<(ops $s, $n), (xor (shl (xor (i32 $s), NoBytes), $n), NoBytes)>;
def loweredBytes : Function<(ops $s, $n), (xor (srl (xor (i32 $s), NoBytes), $n), NoBytes)>;

// Whether the selector asks for nothing but bytes and zeros.
def onlyPicks : Function<(ops $s),
  (seteq (maskedBytes (and $s, 0x07070707), (not (zeroBytes $s))), $s)>;

// Some bytes of one register, and zeros.
def SomeBytes : OperandForms<i32, 2, [
  FormWhere<(and (srl i32:$x, (i32 imm:$n)), imm:$m),
            (ops $x, (Calc (maskedBytes (loweredBytes InPlace, $n), $m))),
            (and (isByteShift $n), (isByteMask $m))>,
  FormWhere<(and (shl i32:$x, (i32 imm:$n)), imm:$m),
            (ops $x, (Calc (maskedBytes (raisedBytes InPlace, $n), $m))),
            (and (isByteShift $n), (isByteMask $m))>,
  FormWhere<(shl (and i32:$x, imm:$m), (i32 imm:$n)),
            (ops $x, (Calc (raisedBytes (maskedBytes InPlace, $m), $n))),
            (and (isByteShift $n), (isByteMask $m))>,
  FormWhere<(shl (ubfx i32:$x, (i32 imm:$at), (i32 8)), (i32 imm:$n)),
            (ops $x, (Calc (raisedBytes (maskedBytes (loweredBytes InPlace, $at), 255), $n))),
            (and (isByteShift $n), (isByteShift $at))>,
  FormWhere<(shl (srl i32:$x, (i32 imm:$at)), (i32 imm:$n)),
            (ops $x, (Calc (raisedBytes (loweredBytes InPlace, $at), $n))),
            (and (isByteShift $n), (isByteShift $at))>,
  FormWhere<(ubfx i32:$x, (i32 imm:$at), (i32 8)),
            (ops $x, (Calc (maskedBytes (loweredBytes InPlace, $at), 255))), (isByteShift $at)>,
  FormWhere<(and i32:$x, imm:$m), (ops $x, (Calc (maskedBytes InPlace, $m))), (isByteMask $m)>,
  FormWhere<(shl i32:$x, (i32 imm:$n)), (ops $x, (Calc (raisedBytes InPlace, $n))),
            (isByteShift $n)>,
  FormWhere<(srl i32:$x, (i32 imm:$n)), (ops $x, (Calc (loweredBytes InPlace, $n))),
            (isByteShift $n)>,
  FormWhere<(int_amdgcn_perm $x, $x, imm:$s), (ops $x, $s),
            (seteq (maskedBytes (and $s, 0x03030303), (not (zeroBytes $s))), $s)>,
  FormWhere<(int_amdgcn_perm:$x $p, $q, imm:$s),
            (ops $x, (Calc (maskedBytes InPlace, (not (zeroBytes $s))))),
            (onlyPicks $s)>,
]>, Denotes<(ops $x, $selector), (permute (i32 $x), $x, (i32 $selector))>;

// Two such values that fill each other's gaps are one permutation.
defvar Pays = (and (seteq (or (zeroBytes $s), (zeroBytes $t)), -1),
                   (not (isScalar $value)), (or (oneUse $left), (oneUse $right)));
defvar Left = (SomeBytes:$left $a, $s);
let AddedComplexity = 1 in
def : Rewrite<Late, (or Left, (SomeBytes:$right $a, $t)),
              (int_amdgcn_perm $a, $a, (i32 (Calc (xor $s, $t, NoBytes))))>, Where<Pays>;
def : Rewrite<Late, (or Left, (SomeBytes:$right $b, $t)),
              (int_amdgcn_perm $b, $a, (i32 (Calc (xor $s, (or $t, 0x04040404), NoBytes))))>,
      Where<Pays>;

// More bytes of a register that a permutation reads already.
defvar Fills = (and (seteq (or (zeroBytes $s), (zeroBytes $t)), -1), (onlyPicks $s),
                    (oneUse $left));
defvar Permuted = (int_amdgcn_perm:$left $b, $a, imm:$s);
let AddedComplexity = 30 in {
  def : Rewrite<Late, (or Permuted, (SomeBytes $a, $t)),
                (int_amdgcn_perm $b, $a, (i32 (Calc (xor $s, $t, NoBytes))))>, Where<Fills>;
  def : Rewrite<Late, (or Permuted, (SomeBytes $b, $t)),
                (int_amdgcn_perm $b, $a, (i32 (Calc (xor $s, (or $t, 0x04040404), NoBytes))))>,
        Where<Fills>;
}

def : Rewrite<Late, (int_amdgcn_perm $b, $a, InPlace), (i32 $a)>;

// LLVM makes a funnel shift of a top byte that lands below another byte.
def : Rewrite<Late, (i32 (fshr (SomeBytes:$high $b, $t), $a, (i32 24))),
              (int_amdgcn_perm $b, $a, (i32 (Calc (or (shl (or (i32 $t), 0x04040404), 8), 3))))>,
      Where<(and (not (isScalar $value)), (oneUse $high))>;
