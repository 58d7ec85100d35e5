//===- PatternTypes.cpp - Inferring the type of every value ---------------===//
//
// Each value starts out able to have any type. Constraints only ever remove
// types, so the order in which they are applied does not matter. What is still
// ambiguous at the end is narrowed to the types that registers can hold.
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace wavesel;

namespace {

class Inference {
public:
  Inference(Description &D, Pattern &P, unsigned Mode)
      : D(D), P(P), Mode(Mode) {}
  Error run();

  /// The modes that the declarations in the pattern name.
  uint64_t ModesSeen = 0;

private:
  struct Variable {
    TypeSet Types;
    unsigned Same; ///< The variable that stands for this one, or itself.
    int AddrSpace;
    const Node *Of;
    bool Matched = false, Compared = false;
    bool Part =
        false; ///< An operand of a complex pattern, which needs no type.
  };
  struct Relation {
    Constraint::Kind K;
    unsigned A, B;
  };

  unsigned visit(Node &N, bool InSource);
  void visitOperation(const Node &N, unsigned First,
                      ArrayRef<unsigned> Operands);
  void visitEmit(const Node &N, unsigned First, ArrayRef<unsigned> Operands);
  void bindName(const Node &N, unsigned First, bool InSource);
  unsigned numResults(const Node &N);
  void tieResults(unsigned Source, unsigned Result);

  unsigned root(unsigned V);
  bool narrow(unsigned V, const TypeSet &Allowed);
  void narrow(unsigned V, const TypeChoice &Choice);
  void fit(unsigned V, const Entity &Operand);
  void settleFits();
  void unify(unsigned A, unsigned B);
  bool relate(const Relation &R);
  void propagate();
  void resolve();
  void checkNumber(const Node &N);
  std::string describe(const TypeSet &Types) const;
  void fail(const Twine &Message);

  Description &D;
  Pattern &P;
  unsigned Mode;
  SmallVector<Variable, 32> Variables;
  SmallVector<Relation, 8> Relations;
  SmallVector<std::pair<unsigned, const Entity *>, 8> Fits;
  SmallVector<std::pair<Node *, unsigned>, 32> Visited;
  struct Named {
    unsigned First, Count;
  };
  SmallDenseMap<StringRef, Named, 16> Names;
  std::string Failure;
};

} // namespace

template <class Fn>
static void forEach(const Description &D, const TypeSet &Set, Fn Visit) {
  for (unsigned I = Set.next(0); I != TypeSet::Size; I = Set.next(I + 1))
    Visit(D.ValueTypes[I]);
}

void Inference::fail(const Twine &Message) {
  if (Failure.empty())
    Failure = Message.str();
}

std::string Inference::describe(const TypeSet &Types) const {
  TypeSet Plain = Types & D.AnyType;
  if (Plain == D.Integers)
    return "an integer";
  if (Plain == D.Floats)
    return "floating point";
  if (Plain == D.Vectors)
    return "a vector";
  SmallVector<StringRef> Words;
  forEach(D, Types, [&](const ValueType &VT) { Words.push_back(VT.Name); });
  if (Words.size() > 6)
    return join(ArrayRef(Words).take_front(6), ", ") + ", ...";
  return Words.empty() ? "of a type that does not exist" : join(Words, " or ");
}

unsigned Inference::root(unsigned V) {
  while (Variables[V].Same != V)
    V = Variables[V].Same;
  return V;
}

/// iPTR stands for whichever scalar integer is as wide as a pointer. It gives
/// way to a single candidate, and absorbs several.
static TypeSet intersect(const Description &D, const TypeSet &A,
                         const TypeSet &B) {
  unsigned Pointer = D.IPtr->Index;
  TypeSet Both = A & B;
  if (A[Pointer] == B[Pointer])
    return Both;
  TypeSet Candidates = (A[Pointer] ? B & ~A : A & ~B) & D.ScalarIntegers;
  return Candidates.several() ? Both.set(Pointer) : Both | Candidates;
}

bool Inference::narrow(unsigned V, const TypeSet &Allowed) {
  TypeSet &Types = Variables[root(V)].Types;
  TypeSet Both = intersect(D, Types, Allowed);
  if (!Both.any()) {
    if (Failure.empty())
      fail("type clash: " + Variables[V].Of->str() + " is " + describe(Types) +
           ", but must be " + describe(Allowed));
    return false;
  }
  return std::exchange(Types, Both) != Both;
}

void Inference::narrow(unsigned V, const TypeChoice &Choice) {
  if (Choice.ByMode.empty())
    return;
  ModesSeen |= Choice.Modes;
  narrow(V, Choice.in(Mode));
  if (Choice.AddrSpace >= 0)
    Variables[root(V)].AddrSpace = Choice.AddrSpace;
}

void Inference::fit(unsigned V, const Entity &Operand) {
  if (D.isBound() && !Operand.Types.ByMode.empty())
    Fits.emplace_back(V, &Operand);
  else
    narrow(V, Operand.Types);
}

/// In a Bound description an operand takes any value of its size. Its types
/// only settle what the pattern leaves open.
void Inference::settleFits() {
  for (auto [V, Operand] : Fits) {
    const TypeSet &Listed = Operand->Types.in(Mode),
                  &Open = Variables[root(V)].Types;
    TypeSet SameSize;
    if (!(Listed & Open).any())
      forEach(D, Listed, [&](const ValueType &Own) {
        forEach(D, Open, [&](const ValueType &VT) {
          if (VT.Bits == Own.Bits)
            SameSize.set(VT.Index);
        });
      });
    narrow(V, SameSize.any() ? SameSize : Listed);
    propagate();
  }
}

