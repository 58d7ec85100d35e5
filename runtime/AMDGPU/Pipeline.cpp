//===- Pipeline.cpp - Puts our passes into LLVM's pipeline ----------------===//

#include "AMDGPU/Host.h"
#include "AMDGPU/Passes.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

using namespace llvm;

namespace wavesel::AMDGPU {

/// The generated code is full of one LLVM's opcode and register numbers.
static void refuseOtherLLVM(const TargetMachine &TM) {
  static const std::string Mismatch = generated::describeMismatch(
      *TM.getMCInstrInfo(), *TM.getMCRegisterInfo());
  if (!Mismatch.empty())
    reportFatalUsageError(Twine("Wavesel was built for another LLVM: ") +
                          Mismatch + ". Rebuild it against this one.");
}

bool FunctionStage::runOnMachineFunction(MachineFunction &MF) {
  if (!MF.getTarget().getTargetTriple().isAMDGCN() ||
      MF.getProperties().hasSelected())
    return false;
  refuseOtherLLVM(MF.getTarget());
  if (MF.getProperties().hasFailedISel()) {
    skip(MF);
    return false;
  }
  run(MF);
  return true;
}

void FunctionStage::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.addRequired<Machines>();
  getSelectionDAGFallbackAnalysisUsage(AU);
  MachineFunctionPass::getAnalysisUsage(AU);
}

Machines &FunctionStage::machines() const { return getAnalysis<Machines>(); }

void giveUp(MachineInstr &MI, StringRef Reason) {
  MachineOptimizationRemarkEmitter Remarks(*MI.getMF(), nullptr);
  reportGISelFailure(*MI.getMF(), Remarks, "wavesel", Reason, MI);
}

namespace {

/// Stands between a TargetPassConfig and its pass manager and swaps passes as
/// they are added. Ours take the places of LLVM's, so -start-before,
/// -stop-after and their kin keep their meaning. It is a pass so that the
/// manager owns it.
class Interposer : public legacy::PassManagerBase, public ImmutablePass {
public:
  static inline char ID = 0;
  explicit Interposer(PassManagerBase &Real) : ImmutablePass(ID), Real(Real) {}
  StringRef getPassName() const override { return "Wavesel pipeline"; }

  void add(Pass *P) override {
    const PassInfo *Info =
        PassRegistry::getPassRegistry()->getPassInfo(P->getPassID());
    StringRef Name = Info ? Info->getPassArgument() : "";
    IsWatched |= Name == "machineverifier" || Name == "machineinstr-printer";
    GoesUnseen |= Name == "finalize-isel" && !IsWatched;
    if (Name == "amdgpu-codegenprepare")
      Real.add(createReciprocalsPass());
    else if (Name == "irtranslator")
      Real.add(createExpansionsPass());
    else if (Name == "amdgpu-prelegalizer-combiner")
      Real.add(createBranchesPass());
    else if (Name == "legalizer")
      Real.add(createPreparePass());
    else if (Name == "amdgpu-global-isel-divergence-lowering")
      Real.add(createUniformityPass());

    if (Name == "regbankselect" || Name == "amdgpu-regbankselect")
      Real.add(createBanksPass());
    else if (Name == "instruction-select")
      Real.add(createSelectPass(&GoesUnseen));
    else if (Name != "localizer" && Name != "amdgpu-regbanklegalize" &&
             Name != "amdgpu-regbank-combiner")
      return Real.add(P);
    delete P;
  }

private:
  PassManagerBase &Real;
  bool IsWatched = false, GoesUnseen = false;
};

// A target adds its GlobalISel passes as instances, which substitutePass cannot
// replace, and TargetPassConfig has no setter for its manager. An explicit
// instantiation may name a private member; the compiler checks name and type.
legacy::PassManagerBase *&managerOf(TargetPassConfig &Config);
template <legacy::PassManagerBase *TargetPassConfig::*Member> struct Access {
  friend legacy::PassManagerBase *&managerOf(TargetPassConfig &Config) {
    return Config.*Member;
  }
};
template struct Access<&TargetPassConfig::PM>;

void configure(TargetMachine &TM, legacy::PassManagerBase &PM,
               TargetPassConfig *Config) {
  if (!TM.getTargetTriple().isAMDGCN())
    return;
  refuseOtherLLVM(TM);
  TM.setGlobalISel(true);
  if (!cl::getRegisteredOptions()["global-isel-abort"]->getNumOccurrences())
    TM.setGlobalISelAbort(GlobalISelAbortMode::Disable);
  auto *Between = new Interposer(PM);
  PM.add(Between);
  managerOf(*Config) = Between;
}

const RegisterTargetPassConfigCallback Registration(configure);

} // namespace
} // namespace wavesel::AMDGPU

/// Loading does all the work; this lets -fpass-plugin and lld accept the file.
extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Wavesel", WAVESEL_VERSION,
          [](PassBuilder &) {}};
}
