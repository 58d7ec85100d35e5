//===- Formula.h - A meaning, applied to one instruction --------*- C++ -*-===//
//
// Most of a meaning deals with modifiers and modes, which are constant for any
// one instruction. Folding them away once leaves a few nodes for each lane.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_RUNNER_FORMULA_H
#define WAVESEL_RUNNER_FORMULA_H

#include "Evaluate.h"
#include "Meanings.h"

namespace runner {

using wavesel::Op;

/// The StateOperators of Semantics/State.td.
enum class StateOp : uint8_t {
  LaneId,
  ActiveLanes,
  ValueInLane,
  ValueSentHere,
  RegisterAfter,
  ReadMemory,
  NextInstruction,
  WriteMemory,
  SetRegisterAfter,
  JumpTo,
  AwaitWorkgroup,
  EndWave,
  TrapWave,
  HostExp2,
  HostLog2,
  HostSin,
  HostCos,
  Unknown,
};

using NodeId = unsigned;

/// A Name reads a register.
struct Node {
  Op Kind;
  StateOp State = StateOp::Unknown;
  bool DiffersByLane = false;
  unsigned Width, Low = 0;
  llvm::SmallVector<NodeId, 3> Args;
  llvm::APInt Value; ///< Of a Number.
  Location Register;
};

/// Builds nodes. After an error it goes on with arbitrary values.
class FormulaBuilder {
public:
  FormulaBuilder(std::vector<Node> &Nodes, Meanings &Library,
                 const FeatureSet &Features, uint32_t Mode)
      : Library(Library), Nodes(Nodes), Features(Features), Mode(Mode) {}

  NodeId number(int64_t Value, unsigned Width);
  NodeId read(Location Register);
  /// The running lane's bit of a mask.
  NodeId laneBit(NodeId Mask);
  NodeId garbage(unsigned Width) { return make(Op::Undef, Width, {}); }
  /// Keeps the low bits, or adds garbage above them.
  NodeId resize(NodeId X, unsigned Width);
  NodeId select(NodeId If, NodeId Then, NodeId Else);

  /// Gives the value of a name, or nothing if it is a register's.
  using NameValues = llvm::function_ref<std::optional<NodeId>(llvm::StringRef,
                                                              unsigned Width)>;
  NodeId expand(llvm::Expected<const Expr *> E, NameValues ValueOf);
  NodeId call(llvm::StringRef Function, llvm::ArrayRef<NodeId> Args,
              unsigned Width = 0);

  unsigned width(NodeId X) const { return Nodes[X].Width; }
  const llvm::APInt *constant(NodeId X) const {
    return Nodes[X].Kind == Op::Number ? &Nodes[X].Value : nullptr;
  }
  NodeId fail(const llvm::Twine &Message, unsigned Width = 1);

  Meanings &Library;
  std::string Error; ///< The first.

private:
  class Expansion;
  NodeId number(const llvm::APInt &Value);
  NodeId make(Op Kind, unsigned Width, llvm::ArrayRef<NodeId> Args,
              unsigned Low = 0);
  NodeId state(StateOp Which, unsigned Width, llvm::ArrayRef<NodeId> Args = {});
  NodeId readNamed(llvm::StringRef Register, unsigned Width);

  std::vector<Node> &Nodes;
  const FeatureSet &Features;
  uint32_t Mode;
  llvm::SmallVector<llvm::StringRef> Callers;
};

} // namespace runner

#endif // WAVESEL_RUNNER_FORMULA_H
