//===- Registers.h - Where a register lies ----------------------*- C++ -*-===//

#ifndef WAVESEL_RUNNER_REGISTERS_H
#define WAVESEL_RUNNER_REGISTERS_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace runner {

/// Words of the scalar file. It also holds the special registers.
enum ScalarWord : uint16_t {
  VCC = 106,
  FirstTTMP = 108,
  M0 = 124,
  EXEC = 126,
  FlatScratch = 128,
  SCC = 130,
  MODE = 131,
  SharedBase = 132,
  PrivateBase = 134,
  NumScalarWords = 136,
};

/// The accumulator registers follow the VGPRs.
constexpr unsigned FirstAccumulator = 256, NumVectorWords = 512;
constexpr unsigned MaxLanes = 64;

struct Location {
  enum Kind : uint8_t { Scalar, Vector, Null };
  Kind File = Null;
  bool IsHighHalf = false;
  uint16_t Word = 0, Bits = 32;
};

/// Takes LLVM's names, such as VGPR2_VGPR3, VGPR1_HI16 and EXEC_LO.
std::optional<Location> locate(llvm::StringRef Name);

} // namespace runner

#endif // WAVESEL_RUNNER_REGISTERS_H
