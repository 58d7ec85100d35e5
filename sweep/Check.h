//===- Check.h - Judging the code for a module of cases ---------*- C++ -*-===//

#ifndef WAVESEL_SWEEP_CHECK_H
#define WAVESEL_SWEEP_CHECK_H

#include "Case.h"
#include "Launch.h"

namespace sweep {

struct Verdict {
  enum Kind : uint8_t {
    Right,        ///< By the IR, run on the host.
    AsDAG,        ///< By SelectionDAG's code, which was run too.
    SameOperands, ///< An instruction with no meaning got what it gets from
                  ///< SelectionDAG.
    NotAdmitted,  ///< LLVM's passes made something of it that is not admitted.
    Dropped,      ///< The IR has undefined behaviour.
    BeyondLLVM,   ///< LLVM cannot compile it without the plugin either.
    Wrong,
    Failed, ///< It did not compile, or it fell back although it was admitted.
    NumKinds,
  };
  Kind K = Dropped;
  std::string Detail;
  /// The operations of the functions that the plugin selected.
  llvm::StringSet<> Operations;

  bool isFault() const { return K >= Wrong; }
};

/// One run of a case's code.
struct Observation {
  std::string Fault;
  Bytes Output;
  std::vector<runner::Event> Events;
  /// The vector unit's cache policies for each byte of input and of output.
  std::map<std::pair<uint64_t, bool>, unsigned> Policies;
};

/// With \p Tracing, an instruction that has no meaning is noted.
Observation observe(const Case &C, llvm::StringRef Name, runner::Runner &R,
                    bool Tracing, uint64_t GarbageSeed = 1);

/// Runs both programs. Returns how ours differs, if it does.
std::optional<std::string> compareWithDAG(const Case &C, llvm::StringRef Name,
                                          runner::Runner &Ours,
                                          runner::Runner &DAG,
                                          bool OutputIsJudged, bool &Traced);

runner::Program compile(llvm::Module &M, const runner::Target &For,
                        bool WithPlugin);

/// Compiles \p M, which changes it.
std::vector<Verdict> check(llvm::Module &M, llvm::MutableArrayRef<Case> Cases,
                           const runner::Target &For,
                           llvm::function_ref<runner::Meanings &()> Library);

} // namespace sweep

#endif // WAVESEL_SWEEP_CHECK_H
