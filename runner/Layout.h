//===- Layout.h - Where the numbers of an IR value lie ----------*- C++ -*-===//

#ifndef WAVESEL_RUNNER_LAYOUT_H
#define WAVESEL_RUNNER_LAYOUT_H

#include "llvm/ADT/APInt.h"
#include "llvm/IR/DataLayout.h"

namespace runner {

/// Calls \p Visit with the type and the position of each number in a value that
/// starts at \p Position. Positions count bits.
void forEachNumber(llvm::Type *T, uint64_t Position, const llvm::DataLayout &DL,
                   llvm::function_ref<void(llvm::Type *, uint64_t)> Visit);

llvm::APInt extractBits(llvm::ArrayRef<uint8_t> From, uint64_t Position,
                        unsigned Width);
void insertBits(const llvm::APInt &Value, llvm::MutableArrayRef<uint8_t> Into,
                uint64_t Position);

} // namespace runner

#endif // WAVESEL_RUNNER_LAYOUT_H
