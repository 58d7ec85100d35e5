//===- Indexing.td - Computing the address of an element ------------------===//

def extended : PatFrags<(ops node:$x), [(zext $x), (sext $x)]>;
def variable : PatFrag<(ops node:$x), (Any $x)>, Where<(not (knownConstant $x))>;
def disjointOr : PatFrag<(ops node:$a, node:$b), (or $a, $b)>, Where<(disjoint $value)>;

// Extending a 32-bit index, scaling it and adding it to a 64-bit base is one
// multiply-add. Before gfx10 only an inline scale goes with a scalar base.
def isScale : Function<(ops $n),
  (inRange $n, 1, (select (has FromGFX10), 30, 6))>;

def : Rewrite<Late, (i64 (ptradd i64:$base, (i64 (sext i32:$i)))),
              (wideMadI $i, (i32 1), $base)>, Where<(not (isScalar $i))>;
def : Rewrite<Late, (i64 (ptradd i64:$base, (shl (i64 (sext i32:$i)), (i32 imm:$n)))),
              (wideMadI $i, (i32 (Calc (shl 1, $n))), $base)>,
      Where<(and (isScale $n), (not (isScalar $i)))>;
def : Rewrite<Late, (i64 (ptradd i64:$base, (shl (i64 (zext i32:$i)), (i32 imm:$n)))),
              (wideMadU $i, (i32 (Calc (shl 1, $n))), $base)>,
      Where<(and (isScale $n), (not (isScalar $i)))>;

// A 64-bit index is often a uniform start plus a lane's own 32 bits. The legalizer
// would split that sum, so this goes before banks are known.
def looksUniform : Fact<(ops $x)>;
foreach n = 1...4 in
  def : Rewrite<Early, (i64 (ptradd i64:$base,
                                    (shl (add i64:$start, (i64 (zext:$own i32:$i))), (i64 n)))),
                (ptradd (i64 (ptradd $base, (shl $start, (i64 n)))), (shl $own, (i64 n)))>,
        Where<(and (looksUniform $start), (looksUniform $base), (not (looksUniform $i)))>;

// LLVM makes two 24-bit products of one whose factors it knows to be small.
def : Rewrite<Late, (i64 (ptradd i64:$base, (i64 (int_amdgcn_mul_i24 i32:$i, i32:$size)))),
              (wideMadI $i, $size, $base)>,
      Where<(and (not (isScalar $i)), (knownSigned $i, 24), (knownSigned $size, 24))>;
def : Rewrite<Late, (i64 (ptradd i64:$base, (i64 (int_amdgcn_mul_u24 i32:$i, i32:$size)))),
              (wideMadU $i, $size, $base)>,
      Where<(and (not (isScalar $i)), (knownZero $i, 0xff000000), (knownZero $size, 0xff000000))>;

// LLVM's combiner builds this product, legal or not, when it loads one element of
// a vector. It goes on to mark the product as one of extended values, which only
// gfx12 could select.
def G_AMDGPU_S_MUL_U64_U32 : TargetGeneric<(outs type0:$dst), (ins type0:$a, type0:$b)>;
def G_AMDGPU_S_MUL_I64_I32 : TargetGeneric<(outs type0:$dst), (ins type0:$a, type0:$b)>;
def productOfUnsigned : GenericNode<G_AMDGPU_S_MUL_U64_U32, SDTIntBinOp>;
def productOfSigned : GenericNode<G_AMDGPU_S_MUL_I64_I32, SDTIntBinOp>;
def : Meaning<(productOfUnsigned $a, $b), [(mul $a, $b)]>;
def : Meaning<(productOfSigned $a, $b), [(mul $a, $b)]>;

foreach product = [mul, productOfUnsigned, productOfSigned] in
  def : Rewrite<Late, (i64 (product $i, imm:$size)),
                (shl $i, (i32 (Calc (trunc (cttz $size)))))>,
        Where<(isPowerOf2 $size)>;

