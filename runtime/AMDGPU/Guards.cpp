//===- Guards.cpp - Works round faults of LLVM's combiners ----------------===//

#include "AMDGPU/Passes.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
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
/// copy or a cast that the verifier rejects.
static void mendCasts(MachineBasicBlock &MBB, const TargetInstrInfo &) {
  using namespace TargetOpcode;
  const MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  for (MachineInstr &MI : make_early_inc_range(MBB)) {
    if (!is_contained({COPY, G_PTRTOINT, G_INTTOPTR}, MI.getOpcode()))
      continue;
    auto [Result, Input] = MI.getFirst2Regs();
    LLT To = MRI.getType(Result), From = MRI.getType(Input);
    if (!To.isValid() || !From.isValid() ||
        (MI.isCopy() ? To == From : To.isVector() == From.isVector()))
      continue;
    auto AsIntegers = [](LLT Type) {
      return Type.changeElementType(LLT::scalar(Type.getScalarSizeInBits()));
    };
    MachineIRBuilder B(MI);
    if (From.isPointerOrPointerVector())
      Input = B.buildPtrToInt(AsIntegers(From), Input).getReg(0);
    if (To.isPointerOrPointerVector())
      B.buildIntToPtr(Result, B.buildCast(AsIntegers(To), Input));
    else
      B.buildCast(Result, Input);
    MI.eraseFromParent();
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
const RegisterPass<GuardPass<mendCasts>> Casts("wavesel-casts",
                                               "Wavesel casts");

} // namespace

Pass *createBranchesPass() { return new GuardPass<endWithBranch>; }
Pass *createCastsPass() { return new GuardPass<mendCasts>; }

} // namespace wavesel::AMDGPU
