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
#include "llvm/ADT/Sequence.h"
#include <random>

using namespace llvm;
using namespace wavesel;

namespace {

constexpr unsigned Samples = 64;
/// How many ways of choosing are tried on one input.
constexpr unsigned MaxTries = 4096;
/// How often the solver may turn up an input that needs a new one.
constexpr unsigned MaxRounds = 48;

/// A candidate for each choice.
using Pick = SmallVector<unsigned, 8>;

class Decider {
public:
  Decider(Claim &C, Term Holds, unsigned Effort);
  Verdict run();

private:
  enum Outcome : uint8_t { Inconclusive, Learned, Fails };
  Outcome examine(Model &M);
  bool holds(const Pick &P, Model &M);
  std::optional<size_t> liveChoice(const std::vector<bool> &Settled) const;
  bool findPick(Pick &P, std::vector<bool> &Settled, Model &M, unsigned &Tries);
  Model sample(ArrayRef<Term> Variables);
  Term relevantConditions();
  Term failure();
  void dropNeedlessPicks();
  std::optional<Verdict> search(bool HideArithmetic);

  Terms &T;
  Term Given, Holds;
  std::vector<Choice> Choices;
  unsigned Effort;
  std::vector<Term> Fixed;    ///< What no choice influences.
  std::vector<Term> Variable; ///< The rest.
  std::vector<APInt> Values;
  std::vector<Pick> Picks;
  std::vector<Model> Met; ///< The inputs so far that meet the conditions.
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

Decider::Decider(Claim &C, Term Holds, unsigned Effort)
    : T(C.T), Given(C.Given), Holds(Holds), Choices(C.Choices), Effort(Effort),
      Picks{Pick(C.Choices.size())} {
  std::vector<bool> Varies(T.size());
  SmallVector<Term> Roots{Given, Holds};
  std::vector<Term> Relevant = T.cone(Holds);
  for (Choice &Ch : Choices) {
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
  for (auto [Ch, I] : zip(Choices, P))
    M.Variables[Ch.Variable] = Values[Ch.Candidates[I]];
  evaluate(T, Variable, M, Values);
  return Values[Holds].isOne();
}

/// An unsettled choice on which the last evaluation of the claim depended.
std::optional<size_t>
Decider::liveChoice(const std::vector<bool> &Settled) const {
  std::vector<bool> Live = influences(T, Variable, Holds, Values);
  // The last choices are nearest the root.
  for (size_t I = Choices.size(); I--;)
    if (!Settled[I] && Live[Choices[I].Variable])
      return I;
  return std::nullopt;
}

/// Looks for a pick that explains the input at hand, depth first.
bool Decider::findPick(Pick &P, std::vector<bool> &Settled, Model &M,
                       unsigned &Tries) {
  if (!Tries)
    return false;
  --Tries;
  if (holds(P, M))
    return true;
  std::optional<size_t> I = liveChoice(Settled);
  if (!I)
    return false;
  Settled[*I] = true;
  ArrayRef<Term> All = Choices[*I].Candidates;
  for (unsigned Next = 0; Next != All.size(); ++Next) {
    P[*I] = Next;
    if (none_of(All.take_front(Next),
                [&](Term X) { return Values[X] == Values[All[Next]]; }) &&
        findPick(P, Settled, M, Tries))
      return true;
  }
  P[*I] = 0;
  Settled[*I] = false;
  return false;
}

Decider::Outcome Decider::examine(Model &M) {
  evaluate(T, Fixed, M, Values);
  if (Values[Given].isZero())
    return Inconclusive;
  Met.push_back(M);
  if (any_of(Picks, [&](const Pick &P) { return holds(P, M); }))
    return Inconclusive;
  Pick P(Choices.size());
  std::vector<bool> Settled(Choices.size());
  unsigned Tries = MaxTries;
  if (findPick(P, Settled, M, Tries)) {
    Picks.push_back(P);
    return Learned;
  }
  holds(P, M);
  return Tries ? Fails : Inconclusive;
}

Model Decider::sample(ArrayRef<Term> Variables) {
  Model M;
  // Keeping most of an input that meets the conditions often meets them again.
  bool Near = !Met.empty() && Random() % 2;
  for (Term X : Variables) {
    APInt Value = interestingValue(T.width(X), Random());
    if (Near && Random() % 3)
      Value = Met.front().Variables.lookup_or(X, Value);
    M.Variables[X] = Value;
  }
  return M;
}

/// Leaves out the conditions that share no variable with the rest of the claim.
/// They can be met, and without them many rules ask the same question.
Term Decider::relevantConditions() {
  SmallVector<Term> Conditions, Pending{Given}, Roots{Holds};
  while (!Pending.empty()) {
    Term X = Pending.pop_back_val();
    if (T[X].Kind == Op::And)
      append_range(Pending, T[X].Args);
    else if (!is_contained(Conditions, X))
      Conditions.push_back(X);
  }
  for (const Choice &Each : Choices)
    append_range(Roots, Each.Candidates);
  Term All = T.truth(true);
  for (size_t Before = 0; Before != Roots.size();) {
    Before = Roots.size();
    std::vector<Term> Used = T.cone(Roots);
    erase_if(Conditions, [&](Term Condition) {
      if (none_of(T.cone(Condition), [&](Term X) {
            return T[X].Kind == Op::Call ||
                   (T[X].Kind == Op::Name && binary_search(Used, X));
          }))
        return false;
      Roots.push_back(Condition);
      All = T.both(All, Condition);
      return true;
    });
  }
  return All;
}

/// That no pick so far explains the result.
Term Decider::failure() {
  Term Formula = T.truth(true);
  for (const Pick &P : Picks) {
    DenseMap<Term, Term> Picked;
    for (auto [Ch, I] : zip(Choices, P))
      Picked[Ch.Variable] = Ch.Candidates[I];
    Formula = T.both(Formula, T.invert(T.substitute(Holds, Picked)));
  }
  return Formula;
}

/// Each pick is a copy of the claim in the solver's question.
void Decider::dropNeedlessPicks() {
  std::vector<std::vector<bool>> Explains(Picks.size());
  for (Model &M : Met) {
    evaluate(T, Fixed, M, Values);
    for (auto [P, Row] : zip(Picks, Explains))
      Row.push_back(holds(P, M));
  }
  for (size_t I = 0; Picks.size() > 1 && I != Picks.size();) {
    bool Needed = any_of(seq(Met.size()), [&](size_t Input) {
      return Explains[I][Input] && count_if(Explains, [&](auto &Row) -> bool {
                                     return Row[Input];
                                   }) == 1;
    });
    if (Needed) {
      ++I;
      continue;
    }
    Picks.erase(Picks.begin() + I);
    Explains.erase(Explains.begin() + I);
  }
}

/// Gives no verdict if the solver gives up, or if hiding arithmetic misled it.
std::optional<Verdict> Decider::search(bool HideArithmetic) {
  Term Conditions = relevantConditions();
  for (unsigned Round = 0; Round != MaxRounds; ++Round) {
    if (Picks.size() > 1)
      dropNeedlessPicks();
    Abstraction A = abstract(T, T.both(Conditions, failure()), HideArithmetic);
    Model M = Met.front();
    Solution Found = solve(T, A, Effort, M);
    if (Found == Solution::Unsatisfiable)
      return Verdict{Verdict::Proved, Met.front()};
    Outcome Result = Found == Solution::Unknown ? Inconclusive : examine(M);
    if (Result == Fails)
      return Verdict{Verdict::Refuted, M};
    if (Result == Inconclusive)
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
    for (unsigned I = 0; I != Samples && !(Evident && !Met.empty()); ++I)
      if (Model M = sample(Variables); examine(M) == Fails)
        return {Verdict::Refuted, M};
    if (!Met.empty())
      continue;
    Model M;
    Solution Found = solve(T, abstract(T, Given, false), Effort, M);
    if (Found == Solution::Satisfiable && examine(M) == Fails)
      return {Verdict::Refuted, M};
    if (Met.empty())
      return {Found == Solution::Unsatisfiable ? Verdict::Vacuous
                                               : Verdict::TooHard,
              Model()};
  }
  if (Evident)
    return {Verdict::Proved, Met.front()};
  for (bool HideArithmetic : {true, false})
    if (std::optional<Verdict> V = search(HideArithmetic))
      return *V;
  return {Verdict::TooHard, Model()};
}

Verdict wavesel::decide(Claim &C, unsigned Effort) {
  // Parts that share no choice are claims of their own.
  SmallVector<Term, 2> Parts = C.Holds;
  std::vector<std::vector<Term>> Cones;
  for (Term Part : Parts)
    Cones.push_back(C.T.cone(Part));
  if (any_of(C.Choices, [&](const Choice &Each) {
        return count_if(Cones, [&](auto &Cone) {
                 return binary_search(Cone, Each.Variable);
               }) > 1;
      }))
    while (Parts.size() > 1)
      Parts[0] = C.T.both(Parts[0], Parts.pop_back_val());
  Verdict V{Verdict::TooHard, Model()};
  for (Term Part : Parts)
    if (V = Decider(C, Part, Effort).run(); V.K != Verdict::Proved)
      break;
  return V;
}

void Claim::substitute(const DenseMap<Term, Term> &Replacements) {
  auto Replace = [&](Term &X) { X = T.substitute(X, Replacements); };
  Replace(Given);
  Replace(ResultIsPoison);
  for_each(Holds, Replace);
  for (Shown &Each : concat<Shown>(Inputs, Outputs))
    Replace(Each.Value);
  for (Choice &Each : Choices)
    for_each(Each.Candidates, Replace);
}
