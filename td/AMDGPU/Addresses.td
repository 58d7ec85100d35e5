//===- Addresses.td - The ways of writing an address ----------------------===//
//
// Each set of forms says what address the hardware makes of its operands, and
// the prover checks every form against that.
//
//===----------------------------------------------------------------------===//

def inbounds : Flag<"InBounds">;

// The signed offset of a global, scratch or flat instruction.
def offsetBits : Function<(ops $k), (like $k,
  (select (has FromGFX12), 24,
          (select (and (has FromGFX10), (not (has FromGFX11))), 12, 13)))>;
def offsetField : Function<(ops $k), (sext_inreg $k, (offsetBits $k))>;
def fitsOffset : Function<(ops $k), (seteq (offsetField $k), $k)>;
def fitsForward : Function<(ops $k), (and (fitsOffset $k), (setge $k, 0))>;

//===----------------------------------------------------------------------===//
// Scalar loads
//===----------------------------------------------------------------------===//

def scalarOffset : Function<(ops $k), (sext_inreg $k, (select (has FromGFX12), 24, 21))>;
// The part of that field that rules use: the hardware does not allow the sum of
// the offsets to be negative.
def scalarField : Function<(ops $k),
  (and $k, (select (has FromGFX12), 0x7fffff, 0x7ffff))>;
def fitsScalarField : Function<(ops $k), (seteq (scalarField $k), $k)>;
// The low two bits of each part are dropped, not those of the sum.
def fitsWordField : Function<(ops $k),
  (and (fitsScalarField $k), (seteq (and $k, 3), 0))>;

def ScalarAddress : OperandForms<i64, 2, [
  FormWhere<(ptradd SReg_64:$base, (i64 imm:$k)), (ops $base, $k),
            (fitsWordField $k)>,
  Form<(i64 SReg_64:$base), (ops $base, 0)>]>,
  Denotes<(ops $base, $offset), (add (i64 $base), (scalarOffset (i64 $offset)))>;

def ScalarByteAddress : OperandForms<i64, 2, [
  FormWhere<(ptradd SReg_64:$base, (i64 imm:$k)), (ops $base, $k),
            (fitsScalarField $k)>,
  Form<(i64 SReg_64:$base), (ops $base, 0)>]>,
  Denotes<(ops $base, $offset), (add (i64 $base), (scalarOffset (i64 $offset)))>;

def ScalarSum : OperandForms<i64, 2, [
  FormWhere<(ptradd SReg_64:$base, (i64 (zext (i32 SReg_32:$index)))),
            (ops $base, $index), (knownZero $index, 3)>]>,
  Denotes<(ops $base, $index), (add (i64 $base), (zext (and (i32 $index), -4)))>;

def ScalarIndexed : OperandForms<i64, 3, [
  FormWhere<(ptradd (ScalarSum $base, $index), (i64 imm:$k)),
            (ops $base, $index, $k), (fitsWordField $k)>,
  Form<(ScalarSum $base, $index), (ops $base, $index, 0)>]>,
  Denotes<(ops $base, $index, $offset),
          (add (add (i64 $base), (zext (i32 $index))),
               (scalarOffset (i64 $offset)))>;

//===----------------------------------------------------------------------===//
// Global memory
//===----------------------------------------------------------------------===//

def GlobalAddress : OperandForms<i64, 2, [
  FormWhere<(ptradd i64:$base, (i64 imm:$k)), (ops $base, $k), (fitsOffset $k)>,
  Form<(i64 $base), (ops $base, 0)>]>,
  Denotes<(ops $base, $offset), (add (i64 $base), (offsetField (i64 $offset)))>;

// A scalar base and an unsigned 32-bit index. A uniform address needs one
// vector register, which holds zero, rather than two.
def GlobalSum : OperandForms<i64, 2, [
  Form<(i64 SReg_64:$base), (ops $base, 0)>,
  Form<(ptradd SReg_64:$base, (i64 (zext i32:$index))), (ops $base, $index)>,
  FormWhere<(ptradd SReg_64:$base, i64:$index), (ops $base, (Lo $index)),
            (knownZero $index, 0xffffffff00000000)>]>,
  Denotes<(ops $base, $index), (add (i64 $base), (zext (i32 $index)))>;

def GlobalIndexed : OperandForms<i64, 3, [
  FormWhere<(ptradd (GlobalSum $base, $index), (i64 imm:$k)),
            (ops $base, $index, $k), (fitsOffset $k)>,
  Form<(GlobalSum $base, $index), (ops $base, $index, 0)>]>,
  Denotes<(ops $base, $index, $offset),
          (add (add (i64 $base), (zext (i32 $index))),
               (offsetField (i64 $offset)))>;

//===----------------------------------------------------------------------===//
// Flat addresses
//===----------------------------------------------------------------------===//

def FlatOffsetWorks : Features<[], ["flat-segment-offset-bug"]>;

