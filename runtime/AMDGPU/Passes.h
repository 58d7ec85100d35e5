//===- Passes.h - The plugin's passes ---------------------------*- C++ -*-===//
//
// They are in pipeline order. Pipeline.cpp says where each stands among LLVM's.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_AMDGPU_PASSES_H
#define WAVESEL_AMDGPU_PASSES_H

#include "llvm/CodeGen/MachineFunctionPass.h"

namespace wavesel::AMDGPU {

class Machines;

llvm::Pass *createReciprocalsPass();
llvm::Pass *createExpansionsPass();
llvm::Pass *createTranslatorPass(llvm::CodeGenOptLevel Level);
llvm::Pass *createGuardsPass();
llvm::Pass *createPreparePass();
llvm::Pass *createCastsPass();
llvm::Pass *createUniformityPass();
llvm::Pass *createBanksPass();
/// \p GoesUnseen, if given, tells whether the pass's output reaches
/// finalize-isel without being verified or printed.
llvm::Pass *createSelectPass(const bool *GoesUnseen);
llvm::Pass *createBeforeFoldingPass();
llvm::Pass *createAfterFoldingPass();
llvm::Pass *createBeforeSinkingPass();
llvm::Pass *createAfterSinkingPass();

/// The name under which remarks say why a function goes to SelectionDAG.
constexpr const char *FallbackRemarks = "gisel-wavesel";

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
