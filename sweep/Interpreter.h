//===- Interpreter.h - Running a case's IR on the host ----------*- C++ -*-===//

#ifndef WAVESEL_SWEEP_INTERPRETER_H
#define WAVESEL_SWEEP_INTERPRETER_H

#include "Case.h"
#include "Reference.h"
#include <map>

namespace sweep {

/// Memory that knows which of its bits are certain.
struct Shadow {
  explicit Shadow(size_t Size = 0) : Values(Size), Known(Size) {}
  explicit Shadow(const Bytes &Contents)
      : Values(Contents), Known(Contents.size(), 0xff) {}

  /// Positions count bits.
  Scalar load(uint64_t Position, unsigned Width, bool IsFloat) const;
  void store(const Scalar &Value, uint64_t Position, unsigned Width);
  /// Describes the first place where \p Got is wrong, if there is one.
  std::optional<std::string> compare(llvm::ArrayRef<uint8_t> Got) const;

  Bytes Values, Known;
  /// Values that may be one of several, by position.
  std::map<uint64_t, Scalar> Loose;
};

struct Expectation {
  /// Exact if the run ended, and otherwise Undefined or Unsupported.
  Scalar::Kind Outcome;
  Shadow Output;
};

Expectation interpret(const Case &C, unsigned WaveSize);

} // namespace sweep

#endif // WAVESEL_SWEEP_INTERPRETER_H
