//===- BFloat.cpp - bfloat arithmetic as float arithmetic -----------------===//

#include "AMDGPU/BFloat.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;

namespace wavesel::AMDGPU {

static bool isBFloat(const Type *T) { return T->getScalarType()->isBFloatTy(); }

static Type *integersLike(Type *T, unsigned Bits) {
  return T->getWithNewType(IntegerType::get(T->getContext(), Bits));
}

Value *castBits(Value *X, Type *To, IRBuilder<> &B) {
  const DataLayout &Layout = B.GetInsertBlock()->getDataLayout();
  if (To->isPtrOrPtrVectorTy())
    return B.CreateIntToPtr(castBits(X, Layout.getIntPtrType(To), B), To);
  if (X->getType()->isPtrOrPtrVectorTy())
    X = B.CreatePtrToInt(X, Layout.getIntPtrType(X->getType()));
  if (isBFloat(X->getType()))
    X = B.CreateBitCast(X, integersLike(X->getType(), 16));
  if (isBFloat(To))
    X = B.CreateBitCast(X, integersLike(To, 16));
  return B.CreateBitCast(X, To);
}

static Value *bitsOf(Value *X, IRBuilder<> &B) {
  return castBits(X, integersLike(X->getType(), 16), B);
}

/// A bfloat is the upper half of a float.
static Value *widen(Value *X, IRBuilder<> &B) {
  if (!isBFloat(X->getType()))
    return X;
  Value *Low = B.CreateZExt(bitsOf(X, B), integersLike(X->getType(), 32));
  return B.CreateBitCast(B.CreateShl(Low, 16),
                         X->getType()->getWithNewType(B.getFloatTy()));
}

static Value *roundToNearest(Value *X, Type *To, IRBuilder<> &B) {
  Value *Bits = B.CreateBitCast(X, integersLike(To, 32));
  Value *Odd = B.CreateAnd(B.CreateLShr(Bits, 16), 1);
  Value *Rounded = B.CreateAdd(B.CreateAdd(Bits, Odd),
                               ConstantInt::get(Bits->getType(), 0x7fff));
  Value *Quiet = B.CreateOr(Bits, 0x400000);
  Value *Chosen = B.CreateSelect(B.CreateFCmpUNO(X, X), Quiet, Rounded);
  return castBits(B.CreateTrunc(B.CreateLShr(Chosen, 16), integersLike(To, 16)),
                  To, B);
}

/// Of the two floats around an inexact value, the odd one rounds to the same
/// bfloat as the value. \p Excess has the sign of the value less \p Nearest.
static Value *roundToOdd(Value *Nearest, Value *Excess, IRBuilder<> &B) {
  Type *Words = integersLike(Nearest->getType(), 32);
  Value *Zero = ConstantFP::getZero(Excess->getType());
  Value *Bits = B.CreateBitCast(Nearest, Words);
  Value *Inexact = B.CreateFCmpONE(Excess, Zero);
  Value *TooFar = B.CreateAnd(
      Inexact, B.CreateXor(B.CreateIsNeg(Bits), B.CreateFCmpOLT(Excess, Zero)));
  Bits = B.CreateOr(B.CreateSub(Bits, B.CreateZExt(TooFar, Words)),
                    B.CreateZExt(Inexact, Words));
  return B.CreateBitCast(Bits, Nearest->getType());
}

static Value *narrowToOdd(Value *X, Type *To, IRBuilder<> &B) {
  Value *Nearest = B.CreateFPTrunc(X, To);
  return roundToOdd(Nearest,
                    B.CreateFSub(X, B.CreateFPExt(Nearest, X->getType())), B);
}

/// The product of two bfloats has few enough digits for a float, so taking the
/// sum from the larger term is exact.
static Value *multiplyAddToOdd(ArrayRef<Value *> Operands, IRBuilder<> &B) {
  Value *X = Operands[0], *Y = Operands[1], *Addend = Operands[2];
  auto Size = [&](Value *V) {
    return B.CreateUnaryIntrinsic(Intrinsic::fabs, V);
  };
  Value *Sum = B.CreateFMA(X, Y, Addend);
  Value *Excess =
      B.CreateSelect(B.CreateFCmpOGE(Size(B.CreateFMul(X, Y)), Size(Addend)),
                     B.CreateFAdd(B.CreateFMA(X, Y, B.CreateFNeg(Sum)), Addend),
                     B.CreateFMA(X, Y, B.CreateFSub(Addend, Sum)));
  return roundToOdd(Sum, Excess, B);
}

/// Keeps the 24 leading digits of the integer, and sets the last of them if any
/// that follow are set.
static Value *convertToOdd(CastInst &Cast, Type *To, IRBuilder<> &B) {
  constexpr unsigned Digits = 24;
  Value *X = Cast.getOperand(0);
  if (X->getType()->getScalarSizeInBits() <= Digits)
    return B.CreateCast(Cast.getOpcode(), X, To);
  bool Signed = isa<SIToFPInst>(Cast);
  Value *Size =
      Signed ? B.CreateBinaryIntrinsic(Intrinsic::abs, X, B.getFalse()) : X;
  Value *Zeros = B.CreateBinaryIntrinsic(Intrinsic::ctlz, B.CreateOr(Size, 1),
                                         B.getTrue());
  Value *Lost = B.CreateLShr(
      B.CreateLShr(Constant::getAllOnesValue(X->getType()), Digits), Zeros);
  Value *Odd = B.CreateOr(Size, B.CreateAdd(B.CreateAnd(Size, Lost), Lost));
  Value *Result = B.CreateUIToFP(B.CreateAnd(Odd, B.CreateNot(Lost)), To);
  return Signed ? B.CreateSelect(B.CreateIsNeg(X), B.CreateFNeg(Result), Result)
                : Result;
}

static bool computesWithBFloat(const Instruction &I) {
  return isa<BinaryOperator, UnaryOperator, FCmpInst, CastInst, IntrinsicInst>(
             I) &&
         (isBFloat(I.getType()) || any_of(I.operands(), [](const Value *X) {
            return isBFloat(X->getType());
          }));
}

/// Such an intrinsic does the same for integers.
static bool onlyMovesData(Intrinsic::ID ID) {
  using namespace Intrinsic;
  return is_contained({amdgcn_raw_buffer_load, amdgcn_raw_ptr_buffer_load,
                       amdgcn_struct_buffer_load, amdgcn_struct_ptr_buffer_load,
                       amdgcn_raw_buffer_store, amdgcn_raw_ptr_buffer_store,
                       amdgcn_struct_buffer_store,
                       amdgcn_struct_ptr_buffer_store},
                      ID);
}

/// These change one bit, even of a NaN.
static Value *expandSign(Instruction &I, Intrinsic::ID ID, IRBuilder<> &B) {
  constexpr uint64_t Sign = 0x8000;
  Value *Bits = bitsOf(I.getOperand(0), B);
  Bits = isa<UnaryOperator>(I) ? B.CreateXor(Bits, Sign)
                               : B.CreateAnd(Bits, Sign - 1);
  if (ID == Intrinsic::copysign)
    Bits = B.CreateOr(Bits, B.CreateAnd(bitsOf(I.getOperand(1), B), Sign));
  return castBits(Bits, I.getType(), B);
}

static Value *moveBits(IntrinsicInst &Call, IRBuilder<> &B) {
  SmallVector<Value *> Operands(Call.args());
  Type *To = Call.getType();
  if (To->isVoidTy())
    Operands[0] = bitsOf(Operands[0], B);
  CallInst *Moved =
      B.CreateIntrinsic(To->isVoidTy() ? To : integersLike(To, 16),
                        Call.getIntrinsicID(), Operands);
  Moved->copyMetadata(Call);
  return To->isVoidTy() ? Moved : castBits(Moved, To, B);
}

Value *expandBFloat(Instruction &I, IRBuilder<> &B) {
  // Machine IR would take the flags to speak of a half.
  if (isa<SelectInst, PHINode>(I) && isBFloat(I.getType()))
    I.copyFastMathFlags(FastMathFlags());
  if (!computesWithBFloat(I))
    return nullptr;
  Type *To = I.getType();
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  Intrinsic::ID ID = Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
  if (isa<BitCastInst>(I))
    return castBits(I.getOperand(0), To, B);
  if (onlyMovesData(ID))
    return moveBits(*Call, B);
  if (isa<UnaryOperator>(I) || ID == Intrinsic::fabs ||
      ID == Intrinsic::copysign)
    return expandSign(I, ID, B);

  SmallVector<Value *, 2> Operands;
  for (Value *X : Call ? Call->args() : I.operands())
    Operands.push_back(widen(X, B));
  Type *Wide = isBFloat(To) ? To->getWithNewType(B.getFloatTy()) : To;
  Value *Result = nullptr;
  // A float has more than twice a bfloat's digits, so rounding twice does the
  // other operations no harm.
  if (ID == Intrinsic::fma || ID == Intrinsic::fmuladd)
    Result = multiplyAddToOdd(Operands, B);
  else if (isa<SIToFPInst, UIToFPInst>(I))
    Result = convertToOdd(cast<CastInst>(I), Wide, B);
  else if (Call)
    Result = B.CreateIntrinsic(Wide, ID, Operands);
  else if (auto *Compare = dyn_cast<FCmpInst>(&I))
    Result = B.CreateFCmp(Compare->getPredicate(), Operands[0], Operands[1]);
  else if (isa<FPTruncInst>(I) && Operands[0]->getType() != Wide)
    Result = narrowToOdd(Operands[0], Wide, B);
  else if (auto *Cast = dyn_cast<CastInst>(&I))
    Result = B.CreateCast(Cast->getOpcode(), Operands[0], Wide);
  else
    Result = B.CreateNAryOp(I.getOpcode(), Operands);
  return isBFloat(To) ? roundToNearest(Result, To, B) : Result;
}

} // namespace wavesel::AMDGPU
