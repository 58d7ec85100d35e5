//===- Lowering.cpp - Operations taken apart early ------------------------===//
//
// These come in any type, or need LLVM's own expansions, so they are no rules.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/Lowering.h"
#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/LostDebugLocObserver.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

static bool legalizeNow(MachineInstr &MI, MachineIRBuilder &B) {
  GISelObserverWrapper Nobody;
  LegalizerHelper Helper(B.getMF(), Nobody, B);
  LostDebugLocObserver Locations("wavesel");
  return Helper.getLegalizerInfo().legalizeCustom(Helper, MI, Locations);
}

static bool lowerThreeWayCompare(GSUCmp &Compare, MachineIRBuilder &B) {
  LLT Type = B.getMRI()->getType(Compare.getReg(0));
  auto Test = [&](CmpInst::Predicate Unsigned) {
    return B.buildICmp(
        Compare.isSigned() ? ICmpInst::getSignedPredicate(Unsigned) : Unsigned,
        Type.changeElementSize(1), Compare.getLHSReg(), Compare.getRHSReg());
  };
  auto Greater = B.buildZExt(Type, Test(CmpInst::ICMP_UGT));
  auto Less = Test(CmpInst::ICMP_ULT);
  B.buildSelect(Compare.getReg(0), Less, B.buildConstant(Type, -1), Greater);
  Compare.eraseFromParent();
  return true;
}

/// LLVM's combiner folds any extension into a load, even one past 64 bits.
static bool splitExtension(GExtLoad &Load, MachineIRBuilder &B) {
  if (B.getMRI()->getType(Load.getDstReg()).getSizeInBits() <= 64)
    return false;
  auto Plain = B.buildLoad(Load.getMMO().getMemoryType(), Load.getPointerReg(),
                           Load.getMMO());
  B.buildInstr(isa<GZExtLoad>(Load) ? G_ZEXT : G_SEXT, {Load.getDstReg()},
               {Plain});
  Load.eraseFromParent();
  return true;
}

/// A byte arrives with zeros above it. Saying so saves its users the mask.
static bool extendByte(GLoad &Load, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Byte = Load.getDstReg();
  if (MRI.getType(Byte) != LLT::scalar(8) || !Load.isSimple() ||
      Load.getAlign() >= 4 ||
      all_of(MRI.use_nodbg_instructions(Byte), IsaPred<GStore>))
    return false;
  B.buildTrunc(Byte, B.buildLoadInstr(G_ZEXTLOAD, LLT::scalar(32),
                                      Load.getPointerReg(), Load.getMMO()));
  Load.eraseFromParent();
  return true;
}

/// A 64-bit division is mostly wide products, which rules do better. LLVM's
/// combiner leaves signed divisions by constants alone for want of those.
static bool expandDivision(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  const LLT Wide = LLT::scalar(64);
  if (MRI.getType(MI.getOperand(0).getReg()) != Wide)
    return false;
  if (std::optional<APInt> By =
          getIConstantVRegVal(MI.operands().end()[-1].getReg(), MRI)) {
    if ((MI.getOpcode() != G_SDIV && MI.getOpcode() != G_SREM) || By->isZero())
      return false;
    GISelObserverWrapper Nobody;
    CombinerHelper Combiner(Nobody, B, /*IsPreLegalize=*/true);
    if (!By->abs().isPowerOf2()) {
      Combiner.applySDivOrSRemByConst(MI);
    } else if (MI.getOpcode() == G_SDIV) {
      Combiner.applySDivByPow2(MI);
    } else {
      auto [Remainder, Dividend, Divisor] = MI.getFirst3Regs();
      auto Quotient = B.buildInstr(G_SDIV, {Wide}, {Dividend, Divisor});
      B.buildSub(Remainder, Dividend, B.buildMul(Wide, Quotient, Divisor));
      MI.eraseFromParent();
      B.setInstr(*Quotient);
      Combiner.applySDivByPow2(*Quotient);
    }
    return true;
  }
  return legalizeNow(MI, B);
}

