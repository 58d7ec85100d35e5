//===- RefinementSource.cpp - What a rule's source computes ---------------===//

#include "Refinement.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

static constexpr unsigned LemmaEffort = 5000000;

/// Pointers of no stated size are taken at their widest.
static unsigned sizeOf(const Node &N) {
  return N.type().bits() ? N.type().bits() : 64;
}

void Refinement::require(const Init *Condition, const Record *Owner, Scope &S,
                         function_ref<const Datum *(StringRef)> Find) {
  if (!Condition || (F && F->DroppedCondition == Condition))
    return;
  auto Value = [&](StringRef Name, unsigned = 0) {
    const Datum *D = Find(Name);
    return D ? *D : fail("unknown name $" + Name, Owner);
  };
  const Expr *E = typed(
      read(Condition, Owner), Owner,
      [&](StringRef Name) { return T.width(Value(Name).Bits); }, 1);
  S.Matches = T.both(S.Matches, test(E, Value));
}

void Refinement::bind(const Node &N, Scope::Binding B, Scope &S) {
  S.Values[&N] = B.Value;
  StringRef Name =
      N.Name.empty() && N.K == Node::Physical && N.What ? N.What->Name : N.Name;
  if (Name.empty())
    return;
  auto [It, New] = S.Names.try_emplace(Name, B);
  Datum &First = It->second.Value;
  if (New || First.Definition == B.Value.Definition)
    return;
  Term Again = T.resize(observe(B.Value), T.width(First.Bits));
  S.Matches = T.both(S.Matches, T.equal(observe(First), Again));
  if (B.HasOperands && !It->second.HasOperands)
    It->second = B;
}

Datum Refinement::matchLeaf(const Node &N, Scope &S) {
  unsigned Width = sizeOf(N);
  if (N.K == Node::Number || N.K == Node::Splat)
    return constant(
        T.number(uint64_t(N.Literal) + (F && F->BumpedNumber == &N), Width));
  if (N.K == Node::Symbol) {
    // The operand of sext_inreg.
    bool IsType = N.as<TypeName>();
    return constant(
        T.number(IsType ? N.What->Def->getValueAsInt("Size") : 0, 64));
  }
  if (auto It = S.Names.find(N.Name); It != S.Names.end() &&
                                      It->second.Value.Opaque &&
                                      T.width(It->second.Value.Bits) == Width)
    return It->second.Value;
  Datum D = plain(T.fresh(Width));
  D.Constant = N.K == Node::Constant || N.K == Node::Immediate;
  D.Opaque = true;
  D.Class = classOf(N.What);
  return D;
}

SmallVector<Datum, 1> Refinement::matchOperation(const Node &N, Scope &S) {
  SmallVector<Input> Inputs;
  for (const Node &Child : N.Children) {
    SmallVector<Datum, 1> Values = match(Child, S);
    if (Values.empty())
      Values.push_back(fail("'" + Child.str() + "' has no value"));
    Inputs.push_back({Values[0], Child.type(),
                      Child.K == Node::Symbol ? Child.What : nullptr});
  }
  const auto *Applied = N.as<Operator>();
  if (!Applied || N.Types.empty())
    return {fail("'" + N.What->Name +
                 "' computes no value that a proof could be about")};
  return apply(*Applied, Inputs, N.Types);
}

Passed Refinement::merge(Term If, const Passed &Then, const Passed &Else) {
  const Datum &A = Then.Value, &B = Else.Value;
  unsigned Width = T.width(A.Bits);
  if (Width != T.width(B.Bits) || A.Constant != B.Constant)
    Width = std::max({Width, T.width(B.Bits), 64U});
  Term First = widen(A, Width);
  Passed Merged{plain(T.select(If, First, widen(B, Width))), std::nullopt};
  Merged.Value.Constant = A.Constant && B.Constant;
  Merged.Value.Matched = A.Matched && B.Matched;
  Merged.Value.Class = A.Class == B.Class ? A.Class : nullptr;
  return Merged;
}

/// Any of the forms may have matched, so one claim covers all combinations.
Scope::Binding Refinement::matchForms(const Node &N, Scope &S) {
  const auto *Of = N.as<Complex>();
  unsigned Width = sizeOf(N);
  Scope::Binding B{plain(T.fresh(Width)), {}, true};
  if (!Of->HasForms || is_contained(FormsEntered, Of)) {
    for (unsigned I = 0; I != Of->NumOperands; ++I)
      B.Operands.push_back({plain(T.fresh(64)), std::nullopt});
    return B;
  }
  FormsEntered.push_back(Of);
  unsigned FirstChoice = C.Choices.size();
  SaveAndRestore OwnFlags(AskedFlags, {});
  Term Matches = T.truth(false);
  bool First = true;
  for (const Recipe *Written : Lib.Forms[Of]) {
    const Recipe &Form = actual(*Written);
    for (const Node &Source : Form.From->Sources) {
      if (sizeOf(Source) != Width)
        continue;
      Scope Inner;
      Datum Value = matchPattern(Form, Source, Inner).front();
      std::vector<Passed> Yields;
      for (const Argument &A : Form.Steps.front().Args)
        pass(A, Inner, Yields);
      if (!Error.empty())
        break;
      Term Taken = First ? T.truth(true) : T.fresh(1);
      Matches = T.select(Taken, Inner.Matches, Matches);
      B.Value.Bits = T.select(Taken, Value.Bits, B.Value.Bits);
      B.Value.Poison = T.select(Taken, Value.Poison, B.Value.Poison);
      if (std::exchange(First, false))
        B.Operands = Yields;
      else
        for (auto [Old, New] : zip(B.Operands, Yields))
          Old = merge(Taken, New, Old);
    }
  }
  FormsEntered.pop_back();
  S.Matches = T.both(S.Matches, Matches);
  B.Operands.resize(Of->NumOperands, {B.Value, std::nullopt});
  if (FormsEntered.empty() && !B.Operands.empty() && T.isZero(B.Value.Poison)) {
    B.Value.FirstChoice = FirstChoice;
    B.Value.EndChoice = C.Choices.size();
    B.Operands.front().StandsFor = StandIns.size();
    StandIns.push_back({T.fresh(Width), B.Value, Matches, std::nullopt});
    B.Value.Bits = StandIns.back().Variable;
  }
  return B;
}

