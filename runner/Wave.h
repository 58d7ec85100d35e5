//===- Wave.h - One wave's registers, and its execution ---------*- C++ -*-===//

#ifndef WAVESEL_RUNNER_WAVE_H
#define WAVESEL_RUNNER_WAVE_H

#include "Launch.h"

namespace runner {

/// A fast source of arbitrary bits.
class Garbage {
public:
  explicit Garbage(uint64_t Seed) : State(Seed) {}
  uint64_t next() {
    State += 0x9e3779b97f4a7c15;
    uint64_t Mixed = (State ^ State >> 31) * 0xbf58476d1ce4e5b9;
    return Mixed ^ Mixed >> 29;
  }
  void fill(void *Start, size_t Size);

private:
  uint64_t State;
};

/// What the waves of a workgroup share.
struct Workgroup {
  Runner &Owner;
  const Launch &How;
  Memory &Global;
  Garbage Noise;
  Bytes Shared;
  uint64_t StepsLeft;
  /// The value of each node in each lane, if its stamp is the current one.
  std::vector<llvm::APInt> Values;
  std::vector<uint64_t> Stamps;
  uint64_t Stamp = 0;
};

class Wave {
public:
  /// All registers but EXEC and the apertures start as garbage, as does each
  /// lane's stack.
  Wave(Workgroup &Group, const CompiledFunction &Entry, unsigned NumActive,
       unsigned StackSize);

  uint32_t &scalar(unsigned Word) { return Scalars[Word]; }
  uint32_t &vector(unsigned Word, unsigned Lane);

  /// Runs to the next barrier or to the end.
  llvm::Error run();
  bool hasEnded() const { return Ended; }

private:
  uint64_t activeLanes() const;
  llvm::APInt read(Location From, unsigned Lane);
  void write(Location To, unsigned Lane, const llvm::APInt &Value);
  std::optional<Location> after(Location First, uint64_t Distance);
  llvm::MutableArrayRef<uint8_t> access(const Node &N, unsigned Lane,
                                        unsigned Width, bool IsWrite);
  const llvm::APInt &value(NodeId Id, unsigned Lane);
  llvm::APInt compute(const Node &N, unsigned Lane);
  llvm::APInt computeState(const Node &N, unsigned Lane);
  void haveEffect(const Node &N, unsigned Lane);
  void execute(const Step &S);
  void note(const CompiledInstr &I);
  void jumpTo(uint64_t Address);
  void fail(const llvm::Twine &Why);

  Workgroup &Group;
  const unsigned NumLanes, StackSize;
  std::array<uint32_t, NumScalarWords> Scalars;
  /// A vector register gets its garbage when it is first used.
  std::array<std::unique_ptr<std::array<uint32_t, MaxLanes>>, NumVectorWords>
      Vectors;
  uint64_t VectorSeed;
  Bytes Stacks;

  const CompiledFunction *In;
  const CompiledInstr *Current = nullptr, *Next;
  const Step *Running = nullptr;
  bool Waits = false, Ended = false;
  std::string Fault;
};

} // namespace runner

#endif // WAVESEL_RUNNER_WAVE_H
