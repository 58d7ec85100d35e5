//===- Literals.h - Values as users write and read them ---------*- C++ -*-===//

#ifndef WAVESEL_RUNNER_LITERALS_H
#define WAVESEL_RUNNER_LITERALS_H

#include "Memory.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/Support/Error.h"

namespace runner {

/// Puts a value of type \p T into \p To. The text lists its numbers with commas
/// between them, and they repeat if there are too few.
llvm::Error parseValue(llvm::StringRef Text, llvm::Type *T,
                       const llvm::DataLayout &DL,
                       llvm::MutableArrayRef<uint8_t> To);

/// Lists the numbers of a value: as bits if \p AsBits, and otherwise in
/// decimal.
std::string formatValue(llvm::ArrayRef<uint8_t> From, llvm::Type *T,
                        const llvm::DataLayout &DL, bool AsBits);

} // namespace runner

#endif // WAVESEL_RUNNER_LITERALS_H
