//===- Description.cpp - Reading the target, instructions and fragments ---===//

#include "DescriptionReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/AtomicOrdering.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;
using namespace wavesel;

static constexpr StringLiteral KnownClasses[] = {"Bound",
                                                 "Budget",
                                                 "ComplexPattern",
                                                 "CondCode",
                                                 "Features",
                                                 "GIComplexPatternEquiv",
                                                 "GINodeEquiv",
                                                 "GISDNodeXFormEquiv",
                                                 "GISelFlags",
                                                 "GenericInstruction",
                                                 "HostChosen",
                                                 "HwMode",
                                                 "HwModeSelect",
                                                 "Instruction",
                                                 "Intrinsic",
                                                 "Operand",
                                                 "OperandForms",
                                                 "OperandWithDefaultOps",
                                                 "PatFrags",
                                                 "Pattern",
                                                 "PointerLikeRegClass",
                                                 "Predicate",
                                                 "PtrValueType",
                                                 "RegClassByHwMode",
                                                 "Register",
                                                 "RegisterBank",
                                                 "RegisterClass",
                                                 "RegisterOperand",
                                                 "Rewrite",
                                                 "RewriteSet",
                                                 "SDNode",
                                                 "SDNodeXForm",
                                                 "Source",
                                                 "SubRegIndex",
                                                 "Target",
                                                 "TypedOperand",
                                                 "ValueType",
                                                 "Where"};
static_assert(std::size(KnownClasses) <= 64);

/// A field that some versions of LLVM lack, or that may be left unset.
template <class T> static const T *field(const Record *R, StringRef Name) {
  const RecordVal *V = R->getValue(Name);
  return V ? dyn_cast<T>(V->getValue()) : nullptr;
}

static std::optional<bool> flag(const Record *R, StringRef Name) {
  if (const auto *Bit = field<BitInit>(R, Name))
    return Bit->getValue();
  return std::nullopt;
}

static bool isSet(const Record *R, StringRef Name) {
  return flag(R, Name).value_or(false);
}

static StringRef text(const Record *R, StringRef Name) {
  const auto *String = field<StringInit>(R, Name);
  return String ? String->getValue() : "";
}

Description::Reader::Reader(Description &D)
    : D(D), Definitions(std::size(KnownClasses)) {
  for (auto [Bit, Name] : enumerate(KnownClasses))
    ClassBits[Name] = Bit;
  for (const auto &Entry : D.Records.getDefs()) {
    const Record *R = Entry.second.get();
    for (uint64_t Mask = classesOf(R); Mask; Mask &= Mask - 1)
      Definitions[countr_zero(Mask)].push_back(R);
  }
  for (std::vector<const Record *> &List : Definitions)
    sort(List, LessRecordByID());
  Sets.addFieldExpander("RegisterClass", "MemberList");
}

uint64_t Description::Reader::classesOf(const Record *R) {
  uint64_t Mask = 0;
  for (const Record *Class : make_first_range(R->getDirectSuperClasses())) {
    auto Known = ClassMasks.find(Class);
    if (Known == ClassMasks.end()) {
      uint64_t Inherited = classesOf(Class);
      if (auto Own = ClassBits.find(Class->getName()); Own != ClassBits.end())
        Inherited |= uint64_t(1) << Own->second;
      Known = ClassMasks.try_emplace(Class, Inherited).first;
    }
    Mask |= Known->second;
  }
  return Mask;
}

ArrayRef<const Record *> Description::Reader::all(StringRef Class) const {
  return Definitions[ClassBits.at(Class)];
}

bool Description::Reader::isA(const Record *R, StringRef Class) {
  return classesOf(R) >> ClassBits.at(Class) & 1;
}

