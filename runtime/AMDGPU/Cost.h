//===- Cost.h - Whether a fused form pays -----------------------*- C++ -*-===//

#ifndef WAVESEL_AMDGPU_COST_H
#define WAVESEL_AMDGPU_COST_H

#include "AMDGPU/Emitter.h"

namespace wavesel::AMDGPU {

/// How a plan compares with selecting its covered instructions one by one.
struct Comparison {
  int VectorGain = 0, ScalarGain = 0; ///< Instructions saved, net of moves.
  /// The plan needs a longer encoding than its root would.
  bool IsLonger = false;
  /// It needs a literal in an SGPR, of which its block has too many.
  bool Crowds = false;
  /// The first step that is over budget: what it wants, and what it may have.
  int Wanted = 0, Allowed = 0;

  bool pays() const {
    if (Crowds && VectorGain <= 1)
      return false;
    if (VectorGain != 0)
      return VectorGain > 0;
    return ScalarGain > 0 || (ScalarGain == 0 && !IsLonger);
  }
  /// Why it does not pay, for a remark.
  std::string objection(llvm::StringRef Processor) const;
};

/// Whether a result that nothing else needs comes to \p MI from its own block.
bool mayFuseOperand(const llvm::MachineInstr &MI, Values &V);

Comparison compareWithUnfused(Plan &P, Values &V, Emitter &E,
                              const PredicateSet &Predicates);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_COST_H
