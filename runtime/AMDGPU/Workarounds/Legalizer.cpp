//===- Legalizer.cpp - Works round faults of LLVM's legalizer -------------===//

#include "AMDGPU/Workarounds/Workarounds.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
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
  Use.setReg(B.buildInstr(Opcode, {B.getMRI()->getType(Use.getReg())}, {Use.getReg()}).getReg(0));
}

/// A kernel's metadata must ask for the size of its unsized LDS array. Only
/// SelectionDAG's lowering of the array's address notes that, so this runs it.
static void noteDynamicLDS(MachineFunction &MF, const GlobalValue &Array) {
  OptimizationRemarkEmitter Remarks(&MF.getFunction(), nullptr);
  MachineModuleInfo Unused(&MF.getTarget());
  SelectionDAG DAG(MF.getTarget(), CodeGenOptLevel::None);
  DAG.init(MF, Remarks, static_cast<Pass *>(nullptr), nullptr, nullptr, nullptr, nullptr,
           Unused, nullptr);
  MF.getSubtarget().getTargetLowering()->LowerOperation(
      DAG.getGlobalAddress(&Array, SDLoc(), MVT::i32), DAG);
}

/// Outside a kernel, the legalizer makes a trap of the address of an LDS variable,
/// even of one that has been given its place.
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
  if (!Place || !Place->isSingleElement() || !isCallableCC(MF.getFunction().getCallingConv()))
    return false;
  B.setInstrAndDebugLoc(MI);
  B.buildConstant(MI.getOperand(0), Place->getLower().getZExtValue());
  MI.eraseFromParent();
  return true;
}

bool guardFromLegalizer(MachineInstr &MI, MachineIRBuilder &B) {
  switch (MI.getOpcode()) {
  case G_GLOBAL_VALUE:
    return placeLDSVariable(MI, B);
  case G_FMINIMUM:
  case G_FMAXIMUM:
    // Its expansion drops a NaN in the second operand if the first is known to be
    // none.
    if (!MI.getFlag(MachineInstr::FmNoNans) &&
        !B.getMF().getSubtarget().checkFeatures("+ieee-minimum-maximum-insts"))
      hideDefinition(MI.getOperand(1), G_FREEZE);
    return false;
  default:
    return false;
  }
}

} // namespace wavesel::AMDGPU