void Description::Reader::readTarget() {
  ArrayRef<const Record *> Targets = all("Target");
  if (Targets.empty())
    PrintFatalError("the description defines no Target");
  if (Targets.size() > 1)
    PrintFatalError(Targets[1]->getLoc(),
                    "the description already has the Target '" +
                        Targets[0]->getName() + "'");
  D.Target = Targets[0];
  D.Name = D.Namespace = D.Target->getName();
  for (const Record *R : all("Instruction"))
    if (StringRef Space = text(R, "Namespace");
        Space != "TargetOpcode" && !Space.empty()) {
      D.Namespace = Space;
      break;
    }
  if (isA(D.Target, "Bound")) {
    D.Triple = text(D.Target, "Triple");
    D.Host = text(D.Target, "Host");
    D.HostHeader = text(D.Target, "HostHeader");
  }

  D.Modes.emplace_back();
  for (const Record *R : all("HwMode")) {
    if (R->getName() == "DefaultMode")
      continue;
    if (D.Modes.size() == 64)
      PrintFatalError(R->getLoc(), "there may be at most 63 hardware modes");
    ModeNumbers[R] = D.Modes.size();
    D.Modes.push_back(D.predicates(R, "Predicates"));
  }
  for (const Record *R : all("GINodeEquiv"))
    Equivalents[R->getValueAsDef("Node")] = R;
  for (StringRef Class : {"GIComplexPatternEquiv", "GISDNodeXFormEquiv"})
    for (const Record *R : all(Class))
      Equivalents[R->getValueAsDef("SelDAGEquivalent")] = R;
  readValueTypes();
  readBudget();
}

void Description::Reader::readBudget() {
  ArrayRef<const Record *> Budgets = all("Budget");
  if (Budgets.empty())
    return;
  if (Budgets.size() > 1)
    PrintError(Budgets[1]->getLoc(), "a description has only one Budget");
  const Record *R = Budgets[0];
  if (!D.isBound())
    PrintError(
        R->getLoc(),
        "a Budget needs a host to enforce it: mix Bound into the Target");
  Budget &B = D.TheBudget.emplace();
  for (const Record *Scarce : R->getValueAsListOfDefs("Scarce"))
    B.Scarce.push_back(D.get<Bank>(Scarce));
  B.Plentiful = D.get<Bank>(R->getValueAsDef("Plentiful"));
  for (const Record *Reg : R->getValueAsListOfDefs("ImplicitReads"))
    B.ImplicitReads.push_back(D.get<Register>(Reg));
  for (const Record *L : R->getValueAsListOfDefs("Limits"))
    B.Limits.push_back({L, text(L, "Instructions"), D.predicates(L, "When"),
                        int(L->getValueAsInt("Reads")),
                        int(L->getValueAsInt("Literals"))});
}

/// The number of an anonymous record says nothing, and shifts with every edit.
/// Its class names it instead, unless C++ must call it what LLVM does.
StringRef Description::Reader::nameAnonymous(const Entity &E) {
  auto ClassOf = [](const Record *R) {
    return R->getDirectSuperClasses().front().first->getName();
  };
  if (isa<Fragment, Operand, Transform, Operator>(E))
    return ClassOf(E.Def);
  if (!isA(E.Def, "OperandForms"))
    return E.Def->getName();
  // Each set of forms is a function, so it needs a name of its own.
  size_t Number = count_if(all("OperandForms"), [&](const Record *R) {
    return R->isAnonymous() && R->getID() <= E.Def->getID() &&
           ClassOf(R) == ClassOf(E.Def);
  });
  return StringInit::get(E.Def->getRecords(),
                         (ClassOf(E.Def) + "." + Twine(Number)).str())
      ->getValue();
}

template <class T>
const Entity *Description::Reader::make(const Record *R, Cache &Into) {
  auto Owner = std::make_unique<T>();
  T &E = *Owner;
  Into[R] = std::move(Owner);
  E.Def = R;
  E.Name = R->isAnonymous() ? nameAnonymous(E) : R->getName();
  E.Namespace = text(R, "Namespace");
  read(R, E);
  return &E;
}

