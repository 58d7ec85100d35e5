//===- ExprCxx.cpp - Writing an expression as C++ -------------------------===//

#include "Expr.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace wavesel;
using Op = Expr::Op;

namespace {

constexpr size_t MaxText = 1 << 18;

/// Every text is a primary expression, and every word has zeros above its
/// width.
class Writer {
public:
  Writer(const Expr &E, const CxxNames &Names) : E(E), Names(Names) {}

  std::string word(unsigned Id);
  std::string truth(unsigned Id);

  std::string Message;

private:
  std::string signedWord(unsigned Id);
  std::optional<std::string> test(const Expr::Node &N);
  std::string compute(const Expr::Node &N);
  std::string shift(const Expr::Node &N);
  std::string call(const Expr::Node &N);
  std::string fail(const Twine &Text);

  const Expr &E;
  const CxxNames &Names;
};

} // namespace

static std::string literal(uint64_t Value) {
  return "uint64_t(" +
         (Value < 256 ? utostr(Value) : "0x" + utohexstr(Value, true)) + ")";
}

static std::string masked(const std::string &Text, unsigned Width) {
  if (Width == 64)
    return "(" + Text + ")";
  return "((" + Text + ") & 0x" +
         utohexstr(maskTrailingOnes<uint64_t>(Width), true) + ")";
}

std::string Writer::fail(const Twine &Text) {
  if (Message.empty())
    Message = Text.str();
  return "0";
}

std::string Writer::signedWord(unsigned Id) {
  return formatv("llvm::SignExtend64<{0}>({1})", E.Nodes[Id].Width, word(Id));
}

std::string Writer::call(const Expr::Node &N) {
  SmallVector<std::string> Args;
  for (unsigned I = 1; I != N.Args.size(); ++I)
    Args.push_back(N.Value >> I & 1 ? Names.Register(E.Nodes[N.Args[I]].Text)
                                    : word(N.Args[I]));
  return Names.Host.str() + N.Text + "(" + join(Args, ", ") + ")";
}

/// The text of a one-bit node that C++ has a bool operator for.
std::optional<std::string> Writer::test(const Expr::Node &N) {
  if (N.Width != 1)
    return std::nullopt;
  ArrayRef<unsigned> A = N.Args;
  switch (N.Kind) {
  case Op::Number:
    return N.Value ? "true" : "false";
  case Op::Has:
    return "(" + Names.Has(N.Def) + ")";
  case Op::Flag:
    return "(" + Names.Flag(E.Nodes[A[0]].Text, N.Text) + ")";
  case Op::Fact:
    return call(N);
  case Op::And:
    return "(" + truth(A[0]) + " && " + truth(A[1]) + ")";
  case Op::Or:
    return "(" + truth(A[0]) + " || " + truth(A[1]) + ")";
  case Op::Xor:
    if (E.Nodes[A[1]].Kind == Op::Number && E.Nodes[A[1]].Value)
      return "(!" + truth(A[0]) + ")";
    return "(" + truth(A[0]) + " != " + truth(A[1]) + ")";
  case Op::Select:
    return "(" + truth(A[0]) + " ? " + truth(A[1]) + " : " + truth(A[2]) + ")";
  case Op::Eq:
    return "(" + word(A[0]) + " == " + word(A[1]) + ")";
  case Op::Ult:
    return "(" + word(A[0]) + " < " + word(A[1]) + ")";
  case Op::Slt:
    return "(" + signedWord(A[0]) + " < " + signedWord(A[1]) + ")";
  default:
    return std::nullopt;
  }
}

std::string Writer::shift(const Expr::Node &N) {
  const Expr::Node &Amount = E.Nodes[N.Args[1]];
  std::string By = word(N.Args[1]);
  bool InRange = Amount.Kind == Op::Number && Amount.Value >= 0 &&
                 Amount.Value < int64_t(N.Width);
  if (N.Kind == Op::Sra) {
    if (!InRange)
      By = "std::min<uint64_t>(" + By + ", 63)";
    return masked("uint64_t(" + signedWord(N.Args[0]) + " >> " + By + ")",
                  N.Width);
  }
  std::string Shifted = word(N.Args[0]) + (N.Kind == Op::Shl ? " << " : " >> ");
  if (InRange)
    return masked(Shifted + By, N.Width);
  return masked(formatv("{0} < 64 ? {1}({0} & 63) : 0", By, Shifted), N.Width);
}

