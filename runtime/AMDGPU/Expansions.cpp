//===- Expansions.cpp - Spells out what GlobalISel would give up on -------===//
//
// This is the last pass over the IR, so it also decides whether a function is
// admitted. It adds no blocks, as control flow has been structured by now.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/Admission.h"
#include "AMDGPU/BFloat.h"
#include "AMDGPU/Passes.h"
#include "AMDGPU/Workarounds/Workarounds.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace wavesel::AMDGPU {

static Value *pairOf(Type *Pair, Value *First, Value *Second, IRBuilder<> &B) {
  Value *Half = B.CreateInsertValue(PoisonValue::get(Pair), First, 0);
  return B.CreateInsertValue(Half, Second, 1);
}

static Value *wideProduct(IntrinsicInst &Call, bool Signed, IRBuilder<> &B) {
  Type *Narrow = Call.getArgOperand(0)->getType();
  Type *Wide = Narrow->getWithNewBitWidth(
      PowerOf2Ceil(2 * uint64_t(Narrow->getScalarSizeInBits())));
  Value *Left = B.CreateIntCast(Call.getArgOperand(0), Wide, Signed);
  return B.CreateMul(Left,
                     B.CreateIntCast(Call.getArgOperand(1), Wide, Signed));
}

static Value *checkedProduct(WithOverflowInst &Call, IRBuilder<> &B) {
  Type *Narrow = Call.getLHS()->getType();
  unsigned Bits = Narrow->getScalarSizeInBits();
  if (Bits <= 32 || (!Call.isSigned() && isPowerOf2_32(Bits)))
    return nullptr;
  Value *Exact = wideProduct(Call, Call.isSigned(), B);
  Value *Kept = B.CreateTrunc(Exact, Narrow);
  Value *Back = B.CreateIntCast(Kept, Exact->getType(), Call.isSigned());
  return pairOf(Call.getType(), Kept, B.CreateICmpNE(Back, Exact), B);
}

/// The least and the greatest number of the call's type.
static std::pair<APInt, APInt> rangeOf(IntrinsicInst &Call, bool Signed) {
  unsigned Bits = Call.getType()->getScalarSizeInBits();
  return {APSInt::getMinValue(Bits, !Signed),
          APSInt::getMaxValue(Bits, !Signed)};
}

static Value *fixedProduct(IntrinsicInst &Call, bool Signed, bool Saturates,
                           IRBuilder<> &B) {
  Value *Exact = wideProduct(Call, Signed, B);
  uint64_t Scale = cast<ConstantInt>(Call.getArgOperand(2))->getZExtValue();
  Value *Result =
      Signed ? B.CreateAShr(Exact, Scale) : B.CreateLShr(Exact, Scale);
  auto Limit = [&](Intrinsic::ID By, const APInt &End) {
    Value *Narrow = ConstantInt::get(Call.getType(), End);
    Result = B.CreateBinaryIntrinsic(
        By, Result, B.CreateIntCast(Narrow, Exact->getType(), Signed));
  };
  auto [Least, Greatest] = rangeOf(Call, Signed);
  if (Saturates)
    Limit(Signed ? Intrinsic::smin : Intrinsic::umin, Greatest);
  if (Saturates && Signed)
    Limit(Intrinsic::smax, Least);
  return B.CreateTrunc(Result, Call.getType());
}

static Value *saturatedInteger(IntrinsicInst &Call, bool Signed,
                               IRBuilder<> &B) {
  Value *X = Call.getArgOperand(0);
  Type *To = Call.getType();
  if (To->getScalarSizeInBits() > 64)
    return nullptr;
  Value *Result = Signed ? B.CreateFPToSI(X, To) : B.CreateFPToUI(X, To);
  auto Limit = [&](CmpInst::Predicate Beyond, const APInt &End) {
    APFloat Last(X->getType()->getScalarType()->getFltSemantics());
    Last.convertFromAPInt(End, Signed, APFloat::rmTowardZero);
    Value *Out = B.CreateFCmp(Beyond, X, ConstantFP::get(X->getType(), Last));
    Result = B.CreateSelect(Out, ConstantInt::get(To, End), Result);
  };
  auto [Least, Greatest] = rangeOf(Call, Signed);
  Limit(CmpInst::FCMP_OLT, Least);
  Limit(CmpInst::FCMP_OGT, Greatest);
  return B.CreateSelect(B.CreateFCmpUNO(X, X), Constant::getNullValue(To),
                        Result);
}

static Value *fractionAndWhole(IntrinsicInst &Call, IRBuilder<> &B) {
  Value *X = Call.getArgOperand(0);
  Value *Whole = B.CreateUnaryIntrinsic(Intrinsic::trunc, X);
  // Subtracting would make a NaN of an infinity.
  Value *IsWhole = B.CreateFCmpOEQ(X, Whole);
  Value *Rest = B.CreateSelect(IsWhole, Constant::getNullValue(X->getType()),
                               B.CreateFSub(X, Whole));
  return pairOf(Call.getType(), B.CreateCopySign(Rest, X), Whole, B);
}

