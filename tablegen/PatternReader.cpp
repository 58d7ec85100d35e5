//===- PatternReader.cpp - From dags to trees without fragments -----------===//

#include "Patterns.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

namespace {

using Alternatives = std::vector<Node>;

/// The arguments of the fragment being expanded.
struct Scope {
  const Fragment *Of;
  ArrayRef<Alternatives> Arguments;
  const Scope *Outer;
};

/// A failure leaves no alternatives, which ends the expansion by itself.
class Expander {
public:
  explicit Expander(Description &D) : D(D) {}

  Error readInstruction(const Instruction &I, Pattern &P);
  Error readPat(Pattern &P);
  Error readForm(Pattern &P);

  Alternatives Sources;

private:
  Alternatives expand(const Init *I, StringRef Name, const Scope *S);
  Alternatives expandLeaf(const Record *R, StringRef Name, const Scope *S);
  Alternatives expandDag(const DagInit *Dag, StringRef Name, const Scope *S);
  Alternatives expandCast(const DagInit *Dag, StringRef Name, const Scope *S);
  Alternatives expandFragment(const Fragment &F,
                              std::vector<Alternatives> Arguments,
                              StringRef Name, const Scope *S);
  Alternatives apply(const Entity *What, std::vector<Alternatives> Arguments,
                     StringRef Name, const Scope *S);
  Alternatives combine(Node Parent, std::vector<Alternatives> Arguments);
  bool fillOperands(Node &N);
  void addResult(Pattern &P, const Init *I, StringRef Name);
  Alternatives fail(const Twine &Message);
  Error finish();

  Description &D;
  bool InResult = false;
  unsigned NextLabel = 0;
  size_t NodesLeft = 1 << 20;
  std::string Failure;
};

} // namespace

static Alternatives only(Node N) {
  Alternatives One;
  One.push_back(std::move(N));
  return One;
}

static Node makeNode(Node::Kind K, const Entity *What, StringRef Name) {
  Node N;
  N.K = K;
  N.What = What;
  N.Name = Name;
  return N;
}

static size_t countNodes(const Node &N) {
  size_t Count = 1;
  for (const Node &Child : N.Children)
    Count += countNodes(Child);
  return Count;
}

Alternatives Expander::fail(const Twine &Message) {
  if (Failure.empty())
    Failure = Message.str();
  return {};
}

Error Expander::finish() {
  return Failure.empty() ? Error::success() : malformed(Failure);
}

Alternatives Expander::expand(const Init *I, StringRef Name, const Scope *S) {
  if (!Failure.empty())
    return {};
  if (!NodesLeft--)
    return fail("the pattern is too large once its fragments are expanded");
  const auto *Def = dyn_cast<DefInit>(I);
  if (S && !Name.empty() &&
      (isa<UnsetInit>(I) || (Def && (Def->getDef()->getName() == "node" ||
                                     D.isA(Def->getDef(), "ValueType"))))) {
    auto Parameter = find(S->Of->Parameters, Name);
    if (Parameter != S->Of->Parameters.end()) {
      Alternatives Given = S->Arguments[Parameter - S->Of->Parameters.begin()];
      for (Node &N : Given) {
        NodesLeft -= std::min(NodesLeft, countNodes(N));
        if (Def && isa<TypeName>(D.get(Def->getDef())))
          N.Casts.emplace_back(0, D.get(Def->getDef()));
      }
      return Given;
    }
    if (!Def || Def->getDef()->getName() == "node")
      return fail("the fragment '" + S->Of->Name + "' has no argument $" +
                  Name + suggest(Name, S->Of->Parameters, "$"));
  }
  if (Def)
    return expandLeaf(Def->getDef(), Name, S);
  if (const auto *Dag = dyn_cast<DagInit>(I))
    return expandDag(Dag, Name, S);
  if (isa<UnsetInit>(I))
    return Name.empty() ? fail("'?' needs a name")
                        : only(makeNode(Node::Value, nullptr, Name));
  const auto *Int = dyn_cast_if_present<IntInit>(
      I->convertInitializerTo(IntRecTy::get(I->getRecordKeeper())));
  if (!Int)
    return fail(I->getAsString() + " cannot stand in a pattern");
  Node N = makeNode(Node::Number, nullptr, Name);
  N.Literal = Int->getValue();
  return only(std::move(N));
}

