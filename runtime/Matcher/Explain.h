//===- Explain.h - Finding out why rules do not match -----------*- C++ -*-===//

#ifndef WAVESEL_MATCHER_EXPLAIN_H
#define WAVESEL_MATCHER_EXPLAIN_H

#include "Matcher/Tables.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace wavesel {

/// Tries each rule on its own. \p Script is text so that it costs nothing to
/// load: a line "rule N" starts one way to match the N-th of \p Rules, and each
/// line "N message" after it is a check that \p Passes can make. The line
/// "fits" follows the checks that make up Verdict::Fits.
inline std::vector<Verdict>
explainRules(llvm::StringRef Script, const unsigned *Rules,
             llvm::function_ref<bool(unsigned)> Passes) {
  std::vector<Verdict> Verdicts;
  std::vector<unsigned> Progress;
  llvm::SmallVector<llvm::StringRef> Attempts;
  Script.split(Attempts, "\nrule ", -1, false);
  for (llvm::StringRef Attempt : Attempts) {
    unsigned Number = 0, Passed = 0;
    Attempt.consumeInteger(10, Number);
    Verdict Found{Rules[Number], ""};
    for (llvm::StringRef Line : llvm::split(Attempt, '\n')) {
      Found.Fits |= Line == "fits";
      if (Line.consumeInteger(10, Number))
        continue;
      if (!Passes(Number)) {
        Found.Failure = Line.ltrim();
        break;
      }
      ++Passed;
    }
    if (Found.Failure.empty())
      Passed = ~0U;
    size_t Index =
        llvm::find_if(Verdicts,
                      [&](const Verdict &V) { return V.Rule == Found.Rule; }) -
        Verdicts.begin();
    if (Index == Verdicts.size()) {
      Verdicts.push_back(Found);
      Progress.push_back(Passed);
    } else if (std::pair(Found.Fits, Passed) >
               std::pair(Verdicts[Index].Fits, Progress[Index])) {
      Verdicts[Index] = Found;
      Progress[Index] = Passed;
    }
  }
  return Verdicts;
}

} // namespace wavesel

#endif // WAVESEL_MATCHER_EXPLAIN_H
