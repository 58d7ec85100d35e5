//===- Remarks.h - Says which rule won, and why no other did ----*- C++ -*-===//

#ifndef WAVESEL_AMDGPU_REMARKS_H
#define WAVESEL_AMDGPU_REMARKS_H

#include "AMDGPU/Host.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"

namespace wavesel::AMDGPU {

class Explainer {
public:
  /// Null unless the user has asked for remarks on \p H's function.
  static std::unique_ptr<Explainer> create(Host &H);
  explicit Explainer(Host &H) : H(H), Emitter(H.MF, nullptr) {}

  /// Applies \p Rules to \p MI, and reports on each that had a chance.
  bool apply(const RuleSet &Rules, llvm::MachineInstr &MI, Plan &Scratch);
  /// Called as \p P is offered, and then if it is turned down.
  void offered(const Plan &P);
  void refused(const Plan &P, const llvm::Twine &Reason);

private:
  using Argument = llvm::DiagnosticInfoOptimizationBase::Argument;
  struct Subject {
    Argument Text;
    llvm::DebugLoc Location;
    std::vector<Verdict> Verdicts;
  };

  Subject examine(llvm::MachineInstr &MI);
  template <class Remark>
  void report(const Subject &About, unsigned Rule, llvm::StringRef Kind,
              llvm::StringRef Verb, const llvm::Twine &Detail);

  Host &H;
  llvm::MachineOptimizationRemarkEmitter Emitter;
  /// What the match under way uses; null between matches.
  const RuleSet *Applying = nullptr;
  const Plan *Watched = nullptr;
  llvm::DenseMap<unsigned, std::string> Refusals;
  /// What the last plan would fold.
  std::vector<Subject> Folded;
};

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_REMARKS_H
