//===- Workarounds.h - Ways round LLVM's faults -----------------*- C++ -*-===//
//
// test/Values and test/Plugin/hardware.test hold the right results.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_AMDGPU_WORKAROUNDS_H
#define WAVESEL_AMDGPU_WORKAROUNDS_H

#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/IRBuilder.h"

namespace wavesel::AMDGPU {

class Machine;

/// Must come before LLVM makes its combiners.
void disableFaultyCombines();

/// What replaces \p I if it is a mathematical function that LLVM's legalizer
/// would get wrong, or null.
llvm::Value *mendFunction(llvm::Instruction &I, llvm::IRBuilder<> &B);

/// Gives \p Use a value whose definition LLVM's passes do not look into.
/// \p Opcode is G_FREEZE, or G_CONSTANT_FOLD_BARRIER to hide it only from the
/// first combiner.
void hideDefinition(llvm::MachineOperand &Use, unsigned Opcode);

/// Changes \p MI if LLVM's legalizer would get it wrong. Returns whether it is
/// gone.
bool guardFromLegalizer(llvm::MachineInstr &MI, llvm::MachineIRBuilder &B);

/// Keeps LLVM from replacing a selected compare by one in an earlier loop.
void pinCompares(llvm::MachineFunction &MF, llvm::Register Exec);

/// Gives each undefined scalar the value 0.
void defineScalars(Machine &M, llvm::MachineFunction &MF);

/// Moves \p Join, an SI_END_CF, to the start of its block.
void restoreLanesFirst(llvm::MachineInstr &Join);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_WORKAROUNDS_H