// Where it makes the shift itself, the amount is as wide as the value.
// Where it narrows a shift, the amount stays as it was.
foreach shift = [shl, srl, sra] in {
  def : Rewrite<Late, (shift i64:$x, (i64 imm:$n)), (shift $x, (i32 (Calc (trunc $n))))>;
  def : Rewrite<Late, (shift i32:$x, (i64 imm:$n)), (shift $x, (i32 (Calc (trunc $n))))>;
  def : Rewrite<Late, (shift i16:$x, (i64 imm:$n)), (shift $x, (i16 (Calc (trunc $n))))>;
  def : Rewrite<Late, (shift i16:$x, (i32 imm:$n)), (shift $x, (i16 (Calc (trunc $n))))>;
}

// An index that is small enough is scaled in 32 bits, and the access adds it.
let AddedComplexity = 2 in
def : Rewrite<Late, (i64 (ptradd i64:$base, (shl (i64 (extended i32:$i)), (i32 imm:$n)))),
              (ptradd $base, (i64 (zext (shl $i, $n))))>,
      Where<(and (inRange $n, 1, 30), (knownZero $i, (not (srl (i32 -1), $n))))>;

//===----------------------------------------------------------------------===//
// Aligning an address, as an atomic on less than a word must
//===----------------------------------------------------------------------===//

def maskAddress : GenericNode<G_PTRMASK, SDTIntBinOp>;
def : Meaning<(maskAddress $p, $mask), [(and $p, $mask)]>;

defm : Both<(i32 (maskAddress $p, $mask)), (S_AND_B32 $p, $mask), (V_AND_B32_e64 $p, $mask)>;
def : Pat<(i64 (maskAddress $p, $mask)), (S_AND_B64 $p, $mask)>;
def : Pat<(i64 (maskAddress $p, imm:$mask)), (VPair (V_AND_B32_e64 (Lo $p), (Lo $mask)), (Hi $p))>,
      Where<(seteq (sra $mask, 32), -1)>;

//===----------------------------------------------------------------------===//
// Bringing constants to where an access takes them for free
//===----------------------------------------------------------------------===//

// A global or LDS pointer that serves only as an address, or as the base of one.
def onlyAddresses : Fact<(ops $p)>;

def addition : PatFrags<(ops node:$a, node:$b), [(add $a, $b), (disjointOr $a, $b)]>;

def isAccessOffset : Function<(ops $k),
  (select (seteq (widthOf $k), 32), (fitsUnsigned $k, 16), (fitsOffset $k))>;

class MoveOffset<dag from, dag to, dag offset>
    : Rewrite<Late, from, to>,
      Where<(and (isAccessOffset offset), (onlyAddresses $value))> {
  let AddedComplexity = 20;
}

// An offset that is too large leaves a round remainder, which neighbours share.
let Predicates = [HasLshlAdd64] in
def : Rewrite<Late, (i64 (ptradd VReg_64:$p, (i64 imm:$k))),
              (ptradd (i64 (ptradd $p, (i64 (Calc (sub $k, (offsetField $k)))))),
                      (i64 (Calc (offsetField $k))))>,
      Where<(and (not (fitsOffset $k)), (setne (offsetField $k), 0), (onlyAddresses $value))>;

foreach t = [i32, i64] in {
  def : MoveOffset<(t (ptradd (t (ptradd (variable t:$p), (t imm:$j))), (t imm:$k))),
                   (ptradd $p, (t (Calc (add $j, $k)))), (add $j, $k)>;
  def : MoveOffset<(t (ptradd (t (ptradd (variable t:$p), (t imm:$k))), (variable t:$x))),
                   (ptradd (t (ptradd $p, $x)), $k), (t $k)>;
  def : MoveOffset<(t (ptradd (variable t:$p), (addition t:$x, imm:$k))),
                   (ptradd (t (ptradd $p, $x)), $k), (t $k)>;
}
def : MoveOffset<(i32 (ptradd (variable i32:$p), (shl (addition i32:$x, imm:$k), (i32 imm:$n)))),
                 (ptradd (i32 (ptradd $p, (shl $x, $n))), (i32 (Calc (shl $k, $n)))),
                 (shl $k, $n)>;

