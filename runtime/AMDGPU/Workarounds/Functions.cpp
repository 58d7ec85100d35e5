//===- Functions.cpp - Powers and logarithms that LLVM gets wrong ---------===//

#include "AMDGPU/Workarounds/Workarounds.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace wavesel::AMDGPU {

/// The legalizer takes the logarithm of the base, whatever its sign.
static Value *powerOfAnyBase(IntrinsicInst &Call, IRBuilder<> &B) {
  Value *Base = Call.getArgOperand(0), *Exponent = Call.getArgOperand(1);
  Type *T = Base->getType();
  auto Whole = [&](Value *X) {
    return B.CreateFCmpOEQ(B.CreateUnaryIntrinsic(Intrinsic::trunc, X), X);
  };
  Value *IsOdd, *HasNoValue = nullptr;
  if (Call.getIntrinsicID() == Intrinsic::powi) {
    IsOdd = B.CreateTrunc(Exponent, B.getInt1Ty());
    Exponent = B.CreateSIToFP(Exponent, B.getFloatTy());
    if (auto *Vector = dyn_cast<VectorType>(T))
      Exponent = B.CreateVectorSplat(Vector->getElementCount(), Exponent);
  } else {
    Exponent = B.CreateFPExt(Exponent, T->getWithNewType(B.getFloatTy()));
    Value *IsWhole = Whole(Exponent);
    Value *Half =
        B.CreateFMul(Exponent, ConstantFP::get(Exponent->getType(), 0.5));
    IsOdd = B.CreateAnd(IsWhole, B.CreateNot(Whole(Half)));
    HasNoValue = B.CreateAnd(
        {B.CreateFCmpOLT(Base, ConstantFP::getZero(T)),
         B.CreateFCmpONE(Base, ConstantFP::getInfinity(T, /*Negative=*/true)),
         B.CreateNot(IsWhole)});
  }
  Value *Size = B.CreateFPExt(B.CreateUnaryIntrinsic(Intrinsic::fabs, Base),
                              Exponent->getType());
  Value *Power = B.CreateFPTrunc(
      B.CreateBinaryIntrinsic(Intrinsic::pow, Size, Exponent, &Call), T);
  Power = B.CreateSelect(IsOdd, B.CreateCopySign(Power, Base), Power);
  return HasNoValue ? B.CreateSelect(HasNoValue, ConstantFP::getQNaN(T), Power)
                    : Power;
}

/// For an approximate logarithm, the legalizer scales a denormal and then takes
/// the logarithm of the unscaled value. It gets the one to base 2 right.
static Value *scaledLog2(IntrinsicInst &Call, double Factor, IRBuilder<> &B) {
  if (!Call.hasApproxFunc() || !Call.getType()->getScalarType()->isFloatTy())
    return nullptr;
  Value *Log2 =
      B.CreateUnaryIntrinsic(Intrinsic::log2, Call.getArgOperand(0), &Call);
  return B.CreateFMulFMF(Log2, ConstantFP::get(Call.getType(), Factor), &Call);
}

Value *mendFunction(Instruction &I, IRBuilder<> &B) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::pow:
  case Intrinsic::powi:
    return powerOfAnyBase(*Call, B);
  case Intrinsic::log:
    return scaledLog2(*Call, numbers::ln2, B);
  case Intrinsic::log10:
    return scaledLog2(*Call, numbers::ln2 / numbers::ln10, B);
  default:
    return nullptr;
  }
}

} // namespace wavesel::AMDGPU
