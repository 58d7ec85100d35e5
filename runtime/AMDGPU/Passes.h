//===- Passes.h - The plugin's passes ---------------------------*- C++ -*-===//
//
// In pipeline order: prepare runs before LLVM's legalizer, uniformity before
// its divergence lowering, and banks and select replace its RegBankSelect and
// InstructionSelect.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_AMDGPU_PASSES_H
#define WAVESEL_AMDGPU_PASSES_H

#include "llvm/CodeGen/MachineFunctionPass.h"

namespace wavesel::AMDGPU {

llvm::Pass *createReciprocalsPass();
llvm::Pass *createExpansionsPass();
llvm::Pass *createPreparePass();
llvm::Pass *createUniformityPass();
llvm::Pass *createBanksPass();
llvm::Pass *createSelectPass();

/// A pass over amdgcn functions that GlobalISel has not given up on.
class FunctionStage : public llvm::MachineFunctionPass {
protected:
  using MachineFunctionPass::MachineFunctionPass;

  virtual void run(llvm::MachineFunction &MF) = 0;
  virtual void skip(llvm::MachineFunction &) {}

  bool runOnMachineFunction(llvm::MachineFunction &MF) final;
  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override;
};

/// Hands the function to SelectionDAG, or stops if the user asked for that.
void giveUp(llvm::MachineInstr &MI, llvm::StringRef Reason);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_PASSES_H
