//===- Admission.cpp - Which functions the plugin takes -------------------===//

#include "AMDGPU/Admission.h"
#include "AMDGPU/Constructs.h"
#include "AMDGPU/Passes.h"
#include "Matcher/Tables.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/GlobalISel/IRTranslator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace wavesel::AMDGPU {

static const RegisterPass<Admission> Registration("wavesel-admission",
                                                  "Wavesel admission",
                                                  /*CFGOnly=*/false,
                                                  /*is_analysis=*/true);

/// Whether a list from the description, such as ";i8;i16;", has \p Item.
static bool lists(StringRef List, const Twine &Item) {
  SmallString<64> Storage;
  return List.contains((";" + Item + ";").toStringRef(Storage));
}

static bool listsType(StringRef List, Type *T) {
  if (!T->isAggregateType())
    return lists(List, formatv("{0}", *T));
  return lists(List, "{}") && all_of(T->subtypes(), [&](Type *Part) {
           return listsType(List, Part);
         });
}

static ArrayRef<const AdmissionInfo *> entriesFor(StringRef Operation) {
  static const auto ByName = [] {
    DenseMap<StringRef, SmallVector<const AdmissionInfo *, 2>> Index(1024);
    for (const AdmissionInfo &Entry : generated::Admitted)
      for (StringRef Name : split(StringRef(Entry.Operations).trim(';'), ';'))
        Index[Name].push_back(&Entry);
    return Index;
  }();
  auto Found = ByName.find(Operation);
  return Found == ByName.end() ? ArrayRef<const AdmissionInfo *>()
                               : Found->second;
}

bool Admission::refuse(const Twine &Construct) {
  Reason = Construct.str();
  return false;
}

bool Admission::isListed(StringRef Operation, ArrayRef<Type *> Types) {
  bool HasTypes = false;
  for (const AdmissionInfo *Entry : entriesFor(Operation)) {
    if (!Entry->OnAnyTypes && !equal(Entry->Types, Types, listsType))
      continue;
    if (!*Entry->Features || Subtarget->checkFeatures(Entry->Features))
      return true;
    HasTypes = true;
  }
  std::string Text = Operation.str();
  for (auto [Index, T] : enumerate(Types))
    Text += formatv(" {0} {1}", Index ? "and" : "of", *T);
  if (Operation == "processor")
    return refuse("processor " + Subtarget->getCPU());
  return refuse(HasTypes ? Text + " on " + Subtarget->getCPU() : Twine(Text));
}

bool Admission::admits(StringRef Operation, ArrayRef<Type *> Types) {
  if (Types.size() > 2)
    return isListed(Operation, Types);
  std::tuple Key(Operation.data(), Types.empty() ? nullptr : Types.front(),
                 Types.empty() ? nullptr : Types.back());
  return KnownOperations.contains(Key) ||
         (isListed(Operation, Types) && KnownOperations.insert(Key).second);
}

bool Admission::admitsConvention(unsigned Convention) {
  return KnownConventions.contains(Convention) ||
         (isListed("convention " + conventionName(Convention), {}) &&
          KnownConventions.insert(Convention).second);
}

bool Admission::admitsAttributes(AttributeList Attributes) {
  if (Attributes.isEmpty() || KnownAttributes.contains(Attributes))
    return true;
  for (AttributeSet Set : Attributes)
    for (Attribute Each : Set) {
      StringRef Name =
          Each.isStringAttribute()
              ? Each.getKindAsString()
              : Attribute::getNameFromAttrKind(Each.getKindAsEnum());
      if (!isListed(("attribute " + Name).str(), {}))
        return false;
    }
  return KnownAttributes.insert(Attributes).second;
}

/// The translator makes instructions of a constant expression.
bool Admission::admitsConstant(const Constant &C) {
  if (isa<ConstantData>(C))
    return true;
  if (const auto *Symbol = dyn_cast<GlobalValue>(&C)) {
    if (Symbol->isThreadLocal() || Symbol->getValueType()->isTargetExtTy())
      return refuse("the variable " + Symbol->getName());
    return true;
  }
  if (const auto *Computed = dyn_cast<ConstantExpr>(&C)) {
    auto IsBFloat = [](const Value *X) {
      return X->getType()->getScalarType()->isBFloatTy();
    };
    if (IsBFloat(Computed) || any_of(Computed->operands(), IsBFloat))
      return refuse("a constant expression of bfloat");
    unique_value Spelt(Computed->getAsInstruction());
    return admitsInstruction(cast<Instruction>(*Spelt));
  }
  if (!isa<ConstantAggregate>(C))
    return refuse(formatv("the constant {0}", C));
  return all_of(C.operands(), [&](const Value *Part) {
    return admitsConstant(cast<Constant>(*Part));
  });
}

