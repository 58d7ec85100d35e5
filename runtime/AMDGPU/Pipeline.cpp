//===- Pipeline.cpp - Puts our passes into LLVM's pipeline ----------------===//

#include "AMDGPU/Host.h"
#include "AMDGPU/Passes.h"
#include "AMDGPU/Workarounds/Workarounds.h"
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
  reportGISelFailure(*MI.getMF(), Remarks, FallbackRemarks, Reason, MI);
}

namespace {

/// What happens at one of LLVM's passes, besides the swap of the translators
/// and of the selectors.
struct Change {
  enum Place : uint8_t { Before, After, Instead };
  /// In which whole pipelines LLVM has the pass.
  enum Presence : uint8_t { Always, IfOptimizing, Sometimes };
  Pass *(*Create)();
  Place Where;
  StringLiteral Stock;
  Presence Expected = Always;
};

constexpr Change Changes[] = {
    {createReciprocalsPass, Change::Before, "amdgpu-codegenprepare",
     Change::IfOptimizing},
    {createExpansionsPass, Change::Before, "irtranslator"},
    {createGuardsPass, Change::Before, "amdgpu-prelegalizer-combiner"},
    {nullptr, Change::Instead, "localizer"},
    {createPreparePass, Change::Before, "legalizer"},
    {createCastsPass, Change::After, "amdgpu-postlegalizer-combiner"},
    {createUniformityPass, Change::Before,
     "amdgpu-global-isel-divergence-lowering"},
    // LLVM has two ways to choose banks. The selector insists on one of them.
    {createBanksPass, Change::Instead, "regbankselect", Change::Sometimes},
    {createBanksPass, Change::Instead, "amdgpu-regbankselect",
     Change::Sometimes},
    {nullptr, Change::Instead, "amdgpu-regbanklegalize", Change::Sometimes},
    {nullptr, Change::Instead, "amdgpu-regbank-combiner"},
    {createBeforeSinkingPass, Change::Before, "machine-sink",
     Change::Sometimes},
    {createAfterSinkingPass, Change::After, "machine-sink", Change::Sometimes},
    {createBeforeFoldingPass, Change::Before, "si-fold-operands",
     Change::IfOptimizing},
    {createAfterFoldingPass, Change::After, "si-fold-operands",
     Change::IfOptimizing},
};

/// Stands between a TargetPassConfig and its pass manager and swaps passes as
/// they are added. Ours take the places of LLVM's, so -start-before,
/// -stop-after and their kin keep their meaning. It is a pass so that the
/// manager owns it.
class Interposer : public legacy::PassManagerBase, public ImmutablePass {
public:
  static inline char ID = 0;
  Interposer(PassManagerBase &Real, CodeGenOptLevel Level)
      : ImmutablePass(ID), Real(Real), Level(Level) {}
  StringRef getPassName() const override { return "Wavesel pipeline"; }
  void add(Pass *P) override;

private:
  bool doInitialization(Module &) override;

  PassManagerBase &Real;
  CodeGenOptLevel Level;
  SmallVector<StringRef, 16> Replaced;
  bool IsWatched = false, GoesUnseen = false;
};

void Interposer::add(Pass *P) {
  const PassInfo *Info =
      PassRegistry::getPassRegistry()->getPassInfo(P->getPassID());
  StringRef Name = Info ? Info->getPassArgument() : "";
  IsWatched |= Name == "machineverifier" || Name == "machineinstr-printer";
  GoesUnseen |= Name == "finalize-isel" && !IsWatched;
  if (Name == "instruction-select" || Name == "irtranslator") {
    delete P;
    P = Name == "irtranslator" ? createTranslatorPass(Level)
                               : createSelectPass(&GoesUnseen);
    Replaced.push_back(Name);
  }
  auto Apply = [&](Change::Place Where) {
    bool Found = false;
    for (const Change &Entry : Changes)
      if (Entry.Stock == Name && Entry.Where == Where) {
        Found = true;
        Replaced.push_back(Name);
        if (Entry.Create)
          Real.add(Entry.Create());
      }
    return Found;
  };
  Apply(Change::Before);
  if (Apply(Change::Instead))
    delete P;
  else
    Real.add(P);
  Apply(Change::After);
}

/// The pipeline is complete by now.
bool Interposer::doInitialization(Module &) {
  if (TargetPassConfig::hasLimitedCodeGenPipeline())
    return false;
  auto Expect = [&](StringRef Name) {
    if (!is_contained(Replaced, Name))
      reportFatalUsageError(
          "Wavesel cannot join this code generator, which has no pass '" +
          Name + "'; -global-isel=0 switches Wavesel off");
  };
  Expect("instruction-select");
  if (!is_contained(Replaced, "amdgpu-regbankselect"))
    Expect("regbankselect");
  for (const Change &Entry : Changes)
    if (Entry.Expected == Change::Always ||
        (Entry.Expected == Change::IfOptimizing &&
         Level != CodeGenOptLevel::None))
      Expect(Entry.Stock);
  return false;
}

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
  auto &Options = cl::getRegisteredOptions();
  const auto &Wanted =
      *static_cast<cl::opt<cl::boolOrDefault> *>(Options["global-isel"]);
  if (!TM.getTargetTriple().isAMDGCN() || Wanted == cl::BOU_FALSE)
    return;
  refuseOtherLLVM(TM);
  disableFaultyCombines();
  TM.setGlobalISel(true);
  if (!Options["global-isel-abort"]->getNumOccurrences())
    TM.setGlobalISelAbort(GlobalISelAbortMode::Disable);
  auto *Between = new Interposer(PM, TM.getOptLevel());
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
