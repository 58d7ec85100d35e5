//===- PatternReader.cpp - Reading Pats, instruction Patterns and Forms ---===//

#include "Expander.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::detail;

Alternatives Expander::fail(const Twine &Message) {
  if (Failure.empty())
    Failure = Message.str();
  return {};
}

Error Expander::finish() {
  return Failure.empty() ? Error::success() : malformed(Failure);
}

/// How many operands of an instruction a child provides.
static unsigned operandsIn(const Node &Child, const Alternatives &Sources) {
  const Node *N = &Child;
  if (N->K == Node::Value && !N->Name.empty() && !Sources.empty())
    if (const Node *Matched = Sources[0].findName(N->Name);
        Matched && Matched->K == Node::Operands && Matched->Children.empty())
      N = Matched;
  if (const auto *C = N->as<Complex>())
    return std::max(C->NumOperands, 1U);
  if (const auto *O = N->as<Operand>(); O && !O->Parts.empty())
    return O->Parts.size();
  return 1;
}

/// Pairs the children of an Emit with its operands, and adds the defaults.
bool Expander::fillOperands(Node &N) {
  const Instruction &I = *N.as<Instruction>();
  auto DefaultOf = [&](size_t Index) -> const DagInit * {
    const auto *O = dyn_cast<Operand>(I.Operands[Index].What);
    return O && O->Default && O->Default->getNumArgs() ? O->Default : nullptr;
  };
  auto PartsOf = [&](size_t Index) {
    const auto *O = dyn_cast<Operand>(I.Operands[Index].What);
    return O ? ArrayRef(O->Parts) : ArrayRef<const Entity *>();
  };

  // Trailing instructions with no output are only there to be emitted first.
  Alternatives Given = std::move(N.Children), Effects;
  N.Children.clear();
  size_t Slots = 0, Required = 0, Provided = 0;
  for (size_t Index = I.NumOutputs; Index != I.Operands.size(); ++Index) {
    size_t Width = std::max<size_t>(1, PartsOf(Index).size());
    Slots += Width;
    Required += DefaultOf(Index) ? 0 : Width;
  }
  for (const Node &Child : Given)
    Provided += operandsIn(Child, Sources);
  while (Provided > Required && Given.back().K == Node::Emit &&
         !Given.back().as<Instruction>()->NumOutputs && !I.Variadic) {
    Effects.insert(Effects.begin(), std::move(Given.back()));
    Given.pop_back();
    --Provided;
  }

  // Only trailing defaults may be overridden, unless every operand is given.
  size_t Overridable = I.Operands.size();
  while (Overridable > I.NumOutputs &&
         (DefaultOf(Overridable - 1) || (D.isBound() && Provided == Slots)))
    --Overridable;

  auto WrongCount = [&] {
    fail("'" + I.Name + "' takes " + Twine(Required) +
         (Slots != Required ? " to " + Twine(Slots) : Twine()) +
         (Slots == 1 ? " operand" : " operands") + ", not " + Twine(Provided));
    return false;
  };
  size_t Next = 0;
  size_t Spilled = 0; // Operands that the last child has provided in advance.
  for (size_t Index = I.NumOutputs; Index != I.Operands.size(); ++Index) {
    const Entity *What = I.Operands[Index].What;
    ArrayRef<const Entity *> Parts = PartsOf(Index);
    const DagInit *Default = DefaultOf(Index);
    if (Default && !Spilled && (Index < Overridable || Next == Given.size())) {
      for (auto [Part, Arg] : enumerate(Default->getArgs()))
        for (Node &Value : expand(Arg, "", nullptr)) {
          Value.Fills = Part < Parts.size() ? Parts[Part] : What;
          Value.IsDefault = true;
          N.Children.push_back(std::move(Value));
        }
      continue;
    }
    size_t Width = std::max<size_t>(1, Parts.size()), Filled = Spilled;
    while (Filled < Width) {
      if (Next == Given.size())
        return WrongCount();
      Node &Child = N.Children.emplace_back(std::move(Given[Next++]));
      size_t Provides = operandsIn(Child, Sources);
      Child.Fills = Provides >= Width && !Filled ? What : Parts[Filled];
      Child.FillsSeveral = Provides > 1;
      // A C++ matcher may render more or fewer operands than it declares.
      Filled += D.isBound() ? Provides : Provides >= Width ? Width : 1;
    }
    Spilled = Filled - Width;
  }
  if (!I.Variadic && (Next != Given.size() || Spilled))
    return WrongCount();
  for (Node &Extra : drop_begin(Given, Next))
    N.Children.push_back(std::move(Extra));
  for (Node &Effect : Effects) {
    Effect.IsEffect = true;
    N.Children.push_back(std::move(Effect));
  }
  return Failure.empty();
}

