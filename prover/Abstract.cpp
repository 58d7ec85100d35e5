//===- Abstract.cpp - Hiding hard operators from the solver ---------------===//
//
// A solver cannot see through a multiplier, but most rules hold because both
// sides multiply the same things. Each product becomes a variable, and lemmas
// relate the variables to their operands and to one another.
//
//===----------------------------------------------------------------------===//

#include "Solve.h"

using namespace llvm;
using namespace wavesel;

namespace {

/// Wide products are sums of the products of limbs.
constexpr unsigned Limb = 32;
/// Integers of up to 64 bits, signed or not, convert through this width.
constexpr unsigned Convertible = 128;

class Abstracter {
public:
  Abstracter(Terms &T, bool Arithmetic)
      : T(T), Arithmetic(Arithmetic), Lemmas(T.truth(true)) {}
  Abstraction run(Term Formula);

private:
  Term replace(TermNode N);
  Term hide(Term Application);
  Term multiply(Term A, Term B);
  Term toInteger(const TermNode &N);
  void assume(Term If, Term Then) {
    Lemmas = T.both(Lemmas, T.implies(If, Then));
  }
  void describeProduct(const TermNode &N, Term R);
  void describeFloat(const TermNode &N, Term R);
  void relate(const TermNode &N, Term R, const TermNode &M, Term S);
  Term samePair(const TermNode &N, const TermNode &M,
                function_ref<Term(Term)> View);
  Term productSign(const TermNode &N) {
    return T.sign(T.combine(Op::Xor, N.Args[0], N.Args[1]));
  }

  Terms &T;
  bool Arithmetic;
  Term Lemmas;
  std::vector<std::pair<Term, Term>> Hidden;
};

} // namespace

static bool isFloatArithmetic(Op Kind) {
  return Kind >= Op::FAdd && Kind <= Op::FIntegral;
}

/// Whether the first two operands look alike, in either order.
Term Abstracter::samePair(const TermNode &N, const TermNode &M,
                          function_ref<Term(Term)> View) {
  Term A = View(N.Args[0]), B = View(N.Args[1]);
  Term C = View(M.Args[0]), D = View(M.Args[1]);
  Term AC = T.equal(A, C), BD = T.equal(B, D), Straight = T.both(AC, BD);
  Term AD = T.equal(A, D), BC = T.equal(B, C);
  return T.either(Straight, T.both(AD, BC));
}

void Abstracter::describeProduct(const TermNode &N, Term R) {
  for (unsigned I : {0, 1}) {
    Term X = N.Args[I], Other = N.Args[1 - I];
    for (int64_t Factor : {int64_t(0), int64_t(1), int64_t(UINT32_MAX)}) {
      Term Known = T.number(Factor, N.Width), Product = T.number(0, N.Width);
      if (Factor == 1)
        Product = Other;
      else if (Factor)
        Product = T.combine(
            Op::Sub, T.combine(Op::Shl, Other, T.number(Limb, N.Width)), Other);
      Term Holds = T.equal(R, Product);
      assume(T.equal(X, Known), Holds);
    }
  }
  // This leaves room to add two more limbs.
  Term Largest = T.number(uint64_t(UINT32_MAX) * UINT32_MAX, N.Width);
  assume(T.make(Op::Ult, {Largest, R}, 1), T.truth(false));
  Term Either = T.either(N.Args[0], N.Args[1]);
  for (unsigned Bits : {8, 16, 24}) {
    Term Large = T.nonzero(T.slice(R, 2 * Bits, N.Width - 2 * Bits));
    assume(Large, T.nonzero(T.slice(Either, Bits, N.Width - Bits)));
  }
}

