//===- Claim.h - What must hold for a rule to be right ----------*- C++ -*-===//

#ifndef WAVESEL_PROVER_CLAIM_H
#define WAVESEL_PROVER_CLAIM_H

#include "Terms.h"

namespace wavesel {

/// Where a source may compute any of several values. The candidates mention no
/// other choice, and the first is the likeliest to match the result.
struct Choice {
  Term Variable;
  llvm::SmallVector<Term, 4> Candidates;
};

/// For all values that satisfy Given, some candidates make all of Holds true.
struct Claim {
  Terms T;
  Term Given = 0;
  llvm::SmallVector<Term, 2> Holds; ///< One for each result or element.
  std::vector<Choice> Choices;

  /// What a counterexample lists.
  struct Shown {
    std::string Label;
    Term Value;
  };
  std::vector<Shown> Inputs, Outputs;
  Term ResultIsPoison = 0;

  void substitute(const llvm::DenseMap<Term, Term> &Replacements);
};

struct Verdict {
  enum Kind : uint8_t { Proved, Refuted, Vacuous, TooHard } K;
  /// A counterexample if refuted; values that satisfy Given if proved.
  Model Example;
};

/// Decides a claim, spending at most \p Effort on each question to the solver.
Verdict decide(Claim &C, unsigned Effort);

/// An edge case or an arbitrary value, for an integer or a float.
llvm::APInt interestingValue(unsigned Width, uint64_t Seed);

} // namespace wavesel

#endif // WAVESEL_PROVER_CLAIM_H
