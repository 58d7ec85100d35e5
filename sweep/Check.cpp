//===- Check.cpp - Judging the code for a module of cases -----------------===//

#include "Check.h"
#include "AMDGPU/Constructs.h"
#include "Interpreter.h"
#include "Plan.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Endian.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace sweep {
namespace {

/// Notes why functions go to SelectionDAG.
struct FallbackListener : DiagnosticHandler {
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Pass.starts_with("gisel-") && !Pass.ends_with("memsize");
  }
  bool isAnyRemarkEnabled() const override { return true; }
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info);
    if (Remark && isMissedOptRemarkEnabled(Remark->getPassName()))
      Reasons[Remark->getFunction().getName()] =
          StringRef(Remark->getMsg()).split(" (in function").first;
    return Remark;
  }
  StringMap<std::string> Reasons;
};

} // namespace

Observation observe(const Case &C, StringRef Name, runner::Runner &R,
                    bool Tracing, uint64_t GarbageSeed) {
  constexpr unsigned KernelBytes = 1024, ShaderBytes = 160, ShaderVGPRs = 24;
  const runner::CompiledFunction &Entry = *R.Code.find(Name);
  runner::Memory Global = R.Code.Variables;
  uint64_t Input = Global.allocate(C.Input),
           Output = Global.allocate(C.initialOutput());
  Observation Seen;
  runner::Launch How;
  How.GroupSize = C.GroupSize;
  How.NumGroups = C.NumGroups;
  How.GarbageSeed = GarbageSeed;
  How.MaxSteps = 5'000'000;
  How.Arguments = ArrayRef(C.Input).take_front(Entry.Descriptor ? KernelBytes
                                                                : ShaderBytes);
  support::endian::write64le(&How.Arguments[0], Input);
  support::endian::write64le(&How.Arguments[8], Output);
  if (!Entry.Descriptor) {
    constexpr unsigned OffsetInMergedShader = 5;
    for (unsigned Word : {C.ScalarArguments, OffsetInMergedShader})
      support::endian::write32le(&How.Arguments[4 * Word], 0);
  }
  if (C.NumArguments > 3)
    How.ShaderVGPRs = ShaderVGPRs;
  if (Tracing) {
    How.Events = &Seen.Events;
    How.OnAccess = [&](const runner::Access &A) {
      for (unsigned Byte = 0;
           Byte != A.Size && A.In == runner::Space::Global && !A.IsScalar;
           ++Byte)
        for (auto [Start, Size, Key] :
             {std::tuple(Input, C.Input.size(), 0ULL),
              std::tuple(Output, size_t(C.OutputSize), 1ULL << 32)})
          if (uint64_t Offset = A.Address + Byte - Start; Offset < Size)
            Seen.Policies[{Key + Offset, A.IsWrite}] |= A.CachePolicy;
    };
  }
  if (Error Fault = R.run(Entry, How, Global))
    Seen.Fault = toString(std::move(Fault));
  Seen.Output = ArrayRef<uint8_t>(Global.at(Output, C.OutputSize));
  return Seen;
}

static SetVector<Function *> functionsOf(Function &Entry) {
  SetVector<Function *> All;
  All.insert(&Entry);
  for (unsigned Next = 0; Next != All.size(); ++Next)
    for (Instruction &I : instructions(All[Next]))
      for (Value *X : I.operands())
        if (auto *Callee = dyn_cast<Function>(X);
            Callee && !Callee->isDeclaration())
          All.insert(Callee);
  return All;
}

static void noteOperations(const Function &F, StringSet<> &Into) {
  auto Note = [&](StringRef Operation, ArrayRef<Type *>) {
    Into.insert(Operation);
    return true;
  };
  if (F.hasFnAttribute(OnlySelectionDAG))
    return;
  wavesel::AMDGPU::forEachArgument(F, Note);
  for (const Instruction &I : instructions(F))
    wavesel::AMDGPU::forEachConstruct(I, Note);
}

/// The IR says nothing of cache policies, but SelectionDAG's code does.
static bool hasCacheHints(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    return I.hasMetadata(LLVMContext::MD_nontemporal) ||
           I.hasMetadata("amdgpu.last.use") ||
           (I.isAtomic() && isa<LoadInst, StoreInst>(I));
  });
}