void Expander::addResult(Pattern &P, const Init *I, StringRef Name) {
  SaveAndRestore Mode(InResult, true);
  Alternatives Results = expand(I, Name, nullptr);
  if (Results.size() > 1)
    fail("a result cannot use a fragment that has alternatives");
  else if (Results.empty())
    Sources.clear();
  else
    P.Results.push_back(std::move(Results[0]));
}

/// The argument called \p Name, however deep.
static const Init *findArgument(const DagInit *Dag, StringRef Name) {
  for (unsigned I = 0; I != Dag->getNumArgs(); ++I) {
    const auto *Inner = dyn_cast<DagInit>(Dag->getArg(I));
    if (Dag->getArgNameStr(I) == Name || (Inner && Inner->getNameStr() == Name))
      return Dag->getArg(I);
    if (const Init *Found = Inner ? findArgument(Inner, Name) : nullptr)
      return Found;
  }
  return nullptr;
}

Error Expander::readInstruction(const Instruction &I, Pattern &P) {
  const auto *Tree =
      dyn_cast<DagInit>(P.Def->getValueAsListInit("Pattern")->getElement(0));
  if (!Tree)
    return malformed("the Pattern is no dag");
  bool Sets = Tree->getOperator()->getAsString() == "set";
  if (Sets && Tree->getNumArgs() < 2)
    return malformed("'set' takes destinations and a value");
  unsigned NumSet = Sets ? Tree->getNumArgs() - 1 : 0;
  const DagInit *Source =
      DagInit::get(Tree->getOperator(), Sets ? Tree->getArg(NumSet) : Tree,
                   Sets ? Tree->getArgName(NumSet) : nullptr);
  Sources = expand(Source->getArg(0), Source->getArgNameStr(0), nullptr);
  if (Sources.empty())
    return finish();

  for (unsigned N = 0; N != NumSet; ++N) {
    const Init *Arg = Tree->getArg(N);
    StringRef Name = Tree->getArgNameStr(N);
    SmallVector<const Entity *, 2> Stated;
    if (const auto *Cast = dyn_cast<DagInit>(Arg);
        Cast && Cast->getNumArgs() == 1 && isa<DefInit>(Cast->getOperator())) {
      Stated.push_back(D.get(cast<DefInit>(Cast->getOperator())->getDef()));
      Arg = Cast->getArg(0);
      Name = Cast->getArgNameStr(0);
    }
    if (const auto *Def = dyn_cast<DefInit>(Arg))
      Stated.push_back(D.get(Def->getDef()));
    for (Node &Alternative : Sources)
      for (const Entity *Ty : Stated)
        Alternative.Casts.emplace_back(N, Ty);

    Pattern::Destination &To = P.Destinations.emplace_back();
    if (!Stated.empty() && (To.Physical = dyn_cast<Register>(Stated.back())))
      continue;
    std::vector<StringRef> Outputs;
    for (const Instruction::Slot &Slot :
         ArrayRef(I.Operands).take_front(I.NumOutputs))
      Outputs.push_back(Slot.Name);
    To.Output = find(Outputs, Name) - Outputs.begin();
    if (size_t(To.Output) == Outputs.size())
      return malformed("'" + I.Name + "' has no output $" + Name +
                       suggest(Name, Outputs, "$"));
  }

  // The result is the instruction applied to the leaves that name its operands.
  SmallVector<std::pair<const Init *, const StringInit *>> Arguments;
  RecordKeeper &Records = P.Def->getRecords();
  auto Pass = [&](StringRef Name) {
    const Init *Arg = findArgument(Source, Name);
    if (!Arg)
      return false;
    const StringInit *Label = StringInit::get(Records, Name);
    if (const auto *Inner = dyn_cast<DagInit>(Arg);
        Inner && Inner->getNumArgs()) {
      Arg = UnsetInit::get(Records);
      const auto *Op = dyn_cast<DefInit>(Inner->getOperator());
      const auto *F = Op ? dyn_cast<Fragment>(D.get(Op->getDef())) : nullptr;
      if (F && F->OutputTransform)
        Arg = DagInit::get(F->OutputTransform->Def->getDefInit(), Arg,
                           std::exchange(Label, nullptr));
    }
    Arguments.emplace_back(Arg, Label);
    return true;
  };
  for (const Instruction::Slot &Slot : drop_begin(I.Operands, I.NumOutputs)) {
    if (Pass(Slot.Name))
      continue;
    const auto *O = dyn_cast<Operand>(Slot.What);
    if (!O || !O->Default)
      return malformed("the operand $" + Slot.Name +
                       " does not appear in the Pattern");
    if (D.isBound())
      for (const Init *Default : O->Default->getArgs())
        Arguments.emplace_back(Default, nullptr);
  }
  addResult(P, DagInit::get(P.Def->getDefInit(), Arguments), "");
  return finish();
}

