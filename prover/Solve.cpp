//===- Solve.cpp - Handing a term to Z3 -----------------------------------===//

#include "Solve.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <cmath>
#include <mutex>
#include <z3++.h>

using namespace llvm;
using namespace wavesel;

namespace {

class Translator {
public:
  Translator(z3::context &C, const Terms &T)
      : C(C), T(T), Made(T.size(), z3::expr(C)) {}

  void translate(Term X) { Made[X] = build(X); }
  z3::expr truth(Term X) { return Made[X] == C.bv_val(1, 1); }
  APInt valueOf(Term X, const z3::model &M);

  bool UsesFloats = false;

private:
  z3::expr build(Term X);
  z3::expr buildFloat(const TermNode &N);
  z3::expr shift(const TermNode &N);
  z3::expr countOnes(const z3::expr &X, unsigned Width);
  z3::expr scale(const TermNode &N);
  z3::expr toInteger(const TermNode &N);
  z3::expr wrap(Z3_ast Ast) { return {C, Ast}; }
  z3::expr bit(const z3::expr &If) {
    return z3::ite(If, C.bv_val(1, 1), C.bv_val(0, 1));
  }
  z3::expr number(const APInt &Value) {
    return C.bv_val(toString(Value, 10, false).c_str(), Value.getBitWidth());
  }
  z3::sort format(unsigned Width) {
    unsigned Precision = APFloat::semanticsPrecision(*floatFormat(Width));
    return C.fpa_sort(Width - Precision, Precision);
  }
  z3::expr asFloat(const z3::expr &Bits) {
    return wrap(Z3_mk_fpa_to_fp_bv(C, Bits, format(Bits.get_sort().bv_size())));
  }
  z3::expr nearest() { return wrap(Z3_mk_fpa_rne(C)); }
  z3::expr convert(const z3::expr &X, const z3::sort &To) {
    return wrap(Z3_mk_fpa_to_fp_float(C, nearest(), X, To));
  }

  z3::context &C;
  const Terms &T;
  std::vector<z3::expr> Made;
  int Variables = 0;
};

} // namespace

z3::expr Translator::shift(const TermNode &N) {
  unsigned AmountWidth = T.width(N.Args[1]);
  unsigned Width = std::max(N.Width, AmountWidth);
  z3::expr X = Made[N.Args[0]];
  z3::expr By = z3::zext(Made[N.Args[1]], Width - AmountWidth);
  z3::expr Wide = N.Kind == Op::Sra ? z3::ashr(z3::sext(X, Width - N.Width), By)
                  : N.Kind == Op::Srl
                      ? z3::lshr(z3::zext(X, Width - N.Width), By)
                      : z3::shl(z3::zext(X, Width - N.Width), By);
  return Wide.extract(N.Width - 1, 0);
}

/// Adds in halves, as instructions on parts of a register would.
z3::expr Translator::countOnes(const z3::expr &X, unsigned Width) {
  if (Width == 1)
    return X;
  unsigned Half = Width / 2, Bits = Log2_32(Width) + 1;
  z3::expr Low = countOnes(X.extract(Half - 1, 0), Half);
  z3::expr High = countOnes(X.extract(Width - 1, Half), Width - Half);
  return z3::zext(Low, Bits - Low.get_sort().bv_size()) +
         z3::zext(High, Bits - High.get_sort().bv_size());
}

/// Multiplies in a format that has room for every exponent, and rounds once.
z3::expr Translator::scale(const TermNode &N) {
  constexpr int ExponentBits = 14, Bias = 8191, Reach = 4096;
  unsigned Precision = APFloat::semanticsPrecision(*floatFormat(N.Width));
  z3::sort Roomy = C.fpa_sort(ExponentBits, Precision);
  z3::expr By = z3::sext(Made[N.Args[1]], 16);
  unsigned Width = By.get_sort().bv_size();
  By = z3::ite(By > Reach, C.bv_val(Reach, Width),
               z3::ite(By < -Reach, C.bv_val(-Reach, Width), By));
  z3::expr Power = wrap(Z3_mk_fpa_fp(C, C.bv_val(0, 1),
                                     (By + Bias).extract(ExponentBits - 1, 0),
                                     C.bv_val(0, Precision - 1)));
  z3::expr X = convert(asFloat(Made[N.Args[0]]), Roomy);
  return convert(wrap(Z3_mk_fpa_mul(C, nearest(), X, Power)), format(N.Width));
}

