//===- Semantics.cpp - Turning expressions into terms ---------------------===//

#include "Semantics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

Library::Library(RuleSet &Rules) : Rules(Rules) {
  for (const Recipe &R : Rules.Recipes)
    if (R.From->FormOf)
      Forms[R.From->FormOf].push_back(&R);
  for (StringRef Mixin : {"Keeps", "HostChosen"})
    for (const Record *Def :
         Rules.Desc.Records.getAllDerivedDefinitionsIfDefined(Mixin))
      if (const auto *Class = dyn_cast<RegClass>(Rules.Desc.get(Def)))
        Representing.push_back(Class);
}

Datum Semantics::fail(const Twine &Message, const Record *Owner,
                      unsigned Width) {
  if (Error.empty()) {
    Error = Message.str();
    ErrorIn = Owner;
  }
  return plain(T.fresh(std::max(Width, 1U)));
}

Datum Semantics::plain(Term Bits) {
  Datum D;
  D.Bits = Bits;
  D.Poison = T.number(0, T.width(Bits));
  D.Definition = ++Definitions;
  return D;
}

Datum Semantics::constant(Term Bits) {
  Datum D = plain(Bits);
  D.Constant = true;
  return D;
}

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

const Expr *Semantics::read(const Init *Dag, const Record *Owner) {
  if (auto It = Lib.Untyped.find(Dag); It != Lib.Untyped.end())
    return &It->second;
  Expected<Expr> E = readExpr(Dag);
  if (E)
    return &(Lib.Untyped[Dag] = std::move(*E));
  fail(toString(E.takeError()), Owner);
  return nullptr;
}

/// The operands are called "0", "1" and so on.
const Expr *Semantics::readCall(const Record *Callee, unsigned Operands) {
  if (auto It = Lib.Untyped.find(Callee);
      It != Lib.Untyped.end() && It->second.names().size() == Operands)
    return &It->second;
  static constexpr StringRef Names[] = {"0", "1", "2", "3"};
  Expected<Expr> E =
      wavesel::readCall(Callee, ArrayRef(Names).take_front(Operands));
  if (E)
    return &Lib.Untyped.try_emplace(Callee, std::move(*E)).first->second;
  fail(toString(E.takeError()));
  return nullptr;
}

const Expr *Semantics::typed(const Expr *E, const Record *Owner,
                             NameWidths WidthOf, unsigned Result,
                             bool MayDiffer) {
  if (!E)
    return nullptr;
  std::vector<unsigned> Key{Result, MayDiffer};
  for (const Expr::Node &N : E->Nodes) {
    if (N.Kind != Op::Name)
      continue;
    unsigned Default = WidthOf(N.Text);
    Key.push_back(N.Width ? N.Width : Default);
  }
  if (auto It = Lib.Typed.find({E, Key}); It != Lib.Typed.end())
    return &It->second;
  Expected<Expr> Typed = withWidths(*E, WidthOf, Result, MayDiffer);
  if (Typed)
    return &(Lib.Typed[{E, std::move(Key)}] = std::move(*Typed));
  fail(toString(Typed.takeError()), Owner);
  return nullptr;
}

//===----------------------------------------------------------------------===//
// Choices
//===----------------------------------------------------------------------===//

/// The quiet NaN that the result's instructions give.
Term Semantics::someNaN(unsigned Width) {
  return T.either(T.variable("?NaN" + Twine(Width), Width),
                  T.number(defaultNaN(Width)));
}

Term Semantics::choose(Op Kind, unsigned Width) {
  if (!InSource)
    return Kind == Op::AnyNaN ? someNaN(Width) : T.fresh(Width);
  C.Choices.push_back({T.fresh(Width), {}});
  Freedoms.push_back({Kind});
  return C.Choices.back().Variable;
}

Term Semantics::observe(const Datum &D) {
  for (unsigned I = D.FirstChoice; I != D.EndChoice; ++I)
    Freedoms[I].Observed = true;
  if (T.isZero(D.Poison))
    return D.Bits;
  return T.combine(Op::Xor, D.Bits, T.both(D.Poison, T.fresh(T.width(D.Bits))));
}

