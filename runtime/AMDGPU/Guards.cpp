//===- Guards.cpp - Works round faults of LLVM's combiners ----------------===//

#include "AMDGPU/Passes.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace wavesel::AMDGPU {

/// The combiners crash when they fold a negation into the last instruction of a
/// block, which the translator leaves exposed where a block falls through.
static void endWithBranch(MachineBasicBlock &MBB, const TargetInstrInfo &TII) {
  if (MBB.succ_size() == 1 && !MBB.empty() && !MBB.back().isTerminator())
    BuildMI(&MBB, DebugLoc(), TII.get(TargetOpcode::G_BR))
        .addMBB(MBB.getSingleSuccessor());
}

/// Where a value is split and put together again as another type, they leave a
/// copy that the verifier rejects.
static void retypeCopies(MachineBasicBlock &MBB, const TargetInstrInfo &TII) {
  const MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  for (MachineInstr &MI : MBB) {
    if (!MI.isCopy())
      continue;
    LLT To = MRI.getType(MI.getOperand(0).getReg());
    LLT From = MRI.getType(MI.getOperand(1).getReg());
    if (To == From || !To.isValid() || !From.isValid())
      continue;
    if (To.isPointer() && From.isScalar())
      MI.setDesc(TII.get(TargetOpcode::G_INTTOPTR));
    else if (To.isScalar() && From.isPointer())
      MI.setDesc(TII.get(TargetOpcode::G_PTRTOINT));
    else if (To.isPointerOrPointerVector() == From.isPointerOrPointerVector())
      MI.setDesc(TII.get(TargetOpcode::G_BITCAST));
  }
}

namespace {

template <void Mend(MachineBasicBlock &, const TargetInstrInfo &)>
class GuardPass : public FunctionStage {
public:
  static inline char ID = 0;
  GuardPass() : FunctionStage(ID) {}

private:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    FunctionStage::getAnalysisUsage(AU);
  }
  void run(MachineFunction &MF) override {
    for (MachineBasicBlock &MBB : MF)
      Mend(MBB, *MF.getSubtarget().getInstrInfo());
  }
};

const RegisterPass<GuardPass<endWithBranch>> Branches("wavesel-branches",
                                                      "Wavesel branches");
const RegisterPass<GuardPass<retypeCopies>> Casts("wavesel-casts",
                                                  "Wavesel casts");

} // namespace

Pass *createBranchesPass() { return new GuardPass<endWithBranch>; }
Pass *createCastsPass() { return new GuardPass<retypeCopies>; }

} // namespace wavesel::AMDGPU
