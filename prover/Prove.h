//===- Prove.h - Proving the rules of a description -------------*- C++ -*-===//

#ifndef WAVESEL_PROVER_PROVE_H
#define WAVESEL_PROVER_PROVE_H

#include "Refinement.h"

namespace wavesel {

/// One way of writing one rule, and what became of its claim.
struct Attempt {
  const Recipe *Rule;
  const Node *Source;
  const Fault *Injected = nullptr;

  /// Unset if the claim could not be stated.
  std::optional<Verdict::Kind> Result;
  std::string Detail; ///< The error, or the counterexample.
  const llvm::Record *ErrorIn = nullptr;
  /// If proved, values for the source's names that meet its conditions.
  std::vector<std::pair<std::string, llvm::APInt>> Witness;
  double Seconds = 0;
};

/// Settles the attempts, on all cores.
void prove(Library &Lib, llvm::MutableArrayRef<Attempt> Attempts,
           unsigned Effort);

/// Why the rule is exempt from proof, if it is.
std::optional<llvm::StringRef> exemption(const Recipe &R);

/// Proves \p Rules, reports those that fail as errors, prints a summary to
/// \p OS, and writes what became of each to \p Json.
void checkRules(Library &Lib, llvm::ArrayRef<const Recipe *> Rules,
                unsigned Effort, bool Verbose, llvm::raw_ostream &OS,
                llvm::raw_ostream &Json);

/// Spoils each of \p Rules in several ways, and prints how many of the faults
/// proofs catch.
void checkMutants(Library &Lib, llvm::ArrayRef<const Recipe *> Rules,
                  unsigned Effort, bool Verbose, llvm::raw_ostream &OS);

/// Answers a JSON list of requests to compute instructions on given values.
llvm::Error interpret(Library &Lib, llvm::StringRef Requests,
                      llvm::raw_ostream &OS);

/// All the digits, and 0x unless it is a single bit.
std::string hex(const llvm::APInt &Value);

} // namespace wavesel

#endif // WAVESEL_PROVER_PROVE_H
