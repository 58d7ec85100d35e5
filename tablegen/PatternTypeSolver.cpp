//===- PatternTypeSolver.cpp - Narrowing sets of types --------------------===//

#include "Inference.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::detail;

template <class Fn>
static void forEach(const Description &D, const TypeSet &Set, Fn Visit) {
  for (unsigned I = Set.next(0); I != TypeSet::Size; I = Set.next(I + 1))
    Visit(D.ValueTypes[I]);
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
