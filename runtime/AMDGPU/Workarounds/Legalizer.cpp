//===- Legalizer.cpp - Works round faults of LLVM's legalizer -------------===//

#include "AMDGPU/Workarounds/Workarounds.h"
#include "WaveselBindings.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

void hideDefinition(MachineOperand &Use, unsigned Opcode) {
  MachineIRBuilder B(*Use.getParent());
  Use.setReg(
      B.buildInstr(Opcode, {B.getMRI()->getType(Use.getReg())}, {Use.getReg()})
          .getReg(0));
}

/// A kernel's metadata must ask for the size of its unsized LDS array. Only
/// SelectionDAG's lowering of the array's address notes that, so this runs it.
static void noteDynamicLDS(MachineFunction &MF, const GlobalValue &Array) {
  OptimizationRemarkEmitter Remarks(&MF.getFunction(), nullptr);
  MachineModuleInfo Unused(&MF.getTarget());
  SelectionDAG DAG(MF.getTarget(), CodeGenOptLevel::None);
  DAG.init(MF, Remarks, static_cast<Pass *>(nullptr), nullptr, nullptr, nullptr,
           nullptr, Unused, nullptr);
  MF.getSubtarget().getTargetLowering()->LowerOperation(
      DAG.getGlobalAddress(&Array, SDLoc(), MVT::i32), DAG);
}

/// Outside a kernel, the legalizer makes a trap of the address of an LDS
/// variable, even of one that has been given its place.
static bool placeLDSVariable(MachineInstr &MI, MachineIRBuilder &B) {
  MachineFunction &MF = B.getMF();
  const GlobalValue &Variable = *MI.getOperand(1).getGlobal();
  if (Variable.getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS)
    return false;
  std::optional<ConstantRange> Place = Variable.getAbsoluteSymbolRange();
  if (MF.getFunction().getCallingConv() == CallingConv::AMDGPU_KERNEL) {
    if (Variable.hasExternalLinkage() &&
        MF.getDataLayout().getTypeAllocSize(Variable.getValueType()).isZero())
      noteDynamicLDS(MF, Variable);
    return false;
  }
  if (!Place || !Place->isSingleElement() ||
      !isCallableCC(MF.getFunction().getCallingConv()))
    return false;
  B.setInstrAndDebugLoc(MI);
  B.buildConstant(MI.getOperand(0), Place->getLower().getZExtValue());
  MI.eraseFromParent();
  return true;
}

/// LLVM would index scalar registers by the number of a 64-bit element, where
/// the hardware counts words.
static bool indexWords(MachineInstr &MI, MachineIRBuilder &B) {
  constexpr unsigned MostThatAreCompared = 4;
  const MachineRegisterInfo &MRI = *B.getMRI();
  const LLT Word = LLT::scalar(32);
  auto [Result, Vector] = MI.getFirst2Regs();
  Register Index = MI.operands().end()[-1].getReg();
  LLT Type = MRI.getType(Vector);
  if (Type.getElementType() != LLT::scalar(64) ||
      Type.getNumElements() <= MostThatAreCompared ||
      getIConstantVRegValWithLookThrough(Index, MRI))
    return false;
  B.setInstrAndDebugLoc(MI);
  LLT InWords = LLT::fixed_vector(2 * Type.getNumElements(), Word);
  auto Words = B.buildBitcast(InWords, Vector), One = B.buildConstant(Word, 1);
  auto Low = B.buildShl(Word, Index, One), High = B.buildAdd(Word, Low, One);
  if (MI.getOpcode() == G_EXTRACT_VECTOR_ELT) {
    B.buildMergeLikeInstr(Result,
                          {B.buildExtractVectorElement(Word, Words, Low),
                           B.buildExtractVectorElement(Word, Words, High)});
  } else {
    auto Halves = B.buildUnmerge(Word, MI.getOperand(2).getReg());
    Words = B.buildInsertVectorElement(InWords, Words, Halves.getReg(0), Low);
    B.buildBitcast(Result, B.buildInsertVectorElement(InWords, Words,
                                                      Halves.getReg(1), High));
  }
  MI.eraseFromParent();
  return true;
}

/// Where a trap takes blocks of its own, the legalizer would add them now.
/// Their dead end then keeps LLVM from merging the lane masks that pass the
/// trap.
static void deferTrap(MachineInstr &MI, MachineIRBuilder &B) {
  const TargetSubtargetInfo &Subtarget = B.getMF().getSubtarget();
  if (Subtarget.getTargetTriple().getOS() != Triple::AMDHSA ||
      !Subtarget.checkFeatures("+trap-handler"))
    MI.setDesc(B.getTII().get(ENDPGM_TRAP));
  else if (Subtarget.checkFeatures("+priv-enabled-trap2-nop-bug"))
    MI.setDesc(B.getTII().get(SIMULATED_TRAP));
}

bool guardFromLegalizer(MachineInstr &MI, MachineIRBuilder &B) {
  switch (MI.getOpcode()) {
  case G_TRAP:
    deferTrap(MI, B);
    return false;
  case G_GLOBAL_VALUE:
    return placeLDSVariable(MI, B);
  case G_EXTRACT_VECTOR_ELT:
  case G_INSERT_VECTOR_ELT:
    return indexWords(MI, B);
  case G_FEXP:
  case G_FEXP2:
  case G_FEXP10:
    // It would take the result to be no denormal where it knows that of the
    // operand.
    if (Register X = MI.getOperand(1).getReg();
        B.getMRI()->getType(X).getScalarSizeInBits() == 32 &&
        is_contained({G_FPEXT, G_FFREXP, G_INTRINSIC, G_BUILD_VECTOR},
                     getDefIgnoringCopies(X, *B.getMRI())->getOpcode()))
      hideDefinition(MI.getOperand(1), G_FREEZE);
    return false;
  case G_FMINIMUM:
  case G_FMAXIMUM:
    // Its expansion drops a NaN in the second operand if the first is known to
    // be none.
    if (!MI.getFlag(MachineInstr::FmNoNans) &&
        !B.getMF().getSubtarget().checkFeatures("+ieee-minimum-maximum-insts"))
      hideDefinition(MI.getOperand(1), G_FREEZE);
    return false;
  default:
    return false;
  }
}

} // namespace wavesel::AMDGPU