z3::expr Translator::toInteger(const TermNode &N) {
  bool Signed = N.Kind == Op::ToSigned;
  unsigned From = T.width(N.Args[0]);
  z3::expr X = asFloat(Made[N.Args[0]]), Truncate = wrap(Z3_mk_fpa_rtz(C));
  double Bound = std::ldexp(1, int(N.Width) - Signed);
  APInt Least =
      Signed ? APInt::getSignedMinValue(N.Width) : APInt::getZero(N.Width);
  z3::expr Within = wrap(Signed ? Z3_mk_fpa_to_sbv(C, Truncate, X, N.Width)
                                : Z3_mk_fpa_to_ubv(C, Truncate, X, N.Width));
  return z3::ite(
      wrap(Z3_mk_fpa_is_nan(C, X)), C.bv_val(0, N.Width),
      z3::ite(
          X >= asFloat(number(floatBits(Bound, From))), number(~Least),
          z3::ite(X <= asFloat(number(floatBits(Signed ? -Bound : 0, From))),
                  number(Least), Within)));
}

z3::expr Translator::buildFloat(const TermNode &N) {
  auto Arg = [&](unsigned I) { return asFloat(Made[N.Args[I]]); };
  z3::expr Mode = nearest();
  switch (N.Kind) {
  case Op::FAdd:
    return wrap(Z3_mk_fpa_add(C, Mode, Arg(0), Arg(1)));
  case Op::FMul:
    return wrap(Z3_mk_fpa_mul(C, Mode, Arg(0), Arg(1)));
  case Op::FDiv:
    return wrap(Z3_mk_fpa_div(C, Mode, Arg(0), Arg(1)));
  case Op::FFma:
    return wrap(Z3_mk_fpa_fma(C, Mode, Arg(0), Arg(1), Arg(2)));
  case Op::FSqrt:
    return wrap(Z3_mk_fpa_sqrt(C, Mode, Arg(0)));
  case Op::FScale:
    return scale(N);
  case Op::FConvert:
    return convert(Arg(0), format(N.Width));
  case Op::FIntegral: {
    static constexpr std::array Modes{Z3_mk_fpa_rtz, Z3_mk_fpa_rne,
                                      Z3_mk_fpa_rtp, Z3_mk_fpa_rtn,
                                      Z3_mk_fpa_rna};
    Mode = wrap(Modes[T[N.Args[1]].Value.getZExtValue()](C));
    return wrap(Z3_mk_fpa_round_to_integral(C, Mode, Arg(0)));
  }
  case Op::FromSigned:
  case Op::FromUnsigned: {
    // Z3 mishandles the narrowest integers.
    z3::expr X = Made[N.Args[0]];
    X = N.Kind == Op::FromSigned ? z3::sext(X, 8) : z3::zext(X, 8);
    return wrap(Z3_mk_fpa_to_fp_signed(C, Mode, X, format(N.Width)));
  }
  default:
    llvm_unreachable("not an operator of terms");
  }
}

