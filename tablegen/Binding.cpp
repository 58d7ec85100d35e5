//===- Binding.cpp - Checking a description against the installed LLVM ----===//

#include "Binding.h"
#include "Matcher/Tables.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

namespace {

class Binder {
public:
  Binder(RuleSet &Rules, const TargetSubtargetInfo &STI)
      : Rules(Rules), D(Rules.Desc), STI(STI), TII(*STI.getInstrInfo()),
        TRI(*STI.getRegisterInfo()) {}
  Binding run();

private:
  using NameTable = StringMap<unsigned>;
  std::optional<unsigned> lookUp(const Record *Def, StringRef Name,
                                 const NameTable &Names, StringRef Kind);
  void bindAll(StringRef Class, const NameTable &Names, StringRef Kind);
  void listInstalled();
  void bindInstructions();
  void checkInstruction(const wavesel::Instruction &I, const MCInstrDesc &Desc);
  void checkImplicit(const wavesel::Instruction &I, const MCInstrDesc &Desc);
  void bindRegisters();
  NameTable featureNumbers() const;
  void bindPredicates();
  void bindIntrinsic(const Record *User, const Entity *What);
  void checkBudget();
  void bindAdmissions();

  RuleSet &Rules;
  Description &D;
  const TargetSubtargetInfo &STI;
  const TargetInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  Binding B;
};

} // namespace

template <class Fn>
static StringMap<unsigned> namesOf(unsigned First, unsigned End, Fn NameOf) {
  StringMap<unsigned> Names(End);
  for (unsigned I = First; I < End; ++I)
    Names[NameOf(I)] = I;
  return Names;
}

std::optional<unsigned> Binder::lookUp(const Record *Def, StringRef Name,
                                       const NameTable &Names, StringRef Kind) {
  if (auto Found = Names.find(Name); Found != Names.end())
    return Found->second;
  PrintError(Def->getLoc(),
             "the installed LLVM has no " + Kind + " '" + Name + "' for " +
                 D.Triple +
                 suggest(Name, SmallVector<StringRef>(Names.keys())));
  return std::nullopt;
}

void Binder::bindAll(StringRef Class, const NameTable &Names, StringRef Kind) {
  for (const Record *Def : D.all(Class)) {
    if (D.isA(Def, "HostChosen"))
      continue;
    StringRef Name = Def->getName();
    if (Class == "RegisterBank" && !Names.contains(Name))
      Name = Def->getValueAsString("Name");
    if (std::optional<unsigned> Number = lookUp(Def, Name, Names, Kind))
      B.Numbers[D.get(Def)] = *Number;
  }
}

void Binder::listInstalled() {
  using Kind = Entity::Kind;
  for (unsigned I : seq(TII.getNumOpcodes()))
    if (isTargetSpecificOpcode(I) && TII.get(I).isPseudo())
      B.Installed[{Kind::Instruction, I}] = TII.getName(I);
  for (const TargetRegisterClass *RC : TRI.regclasses())
    B.Installed[{Kind::RegClass, RC->getID()}] = TRI.getRegClassName(RC);
  for (unsigned I : seq(1U, TRI.getNumSubRegIndices()))
    B.Installed[{Kind::SubRegIndex, I}] = TRI.getSubRegIndexName(I);
}

void Binder::bindRegisters() {
  bindAll(
      "Register",
      namesOf(1, TRI.getNumRegs(), [&](unsigned I) { return TRI.getName(I); }),
      "register");
  bindAll("RegisterClass",
          namesOf(0, TRI.getNumRegClasses(),
                  [&](unsigned I) {
                    return TRI.getRegClassName(TRI.getRegClass(I));
                  }),
          "register class");
  bindAll("SubRegIndex",
          namesOf(1, TRI.getNumSubRegIndices(),
                  [&](unsigned I) { return TRI.getSubRegIndexName(I); }),
          "subregister index");
  const RegisterBankInfo *RBI = STI.getRegBankInfo();
  bindAll("RegisterBank",
          namesOf(0, RBI ? RBI->getNumRegBanks() : 0,
                  [&](unsigned I) { return RBI->getRegBank(I).getName(); }),
          "register bank");

  for (auto [What, Number] : B.Numbers) {
    if (const auto *Class = dyn_cast<RegClass>(What)) {
      unsigned Bits = TRI.getRegSizeInBits(*TRI.getRegClass(Number));
      if (Class->Bits != Bits)
        PrintError(What->Def->getLoc(), "'" + What->Name + "' has " +
                                            Twine(Class->Bits) +
                                            " bits here, but " + Twine(Bits) +
                                            " in the installed LLVM");
    } else if (const auto *Index = dyn_cast<SubRegIndex>(What)) {
      int Bits = TRI.getSubRegIdxSize(Number),
          Offset = TRI.getSubRegIdxOffset(Number);
      if (Index->Bits != Bits || Index->Offset != Offset)
        PrintError(What->Def->getLoc(),
                   "in the installed LLVM, '" + What->Name + "' is " +
                       Twine(Bits) + " bits from bit " + Twine(Offset) + " up");
    }
  }
}