runner::Program compile(Module &M, const runner::Target &For, bool WithPlugin) {
  auto &Wanted = *static_cast<cl::opt<cl::boolOrDefault> *>(
      cl::getRegisteredOptions()["global-isel"]);
  cl::boolOrDefault Given = Wanted;
  if (!WithPlugin)
    Wanted = cl::BOU_FALSE;
  Expected<runner::Program> Code = runner::compile(M, For);
  Wanted = Given;
  if (!Code)
    reportFatalUsageError(Code.takeError());
  return std::move(*Code);
}

std::vector<Verdict> check(Module &M, MutableArrayRef<Case> Cases,
                           const runner::Target &For,
                           function_ref<runner::Meanings &()> Library) {
  struct Subject {
    std::string Name;
    Expectation Wanted;
    bool NeedsDAG;
    SmallVector<std::string> Ours;
  };
  std::vector<Subject> Subjects;
  std::vector<Verdict> Verdicts(Cases.size());
  DenseSet<const GlobalValue *> ForDAG;
  for (auto [C, V] : zip(Cases, Verdicts)) {
    C.NumArguments = C.Entry->arg_size();
    for (const Argument &A : C.Entry->args())
      if (A.hasInRegAttr())
        C.ScalarArguments +=
            divideCeil(M.getDataLayout().getTypeSizeInBits(A.getType()), 32);
    Subject &S = Subjects.emplace_back(
        Subject{C.Entry->getName().str(),
                interpret(C, hasFeatures(For, "+wavefrontsize32") ? 32 : 64),
                false,
                {}});
    S.NeedsDAG =
        S.Wanted.Outcome == Scalar::Unsupported || hasCacheHints(*C.Entry);
    for (Function *F : functionsOf(*C.Entry)) {
      noteOperations(*F, V.Operations);
      if (!F->hasFnAttribute(OnlySelectionDAG))
        S.Ours.push_back(F->getName().str());
      if (S.NeedsDAG)
        ForDAG.insert(F);
    }
  }
  if (all_of(Subjects, [](const Subject &S) {
        return S.Wanted.Outcome == Scalar::Undefined;
      }))
    return Verdicts;

  runner::Program Reference;
  if (!ForDAG.empty()) {
    ValueToValueMapTy Copies;
    Reference = compile(*CloneModule(M, Copies,
                                     [&](const GlobalValue *Symbol) {
                                       return !isa<Function>(Symbol) ||
                                              ForDAG.contains(Symbol);
                                     }),
                        For, /*WithPlugin=*/false);
  }
  auto Owned = std::make_unique<FallbackListener>();
  const StringMap<std::string> &Fallbacks = Owned->Reasons;
  M.getContext().setDiagnosticHandler(std::move(Owned));
  runner::Program Code = compile(M, For, /*WithPlugin=*/true);
  // The addresses of the launch's own buffers then agree.
  for (runner::Memory *Each : {&Code.Variables, &Reference.Variables})
    while (Each->size() <
           std::max(Code.Variables.size(), Reference.Variables.size()))
      Each->allocate({});

  for (auto [C, S, V] : zip(Cases, Subjects, Verdicts)) {
    if (S.Wanted.Outcome == Scalar::Undefined)
      continue;
    V.K = Verdict::Right;
    for (const std::string &Name : S.Ours) {
      if (const Function *F = M.getFunction(Name))
        noteOperations(*F, V.Operations);
      if (Fallbacks.contains(Name) && V.K != Verdict::Failed) {
        V.Detail = Fallbacks.lookup(Name);
        V.K = StringRef(V.Detail).starts_with("not admitted")
                  ? Verdict::NotAdmitted
                  : Verdict::Failed;
      }
    }
    if (V.K != Verdict::Right)
      continue;
    runner::Runner Ours(Code, Library()), DAG(Reference, Library());
    std::optional<std::string> Difference;
    bool Traced = false, IsJudged = S.Wanted.Outcome == Scalar::Exact;
    if (IsJudged) {
      Observation Got = observe(C, S.Name, Ours, /*Tracing=*/false);
      Difference =
          Got.Fault.empty() ? S.Wanted.Output.compare(Got.Output) : Got.Fault;
    }
    if (S.NeedsDAG && !Difference)
      Difference = compareWithDAG(C, S.Name, Ours, DAG, IsJudged, Traced);
    V.K = Difference ? Verdict::Wrong
          : IsJudged ? Verdict::Right
          : Traced   ? Verdict::SameOperands
                     : Verdict::AsDAG;
    V.Detail = Difference.value_or("");
  }
  return Verdicts;
}

} // namespace sweep
