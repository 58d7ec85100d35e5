//===- Decide.cpp - Proving or refuting a claim ---------------------------===//
//
// Cheap means go first: edge values, then the solver with arithmetic hidden,
// then the solver on the exact formula. The source's choices are settled by
// collecting picks until no input defeats them all.
//
//===----------------------------------------------------------------------===//

#include "Claim.h"
#include "Solve.h"
#include "llvm/ADT/APFloat.h"
#include <random>

using namespace llvm;
using namespace wavesel;

namespace {

constexpr unsigned Samples = 64;
/// How many ways of choosing are tried on one input.
constexpr unsigned MaxTries = 4096;
/// How many ways of choosing one question to the solver may hold.
constexpr unsigned MaxPicks = 48;

/// A candidate for each choice.
using Pick = SmallVector<unsigned, 8>;

class Decider {
public:
  Decider(Claim &C, unsigned Effort);
  Verdict run();

private:
  enum Outcome : uint8_t { Covered, Learned, Fails };
  Outcome examine(Model &M);
  bool holds(const Pick &P, Model &M);
  bool advance(Pick &P) const;
  Model sample(ArrayRef<Term> Variables);
  Term failure();
  std::optional<Verdict> search(bool HideArithmetic);

  Claim &C;
  Terms &T;
  unsigned Effort;
  std::vector<Term> Fixed;    ///< What no choice influences.
  std::vector<Term> Variable; ///< The rest.
  std::vector<APInt> Values;
  std::vector<Pick> Picks;
  std::optional<Model> Witness;
  std::mt19937_64 Random;
};

} // namespace

APInt wavesel::interestingValue(unsigned Width, uint64_t Seed) {
  std::minstd_rand Random(Seed % 0x7ffffffd + 1);
  Random.discard(2);
  auto Below = [&](unsigned Limit) -> unsigned { return Random() / 8 % Limit; };
  APInt Value = APInt::getZero(Width);
  switch (Below(floatFormat(Width) ? 10 : 7)) {
  case 0:
    return APInt(64, Below(3)).zextOrTrunc(Width) - 1;
  case 1:
    return APInt(64, Below(66)).zextOrTrunc(Width);
  case 2:
    return APInt::getOneBitSet(Width, Below(Width)) - Below(2);
  case 3:
    return APInt::getSignMask(Width) - Below(2);
  case 4:
    if (Width % 32 == 0)
      return interestingValue(Width / 2, Random())
          .concat(interestingValue(Width / 2, Seed / 3));
    [[fallthrough]];
  case 5:
  case 6:
    for (unsigned I = 0; I != Width; ++I)
      Value.setBitVal(I, Below(2));
    return Below(2) ? Value : Value.ashr(Below(Width));
  case 7:
    Value = floatBits(Below(17) * 0.25, Width);
    break;
  case 8:
    // Near infinity lie the largest number and a signaling NaN.
    Value = Below(4) ? floatBits(HUGE_VAL, Width) + Below(3) - 1
                     : defaultNaN(Width);
    break;
  default:
    Value =
        APFloat::getSmallestNormalized(*floatFormat(Width)).bitcastToAPInt();
    Value = Value.lshr(Below(2)) - Below(2);
    break;
  }
  Value.setBitVal(Width - 1, Below(2));
  return Value;
}

Decider::Decider(Claim &C, unsigned Effort)
    : C(C), T(C.T), Effort(Effort), Picks{Pick(C.Choices.size())} {
  std::vector<bool> Varies(T.size());
  SmallVector<Term> Roots{C.Given, C.Holds};
  std::vector<Term> Relevant = T.cone(C.Holds);
  for (Choice &Ch : C.Choices) {
    if (!binary_search(Relevant, Ch.Variable))
      Ch.Candidates.truncate(1);
    Varies[Ch.Variable] = true;
    append_range(Roots, Ch.Candidates);
  }
  for (Term X : T.cone(Roots)) {
    if (any_of(T[X].Args, [&](Term Arg) -> bool { return Varies[Arg]; }))
      Varies[X] = true;
    (Varies[X] ? Variable : Fixed).push_back(X);
  }
}

bool Decider::holds(const Pick &P, Model &M) {
  for (auto [Ch, I] : zip(C.Choices, P))
    M.Variables[Ch.Variable] = Values[Ch.Candidates[I]];
  evaluate(T, Variable, M, Values);
  return Values[C.Holds].isOne();
}