const Entity *Description::Reader::get(const Record *R) {
  if (auto Known = Entities.find(R); Known != Entities.end())
    return Known->second.get();
  if (isA(R, "Instruction"))
    return make<Instruction>(R);
  if (isA(R, "PatFrags"))
    return make<Fragment>(R);
  if (isA(R, "SDNode") || isA(R, "Intrinsic"))
    return make<Operator>(R);
  if (isA(R, "SDNodeXForm"))
    return make<Transform>(R);
  if (isA(R, "ComplexPattern"))
    return make<Complex>(R);
  if (isA(R, "RegisterClass") || isA(R, "RegClassByHwMode"))
    return make<RegClass>(R);
  if (isA(R, "Operand") || isA(R, "RegisterOperand") ||
      isA(R, "PointerLikeRegClass"))
    return make<Operand>(R);
  if (isA(R, "ValueType"))
    return make<TypeName>(R);
  if (isA(R, "Predicate"))
    return make<Predicate>(R);
  if (isA(R, "Register"))
    return make<Register>(R);
  if (isA(R, "SubRegIndex"))
    return make<SubRegIndex>(R);
  if (isA(R, "RegisterBank"))
    return make<Bank>(R);
  if (isA(R, "CondCode"))
    return make<CondCode>(R);

  return make<Entity>(R);
}

const Entity *Description::Reader::getOperand(const Record *R) {
  const Entity *Usual = get(R);
  if (isa<Operand>(Usual) || !isA(R, "Operand"))
    return Usual;
  auto Known = AsOperands.find(R);
  return Known != AsOperands.end() ? Known->second.get()
                                   : make<Operand>(R, AsOperands);
}

void Description::Reader::read(const Record *R, Predicate &P) {
  P.Code = text(R, "CondString").trim();
  P.PerFunction = isSet(R, "RecomputePerFunction");
  if (!isA(R, "Features"))
    return;
  P.All = R->getValueAsListOfStrings("AllFeatures");
  P.None = R->getValueAsListOfStrings("NoFeatures");
  P.Any = R->getValueAsListOfStrings("AnyFeatures");
}

const Predicate *Description::Reader::noneOfModes(uint64_t Others) {
  auto [Entry, New] = DefaultModes.try_emplace(Others);
  Predicate &P = Entry->second;
  if (!New)
    return &P;
  P.Name = "DefaultMode";
  SmallVector<std::string> Terms;
  for (; Others; Others &= Others - 1) {
    std::string Mode = "true";
    for (const Predicate *Part : D.Modes[countr_zero(Others)]) {
      Mode += " && (" + Part->Code + ")";
      P.PerFunction |= Part->PerFunction;
    }
    Terms.push_back("!(" + Mode + ")");
  }
  P.Code = join(Terms, " && ");
  return &P;
}

void Description::Reader::read(const Record *R, SubRegIndex &I) {
  I.Bits = R->getValueAsInt("Size");
  I.Offset = R->getValueAsInt("Offset");
}

void Description::Reader::read(const Record *R, Operand &O) {
  if (isA(R, "RegisterOperand")) {
    O.Class = dyn_cast<RegClass>(get(R->getValueAsDef("RegClass")));
    if (O.Class)
      O.Types = O.Class->Types;
    if (const auto *Zero = field<DefInit>(R, "GIZeroRegister"))
      O.ZeroRegister = D.get<Register>(Zero->getDef());
    if (isA(R, "Source")) {
      O.Free = R->getValueAsDef("Free");
      O.Literal = R->getValueAsDef("Literal");
    }
    return;
  }
  if (!isA(R, "Operand")) {
    O.Types = typesOf(D.Records.getDef("iPTR"));
    return;
  }
  if (isA(R, "TypedOperand")) {
    O.Pointer = isSet(R, "IsPointer");
    O.Immediate = isSet(R, "IsImmediate");
    return;
  }
  O.Types = typesOf(R->getValueAsDef("Type"));
  for (const Init *Part : R->getValueAsDag("MIOperandInfo")->getArgs()) {
    if (const auto *Def = dyn_cast<DefInit>(Part))
      O.Parts.push_back(getOperand(Def->getDef()));
    else
      PrintError(R->getLoc(), "MIOperandInfo lists '" + Part->getAsString() +
                                  "', which is no operand");
  }
  if (isA(R, "OperandWithDefaultOps"))
    O.Default = R->getValueAsDag("DefaultOps");
}