z3::expr Translator::build(Term X) {
  const TermNode &N = T[X];
  if (N.Kind == Op::Number)
    return number(N.Value);
  if (N.Kind == Op::Name)
    return C.constant(C.int_symbol(Variables++), C.bv_sort(N.Width));
  z3::expr A = Made[N.Args[0]], B = Made[N.Args[N.Args.size() > 1]];
  switch (N.Kind) {
  case Op::Add:
    return A + B;
  case Op::Sub:
    return A - B;
  case Op::Mul:
    return A * B;
  case Op::UDiv:
    return z3::udiv(A, B);
  case Op::URem:
    return z3::urem(A, B);
  case Op::And:
    return N.Width == 1 ? bit(truth(N.Args[0]) && truth(N.Args[1])) : A & B;
  case Op::Or:
    return N.Width == 1 ? bit(truth(N.Args[0]) || truth(N.Args[1])) : A | B;
  case Op::Xor:
    return N.Width == 1 ? bit(truth(N.Args[0]) != truth(N.Args[1])) : A ^ B;
  case Op::Shl:
  case Op::Srl:
  case Op::Sra:
    return shift(N);
  case Op::Ctpop: {
    z3::expr Count = countOnes(A, N.Width);
    return z3::zext(Count, N.Width - Count.get_sort().bv_size());
  }
  case Op::Ctlz: {
    z3::expr Count = C.bv_val(N.Width, N.Width);
    for (unsigned I = 0; I != N.Width; ++I)
      Count = z3::ite(A.extract(I, I) == 1, C.bv_val(N.Width - 1 - I, N.Width),
                      Count);
    return Count;
  }
  case Op::Reverse: {
    z3::expr_vector Bits(C);
    for (unsigned I = 0; I != N.Width; ++I)
      Bits.push_back(A.extract(I, I));
    return z3::concat(Bits);
  }
  case Op::SExt:
    return z3::sext(A, N.Width - T.width(N.Args[0]));
  case Op::Field:
    return A.extract(N.Low + N.Width - 1, N.Low);
  case Op::Join:
    return z3::concat(A, B);
  case Op::Eq:
    return bit(A == B);
  case Op::Ult:
    return bit(z3::ult(A, B));
  case Op::Slt:
    return bit(A < B);
  case Op::Select:
    return z3::ite(truth(N.Args[0]), B, Made[N.Args[2]]);
  case Op::ToSigned:
  case Op::ToUnsigned:
    UsesFloats = true;
    return toInteger(N);
  default: {
    UsesFloats = true;
    z3::expr Result = buildFloat(N);
    return z3::ite(wrap(Z3_mk_fpa_is_nan(C, Result)),
                   number(defaultNaN(N.Width)),
                   wrap(Z3_mk_fpa_to_ieee_bv(C, Result)));
  }
  }
}

APInt Translator::valueOf(Term X, const z3::model &M) {
  return {T.width(X), Z3_get_numeral_string(C, M.eval(Made[X], true)), 10};
}

static Solution askZ3(const Terms &T, const Abstraction &A, unsigned Effort,
                      Model &M) {
  // A context of its own makes the answer independent of earlier questions.
  z3::context C;
  Translator Z(C, T);
  SmallVector<Term> Roots{A.Formula};
  for (const auto &[Call, Result] : A.Calls) {
    append_range(Roots, Call.Args);
    Roots.push_back(Result);
  }
  std::vector<Term> Cone = T.cone(Roots);
  for (Term X : Cone)
    Z.translate(X);

  z3::solver Solver = z3::tactic(C, Z.UsesFloats ? "qffp" : "qfbv").mk_solver();
  Solver.set("rlimit", Effort);
  Solver.add(Z.truth(A.Formula));
  z3::check_result Result = Solver.check();
  if (Result != z3::sat)
    return Result == z3::unsat ? Solution::Unsatisfiable : Solution::Unknown;

  z3::model Found = Solver.get_model();
  M.Calls.clear();
  for (Term X : Cone)
    if (T[X].Kind == Op::Name)
      M.Variables[X] = Z.valueOf(X, Found);
  for (const auto &[Call, Value] : A.Calls) {
    M.Calls.push_back({Call.Text, {}, Z.valueOf(Value, Found)});
    for (Term Arg : Call.Args)
      M.Calls.back().Args.push_back(Z.valueOf(Arg, Found));
  }
  return Solution::Satisfiable;
}

Solution wavesel::solve(const Terms &T, const Abstraction &A, unsigned Effort,
                        Model &M) {
  if (T.isZero(A.Formula))
    return Solution::Unsatisfiable;
  static std::mutex Guard;
  static StringSet<> Refuted;
  std::string Question = T.spelling(A.Formula) + utostr(Effort);
  if (std::lock_guard Lock(Guard); Refuted.contains(Question))
    return Solution::Unsatisfiable;
  Solution Found = askZ3(T, A, Effort, M);
  if (std::lock_guard Lock(Guard); Found == Solution::Unsatisfiable)
    Refuted.insert(Question);
  return Found;
}
