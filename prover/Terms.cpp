//===- Terms.cpp - Making and simplifying terms ---------------------------===//

#include "Terms.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace wavesel;

Term Terms::intern(TermNode N) {
  size_t Hash = hash_combine(N.Kind, N.Width, hash_combine_range(N.Args), N.Low,
                             N.Value, N.Text);
  for (auto [It, End] = ByHash.equal_range(Hash); It != End; ++It) {
    const TermNode &Old = Nodes[It->second];
    if (Old.Kind == N.Kind && Old.Width == N.Width && Old.Args == N.Args &&
        Old.Low == N.Low && Old.Value == N.Value && Old.Text == N.Text)
      return It->second;
  }
  ByHash.emplace(Hash, Nodes.size());
  Nodes.push_back(std::move(N));
  return Nodes.size() - 1;
}

Term Terms::number(const APInt &Value) {
  return intern({Op::Number, Value.getBitWidth(), {}, 0, Value, {}});
}

Term Terms::number(int64_t Value, unsigned Width) {
  return number(APInt(64, Value, true).sextOrTrunc(Width));
}

Term Terms::variable(const Twine &Name, unsigned Width) {
  return intern({Op::Name, Width, {}, 0, APInt(), Name.str()});
}

Term Terms::fresh(unsigned Width) {
  return variable("?" + Twine(size()), Width);
}

Term Terms::make(Op Kind, ArrayRef<Term> Args, unsigned Width) {
  return make({Kind, Width, {Args.begin(), Args.end()}, 0, APInt(), {}});
}

Term Terms::slice(Term X, unsigned Low, unsigned Width) {
  assert(Width && Low + Width <= width(X) && "a slice lies within its term");
  return make({Op::Field, Width, {X}, Low, APInt(), {}});
}

Term Terms::join(Term High, Term Low) {
  return make(Op::Join, {High, Low}, width(High) + width(Low));
}

Term Terms::resize(Term X, unsigned Width) {
  return Width <= width(X) ? slice(X, 0, Width)
                           : join(number(0, Width - width(X)), X);
}

Term Terms::signResize(Term X, unsigned Width) {
  return Width <= width(X) ? slice(X, 0, Width) : make(Op::SExt, {X}, Width);
}

Term Terms::select(Term If, Term Then, Term Else) {
  assert(width(If) == 1 && width(Then) == width(Else) &&
         "a select has one width");
  return make(Op::Select, {If, Then, Else}, width(Then));
}

Term Terms::negated(Term X) {
  return combine(Op::Xor, X, number(APInt::getSignMask(width(X))));
}

Term Terms::isNaN(Term X) {
  APInt Infinity = APFloat::getInf(*floatFormat(width(X))).bitcastToAPInt();
  return make(Op::Ult, {magnitude(number(Infinity)), magnitude(X)}, 1);
}

static bool commutes(Op Kind) {
  return is_contained({Op::Add, Op::Mul, Op::And, Op::Or, Op::Xor, Op::Eq,
                       Op::FAdd, Op::FMul, Op::FFma},
                      Kind);
}

Term Terms::make(TermNode N) {
  if (N.Args.empty() || N.Kind == Op::Call)
    return intern(std::move(N));
  assert(all_of(N.Args, [&](Term Arg) { return Arg < size(); }) &&
         "operands come first");
  assert((!commutes(N.Kind) || width(N.Args[0]) == width(N.Args[1])) &&
         "operands are equally wide");
  if (all_of(N.Args, [&](Term Arg) { return constant(Arg); })) {
    SmallVector<APInt, 3> Args;
    for (Term Arg : N.Args)
      Args.push_back(*constant(Arg));
    return number(evaluate(N, Args));
  }
  // Constants go second.
  auto Rank = [&](Term X) { return std::pair(constant(X) != nullptr, X); };
  if (commutes(N.Kind) && Rank(N.Args[1]) < Rank(N.Args[0]))
    std::swap(N.Args[0], N.Args[1]);
  if (std::optional<Term> Simpler = simplify(N)) {
    assert(width(*Simpler) == N.Width && "simplifying keeps the width");
    return *Simpler;
  }
  return intern(std::move(N));
}