std::string Writer::compute(const Expr::Node &N) {
  ArrayRef<unsigned> A = N.Args;
  unsigned W = N.Width;
  auto Infix = [&](const char *Sign) { return word(A[0]) + Sign + word(A[1]); };
  switch (N.Kind) {
  case Op::Number:
    return literal(N.Value & maskTrailingOnes<uint64_t>(W));
  case Op::Name:
    return masked("uint64_t(" + Names.Number(N.Text) + ")", W);
  case Op::Add:
    return masked(Infix(" + "), W);
  case Op::Sub:
    return masked(Infix(" - "), W);
  case Op::Mul:
    return masked(Infix(" * "), W);
  case Op::MulHU:
    return formatv("uint64_t(__uint128_t({0}) * {1} >> {2})", word(A[0]),
                   word(A[1]), W);
  case Op::MulHS:
    return masked(formatv("uint64_t(__int128_t({0}) * {1} >> {2})",
                          signedWord(A[0]), signedWord(A[1]), W),
                  W);
  case Op::UDiv:
    return masked(formatv("{1} ? {0} / std::max<uint64_t>({1}, 1) : UINT64_MAX",
                          word(A[0]), word(A[1])),
                  W);
  case Op::URem:
    return formatv("({1} ? {0} % std::max<uint64_t>({1}, 1) : {0})", word(A[0]),
                   word(A[1]));
  case Op::And:
    return "(" + Infix(" & ") + ")";
  case Op::Or:
    return "(" + Infix(" | ") + ")";
  case Op::Xor:
    return "(" + Infix(" ^ ") + ")";
  case Op::Shl:
  case Op::Srl:
  case Op::Sra:
    return shift(N);
  case Op::Ctpop:
    return "uint64_t(llvm::popcount(" + word(A[0]) + "))";
  case Op::Ctlz:
    return formatv("uint64_t(llvm::countl_zero({0}) - {1})", word(A[0]),
                   64 - W);
  case Op::Reverse:
    return formatv("(llvm::reverseBits<uint64_t>({0}) >> {1})", word(A[0]),
                   64 - W);
  case Op::ZExt:
    return word(A[0]);
  case Op::SExt:
    return masked("uint64_t(" + signedWord(A[0]) + ")", W);
  case Op::Trunc:
  case Op::Resize:
    return masked(word(A[0]), W);
  case Op::Field:
    return masked(word(A[0]) + " >> " + itostr(N.Value), W);
  case Op::Join:
    return formatv("({0} << {1} | {2})", word(A[0]), E.Nodes[A[1]].Width,
                   word(A[1]));
  case Op::Select:
    return "(" + truth(A[0]) + " ? " + word(A[1]) + " : " + word(A[2]) + ")";
  case Op::PoisonIf:
    return word(A[1]);
  default:
    return fail("a matcher cannot evaluate floating-point arithmetic, "
                "undefined values or uninterpreted functions");
  }
}

std::string Writer::word(unsigned Id) {
  const Expr::Node &N = E.Nodes[Id];
  if (N.Width > 64)
    fail("a matcher cannot compute with " + Twine(N.Width) + " bits");
  if (!Message.empty())
    return "0";
  std::optional<std::string> Test = test(N);
  std::string Text = Test ? "uint64_t(" + *Test + ")" : compute(N);
  if (Text.size() > MaxText)
    return fail("the expression is too large for a matcher");
  return Text;
}

std::string Writer::truth(unsigned Id) {
  if (!Message.empty())
    return "false";
  std::optional<std::string> Test = test(E.Nodes[Id]);
  if (Test && Test->size() > MaxText)
    return fail("the expression is too large for a matcher");
  return Test ? *Test : "(" + word(Id) + " != 0)";
}

Expected<std::string> wavesel::toCxx(const Expr &E, const CxxNames &Names) {
  Writer W(E, Names);
  unsigned Root = E.Nodes.size() - 1;
  std::string Text = E.root().Width == 1 ? W.truth(Root) : W.word(Root);
  if (!W.Message.empty())
    return createStringError(W.Message);
  return Text;
}
