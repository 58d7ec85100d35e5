//===- Compile.cpp - Runs LLVM's code generator ---------------------------===//

#include "Link.h"
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace runner {
namespace {

class CapturePass : public MachineFunctionPass {
public:
  static inline char ID = 0;
  explicit CapturePass(Program &Into) : MachineFunctionPass(ID), Link(Into) {}
  StringRef getPassName() const override { return "Wavesel capture"; }

private:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    Link.add(MF);
    return false;
  }

  Linker Link;
};

/// Copies each function just before the assembly printer gets it.
class CapturingManager : public legacy::PassManager {
public:
  explicit CapturingManager(Program &Into) : Into(Into) {}
  void add(Pass *P) override {
    if (P->getPassName() == "AMDGPU Assembly Printer")
      PassManager::add(new CapturePass(Into));
    PassManager::add(P);
  }

private:
  Program &Into;
};

} // namespace

static Expected<std::unique_ptr<TargetMachine>>
createMachine(const Target &For) {
  Triple TT(Triple::normalize(For.Triple));
  std::string Problem;
  const llvm::Target *AMDGPU = TargetRegistry::lookupTarget(TT, Problem);
  if (!AMDGPU || !TT.isAMDGCN())
    return createStringError("only code for amdgcn can be run, not for '" +
                             For.Triple + "'");
  std::unique_ptr<MCSubtargetInfo> Generic(
      AMDGPU->createMCSubtargetInfo(TT, "", ""));
  if (!For.CPU.empty() && !Generic->isCPUStringValid(For.CPU))
    return createStringError("there is no processor '" + For.CPU + "'");
  return std::unique_ptr<TargetMachine>(AMDGPU->createTargetMachine(
      TT, For.CPU, For.Features, TargetOptions(), std::nullopt, std::nullopt,
      *CodeGenOpt::getLevel(For.OptLevel)));
}

bool hasFeatures(const Target &For, StringRef Features) {
  static StringMap<bool> Known;
  if (Features.empty())
    return true;
  auto [Entry, IsNew] =
      Known.try_emplace((For.CPU + " " + For.Features + " " + Features).str());
  if (IsNew) {
    Triple TT(For.Triple);
    std::string Problem;
    std::unique_ptr<MCSubtargetInfo> Subtarget(
        TargetRegistry::lookupTarget(TT, Problem)
            ->createMCSubtargetInfo(TT, For.CPU, For.Features));
    Entry->second = Subtarget->checkFeatures(Features);
  }
  return Entry->second;
}

Error prepare(Module &M, const Target &For) {
  Expected<std::unique_ptr<TargetMachine>> TM = createMachine(For);
  if (!TM)
    return TM.takeError();
  M.setTargetTriple((*TM)->getTargetTriple());
  M.setDataLayout((*TM)->createDataLayout());
  for (llvm::Function &F : M) {
    StringRef Own = F.getFnAttribute("target-features").getValueAsString();
    if (!Own.empty() && !For.Features.empty())
      F.addFnAttr("target-features", (Own + "," + For.Features).str());
  }
  return Error::success();
}

static Error readDescriptors(Program &P) {
  auto File = object::ObjectFile::createObjectFile(
      {StringRef(P.Object.data(), P.Object.size()), "object"});
  if (!File)
    return File.takeError();
  StringMap<CompiledFunction *> Named;
  for (auto &[Address, F] : P.Functions)
    Named[F.Name] = &F;
  for (const object::SymbolRef &Symbol : (*File)->symbols()) {
    StringRef Name = cantFail(Symbol.getName());
    CompiledFunction *Kernel =
        Name.consume_back(".kd") ? Named.lookup(Name) : nullptr;
    if (!Kernel)
      continue;
    StringRef Section = cantFail(cantFail(Symbol.getSection())->getContents());
    memcpy(&Kernel->Descriptor.emplace(),
           Section.data() + cantFail(Symbol.getValue()),
           sizeof(amdhsa::kernel_descriptor_t));
  }
  return Error::success();
}

Expected<Program> compile(Module &M, const Target &For) {
  Expected<std::unique_ptr<TargetMachine>> TM = createMachine(For);
  if (!TM)
    return TM.takeError();
  Program P;
  {
    raw_svector_ostream OS(P.Object);
    CapturingManager Passes(P);
    Passes.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
    Passes.add(new RuntimeLibraryInfoWrapper(M.getTargetTriple()));
    (*TM)->addPassesToEmitFile(Passes, OS, nullptr,
                               CodeGenFileType::ObjectFile);
    Passes.run(M);
  }
  if (M.getContext().getDiagHandlerPtr()->HasErrors)
    return createStringError("the module does not compile");
  if (Error Failure = readDescriptors(P))
    return Failure;
  return P;
}

const CompiledFunction *Program::find(StringRef Name) const {
  for (const auto &[Address, F] : Functions)
    if (F.Name == Name)
      return &F;
  return nullptr;
}

} // namespace runner