std::optional<Term> Terms::simplifyLogic(const TermNode &N) {
  Term A = N.Args[0], B = N.Args[1];
  if (A == B)
    return N.Kind == Op::Xor ? number(0, N.Width) : A;
  if (isZero(B))
    return N.Kind == Op::And ? B : A;
  if (isOnes(B) && N.Kind != Op::Xor)
    return N.Kind == Op::And ? A : B;
  const TermNode &Inner = Nodes[A];
  if (constant(B) && Inner.Kind == N.Kind && constant(Inner.Args[1]))
    return combine(N.Kind, Inner.Args[0], combine(N.Kind, Inner.Args[1], B));
  if (constant(B) && Inner.Kind == Op::Join) {
    unsigned Split = width(Inner.Args[1]);
    Term High =
        combine(N.Kind, Inner.Args[0], slice(B, Split, N.Width - Split));
    return join(High, combine(N.Kind, Inner.Args[1], slice(B, 0, Split)));
  }
  return std::nullopt;
}

std::optional<Term> Terms::simplifySlice(const TermNode &N) {
  const TermNode &X = Nodes[N.Args[0]];
  if (N.Width == X.Width)
    return N.Args[0];
  if (X.Kind == Op::Field)
    return slice(X.Args[0], X.Low + N.Low, N.Width);
  if (X.Kind == Op::SExt) {
    unsigned From = width(X.Args[0]), Low = std::min(N.Low, From - 1);
    return signResize(slice(X.Args[0], Low, From - Low), N.Width);
  }
  if (X.Kind != Op::Join)
    return std::nullopt;
  unsigned Split = width(X.Args[1]);
  if (N.Low >= Split)
    return slice(X.Args[0], N.Low - Split, N.Width);
  if (N.Low + N.Width <= Split)
    return slice(X.Args[1], N.Low, N.Width);
  Term High = slice(X.Args[0], 0, N.Low + N.Width - Split);
  return join(High, slice(X.Args[1], N.Low, Split - N.Low));
}

std::optional<Term> Terms::simplifyShift(const TermNode &N) {
  const APInt *Amount = constant(N.Args[1]);
  if (!Amount)
    return std::nullopt;
  Term X = N.Args[0];
  unsigned By = Amount->getLimitedValue(N.Width - (N.Kind == Op::Sra));
  if (By == 0 || By == N.Width)
    return By ? number(0, N.Width) : X;
  Term Rest = slice(X, N.Kind == Op::Shl ? 0 : By, N.Width - By);
  if (N.Kind == Op::Shl)
    return join(Rest, number(0, By));
  return N.Kind == Op::Srl ? resize(Rest, N.Width) : signResize(Rest, N.Width);
}

std::optional<Term> Terms::simplifyFloat(const TermNode &N) {
  auto Is = [&](unsigned I, double Value) {
    const APInt *Bits = constant(N.Args[I]);
    return Bits && *Bits == floatBits(Value, N.Width);
  };
  auto Exactly = [&](Term X) {
    Term IsNaN = isNaN(X);
    return select(IsNaN, number(defaultNaN(N.Width)), X);
  };
  Term A = N.Args[0];
  if (N.Kind == Op::FAdd)
    return Is(1, -0.0) ? std::optional(Exactly(A)) : std::nullopt;
  if (N.Kind == Op::FFma && Is(2, -0.0))
    return combine(Op::FMul, A, N.Args[1]);
  if (!Is(1, 1) && !Is(1, -1))
    return std::nullopt;
  Term Product = Is(1, 1) ? A : negated(A);
  return N.Kind == Op::FMul ? Exactly(Product)
                            : combine(Op::FAdd, Product, N.Args[2]);
}

