//===- Lowering.h - Operations taken apart early ----------------*- C++ -*-===//

#ifndef WAVESEL_AMDGPU_LOWERING_H
#define WAVESEL_AMDGPU_LOWERING_H

namespace llvm {
class MachineBasicBlock;
class MachineInstr;
class MachineIRBuilder;
} // namespace llvm

namespace wavesel::AMDGPU {

/// Replaces \p MI if LLVM's legalizer would give up on it, or would hide from
/// the Early rewrites what they can improve. Returns whether it did.
bool lowerEarly(llvm::MachineInstr &MI, llvm::MachineIRBuilder &B,
                bool Optimising);

/// Legalizes the minima and maxima of floats that the rewrites have left. The
/// legalizer would start from the last, and follow every path back from each.
void lowerExtrema(llvm::MachineBasicBlock &MBB, llvm::MachineIRBuilder &B);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_LOWERING_H