void Description::Reader::read(const Record *R, Instruction &I) {
  for (StringRef List : {"OutOperandList", "InOperandList"}) {
    I.NumOutputs = I.Operands.size();
    const auto *Dag = field<DagInit>(R, List);
    if (!Dag) {
      PrintError(R->getLoc(), "'" + I.Name + "' has no " + List);
      continue;
    }
    for (unsigned N = 0; N != Dag->getNumArgs(); ++N) {
      const Init *Arg = Dag->getArg(N);
      // An operand may come with names for its parts.
      if (const auto *WithNames = dyn_cast<DagInit>(Arg))
        Arg = WithNames->getOperator();
      const auto *Def = dyn_cast<DefInit>(Arg);
      if (!Def)
        PrintError(R->getLoc(), "'" + Arg->getAsString() + "' in " + List +
                                    " is no operand or register class");
      else if (Def->getDef()->getName() == "variable_ops")
        I.Variadic = true;
      else
        I.Operands.push_back(
            {Dag->getArgNameStr(N), getOperand(Def->getDef())});
    }
  }
  for (const Record *Reg : R->getValueAsListOfDefs("Defs"))
    I.ImplicitDefs.push_back(D.get<Register>(Reg));
  for (const Record *Reg : R->getValueAsListOfDefs("Uses"))
    I.ImplicitUses.push_back(D.get<Register>(Reg));
  I.Predicates = D.predicates(R, "Predicates");
  I.Generic = isSet(R, "isPreISelOpcode");
  I.Pinned = isSet(R, "mayLoad") || isSet(R, "mayStore") ||
             isSet(R, "isConvergent") ||
             flag(R, "hasSideEffects").value_or(true);
}

void Description::Reader::read(const Record *R, CondCode &C) {
  C.Integer = text(R, "ICmpPredicate");
  C.Float = text(R, "FCmpPredicate");
}

MemoryFacts Description::Reader::readMemory(const Record *R) {
  MemoryFacts M;
  if (field<ListInit>(R, "AddressSpaces"))
    M.AddressSpaces = R->getValueAsListOfInts("AddressSpaces");
  if (const auto *Align = field<IntInit>(R, "MinAlignment"))
    M.MinAlignment = Align->getValue();
  if (const auto *VT = field<DefInit>(R, "MemoryVT"))
    M.VT = valueType(VT->getDef());
  if (const auto *VT = field<DefInit>(R, "ScalarMemoryVT"))
    M.ScalarVT = valueType(VT->getDef());

  std::optional<bool> Truncates = flag(R, "IsTruncStore");
  if (isSet(R, "IsNonExtLoad") || Truncates == false)
    M.Size = MemoryFacts::Whole;
  else if (isSet(R, "IsAnyExtLoad") || (Truncates && !M.VT))
    M.Size = MemoryFacts::Narrow;
  else if (isSet(R, "IsSignExtLoad"))
    M.Size = MemoryFacts::Sign;
  else if (isSet(R, "IsZeroExtLoad"))
    M.Size = MemoryFacts::Zero;

  using Order = AtomicOrdering;
  auto Keep = [&](auto Allowed) {
    for (unsigned O = 0; O <= unsigned(Order::LAST); ++O)
      if (!Allowed(Order(O)))
        M.Orderings &= ~(1U << O);
  };
  const std::pair<StringRef, Order> Orderings[] = {
      {"Monotonic", Order::Monotonic},
      {"Acquire", Order::Acquire},
      {"Release", Order::Release},
      {"AcquireRelease", Order::AcquireRelease},
      {"SequentiallyConsistent", Order::SequentiallyConsistent}};
  for (const auto &Named : Orderings) {
    std::string Field = ("IsAtomicOrdering" + Named.first).str();
    if (isSet(R, Field))
      Keep([&](Order O) { return O == Named.second; });
    if (std::optional<bool> Stronger = flag(R, Field + "OrStronger"))
      Keep([&](Order O) {
        return *Stronger ? isAtLeastOrStrongerThan(O, Named.second)
                         : isStrongerThan(Named.second, O);
      });
  }
  return M;
}