/// The legalizer has no rules for parts of vectors.
static Value *moveElements(Value *To, unsigned ToStart, Value *From,
                           unsigned FromStart, Type *Part, IRBuilder<> &B) {
  for (unsigned I = 0; I != cast<FixedVectorType>(Part)->getNumElements(); ++I)
    To = B.CreateInsertElement(To, B.CreateExtractElement(From, FromStart + I),
                               ToStart + I);
  return To;
}

/// The operands of a lane intrinsic that have the type of its result.
static ArrayRef<unsigned> carriedOperands(const Instruction &I) {
  static constexpr unsigned One[] = {0}, Two[] = {0, 1}, Outer[] = {0, 2};
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::amdgcn_readfirstlane:
  case Intrinsic::amdgcn_readlane:
  case Intrinsic::amdgcn_permlane64:
    return One;
  case Intrinsic::amdgcn_update_dpp:
  case Intrinsic::amdgcn_permlane16:
  case Intrinsic::amdgcn_permlanex16:
    return Two;
  case Intrinsic::amdgcn_writelane:
    return Outer;
  default:
    return {};
  }
}

/// Moves whole words between lanes, whatever the type.
static Value *moveWords(IntrinsicInst &Call, IRBuilder<> &B) {
  Type *Given = Call.getType();
  unsigned Bits = Call.getDataLayout().getTypeSizeInBits(Given);
  if (Given->isPointerTy() || Given->isAggregateType() ||
      (Bits % 32 == 0 && !Given->getScalarType()->isBFloatTy() &&
       Given->getScalarSizeInBits() >= 16))
    return nullptr;
  Type *Exact = B.getIntNTy(Bits), *Words = B.getIntNTy(alignTo(Bits, 32));
  SmallVector<Value *> Operands(Call.args());
  for (unsigned Index : carriedOperands(Call))
    Operands[Index] = B.CreateZExt(castBits(Operands[Index], Exact, B), Words);
  Value *Moved = B.CreateIntrinsic(Words, Call.getIntrinsicID(), Operands);
  return castBits(B.CreateTrunc(Moved, Exact), Given, B);
}

/// LLVM selects these only where the mask has the size of the wave.
static Value *ballotOfComparison(IntrinsicInst &Call, IRBuilder<> &B) {
  auto Test = static_cast<CmpInst::Predicate>(
      cast<ConstantInt>(Call.getArgOperand(2))->getZExtValue());
  if (Call.getIntrinsicID() == Intrinsic::amdgcn_icmp
          ? !CmpInst::isIntPredicate(Test)
          : !CmpInst::isFPPredicate(Test))
    return nullptr;
  return B.CreateIntrinsic(
      Call.getType(), Intrinsic::amdgcn_ballot,
      B.CreateCmp(Test, Call.getArgOperand(0), Call.getArgOperand(1)));
}

/// Whether any or all of some conditions hold, which the optimiser asks by way
/// of an integer with a bit for each.
static Value *anyOrAll(ICmpInst &Compare, IRBuilder<> &B) {
  auto *Cast = dyn_cast<BitCastInst>(Compare.getOperand(0));
  auto *Bound = dyn_cast<ConstantInt>(Compare.getOperand(1));
  if (!Cast || !Bound || !Compare.isEquality() ||
      !Cast->getSrcTy()->isIntOrIntVectorTy(1) || Bound->getBitWidth() == 1 ||
      Cast->getDestTy()->isVectorTy() ||
      !(Bound->isZero() || Bound->isMinusOne()))
    return nullptr;
  bool All = Bound->isMinusOne();
  Value *Result = B.CreateExtractElement(Cast->getOperand(0), uint64_t(0));
  for (unsigned I = 1; I != Bound->getBitWidth(); ++I)
    Result = B.CreateBinOp(All ? Instruction::And : Instruction::Or, Result,
                           B.CreateExtractElement(Cast->getOperand(0), I));
  return All == (Compare.getPredicate() == CmpInst::ICMP_EQ)
             ? Result
             : B.CreateNot(Result);
}

/// The legalizer exchanges integers only.
static Value *exchangeAddress(AtomicRMWInst &Exchange, IRBuilder<> &B) {
  Type *Pointer = Exchange.getType();
  if (!Pointer->isPointerTy())
    return nullptr;
  Type *Integer = Exchange.getDataLayout().getIntPtrType(Pointer);
  Instruction *Copy = Exchange.clone();
  Copy->setOperand(1, B.CreatePtrToInt(Exchange.getValOperand(), Integer));
  Copy->mutateType(Integer);
  return B.CreateIntToPtr(B.Insert(Copy), Pointer);
}

