//===- NewPassManager.cpp - Refuses a pipeline that we cannot join --------===//
//
// llc's new pass manager has no GlobalISel, and never calls a plugin that -load
// brought in. Making the target machine is the one step that it shares with the
// old, and it comes after the options are read.
//
//===----------------------------------------------------------------------===//

#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

static Target Stock;

static TargetMachine *createOrRefuse(const Target &, const Triple &TT,
                                     StringRef CPU, StringRef Features,
                                     const TargetOptions &Options,
                                     std::optional<Reloc::Model> Relocation,
                                     std::optional<CodeModel::Model> Model,
                                     CodeGenOptLevel Level, bool ForJIT) {
  auto &Given = cl::getRegisteredOptions();
  if (*static_cast<cl::opt<bool> *>(Given["enable-new-pm"]) ||
      Given["passes"]->getNumOccurrences())
    reportFatalUsageError(
        "Wavesel cannot join the new pass manager's code generator: "
        "drop -enable-new-pm and -passes, or the plugin");
  return Stock.createTargetMachine(TT, CPU, Features, Options, Relocation,
                                   Model, Level, ForJIT);
}

/// Of the hosts, only llc has all three options.
[[maybe_unused]] static const bool Watching = [] {
  auto &Given = cl::getRegisteredOptions();
  std::string Problem;
  const Target *AMDGPU =
      TargetRegistry::lookupTarget(Triple("amdgcn--"), Problem);
  if (!AMDGPU || !Given.contains("enable-new-pm") ||
      !Given.contains("passes") || !Given.contains("run-pass"))
    return false;
  Stock = *AMDGPU;
  TargetRegistry::RegisterTargetMachine(const_cast<Target &>(*AMDGPU),
                                        createOrRefuse);
  return true;
}();