/// Steps to the next pick, passing over candidates that have, for the input at
/// hand, the value of an earlier one. The last choices are nearest the root.
bool Decider::advance(Pick &P) const {
  for (size_t I = P.size(); I--;) {
    ArrayRef<Term> All = C.Choices[I].Candidates;
    while (++P[I] < All.size())
      if (none_of(All.take_front(P[I]),
                  [&](Term X) { return Values[X] == Values[All[P[I]]]; }))
        return true;
    P[I] = 0;
  }
  return false;
}

Decider::Outcome Decider::examine(Model &M) {
  evaluate(T, Fixed, M, Values);
  if (Values[C.Given].isZero())
    return Covered;
  if (!Witness)
    Witness = M;
  if (any_of(Picks, [&](const Pick &P) { return holds(P, M); }))
    return Covered;
  Pick P = Picks.front();
  for (unsigned Try = 0; Try != MaxTries && advance(P); ++Try) {
    if (holds(P, M)) {
      Picks.push_back(P);
      return Learned;
    }
  }
  holds(Picks.front(), M);
  return Fails;
}

Model Decider::sample(ArrayRef<Term> Variables) {
  Model M;
  // Keeping most of an input that meets the conditions often meets them again.
  bool Near = Witness && Random() % 2;
  for (Term X : Variables) {
    APInt Value = interestingValue(T.width(X), Random());
    if (Near && Random() % 3)
      Value = Witness->Variables.lookup_or(X, Value);
    M.Variables[X] = Value;
  }
  return M;
}

/// That the conditions hold, and yet no pick so far explains the result.
Term Decider::failure() {
  Term Formula = C.Given;
  for (const Pick &P : Picks) {
    DenseMap<Term, Term> Picked;
    for (auto [Ch, I] : zip(C.Choices, P))
      Picked[Ch.Variable] = Ch.Candidates[I];
    Term Holds = T.rebuild(C.Holds, [&](Term X, TermNode N) {
      return Picked.contains(X) ? Picked[X] : T.make(std::move(N));
    });
    Formula = T.both(Formula, T.invert(Holds));
  }
  return Formula;
}

/// Gives no verdict if the solver gives up, or if hiding arithmetic misled it.
std::optional<Verdict> Decider::search(bool HideArithmetic) {
  while (Picks.size() <= MaxPicks) {
    Abstraction A = abstract(T, failure(), HideArithmetic);
    Model M;
    Solution Found = solve(T, A, Effort, M);
    if (Found == Solution::Unsatisfiable)
      return Verdict{Verdict::Proved, *Witness};
    Outcome Result = Found == Solution::Unknown ? Covered : examine(M);
    if (Result == Fails)
      return Verdict{Verdict::Refuted, M};
    if (Result == Covered)
      return A.Exact ? std::optional(Verdict{Verdict::TooHard, Model()})
                     : std::nullopt;
  }
  return Verdict{Verdict::TooHard, Model()};
}

Verdict Decider::run() {
  SmallVector<Term> Variables;
  copy_if(Fixed, std::back_inserter(Variables),
          [&](Term X) { return T[X].Kind == Op::Name; });
  bool Evident = T.isZero(failure());
  for (unsigned Round = 0; Round != 2; ++Round) {
    for (unsigned I = 0; I != Samples && !(Evident && Witness); ++I)
      if (Model M = sample(Variables); examine(M) == Fails)
        return {Verdict::Refuted, M};
    if (Witness)
      continue;
    Model M;
    Solution Found = solve(T, abstract(T, C.Given, false), Effort, M);
    if (Found == Solution::Satisfiable && examine(M) == Fails)
      return {Verdict::Refuted, M};
    if (!Witness)
      return {Found == Solution::Unsatisfiable ? Verdict::Vacuous
                                               : Verdict::TooHard,
              Model()};
  }
  if (Evident)
    return {Verdict::Proved, *Witness};
  for (bool HideArithmetic : {true, false})
    if (std::optional<Verdict> V = search(HideArithmetic))
      return *V;
  return {Verdict::TooHard, Model()};
}

Verdict wavesel::decide(Claim &C, unsigned Effort) {
  return Decider(C, Effort).run();
}