Choice Semantics::withCandidates(unsigned Index, ArrayRef<Term> Results) {
  Choice Made{C.Choices[Index].Variable, {}};
  unsigned Width = T.width(Made.Variable);
  SmallVector<Term, 4> &All = Made.Candidates;
  bool IsNaN = Freedoms[Index].Kind == Op::AnyNaN;
  if (IsNaN)
    All.push_back(someNaN(Width));
  for (Term Result : Results) {
    for (unsigned Low = 0; Width > 1 && Low < T.width(Result); Low += Width) {
      Term Part = T.slice(T.resize(Result, Low + Width), Low, Width);
      All.push_back(IsNaN ? T.either(Part, T.number(defaultNaN(Width))) : Part);
    }
  }
  if (!IsNaN)
    All.append({T.number(0, Width), T.number(-1, Width)});
  for (size_t I = 0, E = IsNaN ? All.size() : 0; I != E; ++I)
    All.push_back(T.negated(All[I]));
  return Made;
}

void Semantics::offerCandidates(ArrayRef<Term> Results) {
  for (unsigned I = 0; I != C.Choices.size(); ++I)
    C.Choices[I] = withCandidates(I, Results);
}

void Semantics::dropObservedChoices() {
  std::vector<Choice> Open;
  DenseMap<Term, Term> Fixed;
  for (auto [Each, How] : zip(C.Choices, Freedoms)) {
    if (!How.Observed)
      Open.push_back(Each);
    else if (How.Kind == Op::AnyNaN)
      Fixed[Each.Variable] = Each.Candidates.front();
  }
  C.Choices = std::move(Open);
  C.substitute(Fixed);
}

//===----------------------------------------------------------------------===//
// Predicates and flags
//===----------------------------------------------------------------------===//

Term Semantics::holdsMeaning(const Record *Def) {
  if (is_contained(Expanding, Def))
    return fail("'" + Def->getName() + "' is defined in terms of itself", Def)
        .Bits;
  Expanding.push_back(Def);
  auto NoNames = [&](StringRef Name) {
    fail("unknown name $" + Name, Def);
    return 0U;
  };
  const Expr *E =
      typed(read(Def->getValueAsDag("Implies"), Def), Def, NoNames, 1);
  Term Holds =
      test(E, [&](StringRef, unsigned W) { return plain(T.fresh(W)); });
  Expanding.pop_back();
  return Holds;
}

Term Semantics::holds(const Record *Def) {
  if (Def->isSubClassOf("Axiom"))
    return holdsMeaning(Def);
  const auto *P = Lib.Rules.Desc.get<Predicate>(Def);
  auto Feature = [&](StringRef Name) { return T.variable("+" + Name, 1); };
  Term Holds = T.truth(P->Any.empty());
  for (StringRef Name : P->Any)
    Holds = T.either(Holds, Feature(Name));
  for (StringRef Name : P->All)
    Holds = T.both(Holds, Feature(Name));
  for (StringRef Name : P->None)
    Holds = T.both(Holds, T.invert(Feature(Name)));
  if (!P->Code.empty())
    Holds = T.both(Holds, T.variable(P->Name, 1));
  if (Def->isSubClassOf("Means"))
    Holds = T.both(Holds, holdsMeaning(Def));
  return Holds;
}

Term Semantics::holds(ArrayRef<const Predicate *> Predicates) {
  Term All = T.truth(true);
  for (const Predicate *P : Predicates)
    if (P->Def)
      All = T.both(All, holds(P->Def));
  return All;
}

void Semantics::noteFlags(const Expr *E) {
  for (const Expr::Node &N : E ? ArrayRef(E->Nodes) : ArrayRef<Expr::Node>())
    if (N.Kind == Op::Flag)
      AskedFlags.insert(N.Text);
}

Term Semantics::flag(const Datum &Of, StringRef Name) {
  if (!InSource || !AskedFlags.contains(Name))
    return T.truth(false);
  Term Set = T.variable("?" + Name + Twine(Of.Definition), 1);
  // Whatever defines it, a value with this flag is poison if it is a NaN.
  if (Of.Opaque && Name == "FmNoNans" && floatFormat(T.width(Of.Bits)))
    return T.both(Set, T.invert(T.isNaN(Of.Bits)));
  return Set;
}

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

/// Evaluates one expression, in which a value is poison as a whole or not at
/// all.
class Semantics::Run {
public:
  struct Result {
    Term Bits, Poison;
  };
  Run(Semantics &S, const Expr &E, NameValues ValueOf, bool Observes)
      : S(S), T(S.T), E(E), ValueOf(ValueOf), Observes(Observes),
        Done(E.Nodes.size()) {}

  Result get(unsigned Id) {
    if (!Done[Id])
      Done[Id] = compute(E.Nodes[Id]);
    return *Done[Id];
  }

private:
  Result compute(const Expr::Node &N);
  Result select(Result If, unsigned Then, unsigned Else);
  Result operate(const Expr::Node &N);

