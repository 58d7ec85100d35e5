//===- Vectors.h - Brings vectors into shapes that rules know ---*- C++ -*-===//

#ifndef WAVESEL_AMDGPU_VECTORS_H
#define WAVESEL_AMDGPU_VECTORS_H

namespace llvm {
class MachineInstr;
class MachineIRBuilder;
} // namespace llvm

namespace wavesel::AMDGPU {

class Host;

/// Before the legalizer: splits an operation that it would leave in pieces that
/// fuse with nothing. Returns true if \p MI has been erased; no other
/// instruction is.
bool prepareVector(llvm::MachineInstr &MI, llvm::MachineIRBuilder &B);

/// After the legalizer: spells out which element of a pair each value is. No
/// pattern can name the second result of a G_UNMERGE_VALUES.
void exposeElements(Host &H);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_VECTORS_H
