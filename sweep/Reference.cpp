//===- Reference.cpp - What IR allows an integer operation to give --------===//

#include "Reference.h"
#include "Memory.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

namespace sweep {

using Overflowing = APInt (APInt::*)(const APInt &, bool &) const;

static bool overflows(Overflowing Operation, const APInt &A, const APInt &B) {
  bool Overflow;
  std::ignore = (A.*Operation)(B, Overflow);
  return Overflow;
}

static Scalar poisonIf(bool Condition, APInt Value) {
  return Condition ? Scalar() : Scalar(std::move(Value));
}

static Scalar computeBinary(const Instruction &I, const APInt &A,
                            const APInt &B) {
  auto Wraps = [&](Overflowing Unsigned, Overflowing Signed) {
    return (I.hasNoUnsignedWrap() && overflows(Unsigned, A, B)) ||
           (I.hasNoSignedWrap() && overflows(Signed, A, B));
  };
  if (I.isShift() && B.uge(A.getBitWidth()))
    return {};
  switch (I.getOpcode()) {
  case Instruction::Add:
    return poisonIf(Wraps(&APInt::uadd_ov, &APInt::sadd_ov), A + B);
  case Instruction::Sub:
    return poisonIf(Wraps(&APInt::usub_ov, &APInt::ssub_ov), A - B);
  case Instruction::Mul:
    return poisonIf(Wraps(&APInt::umul_ov, &APInt::smul_ov), A * B);
  case Instruction::Shl:
    return poisonIf(Wraps(&APInt::ushl_ov, &APInt::sshl_ov), A.shl(B));
  case Instruction::LShr:
    return poisonIf(I.isExact() && B.ugt(A.countr_zero()), A.lshr(B));
  case Instruction::AShr:
    return poisonIf(I.isExact() && B.ugt(A.countr_zero()), A.ashr(B));
  case Instruction::UDiv:
    return poisonIf(I.isExact() && !A.urem(B).isZero(), A.udiv(B));
  case Instruction::SDiv:
    return poisonIf(I.isExact() && !A.srem(B).isZero(), A.sdiv(B));
  case Instruction::URem:
    return A.urem(B);
  case Instruction::SRem:
    return A.srem(B);
  case Instruction::And:
    return A & B;
  case Instruction::Or:
    return poisonIf(
        cast<PossiblyDisjointInst>(I).isDisjoint() && A.intersects(B), A | B);
  default:
    return A ^ B;
  }
}

/// In LDS and on the stack, the null pointer has all bits set.
static Scalar castAddress(const APInt &Address, unsigned From, unsigned To,
                          bool IsNeverNull) {
  auto Aperture = [](unsigned Space) -> uint32_t {
    return Space == AMDGPUAS::LOCAL_ADDRESS     ? runner::SharedAperture
           : Space == AMDGPUAS::PRIVATE_ADDRESS ? runner::PrivateAperture
                                                : 0;
  };
  if (!Aperture(From) && !Aperture(To))
    return Address;
  bool IsNull = Aperture(From) ? Address.isAllOnes() : Address.isZero();
  if (IsNull)
    return poisonIf(IsNeverNull,
                    Aperture(To) ? APInt::getAllOnes(32) : APInt(64, 0));
  return Aperture(To) ? Address.trunc(32)
                      : APInt(32, Aperture(From)).concat(Address);
}

static Scalar computeCast(const Instruction &I, const APInt &A) {
  Type *From = I.getOperand(0)->getType(), *To = I.getType()->getScalarType();
  unsigned Width = I.getDataLayout().getTypeSizeInBits(To);
  switch (I.getOpcode()) {
  case Instruction::Trunc:
    return poisonIf((I.hasNoUnsignedWrap() && !A.isIntN(Width)) ||
                        (I.hasNoSignedWrap() && !A.isSignedIntN(Width)),
                    A.trunc(Width));
  case Instruction::ZExt:
    return poisonIf(I.hasNonNeg() && A.isNegative(), A.zext(Width));
  case Instruction::SExt:
    return A.sext(Width);
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
    return A.zextOrTrunc(Width);
  default:
    return castAddress(A, From->getPointerAddressSpace(),
                       To->getPointerAddressSpace(), isa<CallInst>(I));
  }
}

/// The product may be rounded either way.
static Scalar fixedProduct(const APInt &A, const APInt &B, unsigned Scale,
                           bool Signed, bool Saturates) {
  unsigned Width = A.getBitWidth(), Wide = 2 * Width + 1;
  APInt Exact =
      Signed ? A.sext(Wide) * B.sext(Wide) : A.zext(Wide) * B.zext(Wide);
  auto Narrow = [&](const APInt &X) -> Scalar {
    if (Saturates)
      return Signed ? X.truncSSat(Width) : X.truncUSat(Width);
    return poisonIf(Signed ? !X.isSignedIntN(Width) : !X.isIntN(Width),
                    X.trunc(Width));
  };
  Scalar Down = Narrow(Exact.ashr(Scale)),
         Up = Narrow(Exact.ashr(Scale) + (Exact.countr_zero() < Scale));
  if (!Down.isExact() || !Up.isExact())
    return {};
  if (Down.Bits != Up.Bits)
    Down.K = Scalar::Either;
  Down.Other = Up.Bits;
  return Down;
}

static Scalar computeIntrinsic(const IntrinsicInst &I,
                               ArrayRef<Scalar> Operands, unsigned Output) {
  const APInt &A = Operands.front().Bits,
              &B = Operands[Operands.size() > 1].Bits,
              &C = Operands.back().Bits;
  unsigned Width = A.getBitWidth();
  auto Checked = [&](Overflowing Operation) {
    bool Overflow;
    APInt Result = (A.*Operation)(B, Overflow);
    return Output ? APInt(1, Overflow) : Result;
  };
  auto Order = [&](bool Less) {
    return APInt(64, Less ? -1 : A != B, true)
        .sextOrTrunc(I.getType()->getScalarSizeInBits());
  };
  switch (Intrinsic::ID ID = I.getIntrinsicID()) {
  case Intrinsic::smin:
    return APIntOps::smin(A, B);
  case Intrinsic::smax:
    return APIntOps::smax(A, B);
  case Intrinsic::umin:
    return APIntOps::umin(A, B);
  case Intrinsic::umax:
    return APIntOps::umax(A, B);
  case Intrinsic::abs:
    return poisonIf(B.isOne() && A.isMinSignedValue(), A.abs());
  case Intrinsic::ctpop:
    return APInt(Width, A.popcount());
  case Intrinsic::ctlz:
    return poisonIf(B.isOne() && A.isZero(), APInt(Width, A.countl_zero()));
  case Intrinsic::cttz:
    return poisonIf(B.isOne() && A.isZero(), APInt(Width, A.countr_zero()));
  case Intrinsic::bitreverse:
    return A.reverseBits();
  case Intrinsic::bswap:
    return A.byteSwap();
  case Intrinsic::fshl:
    return A.concat(B).extractBits(Width, Width - C.urem(Width));
  case Intrinsic::fshr:
    return A.concat(B).extractBits(Width, C.urem(Width));
  case Intrinsic::sadd_sat:
    return A.sadd_sat(B);
  case Intrinsic::uadd_sat:
    return A.uadd_sat(B);
  case Intrinsic::ssub_sat:
    return A.ssub_sat(B);
  case Intrinsic::usub_sat:
    return A.usub_sat(B);
  case Intrinsic::sshl_sat:
    return poisonIf(B.uge(Width), A.sshl_sat(B));
  case Intrinsic::ushl_sat:
    return poisonIf(B.uge(Width), A.ushl_sat(B));
  case Intrinsic::sadd_with_overflow:
    return Checked(&APInt::sadd_ov);
  case Intrinsic::uadd_with_overflow:
    return Checked(&APInt::uadd_ov);
  case Intrinsic::ssub_with_overflow:
    return Checked(&APInt::ssub_ov);
  case Intrinsic::usub_with_overflow:
    return Checked(&APInt::usub_ov);
  case Intrinsic::smul_with_overflow:
    return Checked(&APInt::smul_ov);
  case Intrinsic::umul_with_overflow:
    return Checked(&APInt::umul_ov);
  case Intrinsic::smul_fix:
  case Intrinsic::smul_fix_sat:
    return fixedProduct(A, B, C.getZExtValue(), /*Signed=*/true,
                        ID == Intrinsic::smul_fix_sat);
  case Intrinsic::umul_fix:
  case Intrinsic::umul_fix_sat:
    return fixedProduct(A, B, C.getZExtValue(), /*Signed=*/false,
                        ID == Intrinsic::umul_fix_sat);
  case Intrinsic::scmp:
    return Order(A.slt(B));
  case Intrinsic::ucmp:
    return Order(A.ult(B));
  case Intrinsic::ptrmask:
    return A & B;
  case Intrinsic::amdgcn_addrspacecast_nonnull:
    return computeCast(I, A);
  default:
    return Scalar::Unsupported;
  }
}

static bool cannotDivide(const Instruction &I, const Scalar &A,
                         const Scalar &B) {
  bool Signed =
      I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  return !B.isExact() || B.Bits.isZero() ||
         (Signed && B.Bits.isAllOnes() &&
          (!A.isExact() || A.Bits.isMinSignedValue()));
}

Scalar compute(const Instruction &I, ArrayRef<Scalar> Operands,
               unsigned Output) {
  if (isa<FreezeInst>(I))
    return Operands[0];
  if (I.getType()->isFPOrFPVectorTy() ||
      I.getOperand(0)->getType()->isFPOrFPVectorTy())
    return computeFloat(I, Operands, Output);
  if (isa<SelectInst>(I))
    return Operands[0].isExact() ? Operands[Operands[0].Bits.isOne() ? 1 : 2]
                                 : Scalar();
  if (I.isIntDivRem() && cannotDivide(I, Operands[0], Operands[1]))
    return Scalar::Undefined;
  if (!all_of(Operands, std::mem_fn(&Scalar::isExact)))
    return {};
  const APInt &A = Operands.front().Bits, &B = Operands.back().Bits;
  if (I.isBinaryOp())
    return computeBinary(I, A, B);
  if (I.isCast())
    return computeCast(I, A);
  if (const auto *Compare = dyn_cast<ICmpInst>(&I))
    return poisonIf(Compare->hasSameSign() && A.isNegative() != B.isNegative(),
                    APInt(1, ICmpInst::compare(A, B, Compare->getPredicate())));
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return computeIntrinsic(*Call, Operands, Output);
  return Scalar::Unsupported;
}

} // namespace sweep