void Binder::checkImplicit(const wavesel::Instruction &I,
                           const MCInstrDesc &Desc) {
  auto Complain = [&](const Twine &Message) {
    PrintError(I.Def->getLoc(),
               "in the installed LLVM, '" + I.Name + "' " + Message);
  };
  for (const wavesel::Register *Reg : I.ImplicitDefs)
    if (B.Numbers.contains(Reg) &&
        !is_contained(Desc.implicit_defs(), B.Numbers.lookup(Reg)))
      Complain("does not define " + Reg->Name);
  for (const wavesel::Register *Reg : I.ImplicitUses)
    if (B.Numbers.contains(Reg) &&
        !is_contained(Desc.implicit_uses(), B.Numbers.lookup(Reg)))
      Complain("does not read " + Reg->Name);
  for (MCPhysReg Reg : Desc.implicit_defs())
    if (none_of(I.ImplicitDefs, [&](const Entity *Listed) {
          return Listed->Name == TRI.getName(Reg);
        }))
      Complain("also defines " + Twine(TRI.getName(Reg)));
}

void Binder::checkInstruction(const wavesel::Instruction &I,
                              const MCInstrDesc &Desc) {
  std::vector<const Entity *> Operands = I.flatOperands();
  auto Differs = [&](const Twine &What, const Twine &Here, const Twine &There) {
    PrintError(I.Def->getLoc(), What + " " + Here + " here, but " + There +
                                    " in the installed LLVM");
  };
  if (Operands.size() != Desc.getNumOperands())
    return Differs("'" + I.Name + "' has", Twine(Operands.size()) + " operands",
                   Twine(Desc.getNumOperands()));
  if (I.NumOutputs != Desc.getNumDefs())
    return Differs("'" + I.Name + "' has", Twine(I.NumOutputs) + " outputs",
                   Twine(Desc.getNumDefs()));
  if (I.Generic)
    return;
  checkImplicit(I, Desc);

  for (auto [Index, What] : enumerate(Operands)) {
    const MCOperandInfo &Info = Desc.operands()[Index];
    std::string Subject = ("operand " + Twine(Index) + " of '" + I.Name +
                           "' (" + What->Name + ") is")
                              .str();
    const RegClass *Class = classOf(What);
    if (!Class && Info.RegClass >= 0 &&
        Info.OperandType == MCOI::OPERAND_REGISTER)
      Differs(Subject, "an immediate", "a register");
    // An operand of no declared kind may be either.
    if (Class && Info.RegClass < 0 && Info.OperandType != MCOI::OPERAND_UNKNOWN)
      Differs(Subject, "a register", "an immediate");
    int Id = Info.RegClass < 0 ? -1 : TII.getOpRegClassID(Info);
    if (!Class || Class->HostChosen || Id < 0)
      continue;
    unsigned Bits = TRI.getRegSizeInBits(*TRI.getRegClass(Id));
    if (Bits != Class->Bits)
      Differs(Subject, Twine(Class->Bits) + " bits wide", Twine(Bits));
  }
}

void Binder::bindInstructions() {
  NameTable Opcodes = namesOf(0, TII.getNumOpcodes(),
                              [&](unsigned I) { return TII.getName(I); });
  for (const Record *Def : D.all("Instruction")) {
    auto Standard = Opcodes.find(Def->getName());
    if (Def->isAnonymous() || (Standard != Opcodes.end() &&
                               !isTargetSpecificOpcode(Standard->second)))
      continue;
    if (std::optional<unsigned> Opcode =
            lookUp(Def, Def->getName(), Opcodes, "instruction")) {
      const auto *I = D.get<wavesel::Instruction>(Def);
      B.Numbers[I] = *Opcode;
      checkInstruction(*I, TII.get(*Opcode));
    }
  }
}

Binder::NameTable Binder::featureNumbers() const {
  NameTable Features;
  for (const SubtargetFeatureKV &Feature : STI.getAllProcessorFeatures())
    Features[Feature.Key] = Feature.Value;
  return Features;
}

void Binder::bindPredicates() {
  NameTable Features = featureNumbers();
  for (const Record *Def : D.all("Predicate")) {
    const auto *P = D.get<Predicate>(Def);
    B.Predicates.push_back(P);
    if (B.Predicates.size() == PredicateSet().size() + 1)
      PrintError(Def->getLoc(), "a description may have at most " +
                                    Twine(PredicateSet().size()) +
                                    " predicates");
    for (StringRef Name : concat<const StringRef>(P->All, P->None, P->Any))
      B.Features[Name] = lookUp(Def, Name, Features, "feature").value_or(0);
  }
  if (D.Modes.size() > 1)
    PrintError(D.all("HwMode").back()->getLoc(),
               "a Bound description has no hardware modes: use predicates and "
               "HostChosen classes");
}

