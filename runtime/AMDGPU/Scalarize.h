//===- Scalarize.h - Returns uniform values to the scalar unit --*- C++ -*-===//

#ifndef WAVESEL_AMDGPU_SCALARIZE_H
#define WAVESEL_AMDGPU_SCALARIZE_H

#include "llvm/CodeGen/MachineUniformityAnalysis.h"

namespace wavesel::AMDGPU {

/// Where only a vector instruction can compute a uniform value, and enough
/// uniform work depends on it, reads it back into an SGPR.
void returnToScalarUnit(llvm::MachineFunction &MF,
                        const llvm::MachineUniformityInfo &Info);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_SCALARIZE_H