Error Expander::readPat(Pattern &P) {
  const ListInit *Results = P.Def->getValueAsListInit("ResultInstrs");
  if (Results->empty())
    return Error::success();
  Sources = expand(P.Def->getValueAsDag("PatternToMatch"), "", nullptr);
  for (const Init *Result : *Results)
    if (!Sources.empty())
      addResult(P, Result, "");
  if (D.isA(P.Def, "Rewrite"))
    P.RewriteSet = P.Def->getValueAsDef("Set");
  return finish();
}

Error Expander::readForm(Pattern &P) {
  Sources = expand(P.Def->getValueAsDag("Pattern"), "", nullptr);
  const DagInit *Yields = P.Def->getValueAsDag("Yields");
  size_t Provided = 0;
  for (unsigned I = 0; I != Yields->getNumArgs() && !Sources.empty(); ++I) {
    addResult(P, Yields->getArg(I), Yields->getArgNameStr(I));
    if (P.Results.size() > I)
      Provided += operandsIn(P.Results[I], Sources);
  }
  if (!Sources.empty() && Provided != P.FormOf->NumOperands)
    fail("the form yields " + Twine(Provided) + " operands, but '" +
         P.FormOf->Name + "' has " + Twine(P.FormOf->NumOperands));
  return finish();
}

Expected<std::vector<Pattern>> wavesel::expandPattern(Description &D,
                                                      const Record *Def,
                                                      const Complex *FormOf) {
  Pattern P;
  P.Def = Def;
  P.FormOf = FormOf;
  Expander E(D);
  if (Error Failure = FormOf ? E.readForm(P)
                      : D.isA(Def, "Instruction")
                          ? E.readInstruction(*D.get<Instruction>(Def), P)
                          : E.readPat(P))
    return std::move(Failure);
  P.Predicates = D.predicates(Def, "Predicates");
  if (!FormOf)
    P.AddedComplexity = Def->getValueAsInt("AddedComplexity");
  if (D.isA(Def, "Where"))
    P.Where = Def->getValueInit("Condition");
  const RecordVal *Ignore =
      D.isA(Def, "GISelFlags") ? Def->getValue("GIIgnoreCopies") : nullptr;

  std::vector<Pattern> All(E.Sources.empty() ? 0 : E.Sources.size() - 1, P);
  if (!E.Sources.empty())
    All.push_back(std::move(P));
  for (auto [One, Source] : zip(All, E.Sources)) {
    if (const auto *Bit =
            Ignore ? dyn_cast<BitInit>(Ignore->getValue()) : nullptr;
        Bit && !Source.IgnoreCopies)
      Source.IgnoreCopies = Bit->getValue();
    One.Sources.push_back(std::move(Source));
  }
  return All;
}
