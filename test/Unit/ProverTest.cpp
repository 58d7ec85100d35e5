//===- ProverTest.cpp - The prover's three readings of a term agree -------===//
//
// A proof trusts the simplifier, the lemmas and the translation for Z3. Each is
// compared here with plain evaluation by APInt and APFloat.
//
//===----------------------------------------------------------------------===//

#include "Claim.h"
#include "Solve.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace wavesel;

namespace {

constexpr unsigned Effort = 50000000;

constexpr Op IntegerOps[] = {
    Op::Add,  Op::Sub,     Op::Mul,  Op::MulHU, Op::MulHS, Op::UDiv,  Op::URem,
    Op::And,  Op::Or,      Op::Xor,  Op::Shl,   Op::Srl,   Op::Sra,   Op::Ctpop,
    Op::Ctlz, Op::Reverse, Op::ZExt, Op::SExt,  Op::Trunc, Op::Field, Op::Join,
    Op::Eq,   Op::Ult,     Op::Slt,  Op::Select};
constexpr Op FloatOps[] = {Op::FAdd,         Op::FMul,      Op::FDiv,
                           Op::FFma,         Op::FSqrt,     Op::FScale,
                           Op::FConvert,     Op::FIntegral, Op::FromSigned,
                           Op::FromUnsigned, Op::ToSigned,  Op::ToUnsigned};

/// A term, and the value that it must have.
struct Valued {
  Term X;
  APInt Value;
};

class Prover : public testing::Test {
protected:
  using Supplier = function_ref<Valued(unsigned Width)>;

  unsigned anyWidth() { return 16U << Random() % 3; }

  Valued variable(const APInt &Value) {
    Term X = T.fresh(Value.getBitWidth());
    M.Variables[X] = Value;
    return {X, Value};
  }

  Valued apply(Op Kind, unsigned Width, Supplier Get);
  Valued randomTerm(unsigned Width, unsigned Depth);

  /// Whether \p Condition can hold with the variables at their values.
  Solution ask(Term Condition, bool HideArithmetic) {
    for (Term X : T.cone(Condition))
      if (T[X].Kind == Op::Name)
        Condition = T.both(Condition, T.equal(X, M.Variables[X]));
    Model Found;
    return solve(T, abstract(T, Condition, HideArithmetic), Effort, Found);
  }

  Terms T;
  Model M;
  std::mt19937_64 Random;
};

Valued Prover::apply(Op Kind, unsigned Width, Supplier Get) {
  TermNode N{Kind, Width, {}, 0, APInt(), {}};
  SmallVector<unsigned> Widths{Width, Width};
  unsigned Part = 1 + Random() % Width;
  switch (Kind) {
  case Op::Ctpop:
  case Op::Ctlz:
  case Op::Reverse:
  case Op::FSqrt:
  case Op::FIntegral:
    Widths = {Width};
    break;
  case Op::ZExt:
  case Op::SExt:
    Widths = {Part};
    break;
  case Op::Field:
    N.Low = Random() % Part;
    [[fallthrough]];
  case Op::Trunc:
    Widths = {Width + Part};
    break;
  case Op::Join:
    if (Part == Width)
      return Get(Width);
    Widths = {Part, Width - Part};
    break;
  case Op::Eq:
  case Op::Ult:
  case Op::Slt:
    N.Width = 1;
    break;
  case Op::Select:
    Widths = {1, Width, Width};
    break;
  case Op::FFma:
    Widths = {Width, Width, Width};
    break;
  case Op::Shl:
  case Op::Srl:
  case Op::Sra:
  case Op::FScale:
    Widths = {Width, anyWidth()};
    break;
  case Op::FConvert:
  case Op::FromSigned:
  case Op::FromUnsigned:
  case Op::ToSigned:
  case Op::ToUnsigned:
    Widths = {anyWidth()};
    break;
  default:
    break;
  }
  SmallVector<APInt> Values;
  for (unsigned Each : Widths) {
    Valued Arg = Get(Each);
    N.Args.push_back(Arg.X);
    Values.push_back(Arg.Value);
  }
  if (Kind == Op::FIntegral) {
    Values.emplace_back(8, Random() % 5);
    N.Args.push_back(T.number(Values.back()));
  }
  APInt Value = evaluate(N, Values);
  return {T.signResize(T.make(N), Width), Value.sext(Width)};
}

Valued Prover::randomTerm(unsigned Width, unsigned Depth) {
  if (!Depth || Random() % 5 == 0) {
    APInt Value = interestingValue(Width, Random());
    if (Random() % 2)
      return {T.number(Value), Value};
    // Few names, so that operands repeat.
    Term X = T.variable(Twine(Random() % 2), Width);
    return {X, M.Variables.try_emplace(X, Value).first->second};
  }
  Op Kind = floatFormat(Width) && Random() % 4 == 0
                ? FloatOps[Random() % std::size(FloatOps)]
                : IntegerOps[Random() % std::size(IntegerOps)];
  return apply(Kind, Width,
               [&](unsigned W) { return randomTerm(W, Depth - 1); });
}

TEST_F(Prover, SimplifyingKeepsValues) {
  for (unsigned I = 0; I != 50000; ++I) {
    T = Terms();
    M = Model();
    Valued V = randomTerm(Random() % 4 ? anyWidth() : 1, 4);
    ASSERT_TRUE(evaluate(T, V.X, M) == V.Value) << "term " << I;
  }
}

TEST_F(Prover, Z3ComputesWhatEvaluationDoes) {
  auto Get = [&](unsigned W) {
    return variable(interestingValue(W, Random()));
  };
  for (Op Kind : concat<const Op>(IntegerOps, FloatOps)) {
    Term Differs = T.truth(false);
    for (unsigned I = 0; I != 100; ++I) {
      Valued V = apply(Kind, anyWidth(), Get);
      Differs = T.either(Differs, T.invert(T.equal(V.X, V.Value)));
    }
    EXPECT_EQ(ask(Differs, false), Solution::Unsatisfiable)
        << "operator " << int(Kind);
  }
}

TEST_F(Prover, LemmasAllowTheTrueResults) {
  for (Op Kind : concat<const Op>(ArrayRef(IntegerOps).slice(2, 5), FloatOps)) {
    for (unsigned Round = 0; Round != 6; ++Round) {
      // Lemmas are about operands that agree in part.
      uint64_t Seed = Random();
      auto Get = [&](unsigned W) {
        APInt Value = interestingValue(W, Seed + Random() % 2);
        if (Random() % 2)
          Value.flipBit(W - 1);
        return variable(Value);
      };
      Term Right = T.truth(true);
      for (unsigned I = 0; I != 4; ++I) {
        Valued V = apply(Kind, 16U << Round % 3, Get);
        Right = T.both(Right, T.equal(V.X, V.Value));
      }
      ASSERT_EQ(ask(Right, true), Solution::Satisfiable)
          << "operator " << int(Kind);
    }
  }
}

} // namespace
