//===- ByHand.h - Selection that no rule can express ------------*- C++ -*-===//
//
// Copies, phis, merges and splits come in any size and number of operands, and
// compute nothing.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_AMDGPU_BYHAND_H
#define WAVESEL_AMDGPU_BYHAND_H

#include "AMDGPU/Emitter.h"

namespace wavesel::AMDGPU {

/// Whether \p MI is one of those. They work in any bank.
bool onlyMovesBits(const llvm::MachineInstr &MI,
                   const llvm::MachineRegisterInfo &MRI);

/// Those, calls to a uniform address, and LLVM's booleans in VGPRs.
bool isSelectedByHand(const llvm::MachineInstr &MI, Values &V);

/// Selects such an instruction, in place or by replacing it.
void selectByHand(llvm::MachineInstr &MI, Values &V, Emitter &E);

/// LLVM's mapping keeps a uniform condition in an s32. Gives \p MI the s1 that
/// rules expect, converting in front of it and behind it; false if it has none.
bool narrowConditions(llvm::MachineInstr &MI, Values &V, Emitter &E);

/// Whether there are registers of the sizes that \p MI moves. The legalizer
/// lets some vectors through for which there are none.
bool fitsRegisters(const llvm::MachineInstr &MI, Values &V);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_BYHAND_H