/// No register holds seven elements of 64 bits. Such a vector is admitted only
/// to be taken apart, so its elements can come from two loads.
static Value *loadInTwo(LoadInst &Load, IRBuilder<> &B) {
  constexpr unsigned Length = 7, Low = 4;
  auto *Whole = dyn_cast<FixedVectorType>(Load.getType());
  if (!Whole || Whole->getNumElements() != Length ||
      Load.getDataLayout().getTypeSizeInBits(Whole) != Length * 64)
    return nullptr;
  auto Part = [&](unsigned First, unsigned Count) {
    Type *Element = Whole->getElementType();
    LoadInst *Made = B.CreateAlignedLoad(
        FixedVectorType::get(Element, Count),
        B.CreateConstInBoundsGEP1_32(Element, Load.getPointerOperand(), First),
        commonAlignment(Load.getAlign(), First * sizeof(uint64_t)),
        Load.isVolatile());
    Made->copyMetadata(Load);
    return Made;
  };
  std::array Parts = {Part(0, Low), Part(Low, Length - Low)};
  for (User *Reader : make_early_inc_range(Load.users()))
    if (auto *Index = isa<ExtractElementInst>(Reader)
                          ? dyn_cast<ConstantInt>(Reader->getOperand(1))
                          : nullptr) {
      uint64_t Number = Index->getLimitedValue(Length);
      Reader->setOperand(0, Parts[Number / Low]);
      Reader->setOperand(1, B.getInt32(Number % Low));
    }
  return Load.use_empty() ? static_cast<Value *>(PoisonValue::get(Whole))
                          : concatenateVectors(B, {Parts[0], Parts[1]});
}

static Value *expand(Instruction &I, IRBuilder<> &B) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return loadInTwo(*Load, B);
  if (auto *Exchange = dyn_cast<AtomicRMWInst>(&I))
    return exchangeAddress(*Exchange, B);
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return anyOrAll(*Compare, B);
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return nullptr;
  auto Apply = [&](Intrinsic::ID Other) {
    return B.CreateUnaryIntrinsic(Other, Call->getArgOperand(0), Call);
  };
  auto Number = [&](unsigned Index) {
    return cast<ConstantInt>(I.getOperand(Index))->getZExtValue();
  };
  switch (Intrinsic::ID ID = Call->getIntrinsicID()) {
  case Intrinsic::smul_with_overflow:
  case Intrinsic::umul_with_overflow:
    return checkedProduct(cast<WithOverflowInst>(I), B);
  case Intrinsic::smul_fix:
  case Intrinsic::smul_fix_sat:
    return fixedProduct(*Call, /*Signed=*/true, ID != Intrinsic::smul_fix, B);
  case Intrinsic::umul_fix:
  case Intrinsic::umul_fix_sat:
    return fixedProduct(*Call, /*Signed=*/false, ID != Intrinsic::umul_fix, B);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return saturatedInteger(*Call, ID == Intrinsic::fptosi_sat, B);
  case Intrinsic::nearbyint:
    return Apply(Intrinsic::roundeven);
  case Intrinsic::sincos: {
    Value *Sine = Apply(Intrinsic::sin);
    return pairOf(I.getType(), Sine, Apply(Intrinsic::cos), B);
  }
  case Intrinsic::modf:
    return fractionAndWhole(*Call, B);
  case Intrinsic::vector_insert:
    return moveElements(I.getOperand(0), Number(2), I.getOperand(1), 0,
                        I.getOperand(1)->getType(), B);
  case Intrinsic::vector_extract:
    return moveElements(PoisonValue::get(I.getType()), 0, I.getOperand(0),
                        Number(1), I.getType(), B);
  case Intrinsic::stepvector:
    return B.CreateStepVector(I.getType());
  case Intrinsic::ubsantrap:
    return B.CreateIntrinsic(Intrinsic::trap, {});
  case Intrinsic::amdgcn_icmp:
  case Intrinsic::amdgcn_fcmp:
    return ballotOfComparison(*Call, B);
  default:
    return carriedOperands(I).empty() ? nullptr : moveWords(*Call, B);
  }
}

static bool replaceEach(Function &F,
                        Value *Expand(Instruction &, IRBuilder<> &)) {
  bool Changed = false;
  IRBuilder<> B(F.getContext());
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    B.SetInsertPoint(&I);
    if (Value *Replacement = Expand(I, B)) {
      I.replaceAllUsesWith(Replacement);
      I.eraseFromParent();
      Changed = true;
    }
  }
  return Changed;
}

namespace {

class Expansions : public FunctionPass {
public:
  static inline char ID = 0;
  Expansions() : FunctionPass(ID) {}
  StringRef getPassName() const override { return "Wavesel expansions"; }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<Admission>();
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesCFG();
    getSelectionDAGFallbackAnalysisUsage(AU);
  }

  bool runOnFunction(Function &F) override {
    auto &Admitting = getAnalysis<Admission>();
    const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
    if (std::optional<Refusal> Why = Admitting.check(F, TM, /*Final=*/true)) {
      Admitting.Refused[&F] = std::move(*Why);
      return false;
    }
    bool Changed = false;
    for (auto *Step : {expand, expandBFloat, mendFunction})
      Changed |= replaceEach(F, Step);
    return Changed;
  }
};

} // namespace

Pass *createExpansionsPass() { return new Expansions; }

} // namespace wavesel::AMDGPU
