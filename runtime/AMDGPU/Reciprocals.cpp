//===- Reciprocals.cpp - Float division that may be inexact ---------------===//
//
// Where !fpmath allows 2.5 ulp, as OpenCL does, LLVM divides the significands
// and subtracts the exponents: eight instructions, or five for a constant
// divisor. The products built here take six, or one. They give the same bits
// unless the quotient is below 2^-125, where they stay within the 2.5 ulp.
//
// Machine IR has no !fpmath, so these cannot be rules.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/Admission.h"
#include "AMDGPU/Passes.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace wavesel::AMDGPU {

/// Null unless every element and its reciprocal are normal numbers.
static Constant *reciprocalOf(Constant *Divisor) {
  if (isa<PoisonValue>(Divisor))
    return Divisor;
  if (const auto *Type = dyn_cast<FixedVectorType>(Divisor->getType())) {
    SmallVector<Constant *, 4> Elements;
    for (unsigned I = 0; I != Type->getNumElements(); ++I) {
      Constant *Element = Divisor->getAggregateElement(I);
      Elements.push_back(Element ? reciprocalOf(Element) : nullptr);
      if (!Elements.back())
        return nullptr;
    }
    return ConstantVector::get(Elements);
  }
  const auto *Number = dyn_cast<ConstantFP>(Divisor);
  if (!Number || !Number->getValue().isNormal())
    return nullptr;
  APFloat Reciprocal = APFloat(1.0F) / Number->getValue();
  return Reciprocal.isNormal() ? ConstantFP::get(Number->getType(), Reciprocal)
                               : nullptr;
}

/// With Y = M * 2^E, the quotient is (X * 2^-E) * (1 / M), and 1 < |1 / M|
/// <= 2. So the first factor overflows only if the quotient does. If it is
/// denormal, its rounding costs 1 ulp, the reciprocal 1, and the product a
/// half. A zero, an infinity or a NaN has E = 0 on this hardware.
static Value *scaledProduct(Value *X, Value *Y, Instruction &Division,
                            IRBuilder<> &B) {
  Type *Types[] = {B.getFloatTy(), B.getInt32Ty()};
  Value *Parts = B.CreateIntrinsic(Intrinsic::frexp, Types, Y);
  Value *Reciprocal = B.CreateUnaryIntrinsic(Intrinsic::amdgcn_rcp,
                                             B.CreateExtractValue(Parts, 0));
  Value *Exponent = B.CreateNeg(B.CreateExtractValue(Parts, 1));
  return B.CreateFMulFMF(B.CreateLdexp(X, Exponent), Reciprocal, &Division);
}

static Value *quotientOfVariables(Instruction &Division, IRBuilder<> &B) {
  Value *X = Division.getOperand(0), *Y = Division.getOperand(1);
  // With any of these, LLVM's own way is as short.
  if (isa<Constant>(X) || Division.hasApproxFunc() ||
      Division.hasAllowReciprocal() ||
      Division.getFunction()->getDenormalMode(APFloat::IEEEsingle()) !=
          DenormalMode::getIEEE())
    return nullptr;
  if (!X->getType()->isVectorTy())
    return scaledProduct(X, Y, Division, B);

  auto *Type = dyn_cast<FixedVectorType>(X->getType());
  if (!Type)
    return nullptr;
  Value *Result = PoisonValue::get(Type), *Common = getSplatValue(Y);
  for (unsigned I = 0; I != Type->getNumElements(); ++I) {
    Value *Divisor = Common ? Common : B.CreateExtractElement(Y, I);
    Value *Dividend = B.CreateExtractElement(X, I);
    Result = B.CreateInsertElement(
        Result, scaledProduct(Dividend, Divisor, Division, B), I);
  }
  return Result;
}

static bool mayBeInexact(const Instruction &I) {
  constexpr float MinUlps = 2.5F;
  return I.getOpcode() == Instruction::FDiv &&
         I.getType()->getScalarType()->isFloatTy() &&
         cast<FPMathOperator>(I).getFPAccuracy() >= MinUlps;
}

static bool multiplyInstead(Instruction &Division) {
  IRBuilder<> B(&Division);
  Value *Product = nullptr;
  if (auto *Divisor = dyn_cast<Constant>(Division.getOperand(1)); !Divisor)
    Product = quotientOfVariables(Division, B);
  else if (Constant *Factor = reciprocalOf(Divisor))
    Product = B.CreateFMulFMF(Division.getOperand(0), Factor, &Division);
  if (!Product)
    return false;
  Division.replaceAllUsesWith(Product);
  Division.eraseFromParent();
  return true;
}

namespace {

class Reciprocals : public FunctionPass {
public:
  static inline char ID = 0;
  Reciprocals() : FunctionPass(ID) {}
  StringRef getPassName() const override { return "Wavesel reciprocals"; }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<Admission>();
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesCFG();
  }

  bool runOnFunction(Function &F) override {
    SmallVector<Instruction *> Divisions;
    for (Instruction &I : instructions(F))
      if (mayBeInexact(I))
        Divisions.push_back(&I);
    const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
    if (Divisions.empty() || skipFunction(F) ||
        getAnalysis<Admission>().check(F, TM, /*Final=*/false))
      return false;
    bool Changed = false;
    for (Instruction *Division : Divisions)
      Changed |= multiplyInstead(*Division);
    return Changed;
  }
};

} // namespace

Pass *createReciprocalsPass() { return new Reciprocals; }

} // namespace wavesel::AMDGPU