Alternatives Expander::expandLeaf(const Record *R, StringRef Name,
                                  const Scope *S) {
  const Entity *What = D.get(R);
  switch (What->K) {
  case Entity::Kind::Operator:
  case Entity::Kind::Fragment:
  case Entity::Kind::Complex:
    return apply(What, {}, Name, S);
  case Entity::Kind::Type:
  case Entity::Kind::RegClass:
    return only(
        makeNode(Name.empty() ? Node::Symbol : Node::Value, What, Name));
  case Entity::Kind::Operand:
    if (Name.empty() && classOf(What) && InResult)
      return only(makeNode(Node::Symbol, classOf(What), Name));
    return only(makeNode(Node::Value, What, Name));
  case Entity::Kind::Register:
    return only(makeNode(Node::Physical, What, Name));
  case Entity::Kind::CondCode:
  case Entity::Kind::SubRegIndex:
    return only(makeNode(Node::Symbol, What, Name));
  default:
    break;
  }
  StringRef Word = R->getName();
  if (Word == "null_frag")
    return {};
  if (Word == "node" || Word == "srcvalue" || Word == "unknown")
    return only(makeNode(Node::Value, nullptr, Name));
  if (Word == "zero_reg")
    return only(makeNode(Node::Physical, nullptr, Name));
  if (Word == "undef_tied_input")
    return only(makeNode(Node::Undefined, nullptr, Name));
  if (Word == "immAllOnesV" || Word == "immAllZerosV") {
    Node N = makeNode(Node::Splat, nullptr, Name);
    N.Literal = Word == "immAllOnesV" ? -1 : 0;
    return only(std::move(N));
  }
  if (isa<Instruction>(What))
    return fail("the instruction '" + Word + "' needs parentheses");
  return fail("'" + Word + "' cannot stand in a pattern");
}

Alternatives Expander::expandCast(const DagInit *Dag, StringRef Name,
                                  const Scope *S) {
  if (Dag->getNumArgs() != 1)
    return fail("the type in " + Dag->getAsString() + " takes one operand");
  const Init *One = Dag->getOperator();
  const auto *List = dyn_cast<ListInit>(One);
  Alternatives Inner = expand(Dag->getArg(0), Dag->getArgNameStr(0), S);
  for (auto [Result, Ty] :
       enumerate(List ? List->getElements() : ArrayRef(One))) {
    const auto *Def = dyn_cast<DefInit>(Ty);
    if (!Def || !isa<TypeName>(D.get(Def->getDef())))
      return fail(Ty->getAsString() + " is no type");
    for (Node &N : Inner) {
      N.Casts.emplace_back(Result, D.get(Def->getDef()));
      if (!Name.empty())
        N.Name = Name;
    }
  }
  return Inner;
}

Alternatives Expander::expandDag(const DagInit *Dag, StringRef Name,
                                 const Scope *S) {
  if (Dag->getName())
    Name = Dag->getNameStr();
  if (isa<ListInit>(Dag->getOperator()))
    return expandCast(Dag, Name, S);
  const auto *Def = dyn_cast<DefInit>(Dag->getOperator());
  if (!Def)
    return fail(Dag->getOperator()->getAsString() + " is no operator");
  const Entity *What = D.get(Def->getDef());
  if (isa<TypeName>(What))
    return expandCast(Dag, Name, S);
  if (What->Name == "null_frag")
    return {};
  if (InResult && What->Name == "Calc") {
    if (Dag->getNumArgs() != 1)
      return fail("Calc takes one expression");
    // Inside an OutPatFrag, the children say what its arguments stand for.
    Node N = makeNode(Node::Calc, S ? S->Of : nullptr, "");
    N.Dag = Dag;
    return combine(std::move(N),
                   S ? S->Arguments.vec() : std::vector<Alternatives>());
  }
  if (InResult && What->Name == "Output") {
    if (Dag->getNumArgs() != 2 || !Dag->getArgName(0) ||
        !isa<IntInit>(Dag->getArg(1)))
      return fail("Output takes the name of an instruction and a number");
    Node N = makeNode(Node::Output, nullptr, Dag->getArgNameStr(0));
    N.Literal = cast<IntInit>(Dag->getArg(1))->getValue();
    return only(std::move(N));
  }
  std::vector<Alternatives> Arguments;
  for (unsigned I = 0; I != Dag->getNumArgs(); ++I)
    Arguments.push_back(expand(Dag->getArg(I), Dag->getArgNameStr(I), S));
  return apply(What, std::move(Arguments), Name, S);
}