void Abstracter::describeFloat(const TermNode &N, Term R) {
  Term IsNaN = T.isNaN(R), IsNumber = T.invert(IsNaN);
  assume(IsNaN, T.equal(R, defaultNaN(N.Width)));
  bool Unary =
      N.Kind == Op::FScale || N.Kind == Op::FIntegral || N.Kind == Op::FConvert;
  for (Term Arg : ArrayRef(N.Args).take_front(Unary ? 1 : 3))
    assume(T.isNaN(Arg), IsNaN);
  Term Sign = T.sign(R);
  if (Unary) {
    assume(IsNaN, T.isNaN(N.Args[0]));
    assume(IsNumber, T.equal(Sign, T.sign(N.Args[0])));
  } else if (N.Kind == Op::FMul || N.Kind == Op::FDiv) {
    assume(IsNumber, T.equal(Sign, productSign(N)));
  } else if (N.Kind == Op::FAdd) {
    // Adding a zero changes at most the sign of another zero.
    Term Zeros = T.both(N.Args[0], N.Args[1]);
    for (unsigned I : {0, 1}) {
      Term X = N.Args[I], Other = T.nonzero(T.magnitude(N.Args[1 - I]));
      Term Same = T.equal(R, T.select(T.nonzero(T.magnitude(X)), X, Zeros));
      assume(T.invert(T.either(Other, T.isNaN(X))), Same);
    }
  }
}

/// States what follows for the results R and S of two like operators.
void Abstracter::relate(const TermNode &N, Term R, const TermNode &M, Term S) {
  Term Equal = T.equal(R, S), Same = T.truth(true);
  for (auto [A, B] : zip(N.Args, M.Args))
    Same = T.both(Same, T.equal(A, B));
  assume(Same, Equal);

  if (N.Kind == Op::Mul) {
    assume(samePair(N, M, [](Term X) { return X; }), Equal);
    for (unsigned Bits : {8, 16}) {
      auto Low = [&](Term X) { return T.slice(X, 0, Bits); };
      Term Holds = Low(T.combine(Op::Xor, R, S));
      Holds = T.invert(T.nonzero(Holds));
      assume(samePair(N, M, Low), Holds);
    }
  }
  if (!isFloatArithmetic(N.Kind))
    return;

  // Rounding to nearest is symmetric about zero.
  auto Magnitude = [&](Term X) { return T.magnitude(X); };
  Term Size = Magnitude(R), AsLarge = T.equal(Size, Magnitude(S));
  Term Opposite = T.equal(R, T.negated(S)), IsNaN = T.isNaN(R);
  Term Mirrored = T.both(
      AsLarge, T.implies(T.both(T.invert(IsNaN), T.nonzero(Size)), Opposite));
  if (N.Kind == Op::FAdd) {
    assume(samePair(N, M, [](Term X) { return X; }), Equal);
    TermNode Negated = M;
    for (Term &Arg : Negated.Args)
      Arg = T.negated(Arg);
    assume(samePair(N, Negated, [](Term X) { return X; }), Mirrored);
  } else if (N.Kind == Op::FMul) {
    assume(samePair(N, M, Magnitude), AsLarge);
  } else if (N.Kind == Op::FFma) {
    Term Factors = samePair(N, M, Magnitude), Sign = productSign(N);
    Term SameSign = T.equal(Sign, productSign(M));
    Term Addend = T.equal(N.Args[2], M.Args[2]);
    assume(T.both(T.both(Factors, SameSign), Addend), Equal);
    Addend = T.equal(N.Args[2], T.negated(M.Args[2]));
    assume(T.both(T.both(Factors, T.invert(SameSign)), Addend), Mirrored);
  } else if (N.Kind == Op::FConvert || N.Kind == Op::FScale) {
    Term Rest =
        N.Kind == Op::FScale ? T.equal(N.Args[1], M.Args[1]) : T.truth(true);
    Term From = Magnitude(N.Args[0]);
    assume(T.both(Rest, T.equal(From, Magnitude(M.Args[0]))), AsLarge);
  }
}

