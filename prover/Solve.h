//===- Solve.h - Finding values that satisfy a term -------------*- C++ -*-===//

#ifndef WAVESEL_PROVER_SOLVE_H
#define WAVESEL_PROVER_SOLVE_H

#include "Terms.h"

namespace wavesel {

/// A term whose hard operators are variables bound only by lemmas. If it cannot
/// be satisfied, neither can the original.
struct Abstraction {
  Term Formula;
  /// Each Call, and the variable that stands for it.
  std::vector<std::pair<TermNode, Term>> Calls;
  bool Exact = true; ///< Only Calls were replaced.
};

/// Replaces uninterpreted functions and, if \p Arithmetic, multiplication,
/// division and floating point.
Abstraction abstract(Terms &T, Term Formula, bool Arithmetic);

enum class Solution { Satisfiable, Unsatisfiable, Unknown };

/// Asks Z3, and writes what it finds over \p M. \p Effort is in Z3's resource
/// units, which do not depend on the machine or its load.
Solution solve(const Terms &T, const Abstraction &A, unsigned Effort, Model &M);

} // namespace wavesel

#endif // WAVESEL_PROVER_SOLVE_H
