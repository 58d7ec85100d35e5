//===- Vectors.h - Brings vectors into shapes that rules know ---*- C++ -*-===//

#ifndef WAVESEL_AMDGPU_VECTORS_H
#define WAVESEL_AMDGPU_VECTORS_H

namespace llvm {
class MachineFunction;
class MachineInstr;
class MachineIRBuilder;
} // namespace llvm

namespace wavesel::AMDGPU {

/// Before the legalizer: splits an operation that it would leave in pieces that
/// fuse with nothing. Returns true if \p MI has been erased; no other
/// instruction is.
bool prepareVector(llvm::MachineInstr &MI, llvm::MachineIRBuilder &B);

/// After the legalizer, under True16: takes 16-bit elements out by shifts and
/// truncations, as it does elsewhere. An SGPR has no high half to name.
void splitHalves(llvm::MachineFunction &MF);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_VECTORS_H
