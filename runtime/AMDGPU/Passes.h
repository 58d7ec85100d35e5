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

class Machines;

llvm::Pass *createReciprocalsPass();
llvm::Pass *createExpansionsPass();
llvm::Pass *createBranchesPass();
llvm::Pass *createPreparePass();
llvm::Pass *createCastsPass();
llvm::Pass *createUniformityPass();
llvm::Pass *createBanksPass();
/// \p GoesUnseen, if given, tells whether the pass's output reaches
/// finalize-isel without being verified or printed.
llvm::Pass *createSelectPass(const bool *GoesUnseen);

/// A pass over amdgcn functions that GlobalISel has not given up on.
class FunctionStage : public llvm::MachineFunctionPass {
protected:
  using MachineFunctionPass::MachineFunctionPass;

  virtual void run(llvm::MachineFunction &MF) = 0;
  virtual void skip(llvm::MachineFunction &) {}
  Machines &machines() const;

  bool runOnMachineFunction(llvm::MachineFunction &MF) final;
  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override;
};

/// Hands the function to SelectionDAG, or stops if the user asked for that.
void giveUp(llvm::MachineInstr &MI, llvm::StringRef Reason);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_PASSES_H
