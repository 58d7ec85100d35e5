//===- Evaluate.cpp - Computing terms on concrete values ------------------===//

#include "Terms.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace wavesel;

APInt wavesel::evaluate(const TermNode &N, ArrayRef<APInt> Args) {
  return N.Kind == Op::Number ? N.Value
                              : evaluate(N.Kind, N.Width, N.Low, Args);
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
