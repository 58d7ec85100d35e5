//===- Rewriter.h - Applies generic-to-generic rules ------------*- C++ -*-===//

#ifndef WAVESEL_AMDGPU_REWRITER_H
#define WAVESEL_AMDGPU_REWRITER_H

#include "AMDGPU/Host.h"

namespace llvm {
class MachineIRBuilder;
} // namespace llvm

namespace wavesel::AMDGPU {

/// A host whose plans consist of generic instructions.
class Rewriter : public Host {
public:
  using Host::Host;

protected:
  /// Applies \p Rules to each instruction of \p MBB in order, and again to
  /// whatever it builds.
  void rewriteBlock(llvm::MachineBasicBlock &MBB, const RuleSet &Rules);

  /// Called for each instruction before it is matched.
  virtual void visit(llvm::MachineInstr &) {}
  /// Whether rules apply to the instruction even without optimisation.
  virtual bool mustBeRewritten(const llvm::MachineInstr &) const {
    return false;
  }
  virtual void erasing(llvm::MachineInstr &) {}
  bool accept(Plan &P) override;

private:
  llvm::Register findLowPart(llvm::Register Whole, llvm::LLT Type,
                             llvm::MachineIRBuilder &B);
  void eraseWithDeadInputs(llvm::MachineInstr &Root,
                           llvm::ArrayRef<llvm::Register> Temps);

  /// The first instruction that the last rewrite built.
  llvm::MachineInstr *FirstBuilt = nullptr;
};

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_REWRITER_H