bool Admission::admitsInstruction(const Instruction &I) {
  auto Visit = [&](StringRef Operation, ArrayRef<Type *> Types) {
    return admits(Operation, Types);
  };
  const auto *Call = dyn_cast<CallInst>(&I);
  if (Intrinsic::ID ID =
          Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
    std::pair<unsigned, Type *> Key(ID, Call->getFunctionType());
    if (!KnownIntrinsics.contains(Key) && !forEachConstruct(I, Visit))
      return false;
    KnownIntrinsics.insert(Key);
  } else if (!forEachConstruct(I, Visit) ||
             (Call && !admitsConvention(Call->getCallingConv()))) {
    return false;
  }
  if (Call && !admitsAttributes(Call->getAttributes()))
    return false;
  return all_of(I.operands(), [&](const Value *X) {
    return !isa<Constant>(X) || admitsConstant(cast<Constant>(*X));
  });
}

std::optional<Refusal> Admission::check(const Function &F,
                                        const TargetMachine &TM, bool Final) {
  if (const TargetSubtargetInfo *Own = TM.getSubtargetImpl(F);
      Own != Subtarget) {
    Subtarget = Own;
    KnownOperations.clear();
    KnownIntrinsics.clear();
  }
  auto Visit = [&](StringRef Operation, ArrayRef<Type *> Types) {
    return admits(Operation, Types);
  };
  if (!admits("processor", {}) || !admitsConvention(F.getCallingConv()) ||
      !admitsAttributes(F.getAttributes()) || !forEachArgument(F, Visit))
    return Refusal{Reason};
  if (const char *Fault = findKnownFault(F, TM))
    return Refusal{Fault};
  for (const Instruction &I : instructions(F)) {
    if (!Final && isa<SwitchInst>(I))
      continue;
    if (!admitsInstruction(I))
      return Refusal{Reason, &I};
    if (const char *Fault =
            I.mayReadOrWriteMemory() || isa<CallBase>(I) || isa<ReturnInst>(I)
                ? findKnownFault(I, TM, *Subtarget)
                : nullptr)
      return Refusal{Fault, &I};
  }
  return std::nullopt;
}

/// The next module may have a context of its own.
bool Admission::doFinalization(Module &) {
  Subtarget = nullptr;
  KnownAttributes.clear();
  return false;
}

namespace {

/// LLVM's translator, for the functions that are admitted.
class Translator : public IRTranslator {
public:
  using IRTranslator::IRTranslator;

private:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<Admission>();
    IRTranslator::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    auto &Refused = getAnalysis<Admission>().Refused;
    const Function &F = MF.getFunction();
    auto Found = Refused.find(&F);
    if (Found == Refused.end())
      return IRTranslator::runOnMachineFunction(MF);

    const auto &[Construct, At] = Found->second;
    OptimizationRemarkMissed Remark(FallbackRemarks, "NotAdmitted",
                                    At && At->getDebugLoc()
                                        ? DiagnosticLocation(At->getDebugLoc())
                                        : F.getSubprogram(),
                                    &F.getEntryBlock());
    Remark << "not admitted: " << ore::NV("Construct", Construct)
           << " (in function: " << F.getName() << ")";
    if (MF.getTarget().Options.GlobalISelAbort == GlobalISelAbortMode::Enable)
      reportFatalUsageError(Twine(Remark.getMsg()));
    F.getContext().diagnose(Remark);
    // Analyses run before the function is reset, and need an entry block.
    MF.push_back(MF.CreateMachineBasicBlock());
    MF.getProperties().setFailedISel();
    Refused.erase(Found);
    return false;
  }
};

} // namespace

Pass *createTranslatorPass(CodeGenOptLevel Level) {
  return new Translator(Level);
}

} // namespace wavesel::AMDGPU
