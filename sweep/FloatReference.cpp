//===- FloatReference.cpp - What IR allows a float operation to give ------===//
//
// IR states no accuracy for the transcendental functions, and little for the
// fast-math flags. The tolerances here are those of the hardware's instructions
// after a few roundings, which is enough to tell a wrong formula.
//
//===----------------------------------------------------------------------===//

#include "Reference.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;

namespace sweep {

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

static APFloat convert(APFloat X, const fltSemantics &To) {
  bool Inexact;
  X.convert(To, Nearest, &Inexact);
  return X;
}

static double toDouble(const APFloat &X) {
  return convert(X, APFloat::IEEEdouble()).convertToDouble();
}

bool Scalar::allows(const APInt &Got) const {
  if (K == Exact || K == Either)
    return Got == Bits || (K == Either && Got == Other);
  APFloat Float(*Format, Got);
  if (K != Near)
    return Float.isNaN() && (K == AnyNaN || !Float.isSignaling());
  // Infinity counts as the greatest number.
  auto Finite = [&](const APInt &Of) {
    double Greatest = toDouble(APFloat::getLargest(*Format));
    return std::clamp(toDouble(APFloat(*Format, Of)), -Greatest, Greatest);
  };
  return !Float.isNaN() && std::abs(Finite(Got) - Finite(Bits)) <= Tolerance;
}

std::string Scalar::str() const {
  auto Hex = [](const APInt &X) {
    return "0x" + StringRef(toString(X, 16, /*Signed=*/false)).lower();
  };
  switch (K) {
  case AnyNaN:
    return "a NaN";
  case QuietNaN:
    return "a quiet NaN";
  case Either:
    return Hex(Bits) + " or " + Hex(Other);
  case Near:
    return formatv("{0} within {1:e}", Hex(Bits), Tolerance);
  default:
    return Hex(Bits);
  }
}

namespace {

class FloatOperation {
public:
  FloatOperation(const Instruction &I, ArrayRef<Scalar> Operands,
                 unsigned Output);
  Scalar run();

private:
  bool isForbidden(const APFloat &X) const;
  Scalar exact(const APFloat &X) const;
  Scalar either(const APFloat &X, const APFloat &Y) const;
  Scalar near(double Value, double Ulps, double Absolute = 0) const;
  Scalar toInteger(bool Signed, bool Saturates) const;
  Scalar extremum(APFloat (*Choose)(const APFloat &, const APFloat &),
                  bool OrdersZeros) const;
  Scalar rounded(RoundingMode Direction) const;
  Scalar withSign(bool Negative) const;
  Scalar median() const;
  Scalar quotient() const;
  Scalar power(double Exponent) const;
  Scalar instruction();
  Scalar intrinsic(Intrinsic::ID ID);