SmallVector<Datum, 1> Refinement::match(const Node &N, Scope &S) {
  for (const Guard &G : N.Guards)
    if (G.Of->Where)
      noteFlags(read(G.Of->Where, G.Of->Def));
  unsigned FirstChoice = C.Choices.size();
  Scope::Binding B;
  SmallVector<Datum, 1> Values;
  // A node without operands, such as frameindex, is whatever it is.
  if (N.K == Node::Operation &&
      (!N.Children.empty() || N.Types.empty() || isBuiltIn(N.What->Name) ||
       findMeaning(N.What->Def))) {
    Values = matchOperation(N, S);
  } else if (N.K == Node::Operands) {
    B = matchForms(N, S);
    Values = {B.Value};
    for (auto [Child, Yielded] : zip(N.Children, B.Operands)) {
      Datum Seen = Yielded.Value;
      Seen.Bits = widen(Seen, sizeOf(Child));
      Seen.Poison = T.number(0, sizeOf(Child));
      bind(Child, {Seen, {Yielded}, true}, S);
    }
  } else {
    Values = {matchLeaf(N, S)};
  }
  for (Datum &D : Values) {
    D.FirstChoice = FirstChoice;
    D.EndChoice = C.Choices.size();
    D.Matched = true;
  }
  B.Value = Values.front();
  bind(N, std::move(B), S);

  // Conditions written in C++ are left out: they may only narrow the claim.
  for (const Guard &G : N.Guards)
    require(G.Of->Where, G.Of->Def, S, [&](StringRef Name) -> const Datum * {
      auto It = S.Values.find(N.findArgument(G, Name));
      return It == S.Values.end() ? nullptr : &It->second;
    });
  return Values;
}

SmallVector<Datum, 1> Refinement::matchPattern(const Recipe &R,
                                               const Node &Source, Scope &S) {
  const Pattern &P = *R.From;
  if (P.Where)
    noteFlags(read(P.Where, P.Def));
  for (const Step &St : R.Steps)
    for (const Argument &A : St.Args)
      noteFlags(A.Value.get());
  S.Matches = holds(R.Predicates);
  SmallVector<Datum, 1> Values = match(Source, S);
  S.Names.try_emplace("value", Scope::Binding{Values.front(), {}});
  require(P.Where, P.Def, S, [&](StringRef Name) -> const Datum * {
    auto It = S.Names.find(Name);
    return It == S.Names.end() ? nullptr : &It->second.Value;
  });
  return Values;
}

bool Refinement::refines(const StandIn &Forms, Term Read) {
  const Datum &Matched = Forms.Matched;
  Term Same = T.equal(Read, Matched.Bits), Whole = T.implies(Forms.Known, Same);
  for (unsigned I = Matched.FirstChoice; I != Matched.EndChoice; ++I) {
    if (Freedoms[I].Observed)
      return false;
    Whole = T.join(Whole, C.Choices[I].Variable);
  }
  auto [It, New] = Lib.Lemmas.try_emplace(T.spelling(Whole));
  if (!New)
    return It->second;
  Claim Lemma;
  for (unsigned I = Matched.FirstChoice; I != Matched.EndChoice; ++I)
    Lemma.Choices.push_back(withCandidates(I, Read));
  Lemma.T = T;
  Lemma.Given = Forms.Known;
  Lemma.Holds = {Same};
  return It->second = decide(Lemma, LemmaEffort).K == Verdict::Proved;
}

void Refinement::replaceStandIns() {
  DenseMap<Term, Term> Replacements;
  for (const StandIn &Forms : StandIns)
    Replacements[Forms.Variable] = Forms.Read && refines(Forms, *Forms.Read)
                                       ? *Forms.Read
                                       : Forms.Matched.Bits;
  C.substitute(Replacements);
}

void Refinement::state(const Recipe &Written, const Node &Source) {
  const Recipe &R = actual(Written);
  C.Given = T.truth(true);
  for (const Record *Axiom :
       Lib.Rules.Desc.Records.getAllDerivedDefinitionsIfDefined("Axiom"))
    assume(holds(Axiom));
  Scope S;
  SmallVector<Datum, 1> Wanted = matchPattern(R, Source, S);
  assume(S.Matches);
  if (!Error.empty())
    return;
  Source.find([&](const Node &N) {
    std::string Label = ("$" + N.Name).str();
    if (!N.Name.empty() && S.Values.contains(&N) &&
        none_of(C.Inputs,
                [&](const Claim::Shown &Old) { return Old.Label == Label; }))
      C.Inputs.push_back({Label, S.Values[&N].Bits});
    return false;
  });

  InSource = false;
  ResultTypes = Source.Types;
  ResultClass = resultClass(R, 0, T.width(Wanted.front().Bits));
  if (R.From->FormOf)
    denote(R, S, T.width(Wanted.front().Bits));
  else
    for (const Step &St : R.Steps)
      if (Error.empty())
        perform(R, St, S);
  if (Error.empty())
    conclude(R, Wanted);
}
