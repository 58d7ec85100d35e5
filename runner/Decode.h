//===- Decode.h - What one instruction does ---------------------*- C++ -*-===//

#ifndef WAVESEL_RUNNER_DECODE_H
#define WAVESEL_RUNNER_DECODE_H

#include "Formula.h"

namespace runner {

struct Step {
  struct Output {
    Location To;
    NodeId Value;
    bool IsLaneMask;
  };
  enum LaneSet : uint8_t { Once, ActiveLanes, AllLanes };

  std::vector<Node> Nodes;
  llvm::SmallVector<Output, 2> Outputs;
  std::optional<NodeId> Effect;
  LaneSet Runs = Once;
  uint32_t Mode = 0;        ///< The MODE register that the nodes assume.
  unsigned CachePolicy = 0; ///< The operand $cache.
  /// Why the instruction has no meaning, if it has none.
  std::string Obstacle;
};

Step decode(const CompiledInstr &I, const FeatureSet &Features, uint32_t Mode,
            Meanings &Library);

} // namespace runner

#endif // WAVESEL_RUNNER_DECODE_H
