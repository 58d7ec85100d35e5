//===- Prepare.cpp - Work before LLVM's legalizer -------------------------===//
//
// Lowers what the legalizer would give up on, and applies the Early rewrites.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/Lowering.h"
#include "AMDGPU/Passes.h"
#include "AMDGPU/Rewriter.h"
#include "AMDGPU/Workarounds/Workarounds.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

/// Gives each block that uses the address \p MI its own, which patterns can
/// fold. Constants need no such thing: operands take them from anywhere.
static void localize(MachineInstr &MI, MachineRegisterInfo &MRI) {
  Register Address = MI.getOperand(0).getReg();
  SmallDenseMap<MachineBasicBlock *, Register> Local;
  for (MachineOperand &Use :
       make_early_inc_range(MRI.use_nodbg_operands(Address))) {
    MachineInstr &User = *Use.getParent();
    MachineBasicBlock *MBB =
        User.isPHI() ? User.getOperand(Use.getOperandNo() + 1).getMBB()
                     : User.getParent();
    if (MBB == MI.getParent())
      continue;
    Register &Own = Local[MBB];
    if (!Own) {
      MachineInstr *Clone = MBB->getParent()->CloneMachineInstr(&MI);
      Clone->getOperand(0).setReg(Own = MRI.cloneVirtualRegister(Address));
      MBB->insert(MBB->SkipPHIsAndLabels(MBB->begin()), Clone);
    }
    Use.setReg(Own);
  }
}

namespace {

class Preparer : public Rewriter {
public:
  using Rewriter::Rewriter;

  void run() {
    MachineIRBuilder B(MF);
    bool Optimising = optimising();
    for (MachineInstr &MI : MF.front())
      if (MI.getOpcode() == G_FRAME_INDEX || MI.getOpcode() == G_GLOBAL_VALUE)
        localize(MI, MRI);
    for (MachineBasicBlock &MBB : MF) {
      for (MachineInstr &MI : make_early_inc_range(MBB))
        if (!guardFromLegalizer(MI, B) && !lowerEarly(MI, B, Optimising))
          prepareMemory(MI, B);
      rewriteBlock(MBB, {generated::Early::select, generated::Early::explain});
      lowerExtrema(MBB, B);
    }
  }
};

class PreparePass : public FunctionStage {
public:
  static inline char ID = 0;
  PreparePass() : FunctionStage(ID) {}

private:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    FunctionStage::getAnalysisUsage(AU);
  }
  void run(MachineFunction &MF) override { Preparer(MF, machines()).run(); }
};

const RegisterPass<PreparePass> Registration("wavesel-prepare",
                                             "Wavesel prepare");

} // namespace

Pass *createPreparePass() { return new PreparePass; }

} // namespace wavesel::AMDGPU
