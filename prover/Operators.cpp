//===- Operators.cpp - What the nodes of a pattern compute ----------------===//
//
// Most nodes have a Meaning. Here are those that move the elements of vectors,
// comparisons, and the fast-math flags, which apply to any node.
//
//===----------------------------------------------------------------------===//

#include "Semantics.h"
#include "llvm/TableGen/Record.h"
#include <cmath>

using namespace llvm;
using namespace wavesel;

static unsigned elements(Type Ty) { return Ty.VT ? Ty.VT->Elements : 0; }

Datum Semantics::part(const Datum &Whole, unsigned Low, unsigned Width) {
  Datum D = plain(T.slice(Whole.Bits, Low, Width));
  D.Poison = T.slice(Whole.Poison, Low, Width);
  return D;
}

Datum Semantics::concatenate(ArrayRef<Datum> LowFirst) {
  Datum D = LowFirst.front();
  for (const Datum &Next : LowFirst.drop_front()) {
    D.Bits = T.join(Next.Bits, D.Bits);
    D.Poison = T.join(Next.Poison, D.Poison);
  }
  return D;
}

std::optional<Datum> Semantics::applyToVector(const Operator &Node,
                                              ArrayRef<Input> Inputs,
                                              Type Result) {
  StringRef Name = Node.Name;
  unsigned Width = Result.bits();
  if (Inputs.empty())
    return std::nullopt;
  if (Name == "bitconvert")
    return Inputs[0].Value;
  if (Name == "freeze") {
    Datum Any = plain(choose(Op::Undef, Width)), X = Inputs[0].Value;
    Term Kept = T.both(X.Bits, T.invert(X.Poison));
    return plain(T.either(Kept, T.both(Any.Bits, X.Poison)));
  }
  if (Name == "build_vector" || Name == "concat_vectors") {
    SmallVector<Datum> Parts;
    for (const Input &In : Inputs) {
      if (In.Ty.bits() * Inputs.size() < Width)
        return fail("the operands of " + Name + " do not fill its result",
                    nullptr, Width);
      Parts.push_back(part(In.Value, 0, Width / Inputs.size()));
    }
    return concatenate(Parts);
  }

  bool Extracts = Name == "extractelt" || Name == "vector_extract" ||
                  Name == "extract_subvector";
  if (!Extracts && Name != "insertelt" && Name != "vector_insert")
    return std::nullopt;
  const Datum &Vector = Inputs[0].Value, &Index = Inputs.back().Value;
  unsigned Size = Inputs[0].Ty.VT->ScalarBits, Count = elements(Inputs[0].Ty);
  Term Position = T.resize(Index.Bits, 64);
  Term Offset = T.combine(Op::Mul, Position, T.number(Size, 64));
  Term Within = T.make(Op::Ult, {Position, T.number(Count, 64)}, 1);
  Term Bad = T.either(T.invert(Within), T.nonzero(Index.Poison));
  auto Move = [&](Term Datum::*Member) {
    Term Whole = Vector.*Member;
    if (Extracts)
      return T.resize(T.combine(Op::Srl, Whole, Offset), Width);
    auto Place = [&](Term X) {
      return T.combine(Op::Shl, T.resize(T.resize(X, Size), Width), Offset);
    };
    Term Others = T.both(Whole, T.invert(Place(T.number(-1, Size))));
    return T.either(Others, Place(Inputs[1].Value.*Member));
  };
  Datum D = plain(Move(&Datum::Bits));
  Term Poison = Move(&Datum::Poison);
  D.Poison = T.either(Poison, T.signResize(Bad, Width));
  return D;
}

Datum Semantics::compare(ArrayRef<Input> Inputs) {
  const RecordKeeper &Records = Lib.Rules.Desc.Records;
  const Record *Callee =
      Records.getDef(Inputs[0].Ty.VT->Float ? "fcmp" : "setcc");
  if (!Callee || Inputs.size() != 3 || !Inputs[2].Symbol)
    return fail("the comparison has no known condition");
  auto *Unset = UnsetInit::get(const_cast<RecordKeeper &>(Records));
  auto Named = [&](StringRef Name) {
    return StringInit::get(const_cast<RecordKeeper &>(Records), Name);
  };
  const Init *Dag = DagInit::get(
      Callee->getDefInit(), nullptr,
      ArrayRef<const Init *>{Unset, Unset, Inputs[2].Symbol->Def->getDefInit()},
      ArrayRef<const StringInit *>{Named("a"), Named("b"), nullptr});
  const Expr *E = typed(
      read(Dag, nullptr), nullptr,
      [&](StringRef) { return Inputs[0].Ty.bits(); }, 1);
  return run(
      E, [&](StringRef Name, unsigned) { return Inputs[Name == "b"].Value; });
}

