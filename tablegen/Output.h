//===- Output.h - Replacing the generated files together --------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_OUTPUT_H
#define WAVESEL_TABLEGEN_OUTPUT_H

#include "llvm/TableGen/Main.h"

namespace wavesel {

/// Replaces all the files that -o stands for, or exits and leaves them all as
/// they were. TableGen then finds nothing left to write.
void replaceOutput(const llvm::TableGenOutputFiles &Files);

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_OUTPUT_H
