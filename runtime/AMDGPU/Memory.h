//===- Memory.h - What rules cannot say about memory ------------*- C++ -*-===//

#ifndef WAVESEL_AMDGPU_MEMORY_H
#define WAVESEL_AMDGPU_MEMORY_H

namespace llvm {
class MachineInstr;
class MachineIRBuilder;
} // namespace llvm

namespace wavesel::AMDGPU {

/// Whether nothing that the kernel has written can affect the load, so that it
/// may go through the scalar cache.
bool readsSettledMemory(const llvm::MachineInstr &Load);

/// Reshapes a memory access or a vector operation before the legalizer sees it.
/// Returns true if \p MI has been erased; no other instruction is.
bool prepareMemory(llvm::MachineInstr &MI, llvm::MachineIRBuilder &B);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_MEMORY_H