void Semantics::applyFastMath(Datum &Value, Type Ty, ArrayRef<Input> Inputs,
                              const Datum &Self) {
  auto IsFloat = [](Type Of) {
    return Of.VT && Of.VT->Float && !Of.VT->Elements && !Of.is("bf16") &&
           floatFormat(Of.bits());
  };
  SmallVector<Term> Floats;
  if (IsFloat(Ty))
    Floats.push_back(Value.Bits);
  for (const Input &In : Inputs)
    if (IsFloat(In.Ty))
      Floats.push_back(In.Value.Bits);
  Term NoNaNs = flag(Self, "FmNoNans"), NoInfinities = flag(Self, "FmNoInfs");
  for (Term X : Floats) {
    Term Infinity = T.magnitude(T.number(floatBits(HUGE_VAL, T.width(X))));
    Term Broken = T.both(NoInfinities, T.equal(T.magnitude(X), Infinity));
    Broken = T.either(Broken, T.both(NoNaNs, T.isNaN(X)));
    Value.Poison =
        T.either(Value.Poison, T.signResize(Broken, T.width(Value.Bits)));
  }
  Term AnyZero = flag(Self, "FmNsz");
  if (!IsFloat(Ty) || T.isZero(AnyZero))
    return;
  Term Flips = T.both(AnyZero, choose(Op::Either, 1));
  Flips = T.both(Flips, T.invert(T.nonzero(T.magnitude(Value.Bits))));
  Value.Bits = T.select(Flips, T.negated(Value.Bits), Value.Bits);
}

Datum Semantics::applyToScalars(const Operator &Node, ArrayRef<Input> Inputs,
                                Type Result, unsigned Output,
                                const Datum &Self) {
  unsigned Width = Result.bits();
  auto Resized = [&](Datum D) {
    D.Bits = T.resize(D.Bits, Width);
    D.Poison = T.signResize(D.Poison, Width);
    return D;
  };
  if (Node.Name == "setcc")
    return Resized(compare(Inputs));
  // A count of bits may have another type than its operand.
  bool Counts = is_contained(
      {"ctpop", "ctlz", "cttz", "ctlz_zero_undef", "cttz_zero_undef"},
      Node.Name);
  if (Counts && Inputs[0].Ty.bits() && Inputs[0].Ty.bits() != Width)
    return Resized(applyToScalars(Node, Inputs, Inputs[0].Ty, Output, Self));
  const Record *Meaning = Lib.Meanings[Node.Def];
  if (!Meaning) {
    if (!isBuiltIn(Node.Name) || Output)
      return fail("'" + Node.Name + "' has no Meaning", nullptr, Width);
    SmallVector<Datum> Args;
    for (const Input &In : Inputs)
      Args.push_back(In.Value);
    return call(Node.Def, Args, Width);
  }

  const DagInit *Parameters = Meaning->getValueAsDag("Node");
  const ListInit *Outputs = Meaning->getValueAsListInit("Outputs");
  if (Parameters->getNumArgs() != Inputs.size() || Output >= Outputs->size())
    return fail("the Meaning of '" + Node.Name +
                    "' has other operands or results than the node",
                Meaning, Width);
  auto Arg = [&](StringRef Name, unsigned = 0) {
    if (std::optional<unsigned> I = Parameters->getArgNo(Name))
      return Inputs[*I].Value;
    return Name == "value" ? Self : fail("unknown name $" + Name, Meaning);
  };
  const Expr *E = typed(
      read(Outputs->getElement(Output), Meaning), Meaning,
      [&](StringRef Name) { return T.width(Arg(Name).Bits); }, Width);
  return E ? run(E, Arg) : plain(T.fresh(Width));
}

SmallVector<Datum, 1> Semantics::apply(const Operator &Node,
                                       ArrayRef<Input> Inputs,
                                       ArrayRef<Type> Results) {
  auto [It, New] = Lib.Meanings.try_emplace(Node.Def);
  if (New)
    It->second = findMeaning(Node.Def);
  bool Whole = It->second && !It->second->isSubClassOf("Elementwise");
  // A select's flags say nothing of the operand that it does not pick.
  bool Picks = Node.Name == "select" || Node.Name == "vselect";
  Datum Self = plain(T.truth(false));

  SmallVector<Datum, 1> Values;
  for (auto [Output, Result] : enumerate(Results)) {
    if (!Result.bits()) {
      Values.push_back(
          fail("'" + Node.Name + "' has a result of unknown size"));
      continue;
    }
    std::optional<Datum> Value = applyToVector(Node, Inputs, Result);
    if (!Value) {
      unsigned Count = Whole || Inputs.empty() ? 0 : elements(Result);
      Type Element = Count ? Type{Result.VT->Element} : Result;
      SmallVector<Datum> Parts;
      for (unsigned I = 0; I != std::max(Count, 1U); ++I) {
        SmallVector<Input> Scalars(Inputs);
        for (Input &In : Scalars) {
          if (!Count || elements(In.Ty) != Count)
            continue;
          In.Ty = {In.Ty.VT->Element};
          In.Value = part(In.Value, I * In.Ty.bits(), In.Ty.bits());
        }
        Parts.push_back(applyToScalars(Node, Scalars, Element, Output, Self));
        applyFastMath(Parts.back(), Element,
                      Picks ? ArrayRef<Input>() : Scalars, Self);
      }
      Value = concatenate(Parts);
    }
    Values.push_back(plain(Value->Bits));
    Values.back().Poison = Value->Poison;
    Values.back().Definition = Self.Definition;
  }
  return Values;
}
