//===- Uniformity.cpp - Marks values that control flow makes divergent ----===//
//
// Most divergence follows the data, and choosing banks finds it. Two kinds do
// not: a phi where lanes arrive from different sides, and a value that lanes
// carry out of a loop at different times. This pass puts those in VGPRs. It
// runs right before LLVM's divergence lowering, which shares its analysis and
// deals with booleans.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/Passes.h"
#include "AMDGPU/Scalarize.h"
#include "WaveselBindings.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/MachineUniformityAnalysis.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace wavesel::AMDGPU {

/// The saved EXEC that a control flow instruction reads, if it reads one.
static Register savedExecOf(const MachineInstr &MI) {
  if (MI.getOpcode() == SI_LOOP)
    return MI.getOperand(0).getReg();
  if (MI.getOpcode() == SI_ELSE)
    return MI.getOperand(1).getReg();
  const auto *Call = dyn_cast<GIntrinsic>(&MI);
  if (Call && (Call->is(Intrinsic::amdgcn_end_cf) ||
               Call->is(Intrinsic::amdgcn_if_break)))
    return MI.explicit_operands().end()[-1].getReg();
  return {};
}

namespace {

class UniformityPass : public FunctionStage {
public:
  static inline char ID = 0;
  UniformityPass() : FunctionStage(ID) {}

private:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineUniformityAnalysisPass>();
    AU.setPreservesAll();
    FunctionStage::getAnalysisUsage(AU);
  }

  void run(MachineFunction &MF) override {
    MachineUniformityInfo &Info =
        getAnalysis<MachineUniformityAnalysisPass>().getUniformityInfo();
    MachineRegisterInfo &MRI = MF.getRegInfo();
    const RegisterBankInfo &RBI = *MF.getSubtarget().getRegBankInfo();
    auto Mark = [&](Register R) {
      if (MRI.getRegClassOrRegBank(R).isNull() &&
          MRI.getType(R) != LLT::scalar(1) && Info.isDivergent(R))
        MRI.setRegBank(R, RBI.getRegBank(VGPRBankID));
    };

    SmallVector<Register, 16> SavedExecs;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB) {
        if (MI.isPHI())
          Mark(MI.getOperand(0).getReg());
        else if (Register Saved = savedExecOf(MI))
          SavedExecs.push_back(Saved);
      }
    for (auto [Reg, User, Cycle] : Info.getTemporalDivergenceList())
      Mark(Reg);

    if (!skipFunction(MF.getFunction()) &&
        MF.getTarget().getOptLevel() != CodeGenOptLevel::None)
      returnToScalarUnit(MF, Info);

    // A saved EXEC belongs to the whole wave, whatever the analysis makes of
    // it.
    const RegisterBank &Scalar = RBI.getRegBank(SGPRBankID);
    while (!SavedExecs.empty()) {
      Register R = SavedExecs.pop_back_val();
      if (MRI.getRegClassOrNull(R) || MRI.getRegBankOrNull(R) == &Scalar)
        continue;
      MRI.setRegBank(R, Scalar);
      const MachineInstr &Def = *MRI.getVRegDef(R);
      if (Def.isPHI() || Def.isCopy())
        for (const MachineOperand &Input : Def.all_uses())
          if (Input.getReg().isVirtual())
            SavedExecs.push_back(Input.getReg());
    }
  }
};

const RegisterPass<UniformityPass> Registration("wavesel-uniformity",
                                                "Wavesel uniformity");

} // namespace

Pass *createUniformityPass() { return new UniformityPass; }

} // namespace wavesel::AMDGPU
