//===- Workers.h - Work that may crash or hang ------------------*- C++ -*-===//

#ifndef WAVESEL_SWEEP_WORKERS_H
#define WAVESEL_SWEEP_WORKERS_H

#include "Check.h"

namespace sweep {

/// Runs each piece of work in a process of its own.
class Workers {
public:
  using Work = std::function<std::vector<Verdict>()>;
  /// Gets the verdicts, or else why the process died.
  using Receiver = std::function<void(llvm::Expected<std::vector<Verdict>>)>;

  explicit Workers(unsigned Limit) : Limit(Limit) {}
  bool isFull() const { return Running.size() >= Limit; }
  bool isIdle() const { return Running.empty(); }
  void start(const Work &Do, unsigned Seconds, Receiver Then);
  /// Waits for one piece to end, and calls its receiver.
  void finishOne();

private:
  struct Worker {
    FILE *Results, *Messages;
    Receiver Then;
  };
  unsigned Limit;
  std::map<int, Worker> Running;
};

} // namespace sweep

#endif // WAVESEL_SWEEP_WORKERS_H
