//===- Delegate.h - Hands one instruction to LLVM's selector ----*- C++ -*-===//

#ifndef WAVESEL_AMDGPU_DELEGATE_H
#define WAVESEL_AMDGPU_DELEGATE_H

#include "AMDGPU/Emitter.h"
#include "AMDGPU/Host.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/Support/CodeGenCoverage.h"

namespace wavesel::AMDGPU {

class Delegate : llvm::GISelChangeObserver {
public:
  Delegate(Host &H, Emitter &E);

  /// Selects \p MI and brings what comes of it within the constant bus limit.
  bool select(llvm::MachineInstr &MI);

private:
  void shieldOperands(llvm::MachineInstr &MI);
  void createdInstr(llvm::MachineInstr &MI) override { Built.push_back(&MI); }
  void erasingInstr(llvm::MachineInstr &MI) override;
  void changingInstr(llvm::MachineInstr &) override {}
  void changedInstr(llvm::MachineInstr &) override {}

  Host &H;
  Emitter &E;
  llvm::InstructionSelector &Stock;
  llvm::CodeGenCoverage Coverage;
  llvm::MachineOptimizationRemarkEmitter Remarks;
  llvm::GISelObserverWrapper Observers;
  llvm::SmallVector<llvm::MachineInstr *, 8> Built;
};

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_DELEGATE_H
