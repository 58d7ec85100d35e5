// features CPU ATTRIBUTES: prints the features that such a subtarget has.

#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

int main(int Argc, char **Argv) {
  if (Argc != 3)
    return 1;
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  Triple Machine("amdgcn-amd-amdhsa");
  std::string Error;
  std::unique_ptr<MCSubtargetInfo> Subtarget(
      TargetRegistry::lookupTarget(Machine, Error)
          ->createMCSubtargetInfo(Machine, Argv[1], Argv[2]));
  for (const SubtargetFeatureKV &F : Subtarget->getEnabledProcessorFeatures())
    outs() << F.Key << '\n';
}
