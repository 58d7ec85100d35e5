//===- Evaluate.cpp - Operators on concrete values ------------------------===//

#include "Evaluate.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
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

static APFloat evaluateFloat(Op Kind, unsigned Width, ArrayRef<APInt> Args) {
  if (Kind == Op::FromSigned || Kind == Op::FromUnsigned) {
    APFloat Result(*floatFormat(Width));
    Result.convertFromAPInt(Args[0], Kind == Op::FromSigned, Nearest);
    return Result;
  }
  APFloat X = asFloat(Args[0]);
  bool Inexact;
  switch (Kind) {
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
    return asFloat(floatBits(std::sqrt(X.convertToDouble()), Width));
  case Op::FScale: {
    APInt By = Args[1].sext(Args[1].getBitWidth() + 16).truncSSat(16);
    return scalbn(X, By.getSExtValue(), Nearest);
  }
  case Op::FConvert:
    X.convert(*floatFormat(Width), Nearest, &Inexact);
    return X;
  case Op::FIntegral:
    X.roundToIntegral(static_cast<RoundingMode>(Args[1].getZExtValue()));
    return X;
  default:
    llvm_unreachable("not a function of its operands");
  }
}

APInt wavesel::evaluate(Op Kind, unsigned Width, unsigned Low,
                        ArrayRef<APInt> Args) {
  const APInt &A = Args[0], &B = Args[Args.size() > 1];
  switch (Kind) {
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
    return {Width, A.popcount()};
  case Op::Ctlz:
    return {Width, A.countl_zero()};
  case Op::Reverse:
    return A.reverseBits();
  case Op::ZExt:
  case Op::Trunc:
  case Op::Resize:
    return A.zextOrTrunc(Width);
  case Op::SExt:
    return A.sext(Width);
  case Op::Field:
    return A.extractBits(Width, Low);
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
    APSInt Result(Width, Kind == Op::ToUnsigned);
    bool Exact;
    asFloat(A).convertToInteger(Result, RoundingMode::TowardZero, &Exact);
    return Result;
  }
  default: {
    APFloat Result = evaluateFloat(Kind, Width, Args);
    return Result.isNaN() ? defaultNaN(Width) : Result.bitcastToAPInt();
  }
  }
}