  Semantics &S;
  Terms &T;
  const Expr &E;
  NameValues ValueOf;
  bool Observes;
  std::vector<std::optional<Result>> Done;
};

Semantics::Run::Result Semantics::Run::select(Result If, unsigned Then,
                                              unsigned Else) {
  if (T.constant(If.Bits) && T.isZero(If.Poison))
    return get(T.isZero(If.Bits) ? Else : Then);
  Result A = get(Then), B = get(Else);
  return {T.select(If.Bits, A.Bits, B.Bits),
          T.either(If.Poison, T.select(If.Bits, A.Poison, B.Poison))};
}

Semantics::Run::Result Semantics::Run::operate(const Expr::Node &N) {
  TermNode Made{N.Kind, N.Width, {}, 0, APInt(), N.Text};
  if (N.Kind == Op::Field)
    Made.Low = N.Value;
  // A mode is a variable, which is simpler than a function of nothing.
  if (N.Kind == Op::Call && N.Args.empty())
    Made.Kind = Op::Name;
  Term Poison = T.truth(false);
  for (unsigned Arg : N.Args) {
    Result R = get(Arg);
    Made.Args.push_back(R.Bits);
    Poison = T.either(Poison, R.Poison);
  }
  Term Bits = T.make(std::move(Made));
  if (N.Kind >= Op::FAdd && N.Kind <= Op::FIntegral) {
    Term NaN = S.choose(Op::AnyNaN, N.Width);
    Bits = T.select(T.isNaN(Bits), NaN, Bits);
  }
  return {Bits, Poison};
}

Semantics::Run::Result Semantics::Run::compute(const Expr::Node &N) {
  Term No = T.truth(false);
  switch (N.Kind) {
  case Op::Number:
    return {T.number(N.Value, N.Width), No};
  case Op::Name: {
    Datum D = ValueOf(N.Text, N.Width);
    if (Observes)
      return {T.signResize(S.observe(D), N.Width), No};
    return {T.resize(D.Bits, N.Width), T.nonzero(D.Poison)};
  }
  case Op::Has:
    return {S.holds(N.Def), No};
  case Op::Flag: {
    const Expr::Node &Of = E.Nodes[N.Args[0]];
    return {S.flag(ValueOf(Of.Text, Of.Width), N.Text), No};
  }
  case Op::Fact: {
    // The host may always answer no.
    Term Implies = get(N.Args[0]).Bits;
    return {T.both(Implies, T.fresh(1)), No};
  }
  case Op::State:
    return {S.fail("no proof can use '" + N.Text + "'", nullptr, N.Width).Bits,
            No};
  case Op::Undef:
  case Op::AnyNaN:
    return {S.choose(N.Kind, N.Width), No};
  case Op::Either:
    return select({S.choose(N.Kind, 1), No}, N.Args[1], N.Args[0]);
  case Op::Select:
    return select(get(N.Args[0]), N.Args[1], N.Args[2]);
  case Op::PoisonIf: {
    Result If = get(N.Args[0]), X = get(N.Args[1]);
    return {X.Bits, T.either(T.either(If.Bits, If.Poison), X.Poison)};
  }
  default:
    return operate(N);
  }
}

Datum Semantics::run(const Expr *E, NameValues ValueOf) {
  if (!E)
    return plain(T.fresh(1));
  Run::Result R = Run(*this, *E, ValueOf, false).get(E->Nodes.size() - 1);
  Datum D = plain(R.Bits);
  D.Poison = T.signResize(R.Poison, E->root().Width);
  return D;
}

Term Semantics::test(const Expr *E, NameValues ValueOf) {
  if (!E)
    return T.fresh(1);
  size_t Choices = C.Choices.size();
  Term Bits = Run(*this, *E, ValueOf, true).get(E->Nodes.size() - 1).Bits;
  for (Freedom &F : drop_begin(Freedoms, Choices))
    F.Observed = true;
  return Bits;
}

Datum Semantics::call(const Record *Callee, ArrayRef<Datum> Args,
                      unsigned Width) {
  auto Arg = [&](StringRef Name, unsigned = 0) {
    size_t I = Name[0] - '0';
    return I < Args.size() ? Args[I] : fail("unknown name " + Name, Callee);
  };
  const Expr *E = typed(
      readCall(Callee, Args.size()), Callee,
      [&](StringRef Name) { return T.width(Arg(Name).Bits); }, Width);
  return E ? run(E, Arg) : plain(T.fresh(std::max(Width, 1U)));
}
