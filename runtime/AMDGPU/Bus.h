//===- Bus.h - Which operands stay scalar -----------------------*- C++ -*-===//
//
// The one place that applies the description's budget. Rules, hand-written
// selection and LLVM's own results all pass through it, and so does the
// estimate of what a fused instruction would cost.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_AMDGPU_BUS_H
#define WAVESEL_AMDGPU_BUS_H

#include "AMDGPU/Values.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace wavesel::AMDGPU {

/// An operand that reads a register or a constant.
struct Input {
  Item What;
  unsigned Index;
};

/// What must happen to an instruction's operands. A bit for each operand.
struct Placement {
  uint32_t ToVector = 0; ///< Goes to a VGPR.
  uint32_t ToScalar = 0; ///< Goes to an SGPR: a constant, or a first lane.
  unsigned VectorMoves = 0, ScalarMoves = 0; ///< New ones only.
  int Wanted = 0; ///< How many scalar reads it would take to move nothing.
};

/// \p HasCopy tells whether a scalar is in a VGPR already.
Placement place(const Opcode &Op, llvm::ArrayRef<Input> Inputs,
                const PredicateSet &Predicates,
                llvm::function_ref<bool(const Item &)> HasCopy);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_BUS_H
