//===- Branches.cpp - Ends every block with a branch ----------------------===//
//
// LLVM's combiners crash when they fold a negation into the last instruction of
// a block, which the translator leaves exposed where a block falls through.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/Passes.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace wavesel::AMDGPU {
namespace {

class BranchesPass : public FunctionStage {
public:
  static inline char ID = 0;
  BranchesPass() : FunctionStage(ID) {}

private:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    FunctionStage::getAnalysisUsage(AU);
  }

  void run(MachineFunction &MF) override {
    const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
    for (MachineBasicBlock &MBB : MF)
      if (MBB.succ_size() == 1 && !MBB.empty() && !MBB.back().isTerminator())
        BuildMI(&MBB, DebugLoc(), TII.get(TargetOpcode::G_BR))
            .addMBB(MBB.getSingleSuccessor());
  }
};

const RegisterPass<BranchesPass> Registration("wavesel-branches",
                                              "Wavesel branches");

} // namespace

Pass *createBranchesPass() { return new BranchesPass; }

} // namespace wavesel::AMDGPU