/// On gfx90a and its heirs, the legalizer makes invalid code of a product of
/// more than 64 bits if it knows some of the words to be zero.
static bool splitProduct(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Result, Left, Right] = MI.getFirst3Regs();
  LLT Type = B.getMRI()->getType(Result);
  if (Type.getScalarSizeInBits() <= 64)
    return false;
  if (Type.isVector() || Type.getSizeInBits() > 128) {
    for (MachineOperand &Factor : MI.explicit_uses())
      Factor.setReg(B.buildFreeze(Type, Factor.getReg()).getReg(0));
    return true;
  }
  const LLT Half = LLT::scalar(64), Whole = LLT::scalar(128);
  auto X = B.buildUnmerge(Half, B.buildAnyExtOrTrunc(Whole, Left));
  auto Y = B.buildUnmerge(Half, B.buildAnyExtOrTrunc(Whole, Right));
  auto Low = B.buildMul(Half, X.getReg(0), Y.getReg(0));
  auto High = B.buildUMulH(Half, X.getReg(0), Y.getReg(0));
  GISelValueTracking Known(B.getMF());
  if (Known.getKnownBits(Left).countMaxActiveBits() > 64)
    High = B.buildAdd(Half, High, B.buildMul(Half, X.getReg(1), Y.getReg(0)));
  if (Known.getKnownBits(Right).countMaxActiveBits() > 64)
    High = B.buildAdd(Half, High, B.buildMul(Half, X.getReg(0), Y.getReg(1)));
  B.buildAnyExtOrTrunc(Result, B.buildMergeLikeInstr(Whole, {Low, High}));
  MI.eraseFromParent();
  return true;
}

/// LLVM too picks from a short vector by a chain of selects, but only after the
/// rewrites have had their turn.
static bool chooseElement(GExtractVectorElement &Extract, MachineIRBuilder &B) {
  constexpr unsigned MaxElements = 7;
  const MachineRegisterInfo &MRI = *B.getMRI();
  LLT Type = MRI.getType(Extract.getVectorReg());
  Register Index = Extract.getIndexReg();
  if (Type.getScalarSizeInBits() != 32 || Type.getNumElements() > MaxElements ||
      getIConstantVRegValWithLookThrough(Index, MRI))
    return false;
  auto Elements = B.buildUnmerge(Type.getElementType(), Extract.getVectorReg());
  Register Chosen = Elements.getReg(0);
  for (unsigned I = 1; I != Type.getNumElements(); ++I) {
    auto IsIt = B.buildICmp(CmpInst::ICMP_EQ, LLT::scalar(1), Index,
                            B.buildConstant(MRI.getType(Index), I));
    Chosen =
        B.buildSelect(Type.getElementType(), IsIt, Elements.getReg(I), Chosen)
            .getReg(0);
  }
  B.buildCopy(Extract.getReg(0), Chosen);
  Extract.eraseFromParent();
  return true;
}

void lowerExtrema(MachineBasicBlock &MBB, MachineIRBuilder &B) {
  for (MachineInstr &MI : make_early_inc_range(MBB))
    if ((MI.getOpcode() == G_FMINNUM || MI.getOpcode() == G_FMAXNUM) &&
        !getConstantFPVRegVal(MI.getOperand(2).getReg(), *B.getMRI())) {
      B.setInstrAndDebugLoc(MI);
      legalizeNow(MI, B);
    }
}

bool lowerEarly(MachineInstr &MI, MachineIRBuilder &B, bool Optimising) {
  auto At = [&]() -> MachineIRBuilder & {
    B.setInstrAndDebugLoc(MI);
    return B;
  };
  switch (MI.getOpcode()) {
  case G_CONSTANT_FOLD_BARRIER:
    MI.setDesc(B.getTII().get(COPY));
    return true;
  case G_SCMP:
  case G_UCMP:
    return lowerThreeWayCompare(cast<GSUCmp>(MI), At());
  case G_SEXTLOAD:
  case G_ZEXTLOAD:
    return splitExtension(cast<GExtLoad>(MI), At());
  case G_LOAD:
    return Optimising && extendByte(cast<GLoad>(MI), At());
  case G_MUL:
    return splitProduct(MI, At());
  case G_EXTRACT_VECTOR_ELT:
    return Optimising && chooseElement(cast<GExtractVectorElement>(MI), At());
  case G_SDIV:
  case G_SREM:
  case G_SDIVREM:
  case G_UDIV:
  case G_UREM:
  case G_UDIVREM:
    return Optimising && expandDivision(MI, At());
  default:
    return false;
  }
}

} // namespace wavesel::AMDGPU