// What is uniform joins the scalar base.
let AddedComplexity = 10 in {
  defvar Indexed = (i64 (ptradd SReg_64:$base, (i64 (zext:$index (i32 VGPR_32:$i)))));
  def : Rewrite<Late, (i64 (ptradd Indexed, (variable (i64 SReg_64:$step)))),
                (ptradd (i64 (ptradd $base, $step)), $index)>, Where<(onlyAddresses $value)>;
  def : Rewrite<Late, (i64 (ptradd Indexed, (i64 imm:$k))),
                (ptradd (i64 (ptradd (i64 (ptradd $base, (i64 (Calc (sub $k, (offsetField $k)))))),
                                     $index)),
                        (i64 (Calc (offsetField $k))))>,
        Where<(and (not (fitsOffset $k)), (onlyAddresses $value))>;
}

// The address of an LDS variable is itself the constant. LLVM turns a sum with the
// first variable's, which is zero, into a cast.
def asPointer : GenericNode<G_INTTOPTR, SDTIntUnaryOp>;
def : Meaning<(asPointer $x), [(like $x, $x)]>;
let AddedComplexity = 30 in
def : Rewrite<Late, (i32 (asPointer imm:$p)), (i32 $p)>;
def : MoveOffset<(i32 (asPointer $x)), (ptradd (i32 0), $x), (i32 0)>;
def : Pat<(i32 (ptradd (i32 0), i32:$x)), (i32 VGPR_32:$x)> { let AddedComplexity = 30; }
def : Pat<(i32 (ptradd (i32 0), (i32 SReg_32:$x))), (i32 SReg_32:$x)> { let AddedComplexity = 30; }

def : MoveOffset<(i32 (ptradd (i32 (ptradd (i32 imm:$p), i32:$x)), (i32 imm:$k))),
                 (ptradd (i32 (Calc (add $p, $k))), $x), (add $p, $k)>;
def : MoveOffset<(i32 (ptradd (i32 (ptradd (i32 imm:$p), i32:$x)), (variable i32:$y))),
                 (ptradd $p, (add $x, $y)), (i32 $p)>;
def : MoveOffset<(i32 (ptradd (i32 imm:$p), (addition i32:$x, imm:$k))),
                 (ptradd (i32 (Calc (add $p, $k))), $x), (add $p, $k)>;
def : MoveOffset<(i32 (ptradd (i32 imm:$p), (shl (addition i32:$x, imm:$k), (i32 imm:$n)))),
                 (ptradd (i32 (Calc (add $p, (shl $k, $n)))), (shl $x, $n)),
                 (add $p, (shl $k, $n))>;

//===----------------------------------------------------------------------===//
// A bit field as an index
//===----------------------------------------------------------------------===//

// Masking the field where the scale would put it takes one instruction if no shift
// is left, or if LLVM can turn the shift into a choice of byte or halfword.
def HasSDWA : Features<["sdwa", "gfx9-insts"]>;
def : Rewrite<Late, (i32 (shl (ubfx i32:$x, (i32 imm:$at), (i32 imm:$width)), (i32 imm:$n))),
              (and (srl $x, (i32 (Calc (sub $at, $n)))),
                   (i32 (Calc (shl (lowMask $width), $n))))>,
      Where<(and (has HasSDWA), (and (setult $n, 8), (oneOf (sub $at, $n), 16, 24)))>;
def : Rewrite<Late, (i32 (shl (ubfx i32:$x, (i32 imm:$at), (i32 imm:$width)), (i32 imm:$n))),
              (and $x, (i32 (Calc (shl (lowMask $width), $n))))>,
      Where<(seteq $at, $n)>;

// Any other mask is as dear wherever it lies.
def : Rewrite<Late, (i32 (shl (and:$field (srl:$moved i32:$x, (i32 imm:$at)), imm:$mask),
                              (i32 imm:$n))),
              (and (srl $x, (i32 (Calc (sub $at, $n)))), (i32 (Calc (shl $mask, $n))))>,
      Where<(and (setugt $at, $n), (and (oneUse $field), (oneUse $moved)))>;
def : Rewrite<Late, (i32 (shl (and:$field (shl:$moved i32:$x, (i32 imm:$at)), imm:$mask),
                              (i32 imm:$n))),
              (and (shl $x, (i32 (Calc (add $at, $n)))), (i32 (Calc (shl $mask, $n))))>,
      Where<(and (setult (add $at, $n), 32), (and (oneUse $field), (oneUse $moved)))>;
