//===- Invariant.h - Assertions that no build leaves out --------*- C++ -*-===//

#ifndef WAVESEL_AMDGPU_INVARIANT_H
#define WAVESEL_AMDGPU_INVARIANT_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

namespace wavesel::AMDGPU {

[[noreturn, gnu::cold, gnu::noinline]] inline void
breach(const char *Invariant) {
  llvm::reportFatalInternalError(
      llvm::Twine("a fault in Wavesel: it is not so that ") + Invariant);
}

/// Stops the compiler rather than let it make wrong code. `assert` would not
/// do: LLVM's headers need NDEBUG.
inline void insist(bool Holds, const char *Invariant) {
  if (LLVM_UNLIKELY(!Holds))
    breach(Invariant);
}

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_INVARIANT_H