static Intrinsic::ID findIntrinsic(const Record *User, StringRef Name) {
  Intrinsic::ID Id =
      Name.size() > strlen("llvm.") ? Intrinsic::lookupIntrinsicID(Name) : 0;
  if (!Id || Intrinsic::getBaseName(Id) != Name)
    PrintError(User->getLoc(),
               "the installed LLVM has no intrinsic '" + Name + "'");
  return Id;
}

void Binder::bindIntrinsic(const Record *User, const Entity *What) {
  const auto *Op = dyn_cast_if_present<wavesel::Operator>(What);
  if (!Op || !Op->Intrinsic || B.Numbers.contains(Op))
    return;
  B.Numbers[Op] = findIntrinsic(User, Op->IntrinsicName);
}

void Binder::bindAdmissions() {
  LLVMContext Context;
  Module M("", Context);
  StringSet<> Spelt = {"{}"};
  auto CheckType = [&](const Record *Def, StringRef Name) {
    SMDiagnostic Problem;
    if (!Spelt.insert(Name).second)
      return;
    llvm::Type *Parsed = parseType(Name, Problem, M);
    if (!Parsed || formatv("{0}", *Parsed).str() != Name)
      PrintError(Def->getLoc(), "'" + Name + "' is no type as LLVM prints it");
  };
  NameTable Features = featureNumbers();
  B.Admissions = readAdmitted(D.Records);
  for (const Admitted &Entry : B.Admissions) {
    for (StringRef Name : Entry.Operations)
      if (Name.starts_with("llvm."))
        findIntrinsic(Entry.Def, Name);
    for (const std::vector<StringRef> &Choices : Entry.Types)
      for (StringRef Name : Choices)
        CheckType(Entry.Def, Name);
    SubtargetFeatures Flags(Entry.Features);
    for (const std::string &Flag : Flags.getFeatures())
      if (SubtargetFeatures::hasFlag(Flag))
        lookUp(Entry.Def, SubtargetFeatures::StripFlag(Flag), Features,
               "feature");
      else
        PrintError(Entry.Def->getLoc(),
                   "'" + Flag + "' needs a + or a - in front");
  }
}

void Binder::checkBudget() {
  for (const Budget::Limit &L : D.TheBudget->Limits) {
    SMLoc Loc = (L.Def->getLoc().empty() ? D.all("Budget")[0] : L.Def)
                    ->getLoc()
                    .front();
    Expected<GlobPattern> Glob =
        GlobPattern::create(L.Glob, Budget::MaxGlobAlternatives);
    if (!Glob)
      PrintError(Loc, "the limit's glob '" + L.Glob +
                          "' is malformed: " + toString(Glob.takeError()));
    else if (none_of(seq(TII.getNumOpcodes()),
                     [&](unsigned I) { return Glob->match(TII.getName(I)); }))
      PrintError(Loc, "no instruction of the installed LLVM matches '" +
                          L.Glob + "'");
  }
}

Binding Binder::run() {
  B.NumOpcodes = TII.getNumOpcodes();
  B.NumRegisters = TRI.getNumRegs();
  B.NumClasses = TRI.getNumRegClasses();
  listInstalled();
  bindRegisters();
  bindInstructions();
  bindPredicates();
  bindAdmissions();
  if (D.TheBudget)
    checkBudget();
  for (const Recipe &R : Rules.Recipes) {
    R.From->Sources[0].find([&](const Node &N) {
      bindIntrinsic(R.From->Def, N.What);
      return false;
    });
    for (const Step &S : R.Steps)
      bindIntrinsic(R.From->Def, S.Op);
  }
  return std::move(B);
}

Binding wavesel::bind(RuleSet &Rules) {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  Triple TT(Rules.Desc.Triple);
  std::string Message;
  const Target *T = TargetRegistry::lookupTarget(TT, Message);
  if (!T) {
    PrintError(Rules.Desc.Target->getLoc(),
               "the installed LLVM has no target for '" + TT.str() + "'");
    return {};
  }
  // Only a function's subtarget knows the banks and the subregisters' names.
  std::unique_ptr<TargetMachine> TM(
      T->createTargetMachine(TT, "", "", {}, std::nullopt));
  LLVMContext Context;
  Module M("", Context);
  const Function *F =
      Function::Create(FunctionType::get(llvm::Type::getVoidTy(Context), false),
                       Function::ExternalLinkage, "", M);
  return Binder(Rules, *TM->getSubtargetImpl(*F)).run();
}
