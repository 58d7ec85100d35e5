//===- Case.h - One function to run, and its input --------------*- C++ -*-===//
//
// A case is a kernel or a shader whose first two arguments point to its input
// and its output. Further arguments take the bytes at their own offset in the
// input.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SWEEP_CASE_H
#define WAVESEL_SWEEP_CASE_H

#include "Memory.h"
#include "llvm/IR/Function.h"

namespace sweep {

using runner::Bytes;
using Extent = std::array<unsigned, 3>;

inline unsigned volume(const Extent &Size) {
  return Size[0] * Size[1] * Size[2];
}

/// Leaves a function to SelectionDAG, as no description admits it.
constexpr llvm::StringLiteral OnlySelectionDAG = "wavesel-disable";

struct Case {
  llvm::Function *Entry = nullptr;
  Bytes Input;
  unsigned OutputSize = 0, NumArguments = 0;
  /// In words. A shader gets the offset of its stack after these.
  unsigned ScalarArguments = 0;
  Extent GroupSize = {1, 1, 1}, NumGroups = {1, 1, 1};

  /// What the output holds before the run.
  Bytes initialOutput() const {
    Bytes Pattern(OutputSize);
    for (unsigned I = 0; I != OutputSize; ++I)
      Pattern[I] = I * 0x9e3779b1 >> 21;
    return Pattern;
  }
};

} // namespace sweep

#endif // WAVESEL_SWEEP_CASE_H