Alternatives Expander::apply(const Entity *What,
                             std::vector<Alternatives> Arguments,
                             StringRef Name, const Scope *S) {
  if (any_of(Arguments, [](const Alternatives &A) { return A.empty(); }))
    return {};
  auto WrongCount = [&](size_t Wanted) {
    return fail("'" + What->Name + "' takes " + Twine(Wanted) +
                (Wanted == 1 ? " operand" : " operands") + ", not " +
                Twine(Arguments.size()));
  };
  if (const auto *F = dyn_cast<Fragment>(What)) {
    if (F->Parameters.size() != Arguments.size())
      return WrongCount(F->Parameters.size());
    return expandFragment(*F, std::move(Arguments), Name, S);
  }
  if (const auto *Op = dyn_cast<Operator>(What)) {
    if (Op->NumOperands >= 0 && size_t(Op->NumOperands) != Arguments.size())
      return WrongCount(Op->NumOperands);
    Node::Kind K = Op->Name == "imm" || Op->Name == "fpimm" ? Node::Constant
                   : Op->Name == "timm"                     ? Node::Immediate
                   : Op->Name == "bb"                       ? Node::Block
                                                            : Node::Operation;
    return combine(makeNode(K, What, Name), std::move(Arguments));
  }
  if (const auto *C = dyn_cast<Complex>(What)) {
    if (C->HasForms && !Arguments.empty() && Arguments.size() != C->NumOperands)
      return WrongCount(C->NumOperands);
    return combine(makeNode(Node::Operands, What, Name), std::move(Arguments));
  }
  if (!isa<Instruction, Transform>(What))
    return fail("'" + What->Name + "' is no operator");
  if (!InResult)
    return fail("'" + What->Name + "' can stand only in a result");
  if (isa<Transform>(What) && Arguments.size() != 1)
    return WrongCount(1);
  Alternatives All = combine(
      makeNode(isa<Transform>(What) ? Node::Rendered : Node::Emit, What, Name),
      std::move(Arguments));
  for (Node &N : All)
    if (N.K == Node::Emit && !fillOperands(N))
      return {};
  return All;
}

Alternatives Expander::combine(Node Parent,
                               std::vector<Alternatives> Arguments) {
  Parent.Children.reserve(Arguments.size());
  Alternatives All = only(std::move(Parent));
  for (Alternatives &Choices : Arguments) {
    if (All.size() == 1 && Choices.size() == 1) {
      All[0].Children.push_back(std::move(Choices[0]));
      continue;
    }
    if (All.size() * Choices.size() > MaxVariants)
      return fail("the pattern has more than " + Twine(MaxVariants) +
                  " alternatives");
    Alternatives Longer;
    for (const Node &Prefix : All)
      for (const Node &Choice : Choices)
        Longer.emplace_back(Prefix).Children.push_back(Choice);
    All = std::move(Longer);
  }
  return All;
}

Alternatives Expander::expandFragment(const Fragment &F,
                                      std::vector<Alternatives> Arguments,
                                      StringRef Name, const Scope *S) {
  unsigned Depth = 0;
  for (const Scope *Open = S; Open; Open = Open->Outer, ++Depth)
    if (Open->Of == &F)
      return fail("the fragment '" + F.Name + "' contains itself");
  if (Depth > 256)
    return fail("fragments nest more than 256 deep");

  Guard G{&F, NextLabel};
  if (!InResult && (F.UsesOperands || F.Where))
    for (Alternatives &Argument : Arguments) {
      for (Node &N : Argument)
        N.Labels.push_back(NextLabel);
      ++NextLabel;
    }

  Scope Inner{&F, Arguments, S};
  Alternatives All;
  for (const DagInit *Dag : F.Alternatives)
    for (Node &N : expand(Dag, "", &Inner)) {
      // The name of a leaf fragment's own node means nothing outside it.
      if (!Name.empty() || Arguments.empty())
        N.Name = Name;
      if (F.IgnoreCopies)
        N.IgnoreCopies = F.IgnoreCopies;
      if (!InResult && F.isGuard())
        N.Guards.push_back(G);
      if (InResult && F.OutputTransform) {
        Node Wrapper = makeNode(Node::Rendered, F.OutputTransform, "");
        Wrapper.Children.push_back(std::move(N));
        N = std::move(Wrapper);
      }
      All.push_back(std::move(N));
    }
  if (All.size() > MaxVariants)
    return fail("the pattern has more than " + Twine(MaxVariants) +
                " alternatives");
  // In a result, a named leaf only refers to what the source matched.
  if (InResult && !Name.empty() && Arguments.empty() && All.size() > 1)
    All.resize(1);
  return All;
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

  std::vector<Pattern> All;
  for (Node &Source : E.Sources) {
    if (const auto *Bit =
            Ignore ? dyn_cast<BitInit>(Ignore->getValue()) : nullptr;
        Bit && !Source.IgnoreCopies)
      Source.IgnoreCopies = Bit->getValue();
    if (&Source == &E.Sources.back())
      All.push_back(std::move(P));
    else
      All.push_back(P);
    All.back().Sources.push_back(std::move(Source));
  }
  return All;
}