void Inference::unify(unsigned A, unsigned B) {
  if (root(A) == root(B))
    return;
  narrow(A, TypeSet(Variables[root(B)].Types));
  Variable &Kept = Variables[root(A)], &Merged = Variables[root(B)];
  Kept.AddrSpace = std::max(Kept.AddrSpace, Merged.AddrSpace);
  Kept.Matched |= Merged.Matched;
  Kept.Compared |= Merged.Compared;
  Kept.Part |= Merged.Part;
  Merged.Same = Kept.Same;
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

static bool related(Constraint::Kind K, const ValueType &A,
                    const ValueType &B) {
  bool SameShape = A.Elements == B.Elements && A.Scalable == B.Scalable;
  switch (K) {
  case Constraint::Smaller:
    return A.Integer == B.Integer && A.Float == B.Float &&
           !A.Elements == !B.Elements && A.ScalarBits < B.ScalarBits;
  case Constraint::ElementOf:
    return B.Elements && B.Element == &A;
  case Constraint::SubVectorOf:
    return A.Elements && A.Element == B.Element &&
           (A.Scalable == B.Scalable ? A.Elements < B.Elements
                                     : B.Scalable && A.Elements <= B.Elements);
  case Constraint::SameElements:
    return SameShape;
  default:
    return A.Bits == B.Bits && A.Scalable == B.Scalable;
  }
}

/// For each type, those that it can be related to as the first and the second.
using Partners = std::vector<std::pair<TypeSet, TypeSet>>;
static const Partners &partners(const Description &D, Constraint::Kind K) {
  Partners &Table = D.Partners[K];
  if (!Table.empty())
    return Table;
  Table.resize(D.ValueTypes.size());
  for (const ValueType &A : D.ValueTypes)
    for (const ValueType &B : D.ValueTypes) {
      auto AnyWidth = [&](const ValueType &VT) {
        TypeSet Set = &VT == D.IPtr ? D.ScalarIntegers : TypeSet();
        return Set.set(VT.Index);
      };
      bool Related = false;
      if (&A != D.IPtr && &B != D.IPtr)
        Related = related(K, A, B);
      else
        forEach(D, AnyWidth(A), [&](const ValueType &X) {
          forEach(D, AnyWidth(B),
                  [&](const ValueType &Y) { Related |= related(K, X, Y); });
        });
      Table[A.Index].first.set(B.Index, Related);
      Table[B.Index].second.set(A.Index, Related);
    }
  return Table;
}

bool Inference::relate(const Relation &R) {
  const Partners &Table = partners(D, R.K);
  auto Keep = [&](unsigned V, unsigned Other, bool IsFirst) {
    TypeSet Allowed;
    forEach(D, Variables[root(Other)].Types, [&](const ValueType &VT) {
      Allowed |= IsFirst ? Table[VT.Index].second : Table[VT.Index].first;
    });
    // Only a declaration makes a value a pointer.
    if (!Variables[root(V)].Types[D.IPtr->Index])
      Allowed.set(D.IPtr->Index, false);
    return narrow(V, Allowed);
  };
  bool Changed = Keep(R.A, R.B, true);
  return Keep(R.B, R.A, false) || Changed;
}

void Inference::propagate() {
  for (bool Changed = true; Changed && Failure.empty();) {
    Changed = false;
    for (const Relation &R : Relations)
      Changed |= relate(R);
  }
}

void Inference::resolve() {
  propagate();
  settleFits();
  for (Variable &V : Variables) {
    if (&Variables[V.Same] != &V || !V.Types.several())
      continue;
    if (V.Matched)
      ModesSeen |= D.Legal.Modes;
    if (TypeSet Legal = V.Types & D.Legal.in(Mode); Legal.any())
      V.Types = Legal;
  }
  propagate();

  for (Variable &V : Variables) {
    if (&Variables[V.Same] != &V || !V.Types.several() || !Failure.empty())
      continue;
    const ValueType *First = &D.ValueTypes[V.Types.next(0)];
    bool OneLLT = !V.Compared;
    forEach(D, V.Types, [&](const ValueType &VT) {
      OneLLT &= VT.Bits == First->Bits && VT.Elements == First->Elements;
      // A number or a temporary takes the widest type that is open to it.
      if (!V.Matched && (D.isBound() || V.Of->K == Node::Number) &&
          !VT.Elements && VT.Bits > First->Bits && VT.Bits <= 64)
        First = &VT;
    });
    if (V.Matched && !OneLLT)
      return fail("cannot infer the type of " + V.Of->str() + ": it may be " +
                  describe(V.Types));
    // The class of what reads a COPY will tell its size.
    bool Copy = V.Of->K == Node::Emit &&
                V.Of->What->Namespace == "TargetOpcode" &&
                !V.Of->as<Instruction>()->Generic;
    if (!OneLLT && !V.Matched && (V.Part || (Copy && D.isBound()))) {
      V.Types = {};
      continue;
    }
    V.Types = TypeSet().set(First->Index);
    propagate();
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
  if (!Failure)
    InDefault = Others ? P : std::move(P);

  for (uint64_t Left = Others; Left; Left &= Left - 1) {
    unsigned Mode = countr_zero(Left);
    P.Destinations = Stated;
    if (errorToBool(Inference(D, P, Mode).run()))
      continue;
    append_range(Typed.emplace_back(P).Predicates, D.Modes[Mode]);
  }
  if (InDefault) {
    if (Others)
      InDefault->Predicates.push_back(D.noneOfModes(Others));
    Typed.push_back(std::move(*InDefault));
  }
  if (Typed.size() == First)
    return Failure;
  consumeError(std::move(Failure));
  for (Pattern &One : drop_begin(Typed, First))
    dropTrivialCasts(One.Sources[0], D.isBound());
  return Error::success();
}
