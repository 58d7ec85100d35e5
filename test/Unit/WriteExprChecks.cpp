//===- WriteExprChecks.cpp - Writes the checks of ExprCxxTest.cpp ---------===//
//
// For each operator and width: the C++ that a matcher would get, and the values
// that the prover believes it to have.
//
//===----------------------------------------------------------------------===//

#include "Claim.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace wavesel;

/// Operand I is called by the I-th letter, and \p Constant of them is a number.
static void writeCheck(Op Kind, unsigned Width, ArrayRef<unsigned> Operands,
                       uint64_t &Seed, unsigned Constant = ~0U) {
  Expr E;
  TermNode N{Kind, Width, {}, Kind == Op::Field ? 3U : 0U, APInt(), {}};
  Expr::Node Root{Kind, Width, {}, N.Low, {}, nullptr};
  for (auto [I, Size] : enumerate(Operands)) {
    E.Nodes.push_back({I == Constant ? Op::Number : Op::Name,
                       Size,
                       {},
                       Size / 2,
                       std::string(1, char('A' + I)),
                       nullptr});
    Root.Args.push_back(I);
  }
  E.Nodes.push_back(Root);
  auto Itself = [](StringRef Name) { return Name.str(); };
  CxxNames Names;
  Names.Number = Itself;
  outs() << "{[](int64_t A, int64_t B, int64_t C) -> uint64_t { return "
         << cantFail(toCxx(E, Names)) << "; }, \"";
  for (unsigned Case = 0; Case != 60; ++Case) {
    SmallVector<APInt> Values;
    for (auto [I, Size] : enumerate(Operands))
      Values.push_back(I == Constant ? APInt(Size, Size / 2)
                                     : interestingValue(Size, ++Seed));
    for (unsigned I = 0; I != 3; ++I)
      outs() << (I < Values.size() ? Values[I].getSExtValue() : 0) << ' ';
    outs() << evaluate(N, Values).getZExtValue() << ' ';
  }
  outs() << "\"},\n";
}

int main() {
  uint64_t Seed = 0;
  for (unsigned W : {1, 16, 32, 64}) {
    for (Op Kind :
         {Op::Add, Op::Sub, Op::Mul, Op::MulHU, Op::MulHS, Op::UDiv, Op::URem,
          Op::And, Op::Or, Op::Xor, Op::Shl, Op::Srl, Op::Sra}) {
      writeCheck(Kind, W, {W, W}, Seed);
      writeCheck(Kind, W, {W, W}, Seed, 1);
    }
    for (Op Kind : {Op::Ctpop, Op::Ctlz, Op::Reverse})
      writeCheck(Kind, W, {W}, Seed);
    for (Op Kind : {Op::Eq, Op::Ult, Op::Slt})
      writeCheck(Kind, 1, {W, W}, Seed);
    for (Op Kind : {Op::ZExt, Op::SExt, Op::Resize})
      writeCheck(Kind, 64, {W}, Seed);
    writeCheck(Op::Trunc, W, {64}, Seed);
    writeCheck(Op::Select, W, {1, W, W}, Seed);
    if (W == 64)
      continue;
    writeCheck(Op::Field, W, {64}, Seed);
    writeCheck(Op::Join, W + 8, {W, 8}, Seed);
  }
}
