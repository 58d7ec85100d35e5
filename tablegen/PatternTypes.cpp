//===- PatternTypes.cpp - Inferring the type of every value ---------------===//
//
// Each value starts out able to have any type. Constraints only ever remove
// types, so the order in which they are applied does not matter. What is still
// ambiguous at the end is narrowed to the types that registers can hold.
//
//===----------------------------------------------------------------------===//

#include "Inference.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::detail;

void Inference::fail(const Twine &Message) {
  if (Failure.empty())
    Failure = Message.str();
}

unsigned Inference::numResults(const Node &N) {
  if (N.K == Node::Operation)
    return N.as<Operator>()->NumResults;
  if (N.K != Node::Emit)
    return 1;
  const Instruction &I = *N.as<Instruction>();
  return I.NumOutputs + I.ImplicitDefs.size();
}

/// Returns the variable of the node's first result; the others follow it.
unsigned Inference::visit(Node &N, bool InSource) {
  SmallVector<unsigned, 8> Operands;
  for (Node &Child : N.Children) {
    Operands.push_back(visit(Child, InSource));
    if (N.K == Node::Operands && Child.Children.empty()) {
      Variables[Operands.back()].Matched = false;
      Variables[root(Operands.back())].Part = true;
    }
    if (Child.Types.empty() && !Child.IsEffect)
      fail(Child.str() + " is used as an operand, but has no result");
  }
  unsigned First = Variables.size();
  N.Types.resize(numResults(N));
  for (size_t I = 0; I != std::max<size_t>(1, N.Types.size()); ++I)
    Variables.push_back({D.AnyType, unsigned(Variables.size()), -1, &N,
                         InSource && !N.Types.empty()});
  Visited.emplace_back(&N, First);
  if (!Failure.empty())
    return First;

  bindName(N, First, InSource);

  switch (N.K) {
  case Node::Operation:
  case Node::Immediate:
  case Node::Block:
    visitOperation(N, First, Operands);
    break;
  case Node::Constant:
  case Node::Number:
    if (D.isBound())
      narrow(First, D.Integers | D.Floats);
    else if (N.K == Node::Constant)
      visitOperation(N, First, Operands);
    else
      narrow(First, TypeSet(D.Integers).set(D.IPtr->Index));
    break;
  case Node::Emit:
    visitEmit(N, First, Operands);
    break;
  case Node::Value:
    // A class at the root of a result says where the value goes, not its type.
    if (N.What &&
        !(classOf(N.What) && !P.Results.empty() && &N == &P.Results.back()))
      narrow(First, N.What->Types);
    break;
  case Node::Physical:
  case Node::Operands:
    if (N.What)
      narrow(First, N.What->Types);
    break;
  case Node::Symbol:
    // In a source, a class with no name is any register of that class.
    if (InSource && isa<RegClass>(N.What)) {
      N.K = Node::Value;
      narrow(First, N.What->Types);
    } else if (isa<CondCode, TypeName>(N.What)) {
      narrow(First, TypeSet().set(D.OtherVT->Index));
    }
    break;
  default:
    break;
  }
  for (auto [Result, Ty] : N.Casts) {
    // A 'set' may list a register that the instruction merely clobbers.
    if (Result >= N.Types.size() && isa<Register>(Ty))
      continue;
    if (Result >= N.Types.size())
      fail(N.str() + " has " + Twine(N.Types.size()) +
           " results, but the pattern needs " + Twine(Result + 1));
    else
      narrow(First + Result, Ty->Types);
  }
  return First;
}

