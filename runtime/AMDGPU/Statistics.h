//===- Statistics.h - What -wavesel-stats counts ----------------*- C++ -*-===//

#ifndef WAVESEL_AMDGPU_STATISTICS_H
#define WAVESEL_AMDGPU_STATISTICS_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace wavesel::AMDGPU {

/// Who selected a generic instruction.
enum class Selector : uint8_t { Nobody, Generated, Handwritten, Delegated };

bool wantStatistics();
void countRule(unsigned Rule);
void countInstruction(Selector By, llvm::StringRef Opcode);
void countFunction(bool FellBack);

/// Writes the totals of this process so far.
void writeStatistics();

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_STATISTICS_H
