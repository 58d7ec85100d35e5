//===- Options.cpp - What the tools that run code share -------------------===//

#include "Options.h"
#include "llvm-c/Target.h"
#include "llvm/InitializePasses.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace runner {

cl::OptionCategory &toolOptions() {
  static cl::OptionCategory Category("Options");
  return Category;
}

/// llc would go on without a plugin that does not load, and a test would pass.
static void loadPlugin(const std::string &File) {
  std::string Problem;
  if (sys::DynamicLibrary::LoadLibraryPermanently(File.c_str(), &Problem))
    reportFatalUsageError("cannot load '" + Twine(File) + "': " + Problem);
}

static cl::list<std::string>
    Plugins("load", cl::cat(toolOptions()), cl::value_desc("plugin"),
            cl::desc("Select with this plugin, and not with SelectionDAG"),
            cl::callback([](const std::string &File) { loadPlugin(File); }));
static cl::opt<std::string> DescriptionFile(
    "description", cl::cat(toolOptions()), cl::value_desc("file.td"),
    cl::desc("Take the meanings from this description, not from Wavesel's"));
static cl::list<std::string>
    IncludeDirs("I", cl::cat(toolOptions()), cl::Prefix,
                cl::value_desc("folder"),
                cl::desc("Look here for included files"));

void parseCommandLine(int Argc, char **Argv, StringRef Overview) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeAMDGPUAsmParser();
  PassRegistry &Passes = *PassRegistry::getPassRegistry();
  for (auto Initialize :
       {initializeCore, initializeCodeGen, initializeScalarOpts,
        initializeVectorization, initializeTransformUtils})
    Initialize(Passes);
  cl::HideUnrelatedOptions(toolOptions());
  cl::ParseCommandLineOptions(Argc, Argv, Overview);
}

Expected<std::unique_ptr<Meanings>> readMeanings(const char *Argv0) {
  SmallString<128> Installed(sys::path::parent_path(sys::fs::getMainExecutable(
      Argv0, reinterpret_cast<void *>(&readMeanings))));
  sys::path::append(Installed, "..", "share", "wavesel", "td");
  std::vector<std::string> Folders = IncludeDirs;
  if (!DescriptionFile.empty()) {
    if (!sys::fs::is_regular_file(DescriptionFile))
      return createStringError("there is no description '" + DescriptionFile +
                               "'");
    Folders.emplace_back(sys::path::parent_path(DescriptionFile));
  }
  Folders.emplace_back(Installed);
  Folders.emplace_back(WAVESEL_LLVM_INCLUDE);
  return Meanings::read(DescriptionFile.empty() ? "AMDGPU/AMDGPU.td"
                                                : StringRef(DescriptionFile),
                        Folders);
}

} // namespace runner