void Inference::bindName(const Node &N, unsigned First, bool InSource) {
  if (N.Name.empty())
    return;
  auto Known = Names.find(N.Name);
  bool Defines = InSource || N.K == Node::Emit ||
                 (N.K == Node::Operation && !N.Children.empty());
  if (Known == Names.end()) {
    if (Defines) {
      Names[N.Name] = {First, unsigned(N.Types.size())};
      return;
    }
    SmallVector<StringRef> Candidates(make_first_range(Names));
    return fail("the result uses $" + N.Name +
                ", which the pattern does not name" +
                suggest(N.Name, Candidates, "$"));
  }
  if (Defines && !InSource)
    return fail("$" + N.Name + " names two different things");
  int64_t Output = N.K == Node::Output ? N.Literal : 0;
  if (Output < 0 || Output >= Known->second.Count)
    return fail("$" + N.Name + " has no output " + Twine(Output));
  if (!(classOf(N.What) && !InSource && &N == &P.Results.back()))
    unify(First, Known->second.First + Output);
}

void Inference::visitOperation(const Node &N, unsigned First,
                               ArrayRef<unsigned> Operands) {
  const Operator &Op = *N.as<Operator>();
  size_t NumValues = Op.NumResults + Operands.size();
  auto VariableOf = [&](unsigned Value) {
    return Value < Op.NumResults ? First + Value
                                 : Operands[Value - Op.NumResults];
  };
  if (Op.IfFloat && !Operands.empty())
    Variables[root(Operands[0])].Compared = true;
  for (const Constraint &C : Op.Constraints) {
    if (std::max(C.Value, C.Other) >= NumValues)
      return fail("the type profile of '" + Op.Name +
                  "' speaks of more operands than " + N.str() + " has");
    unsigned V = VariableOf(C.Value);
    if (C.K == Constraint::OneOf) {
      narrow(V, C.Types);
    } else if (C.K == Constraint::SameAs) {
      unify(V, VariableOf(C.Other));
    } else if (C.K == Constraint::ElementsAre ||
               C.K == Constraint::NamesSmaller) {
      // These relate a value to a type that no value has.
      const Node &Subject = *Variables[V].Of;
      if (C.K == Constraint::NamesSmaller && Subject.K != Node::Symbol)
        continue;
      unsigned Extra = Variables.size();
      Variables.push_back({D.AnyType, Extra, -1, &Subject});
      narrow(Extra,
             C.K == Constraint::ElementsAre ? C.Types : Subject.What->Types);
      if (C.K == Constraint::ElementsAre)
        Relations.push_back({Constraint::ElementOf, Extra, V});
      else
        Relations.push_back({Constraint::Smaller, Extra, VariableOf(C.Other)});
    } else {
      Relations.push_back({C.K, V, VariableOf(C.Other)});
    }
  }
}

void Inference::visitEmit(const Node &N, unsigned First,
                          ArrayRef<unsigned> Operands) {
  const Instruction &I = *N.as<Instruction>();
  for (unsigned Output = 0; Output != I.NumOutputs; ++Output)
    fit(First + Output, *I.Operands[Output].What);
  for (auto [Index, Reg] : enumerate(I.ImplicitDefs))
    narrow(First + I.NumOutputs + Index, Reg->Types);
  for (auto [Child, V] : zip(N.Children, Operands)) {
    if (!Child.Fills || Child.K == Node::Symbol ||
        (Child.IsDefault && Child.K == Node::Physical))
      continue;
    // The host fits any constant to any operand, and forms speak for
    // themselves.
    if (D.isBound() &&
        (Child.FillsSeveral || (!classOf(Child.Fills) && !Child.Name.empty())))
      continue;
    fit(V, *Child.Fills);
  }
  if (I.Name == "INSERT_SUBREG")
    unify(First, Operands[0]);
}

