//===- Evaluate.cpp - Computing terms on concrete values ------------------===//

#include "Terms.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/Support/xxhash.h"
#include <cmath>

using namespace llvm;
using namespace wavesel;

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

APInt wavesel::floatBits(double Value, unsigned Width) {
  APFloat Float(Value);
  bool Inexact;
  Float.convert(*floatFormat(Width), Nearest, &Inexact);
  return Float.bitcastToAPInt();
}

APInt wavesel::defaultNaN(unsigned Width) {
  return APFloat::getQNaN(*floatFormat(Width)).bitcastToAPInt();
}

static APFloat asFloat(const APInt &Bits) {
  return {*floatFormat(Bits.getBitWidth()), Bits};
}

static APFloat evaluateFloat(const TermNode &N, ArrayRef<APInt> Args) {
  if (N.Kind == Op::FromSigned || N.Kind == Op::FromUnsigned) {
    APFloat Result(*floatFormat(N.Width));
    Result.convertFromAPInt(Args[0], N.Kind == Op::FromSigned, Nearest);
    return Result;
  }
  APFloat X = asFloat(Args[0]);
  bool Inexact;
  switch (N.Kind) {
  case Op::FAdd:
    return X + asFloat(Args[1]);
  case Op::FMul:
    return X * asFloat(Args[1]);
  case Op::FDiv:
    return X / asFloat(Args[1]);
  case Op::FFma:
    X.fusedMultiplyAdd(asFloat(Args[1]), asFloat(Args[2]), Nearest);
    return X;
  case Op::FSqrt:
    // A double has digits enough that rounding twice is harmless.
    return asFloat(floatBits(std::sqrt(X.convertToDouble()), N.Width));
  case Op::FScale: {
    APInt By = Args[1].sext(Args[1].getBitWidth() + 16).truncSSat(16);
    return scalbn(X, By.getSExtValue(), Nearest);
  }
  case Op::FConvert:
    X.convert(*floatFormat(N.Width), Nearest, &Inexact);
    return X;
  case Op::FIntegral:
    X.roundToIntegral(static_cast<RoundingMode>(Args[1].getZExtValue()));
    return X;
  default:
    llvm_unreachable("not an operator of terms");
  }
}

APInt wavesel::evaluate(const TermNode &N, ArrayRef<APInt> Args) {
  if (N.Kind == Op::Number)
    return N.Value;
  const APInt &A = Args[0], &B = Args[Args.size() > 1];
  switch (N.Kind) {
  case Op::Add:
    return A + B;
  case Op::Sub:
    return A - B;
  case Op::Mul:
    return A * B;
  case Op::MulHU:
    return APIntOps::mulhu(A, B);
  case Op::MulHS:
    return APIntOps::mulhs(A, B);
  case Op::UDiv:
    return B.isZero() ? ~B : A.udiv(B);
  case Op::URem:
    return B.isZero() ? A : A.urem(B);
  case Op::And:
    return A & B;
  case Op::Or:
    return A | B;
  case Op::Xor:
    return A ^ B;
  case Op::Shl:
    return A.shl(B);
  case Op::Srl:
    return A.lshr(B);
  case Op::Sra:
    return A.ashr(B);
  case Op::Ctpop:
    return {N.Width, A.popcount()};
  case Op::Ctlz:
    return {N.Width, A.countl_zero()};
  case Op::Reverse:
    return A.reverseBits();
  case Op::ZExt:
  case Op::Trunc:
  case Op::Resize:
    return A.zextOrTrunc(N.Width);
  case Op::SExt:
    return A.sext(N.Width);
  case Op::Field:
    return A.extractBits(N.Width, N.Low);
  case Op::Join:
    return A.concat(B);
  case Op::Eq:
    return {1, A == B};
  case Op::Ult:
    return {1, A.ult(B)};
  case Op::Slt:
    return {1, A.slt(B)};
  case Op::Select:
    return A.isZero() ? Args[2] : B;
  case Op::ToSigned:
  case Op::ToUnsigned: {
    APSInt Result(N.Width, N.Kind == Op::ToUnsigned);
    bool Exact;
    asFloat(A).convertToInteger(Result, RoundingMode::TowardZero, &Exact);
    return Result;
  }
  default: {
    APFloat Result = evaluateFloat(N, Args);
    return Result.isNaN() ? defaultNaN(N.Width) : Result.bitcastToAPInt();
  }
  }
}

static APInt call(const TermNode &N, ArrayRef<APInt> Args, const Model &M) {
  for (const Model::Application &Known : M.Calls)
    if (Known.Function == N.Text && Known.Result.getBitWidth() == N.Width &&
        equal(Known.Args, Args, [](const APInt &A, const APInt &B) {
          return A.getBitWidth() == B.getBitWidth() && A == B;
        }))
      return Known.Result;
  uint64_t Hash = xxh3_64bits(N.Text);
  for (const APInt &Arg : Args)
    for (uint64_t Word : ArrayRef(Arg.getRawData(), Arg.getNumWords()))
      Hash = rotl((Hash ^ Word) * 0x9e3779b97f4a7c15, 29);
  return APInt(64, Hash).zextOrTrunc(N.Width);
}

void wavesel::evaluate(const Terms &T, ArrayRef<Term> Cone, const Model &M,
                       std::vector<APInt> &Values) {
  Values.resize(T.size());
  SmallVector<APInt, 3> Args;
  for (Term X : Cone) {
    const TermNode &N = T[X];
    if (N.Kind == Op::Name) {
      Values[X] = M.Variables.lookup_or(X, APInt::getZero(N.Width));
      continue;
    }
    Args.clear();
    for (Term Arg : N.Args)
      Args.push_back(Values[Arg]);
    Values[X] = N.Kind == Op::Call ? call(N, Args, M) : evaluate(N, Args);
  }
}

APInt wavesel::evaluate(const Terms &T, Term Root, const Model &M) {
  std::vector<APInt> Values;
  evaluate(T, T.cone(Root), M, Values);
  return Values[Root];
}

std::vector<bool> wavesel::influences(const Terms &T, ArrayRef<Term> Cone,
                                      Term Root, ArrayRef<APInt> Values) {
  std::vector<bool> Live(Values.size());
  Live[Root] = true;
  for (Term X : reverse(Cone)) {
    const TermNode &N = T[X];
    if (!Live[X])
      continue;
    if (N.Kind == Op::Select)
      Live[N.Args[0]] = Live[N.Args[Values[N.Args[0]].isOne() ? 1 : 2]] = true;
    else
      for (Term Arg : N.Args)
        Live[Arg] = true;
  }
  return Live;
}
