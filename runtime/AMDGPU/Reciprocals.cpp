//===- Reciprocals.cpp - Inexact float division by a constant -------------===//
//
// Where !fpmath allows 2.5 ulp, as OpenCL does, LLVM computes x / K from the
// significand and exponent of x in five instructions. One product with 1 / K
// gives the same bits, except that a denormal result is rounded once, not
// twice. The error is below 1.5 ulp: one from the reciprocal and a half from
// rounding.
//
// Machine IR has no !fpmath, so this cannot be a rule.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/Passes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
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

static bool multiplyInstead(Instruction &Division) {
  constexpr float MinUlps = 2.5F;
  if (Division.getOpcode() != Instruction::FDiv ||
      !Division.getType()->getScalarType()->isFloatTy() ||
      cast<FPMathOperator>(Division).getFPAccuracy() < MinUlps)
    return false;
  auto *Divisor = dyn_cast<Constant>(Division.getOperand(1));
  Constant *Factor = Divisor ? reciprocalOf(Divisor) : nullptr;
  if (!Factor)
    return false;
  Instruction *Product = BinaryOperator::CreateWithCopiedFlags(
      Instruction::FMul, Division.getOperand(0), Factor, &Division, "",
      Division.getIterator());
  Product->takeName(&Division);
  Product->setDebugLoc(Division.getDebugLoc());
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
    AU.setPreservesCFG();
  }

  bool runOnFunction(Function &F) override {
    if (skipFunction(F))
      return false;
    bool Changed = false;
    for (Instruction &I : make_early_inc_range(instructions(F)))
      Changed |= multiplyInstead(I);
    return Changed;
  }
};

} // namespace

Pass *createReciprocalsPass() { return new Reciprocals; }

} // namespace wavesel::AMDGPU
