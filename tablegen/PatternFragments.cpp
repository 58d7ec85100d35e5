//===- PatternFragments.cpp - From dags to trees without fragments --------===//

#include "Expander.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::detail;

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
    return fail(wrongCount(What->Name, Wanted, Arguments.size()));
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