void Inference::tieResults(unsigned Source, unsigned Result) {
  const Node &From = P.Sources[0], &To = P.Results.back();
  const Instruction *I = To.K == Node::Emit ? To.as<Instruction>() : nullptr;
  unsigned Outputs = I ? I->NumOutputs : To.Types.size();
  bool Unused = any_of(From.Guards, [](const Guard &G) { return G.Of->NoUse; });
  P.Destinations.truncate(std::min(P.Destinations.size(), From.Types.size()));
  for (unsigned N = P.Destinations.size(); N < From.Types.size(); ++N) {
    Pattern::Destination &Where = P.Destinations.emplace_back();
    if (N < Outputs)
      Where.Output = N;
    else if (N < To.Types.size() && !Unused)
      Where.Physical = I->ImplicitDefs[N - Outputs];
  }
  for (auto [N, Where] : enumerate(P.Destinations)) {
    if (Where.Output >= 0)
      unify(Source + N, Result + Where.Output);
    else if (Where.Physical)
      narrow(Source + N, Where.Physical->Types);
  }
}

void Inference::checkNumber(const Node &N) {
  const ValueType *VT = N.type().VT;
  if (N.K != Node::Number || N.IsDefault || !VT || !VT->hasLLT() ||
      VT->Bits >= 64)
    return;
  if (!isIntN(VT->Bits, N.Literal) && !isUIntN(VT->Bits, N.Literal))
    fail(Twine(N.Literal) + " does not fit in " + VT->Name);
}

Error Inference::run() {
  unsigned Source = visit(P.Sources[0], true), Result = 0;
  for (Node &N : P.Results)
    Result = visit(N, false);
  if (P.FormOf)
    narrow(Source, P.FormOf->Types);
  else if (Failure.empty())
    tieResults(Source, Result);
  resolve();
  if (!Failure.empty())
    return malformed(Failure);
  for (auto [N, First] : Visited) {
    for (auto [I, Ty] : enumerate(N->Types))
      if (const Variable &V = Variables[root(First + I)]; V.Types.any())
        Ty = {&D.ValueTypes[V.Types.next(0)], V.AddrSpace};
    checkNumber(*N);
  }
  return Failure.empty() ? Error::success() : malformed(Failure);
}

/// A bitconvert between equal types matches nothing of its own. In a Bound
/// description, neither does one between types with the same LLT.
static void dropTrivialCasts(Node &N, bool IsBound) {
  for (Node &Child : N.Children)
    dropTrivialCasts(Child, IsBound);
  if (N.K != Node::Operation || N.What->Name != "bitconvert" ||
      !N.Guards.empty())
    return;
  const ValueType *To = N.type().VT, *From = N.Children[0].type().VT;
  bool Trivial = To == From || (IsBound && To->Bits == From->Bits &&
                                To->Elements == From->Elements);
  if (Trivial && (N.Name.empty() || (IsBound && N.Children[0].Name.empty()))) {
    Node Inner = std::move(N.Children[0]);
    Inner.Types[0].VT = To;
    if (!N.Name.empty())
      Inner.Name = N.Name;
    append_range(Inner.Labels, N.Labels);
    N = std::move(Inner);
  }
}

Error wavesel::inferTypes(Description &D, Pattern P,
                          std::vector<Pattern> &Typed) {
  // Inference writes only types and destinations, so a pattern can be reused.
  auto Stated = P.Destinations;
  Inference Default(D, P, 0);
  Error Failure = Default.run();
  uint64_t Others = Default.ModesSeen & ~uint64_t(1);
  size_t First = Typed.size();
  std::optional<Pattern> InDefault;
  if (!Failure && Others)
    InDefault = P;

  for (uint64_t Left = Others; Left; Left &= Left - 1) {
    unsigned Mode = countr_zero(Left);
    P.Destinations = Stated;
    if (errorToBool(Inference(D, P, Mode).run()))
      continue;
    append_range(Typed.emplace_back(P).Predicates, D.Modes[Mode]);
  }
  if (InDefault) {
    InDefault->Predicates.push_back(D.noneOfModes(Others));
    Typed.push_back(std::move(*InDefault));
  } else if (!Failure) {
    Typed.push_back(std::move(P));
  }
  if (Typed.size() == First)
    return Failure;
  consumeError(std::move(Failure));
  for (Pattern &One : drop_begin(Typed, First))
    dropTrivialCasts(One.Sources[0], D.isBound());
  return Error::success();
}