void Description::Reader::read(const Record *R, Fragment &F) {
  const DagInit *Parameters = R->getValueAsDag("Operands");
  for (unsigned I = 0; I != Parameters->getNumArgs(); ++I) {
    StringRef Name = Parameters->getArgNameStr(I);
    if (is_contained(F.Parameters, Name))
      PrintError(R->getLoc(), "the fragment '" + F.Name +
                                  "' has two arguments called $" + Name);
    F.Parameters.push_back(Name);
  }
  for (const Init *Alternative : *R->getValueAsListInit("Fragments")) {
    if (const auto *Dag = dyn_cast<DagInit>(Alternative))
      F.Alternatives.push_back(Dag);
    else
      PrintError(R->getLoc(), "the fragment '" + F.Name +
                                  "' has an alternative that is no dag");
  }
  const Record *XForm = R->getValueAsDef("OperandTransform");
  if (XForm->getName() != "NOOP_SDNodeXForm")
    F.OutputTransform = D.get<Transform>(XForm);

  if (isSet(R, "IsLoad") || isSet(R, "IsStore") || isSet(R, "IsAtomic"))
    F.Memory = readMemory(R);
  if (isA(R, "Where"))
    F.Where = R->getValueInit("Condition");
  auto Code = [&](StringRef Name) {
    StringRef Text = text(R, Name);
    return Text.trim().empty() ? "" : Text;
  };
  F.InstrCode = Code("GISelPredicateCode");
  F.LeafCode = Code("GISelLeafPredicateCode");
  F.ImmCode = Code("ImmediateCode");
  F.HasDagCode = !Code("PredicateCode").empty();
  F.ImmKind = isSet(R, "IsAPFloat") ? Fragment::APFloat
              : isSet(R, "IsAPInt") ? Fragment::APInt
                                    : Fragment::Int64;
  F.UsesOperands = isSet(R, "PredicateCodeUsesOperands");
  F.NoUse = isSet(R, "HasNoUse");
  F.OneUse = isSet(R, "HasOneUse");
  F.IgnoreCopies = flag(R, "GIIgnoreCopies");
}

void Description::Reader::read(const Record *R, Complex &C) {
  const Record *Ty = R->getValueAsDef("Ty");
  if (Ty->getName() != "untyped")
    C.Types = typesOf(Ty);
  C.NumOperands = R->getValueAsInt("NumOperands");
  C.Complexity = R->getValueAsInt("Complexity");
  if (C.Complexity == -1)
    C.Complexity = 3 * C.NumOperands;
  if (const Record *Equivalent = Equivalents.lookup(R))
    C.Matcher = text(Equivalent, "MatcherFn");
  C.HasForms = isA(R, "OperandForms");
  if (C.HasForms)
    C.Forms = R->getValueAsListOfDefs("Forms");
}

void Description::Reader::read(const Record *R, Transform &T) {
  if (const Record *Equivalent = Equivalents.lookup(R))
    T.Renderer = text(Equivalent, "RendererFn");
  T.OfOperand = R->getValueAsDef("Opcode")->getName() == "timm";
}

Description::Description(const RecordKeeper &Records)
    : Records(Records), Read(std::make_unique<Reader>(*this)) {
  Read->readTarget();
}

Description::~Description() = default;

ArrayRef<const Record *> Description::all(StringRef Class) const {
  return Read->all(Class);
}

bool Description::isA(const Record *R, StringRef Class) {
  return Read->isA(R, Class);
}

const Entity *Description::get(const Record *R) { return Read->get(R); }

const Instruction *Description::instruction(StringRef Name) {
  return get<Instruction>(Records.getDef(Name));
}

PredicateList Description::predicates(const Record *R, StringRef Field) {
  PredicateList List;
  for (const Record *Def : R->getValueAsListOfDefs(Field))
    if (const auto *P = get<Predicate>(Def);
        !P->isTrue() && !is_contained(List, P))
      List.push_back(P);
  return List;
}

const Predicate *Description::noneOfModes(uint64_t Others) {
  return Read->noneOfModes(Others);
}

bool Description::mayHaveSubReg(const RegClass &Class,
                                const SubRegIndex &Index) {
  return Read->mayHaveSubReg(Class, Index);
}
