//===- Link.h - From machine functions to a program -------------*- C++ -*-===//

#ifndef WAVESEL_RUNNER_LINK_H
#define WAVESEL_RUNNER_LINK_H

#include "Program.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace runner {

/// Copies functions into a program, and places each symbol when it first meets
/// it.
class Linker {
public:
  explicit Linker(Program &Into) : Into(Into) {}
  void add(const llvm::MachineFunction &MF);

private:
  CompiledInstr copy(const llvm::MachineInstr &MI, uint64_t Address);
  std::optional<int64_t> resolve(const llvm::MachineOperand &MO,
                                 uint64_t Address);
  std::optional<Location> locate(const llvm::MachineOperand &MO);
  uint64_t addressOf(const llvm::GlobalValue &Symbol);
  uint64_t valueOf(const llvm::Constant &Address, const llvm::DataLayout &DL);
  void initialize(const llvm::Constant &Value, uint64_t Address,
                  const llvm::DataLayout &DL);

  Program &Into;
  llvm::DenseMap<const llvm::GlobalValue *, uint64_t> Symbols, TableEntries;
  llvm::DenseMap<const llvm::MachineBasicBlock *, uint64_t> Blocks;
  llvm::DenseMap<llvm::Register, std::optional<Location>> Registers;
  llvm::DenseMap<const llvm::TargetSubtargetInfo *,
                 std::shared_ptr<const FeatureSet>>
      Features;
};

} // namespace runner

#endif // WAVESEL_RUNNER_LINK_H