// The base alone decides which memory is meant, so it must point into the same
// object as the sum.
def FlatAddress : OperandForms<i64, 2, [
  FormWhere<(ptradd i64:$base, (i64 imm:$k)), (ops $base, $k),
            (and (and (inbounds $value), (has FlatOffsetWorks)),
                 (and (fitsOffset $k), (or (setge $k, 0), (has FromGFX12))))>,
  Form<(i64 $base), (ops $base, 0)>]>,
  Denotes<(ops $base, $offset), (add (i64 $base), (offsetField (i64 $offset)))>;

//===----------------------------------------------------------------------===//
// LDS
//===----------------------------------------------------------------------===//

// A variable's address is a constant, so it may come before the index.
def plusConstant : PatFrags<(ops node:$base, node:$k), [
  (i32 (ptradd i32:$base, (i32 $k))),
  (i32 (ptradd (i32 $k), i32:$base))]>;

def LocalAddress : OperandForms<i32, 2, [
  FormWhere<(i32 imm:$k), (ops 0, $k), (fitsUnsigned $k, 16)>,
  FormWhere<(plusConstant $base, imm:$k), (ops $base, $k), (fitsUnsigned $k, 16)>,
  Form<(i32 $base), (ops $base, 0)>]>,
  Denotes<(ops $base, $offset), (add (i32 $base), (and (i32 $offset), 0xffff))>;

// Two neighbouring elements. Each has an 8-bit offset that counts elements.
def isPairOffset : Function<(ops $k, $size),
  (and (seteq (urem $k, $size), 0), (setult (udiv $k, $size), 255))>;

def elementAddress : Function<(ops $base, $index, $size),
  (add (i32 $base), (mul (and (i32 $index), 255), $size))>;

class LocalPair<int size> : OperandForms<i32, 3, [
  FormWhere<(i32 imm:$k),
            (ops 0, (Calc (udiv $k, size)), (Calc (add (udiv $k, size), 1))),
            (isPairOffset $k, size)>,
  FormWhere<(plusConstant $base, imm:$k),
            (ops $base, (Calc (udiv $k, size)), (Calc (add (udiv $k, size), 1))),
            (isPairOffset $k, size)>,
  Form<(i32 $base), (ops $base, 0, 1)>]>,
  Denotes<(ops $base, $first, $second),
          (select (seteq (and (i32 $second), 255), (add (i32 $first), 1)),
                  (elementAddress $base, $first, size), (undef))>;
def LocalPair32 : LocalPair<4>;
def LocalPair64 : LocalPair<8>;

//===----------------------------------------------------------------------===//
// Scratch memory
//===----------------------------------------------------------------------===//

// Before gfx12 the parts of an address are unsigned and their sum must not wrap.
// Negative offsets are left alone there: gfx9 and gfx10 have faults with them.
def scratchSum : Function<(ops $a, $b),
  (select (and (addCarries $a, $b), (not (has FromGFX12))), (undef),
          (add $a, $b))>;
def scratchWithOffset : Function<(ops $base, $offset),
  (select (isNegative (offsetField:$k $offset)), (add $base, $k), (scratchSum $base, $k))>;

def scratchOffset : PatFrag<(ops node:$base, node:$k),
                            (i32 (ptradd i32:$base, (i32 $k)))>,
  Where<(select (has FromGFX12), (fitsOffset $k),
                (and (fitsForward $k),
                     (or (nuw $value), (knownZero $base, 0x80000000))))>;

class ScratchAddress<dag base> : OperandForms<i32, 2, [
  Form<(scratchOffset base, imm:$k), (ops $base, $k)>,
  Form<base, (ops $base, 0)>]>,
  Denotes<(ops $base, $offset), (scratchWithOffset (i32 $base), (i32 $offset))>;
def ScratchVector : ScratchAddress<(i32 $base)>;
def ScratchScalar : ScratchAddress<(i32 SReg_32:$base)>;

// On gfx11, a carry out of the low two bits of the sum goes astray.
def ScratchSum : OperandForms<i32, 2, [
  FormWhere<(i32 (ptradd SReg_32:$base, (i32 VGPR_32:$index))),
            (ops $index, $base),
            (or (has FromGFX12),
                (and (or (not (has FromGFX11)), (knownZero $index, 3)),
                     (or (nuw $value), (and (knownZero $base, 0x80000000),
                                            (knownZero $index, 0x80000000)))))>]>,
  Denotes<(ops $index, $base), (scratchSum (i32 $base), (i32 $index))>;

def ScratchIndexed : OperandForms<i32, 3, [
  Form<(scratchOffset (ScratchSum $index, $base), imm:$k),
       (ops $index, $base, $k)>,
  Form<(ScratchSum $index, $base), (ops $index, $base, 0)>]>,
  Denotes<(ops $index, $base, $offset),
          (scratchWithOffset (scratchSum (i32 $base), (i32 $index)),
                             (i32 $offset))>;

// Through a buffer descriptor, whose range is not checked from gfx9 on.
def BufferAddress : OperandForms<i32, 2, [
  FormWhere<(i32 (ptradd i32:$base, (i32 imm:$k))), (ops $base, $k),
            (fitsUnsigned $k, 12)>,
  Form<(i32 $base), (ops $base, 0)>]>,
  Denotes<(ops $base, $offset), (add (i32 $base), (and (i32 $offset), 0xfff))>;
