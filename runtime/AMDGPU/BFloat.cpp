//===- BFloat.cpp - bfloat arithmetic as float arithmetic -----------------===//

#include "AMDGPU/BFloat.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/MC/MCSubtargetInfo.h"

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

/// A float that rounds to the same bfloat as the double \p X does: of the two
/// floats around an inexact value, the odd one.
static Value *roundToOdd(Value *X, Type *To, IRBuilder<> &B) {
  Value *Nearest = B.CreateFPTrunc(X, To);
  Value *Size = B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  Value *Rounded = B.CreateUnaryIntrinsic(Intrinsic::fabs,
                                          B.CreateFPExt(Nearest, X->getType()));
  Type *Words = integersLike(To, 32);
  Value *TowardZero =
      B.CreateSub(B.CreateBitCast(Nearest, Words),
                  B.CreateZExt(B.CreateFCmpOGT(Rounded, Size), Words));
  Value *Inexact = B.CreateZExt(B.CreateFCmpONE(Rounded, Size), Words);
  return B.CreateBitCast(B.CreateOr(TowardZero, Inexact), To);
}

static bool computesWithBFloat(const Instruction &I) {
  return isa<BinaryOperator, UnaryOperator, FCmpInst, CastInst, CallBase,
             AtomicRMWInst>(I) &&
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
                       amdgcn_struct_ptr_buffer_store, amdgcn_ds_read_tr16_b64,
                       amdgcn_global_load_tr_b128},
                      ID);
}

/// A float has more than twice a bfloat's digits, so rounding twice does the
/// basic operations no harm. A fused multiply-add and a wide integer can end on
/// the other side of a tie, exactly as they do under SelectionDAG.
static bool canExpand(const Instruction &I) {
  if (isa<FPTruncInst>(I))
    return I.getOperand(0)->getType()->getScalarSizeInBits() <= 64;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return !isa<CallBase, AtomicRMWInst>(I);
  if (onlyMovesData(Call->getIntrinsicID()))
    return true;
  return is_contained(
      {Intrinsic::fabs,         Intrinsic::copysign,  Intrinsic::sqrt,
       Intrinsic::floor,        Intrinsic::ceil,      Intrinsic::trunc,
       Intrinsic::rint,         Intrinsic::round,     Intrinsic::roundeven,
       Intrinsic::canonicalize, Intrinsic::minnum,    Intrinsic::maxnum,
       Intrinsic::minimum,      Intrinsic::maximum,   Intrinsic::minimumnum,
       Intrinsic::maximumnum,   Intrinsic::exp,       Intrinsic::exp2,
       Intrinsic::exp10,        Intrinsic::log,       Intrinsic::log2,
       Intrinsic::log10,        Intrinsic::sin,       Intrinsic::cos,
       Intrinsic::pow,          Intrinsic::fma,       Intrinsic::fmuladd,
       Intrinsic::ldexp,        Intrinsic::is_fpclass},
      Call->getIntrinsicID());
}

bool shouldExpandBFloat(const Function &F, const MCSubtargetInfo &Subtarget) {
  bool Found = false, Rounds = false;
  for (const Instruction &I : instructions(F)) {
    if (!computesWithBFloat(I))
      continue;
    if (!canExpand(I))
      return false;
    Found = true;
    Rounds |=
        isBFloat(I.getType()) && !isa<BitCastInst>(I) && !I.mayReadFromMemory();
  }
  // SelectionDAG rounds in one instruction where there is one.
  return Found && !(Rounds && Subtarget.checkFeatures("+bf16-cvt-insts"));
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
  if (Call)
    Result = B.CreateIntrinsic(Wide, ID, Operands);
  else if (auto *Compare = dyn_cast<FCmpInst>(&I))
    Result = B.CreateFCmp(Compare->getPredicate(), Operands[0], Operands[1]);
  else if (isa<FPTruncInst>(I) && Operands[0]->getType() != Wide)
    Result = roundToOdd(Operands[0], Wide, B);
  else if (auto *Cast = dyn_cast<CastInst>(&I))
    Result = B.CreateCast(Cast->getOpcode(), Operands[0], Wide);
  else
    Result = B.CreateNAryOp(I.getOpcode(), Operands);
  return isBFloat(To) ? roundToNearest(Result, To, B) : Result;
}

} // namespace wavesel::AMDGPU