std::optional<Term> Terms::simplify(const TermNode &N) {
  Term A = N.Args[0], B = N.Args.size() > 1 ? N.Args[1] : A;
  switch (N.Kind) {
  case Op::ZExt:
  case Op::Trunc:
  case Op::Resize:
    return resize(A, N.Width);
  case Op::SExt:
    if (width(A) == N.Width)
      return A;
    if (Nodes[A].Kind == Op::SExt)
      return signResize(Nodes[A].Args[0], N.Width);
    break;
  case Op::MulHS:
    // Wide signed products are built on unsigned ones, so that is their form.
    if (N.Width > 32) {
      Term High = combine(Op::MulHU, A, B);
      High = combine(Op::Sub, High, both(signResize(sign(A), N.Width), B));
      return combine(Op::Sub, High, both(signResize(sign(B), N.Width), A));
    }
    [[fallthrough]];
  case Op::MulHU: {
    Op Extend = N.Kind == Op::MulHU ? Op::ZExt : Op::SExt;
    A = make(Extend, {A}, 2 * N.Width);
    B = make(Extend, {B}, 2 * N.Width);
    return slice(combine(Op::Mul, A, B), N.Width, N.Width);
  }
  case Op::And:
  case Op::Or:
  case Op::Xor:
    return simplifyLogic(N);
  case Op::Field:
    return simplifySlice(N);
  case Op::Shl:
  case Op::Srl:
  case Op::Sra:
    return simplifyShift(N);
  case Op::FAdd:
  case Op::FMul:
  case Op::FFma:
    return simplifyFloat(N);
  case Op::Add:
  case Op::Sub:
    if (isZero(B))
      return A;
    break;
  case Op::Mul:
    if (isZero(B))
      return B;
    if (constant(B) && constant(B)->isPowerOf2())
      return combine(Op::Shl, A, number(constant(B)->logBase2(), N.Width));
    break;
  case Op::URem:
    if (constant(B) && constant(B)->isPowerOf2())
      return both(A, number(*constant(B) - 1));
    break;
  case Op::Join: {
    const TermNode &High = Nodes[A], &Low = Nodes[B];
    if (High.Kind == Op::Field && Low.Kind == Op::Field &&
        High.Args == Low.Args && High.Low == Low.Low + Low.Width)
      return slice(Low.Args[0], Low.Low, N.Width);
    break;
  }
  case Op::Eq:
    if (A == B)
      return truth(true);
    if (width(A) == 1)
      return combine(Op::Xor, A, invert(B));
    if (isZero(B) && Nodes[A].Kind == Op::SExt)
      return invert(nonzero(Nodes[A].Args[0]));
    break;
  case Op::Select:
    if (constant(A) || B == N.Args[2])
      return isZero(A) ? N.Args[2] : B;
    if (Nodes[A].Kind == Op::Xor && isOnes(Nodes[A].Args[1]))
      return select(Nodes[A].Args[0], N.Args[2], B);
    if (isOnes(B) && isZero(N.Args[2]))
      return signResize(A, N.Width);
    // Keep the elements of vectors apart.
    for (Term Arm : {B, N.Args[2]}) {
      if (Nodes[Arm].Kind != Op::Join ||
          width(Nodes[Arm].Args[1]) * 2 != N.Width)
        continue;
      auto Half = [&](unsigned Low) {
        Term Then = slice(B, Low, N.Width / 2);
        return select(A, Then, slice(N.Args[2], Low, N.Width / 2));
      };
      Term High = Half(N.Width / 2);
      return join(High, Half(0));
    }
    break;
  default:
    break;
  }
  return std::nullopt;
}

std::vector<Term> Terms::cone(ArrayRef<Term> Roots) const {
  std::vector<bool> Needed(size());
  for (Term Root : Roots)
    Needed[Root] = true;
  std::vector<Term> Cone;
  for (Term X = size(); X--;) {
    if (!Needed[X])
      continue;
    Cone.push_back(X);
    for (Term Arg : Nodes[X].Args)
      Needed[Arg] = true;
  }
  std::reverse(Cone.begin(), Cone.end());
  return Cone;
}

Term Terms::rebuild(Term Root, function_ref<Term(Term, TermNode)> Make) {
  std::vector<Term> New(Root + 1);
  for (Term X : cone(Root)) {
    TermNode N = Nodes[X];
    for (Term &Arg : N.Args)
      Arg = New[Arg];
    New[X] = Make(X, std::move(N));
  }
  return New[Root];
}

Term Terms::substitute(Term Root, const DenseMap<Term, Term> &Replacements) {
  if (Replacements.empty())
    return Root;
  return rebuild(Root, [&](Term X, TermNode N) {
    auto It = Replacements.find(X);
    return It != Replacements.end() ? It->second : make(std::move(N));
  });
}

std::string Terms::spelling(Term Root) const {
  std::string Text;
  raw_string_ostream OS(Text);
  std::vector<Term> Cone = cone(Root);
  for (Term X : Cone) {
    const TermNode &N = Nodes[X];
    OS << char('A' + unsigned(N.Kind)) << N.Width << ':' << N.Low;
    if (N.Kind == Op::Number)
      OS << '=' << N.Value;
    if (N.Kind == Op::Call)
      OS << '=' << N.Text;
    for (Term Arg : N.Args)
      OS << ',' << lower_bound(Cone, Arg) - Cone.begin();
    OS << ';';
  }
  return Text;
}