Term Abstracter::hide(Term Application) {
  for (auto [Old, Variable] : Hidden)
    if (Old == Application)
      return Variable;
  const TermNode &N = T[Application];
  Term R = T.fresh(N.Width);
  if (N.Kind == Op::Mul)
    describeProduct(N, R);
  else if (isFloatArithmetic(N.Kind))
    describeFloat(N, R);
  else if (N.Kind == Op::FromSigned)
    assume(T.isNaN(R), T.truth(false));
  for (auto [Old, S] : Hidden) {
    const TermNode &M = T[Old];
    if (M.Kind == N.Kind && M.Width == N.Width && M.Text == N.Text &&
        equal(M.Args, N.Args,
              [&](Term A, Term B) { return T.width(A) == T.width(B); }))
      relate(N, R, M, S);
  }
  Hidden.emplace_back(Application, R);
  return R;
}

Term Abstracter::multiply(Term A, Term B) {
  unsigned Width = T.width(A), Limbs = divideCeil(Width, Limb);
  auto LimbOf = [&](Term X, unsigned I) {
    return T.resize(T.slice(T.resize(X, Limbs * Limb), I * Limb, Limb),
                    2 * Limb);
  };
  // Sum from the top, a limb at a time, so that what cannot carry into the
  // result is added in as few bits as it would be by instructions.
  std::optional<Term> Sum;
  for (unsigned Place = Limbs; Place--;) {
    Sum = Sum ? T.join(*Sum, T.number(0, Limb)) : T.number(0, Limb);
    for (unsigned I = 0; I <= Place; ++I) {
      Term X = LimbOf(A, I), Y = LimbOf(B, Place - I);
      Term Product = T.combine(Op::Mul, X, Y);
      if (T[Product].Kind == Op::Mul)
        Product = hide(Product);
      Sum = T.combine(Op::Add, *Sum, T.resize(Product, T.width(*Sum)));
    }
  }
  return T.resize(*Sum, Width);
}

Term Abstracter::toInteger(const TermNode &N) {
  Term Wide = T.make(Op::ToSigned, N.Args, Convertible);
  if (T[Wide].Kind == Op::ToSigned)
    Wide = hide(Wide);
  bool Signed = N.Kind == Op::ToSigned;
  APInt Least =
      Signed ? APInt::getSignedMinValue(N.Width) : APInt::getZero(N.Width);
  Term Min = T.number(Least.sext(Convertible));
  Term Max = T.number((~Least).zext(Convertible));
  Wide = T.select(T.make(Op::Slt, {Wide, Min}, 1), Min, Wide);
  return T.resize(T.select(T.make(Op::Slt, {Max, Wide}, 1), Max, Wide),
                  N.Width);
}

Term Abstracter::replace(TermNode N) {
  if (Arithmetic && (N.Kind == Op::FromSigned || N.Kind == Op::FromUnsigned) &&
      T.width(N.Args[0]) < Convertible) {
    N.Args[0] = T.make(N.Kind == Op::FromSigned ? Op::SExt : Op::ZExt, N.Args,
                       Convertible);
    N.Kind = Op::FromSigned;
  }
  Term X = T.make(std::move(N));
  const TermNode &Made = T[X];
  if (Made.Kind == Op::Call)
    return hide(X);
  if (!Arithmetic)
    return X;
  if (Made.Kind == Op::Mul && Made.Width > 8)
    return multiply(Made.Args[0], Made.Args[1]);
  if ((Made.Kind == Op::ToSigned || Made.Kind == Op::ToUnsigned) &&
      Made.Width < Convertible)
    return toInteger(Made);
  bool Hard =
      Made.Kind == Op::UDiv || Made.Kind == Op::URem || Made.Kind >= Op::FAdd;
  return Hard ? hide(X) : X;
}

Abstraction Abstracter::run(Term Formula) {
  Formula = T.rebuild(Formula,
                      [&](Term, TermNode N) { return replace(std::move(N)); });
  Abstraction A{T.both(Formula, Lemmas), {}, true};
  for (auto [Application, Variable] : Hidden) {
    if (T[Application].Kind == Op::Call)
      A.Calls.emplace_back(T[Application], Variable);
    else
      A.Exact = false;
  }
  return A;
}

Abstraction wavesel::abstract(Terms &T, Term Formula, bool Arithmetic) {
  return Abstracter(T, Arithmetic).run(Formula);
}