  const Instruction &I;
  ArrayRef<Scalar> Operands;
  unsigned Output;
  Type *Result;
  FastMathFlags Flags;
  bool Flushes;
  /// The operands that are floats. Any NaN stands for all.
  SmallVector<APFloat, 3> X;
};

} // namespace

FloatOperation::FloatOperation(const Instruction &I, ArrayRef<Scalar> Operands,
                               unsigned Output)
    : I(I), Operands(Operands), Output(Output),
      Result((I.getType()->isStructTy()
                  ? I.getType()->getStructElementType(Output)
                  : I.getType())
                 ->getScalarType()),
      Flags(isa<FPMathOperator>(I) ? I.getFastMathFlags() : FastMathFlags()),
      Flushes(I.getFunction()->getDenormalMode(APFloat::IEEEsingle()) !=
                  DenormalMode::getIEEE() ||
              I.getFunction()->getDenormalModeRaw() !=
                  DenormalMode::getIEEE()) {}

/// A mode that flushes denormals allows it, but does not demand it.
bool FloatOperation::isForbidden(const APFloat &Value) const {
  return (Flags.noNaNs() && Value.isNaN()) ||
         (Flags.noInfs() && Value.isInfinity()) ||
         (Flushes && (Value.isDenormal() || Value.isSmallestNormalized()));
}

Scalar FloatOperation::exact(const APFloat &Value) const {
  if (isForbidden(Value))
    return {};
  Scalar Made(Value.bitcastToAPInt());
  Made.Format = &Value.getSemantics();
  if (Value.isNaN())
    Made.K = Scalar::AnyNaN;
  if (Value.isZero() && Flags.noSignedZeros()) {
    Made.K = Scalar::Either;
    Made.Other = neg(Value).bitcastToAPInt();
  }
  return Made;
}

Scalar FloatOperation::either(const APFloat &First,
                              const APFloat &Second) const {
  Scalar One = exact(First), Two = exact(Second);
  if (One.K == Two.K && (One.K == Scalar::AnyNaN ||
                         (One.K != Scalar::Unknown && One.Bits == Two.Bits)))
    return One;
  if (!One.isExact() || !Two.isExact())
    return {};
  One.K = Scalar::Either;
  One.Other = Two.Bits;
  return One;
}

Scalar FloatOperation::near(double Value, double Ulps, double Absolute) const {
  const fltSemantics &Format = Result->getFltSemantics();
  APFloat Rounded = convert(APFloat(Value), Format);
  Scalar Made = exact(Rounded);
  if (Made.K == Scalar::Unknown || Made.K == Scalar::AnyNaN)
    return Made;
  double Greatest = toDouble(APFloat::getLargest(Format));
  if (Flags.noInfs() && std::abs(Value) > Greatest / 2)
    return {};
  double Step = std::ldexp(std::min(std::abs(Value), Greatest),
                           1 - APFloat::semanticsPrecision(Format));
  double Least = toDouble(Flushes || Flags.approxFunc()
                              ? APFloat::getSmallestNormalized(Format)
                              : APFloat::getSmallest(Format));
  Made.K = Scalar::Near;
  Made.Tolerance = Ulps * std::max(Step, Least) + Absolute;
  return Made;
}

Scalar FloatOperation::toInteger(bool Signed, bool Saturates) const {
  APSInt Integer(Result->getIntegerBitWidth(), !Signed);
  bool IsExact;
  if (X[0].convertToInteger(Integer, RoundingMode::TowardZero, &IsExact) ==
          APFloat::opInvalidOp &&
      !Saturates)
    return {};
  return APInt(Integer);
}

/// A signaling NaN loses like a quiet one: LLVM's optimiser counts on that.
Scalar FloatOperation::extremum(APFloat (*Choose)(const APFloat &,
                                                  const APFloat &),
                                bool OrdersZeros) const {
  if (!OrdersZeros && X[0].isZero() && X[1].isZero())
    return either(X[0], X[1]);
  return exact(Choose(X[0], X[1]));
}

Scalar FloatOperation::rounded(RoundingMode Direction) const {
  APFloat Whole = X[0];
  Whole.roundToIntegral(Direction);
  return exact(Whole);
}

/// Changes one bit, even of a NaN.
Scalar FloatOperation::withSign(bool Negative) const {
  APFloat Changed = X[0].isNegative() == Negative ? X[0] : neg(X[0]);
  if (!X[0].isNaN())
    return exact(Changed);
  return Operands[0].isExact() ? Scalar(Changed.bitcastToAPInt()) : Operands[0];
}

/// With a quiet NaN among them, it is the least of the others.
Scalar FloatOperation::median() const {
  if (count_if(X, std::mem_fn(&APFloat::isZero)) > 1 ||
      any_of(X, std::mem_fn(&APFloat::isSignaling)) ||
      !all_of(Operands, std::mem_fn(&Scalar::isExact)))
    return {};
  APFloat Low = minimumnum(X[0], X[1]);
  if (any_of(X, std::mem_fn(&APFloat::isNaN)))
    return exact(minimumnum(Low, X[2]));
  return exact(maximumnum(Low, minimumnum(maximumnum(X[0], X[1]), X[2])));
}

Scalar FloatOperation::quotient() const {
  if (Flags.noSignedZeros() && X[1].isZero())
    return {};
  double Value = toDouble(X[0]) / toDouble(X[1]);
  if (Flags.approxFunc() || Flags.allowReciprocal()) {
    APFloat Reciprocal = APFloat::getOne(X[1].getSemantics()) / X[1];
    if (!X[1].isNormal() || !Reciprocal.isNormal() || X[0].isDenormal() ||
        X[0].isInfinity() || (X[0] / X[1]).isInfinity())
      return {};
    return near(Value, Result->isDoubleTy() ? 0x1p30 : 3);
  }
  if (float Ulps = cast<FPMathOperator>(I).getFPAccuracy())
    return near(Value, Ulps + 0.5);
  return exact(X[0] / X[1]);
}

/// The error of the logarithm grows with the size of the result's exponent.
Scalar FloatOperation::power(double Exponent) const {
  double Base = toDouble(X[0]), Value = std::pow(Base, Exponent);
  if ((Flags.noSignedZeros() && X[0].isZero()) ||
      (Flags.approxFunc() && X[0].isDenormal()) ||
      (X[0].isNaN() && !Exponent) || (Base == 1 && std::isnan(Exponent)))
    return {};
  return near(Value,
              4 + 3 * std::min(std::abs(std::log2(std::abs(Value))), 200.0));
}

Scalar FloatOperation::instruction() {
  switch (I.getOpcode()) {
  case Instruction::FNeg:
    return withSign(!X[0].isNegative());
  case Instruction::FAdd:
    return exact(X[0] + X[1]);
  case Instruction::FSub:
    return exact(X[0] - X[1]);
  case Instruction::FMul:
    return exact(X[0] * X[1]);
  case Instruction::FDiv:
    return quotient();
  case Instruction::FCmp:
    return APInt(
        1, FCmpInst::compare(X[0], X[1], cast<FCmpInst>(I).getPredicate()));
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return Flags.approxFunc() && isa<FPTruncInst>(I)
               ? near(toDouble(X[0]), 1)
               : exact(convert(X[0], Result->getFltSemantics()));
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return toInteger(isa<FPToSIInst>(I), /*Saturates=*/false);
  case Instruction::SIToFP:
  case Instruction::UIToFP: {
    if (isa<UIToFPInst>(I) && I.hasNonNeg() && Operands[0].Bits.isNegative())
      return {};
    APFloat Converted(Result->getFltSemantics());
    Converted.convertFromAPInt(Operands[0].Bits, isa<SIToFPInst>(I), Nearest);
    return exact(Converted);
  }
  default:
    return isa<IntrinsicInst>(I)
               ? intrinsic(cast<IntrinsicInst>(I).getIntrinsicID())
               : Scalar::Unsupported;
  }
}

Scalar FloatOperation::intrinsic(Intrinsic::ID ID) {
  if (X.empty())
    return Scalar::Unsupported;
  const fltSemantics &Format = X[0].getSemantics();
  double Value = toDouble(X[0]), Size = std::min(std::abs(Value), 200.0);
  double Epsilon = std::ldexp(1, 1 - APFloat::semanticsPrecision(Format));
  auto Wave = [&](double Height) {
    return std::abs(Value) > 100 && !std::isinf(Value)
               ? Scalar()
               : near(Height, 7, 3 * Epsilon * Size);
  };
  switch (ID) {
  case Intrinsic::fabs:
    return withSign(false);
  case Intrinsic::copysign:
    return !Operands[1].isExact() || (Flags.noSignedZeros() && X[1].isZero())
               ? Scalar()
               : withSign(X[1].isNegative());
  case Intrinsic::arithmetic_fence:
    return withSign(X[0].isNegative());
  case Intrinsic::canonicalize: {
    Scalar Made = exact(X[0]);
    if (Made.K == Scalar::AnyNaN &&
        I.getFunction()->getFnAttribute("amdgpu-ieee").getValueAsString() !=
            "false")
      Made.K = Scalar::QuietNaN;
    return Made;
  }
  case Intrinsic::is_fpclass:
    if (!Operands[0].isExact())
      return {};
    return APInt(1, (X[0].classify() & Operands[1].Bits.getZExtValue()) != 0);
  case Intrinsic::fma:
  case Intrinsic::fmuladd: {
    APFloat Fused = X[0], Product = X[0] * X[1];
    Fused.fusedMultiplyAdd(X[1], X[2], Nearest);
    if (ID == Intrinsic::fma && !Flags.allowReassoc())
      return exact(Fused);
    return isForbidden(Product) ? Scalar() : either(Fused, Product + X[2]);
  }
  case Intrinsic::sqrt:
    if (Flags.approxFunc())
      return X[0].isDenormal()
                 ? Scalar()
                 : near(std::sqrt(Value), Result->isDoubleTy() ? 0x1p30 : 2);
    return exact(convert(APFloat(std::sqrt(Value)), Format));
  case Intrinsic::floor:
    return rounded(RoundingMode::TowardNegative);
  case Intrinsic::ceil:
    return rounded(RoundingMode::TowardPositive);
  case Intrinsic::trunc:
    return rounded(RoundingMode::TowardZero);
  case Intrinsic::round:
    return rounded(RoundingMode::NearestTiesToAway);
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
  case Intrinsic::roundeven:
    return rounded(Nearest);
  case Intrinsic::minnum:
  case Intrinsic::minimumnum:
    return extremum(minimumnum, ID == Intrinsic::minimumnum);
  case Intrinsic::maxnum:
  case Intrinsic::maximumnum:
    return extremum(maximumnum, ID == Intrinsic::maximumnum);
  case Intrinsic::minimum:
    return extremum(minimum, /*OrdersZeros=*/true);
  case Intrinsic::maximum:
    return extremum(maximum, /*OrdersZeros=*/true);
  case Intrinsic::amdgcn_fmed3:
    return median();
  case Intrinsic::ldexp:
    return exact(scalbn(
        X[0], std::clamp<int64_t>(Operands[1].Bits.getSExtValue(), -5000, 5000),
        Nearest));
  case Intrinsic::frexp: {
    int Exponent;
    APFloat Fraction = frexp(X[0], Exponent, Nearest);
    if (!Output)
      return exact(Fraction);
    return X[0].isFinite() ? Scalar(APInt(32, Exponent, /*isSigned=*/true))
                           : Scalar();
  }
  case Intrinsic::modf: {
    double Whole, Rest = std::modf(Value, &Whole);
    return exact(convert(APFloat(Output ? Whole : Rest), Format));
  }
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return toInteger(ID == Intrinsic::fptosi_sat, /*Saturates=*/true);
  case Intrinsic::exp:
    return near(std::exp(Value), 3 + Flags.approxFunc() * 2 * Size);
  case Intrinsic::exp2:
    return near(std::exp2(Value), 2);
  case Intrinsic::exp10:
    return near(std::pow(10, Value), 3 + Flags.approxFunc() * 4 * Size);
  case Intrinsic::log:
    return near(std::log(Value), 3);
  case Intrinsic::log2:
    return near(std::log2(Value), 2);
  case Intrinsic::log10:
    return near(std::log10(Value), 3);
  case Intrinsic::sin:
  case Intrinsic::cos:
  case Intrinsic::sincos:
    return Wave(ID == Intrinsic::cos || Output ? std::cos(Value)
                                               : std::sin(Value));
  case Intrinsic::pow:
    return power(toDouble(X[1]));
  case Intrinsic::powi:
    return power(Operands[1].Bits.getSExtValue());
  default:
    return Scalar::Unsupported;
  }
}

Scalar FloatOperation::run() {
  if (isa<SelectInst>(I)) {
    if (!Operands[0].isExact())
      return {};
    const Scalar &Chosen = Operands[Operands[0].Bits.isOne() ? 1 : 2];
    if (!Flags.any())
      return Chosen;
    // LLVM's passes differ on whether the flags speak of the other operand too.
    for (const Scalar &Each : Operands.drop_front())
      if (!Each.isExact() ||
          isForbidden(APFloat(Result->getFltSemantics(), Each.Bits)))
        return {};
    APFloat Value(Result->getFltSemantics(), Chosen.Bits);
    return Value.isNaN() ? Chosen : exact(Value);
  }
  for (auto [Given, Formal] : zip(Operands, I.operand_values())) {
    Type *T = Formal->getType()->getScalarType();
    bool IsNaN = Given.K == Scalar::AnyNaN || Given.K == Scalar::QuietNaN;
    if (!Given.isExact() && !IsNaN) {
      if (!isa<UnaryOperator>(I) || Given.K == Scalar::Unknown || Flags.any())
        return {};
      Scalar Negated = Given;
      Negated.Bits.flipBit(Given.Bits.getBitWidth() - 1);
      if (Given.K == Scalar::Either)
        Negated.Other.flipBit(Given.Bits.getBitWidth() - 1);
      return Negated;
    }
    if (!T->isFloatingPointTy())
      continue;
    X.push_back(IsNaN ? APFloat::getQNaN(T->getFltSemantics())
                      : APFloat(T->getFltSemantics(), Given.Bits));
    if (isForbidden(X.back()))
      return {};
  }
  return instruction();
}

Scalar computeFloat(const Instruction &I, ArrayRef<Scalar> Operands,
                    unsigned Output) {
  return FloatOperation(I, Operands, Output).run();
}

} // namespace sweep
