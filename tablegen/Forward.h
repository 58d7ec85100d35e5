//===- Forward.h - Standing in for llvm-tblgen ------------------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_FORWARD_H
#define WAVESEL_TABLEGEN_FORWARD_H

#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace wavesel {

/// LLVM's build has one setting for the tool that runs all of its backends. If
/// the command line asks for another backend than ours, runs that build's own
/// llvm-tblgen on it and returns the exit status.
std::optional<int> forwardOtherBackend(llvm::ArrayRef<char *> Command);

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_FORWARD_H
