//===- Launch.h - Running a kernel or a shader ------------------*- C++ -*-===//

#ifndef WAVESEL_RUNNER_LAUNCH_H
#define WAVESEL_RUNNER_LAUNCH_H

#include "Decode.h"

namespace runner {

/// The stack's descriptor starts at 0, has no bound and interleaves the lanes.
constexpr uint64_t StackBase = 1ULL << 63, StackShape = 0x00e80000ffffffff;

/// The spaces of Semantics/State.td.
enum class Space : uint8_t { Global, Workgroup, Lane, Nowhere };

/// One lane's or the scalar unit's access to memory.
struct Access {
  Space In;
  uint64_t Address;
  unsigned Size, CachePolicy;
  bool IsWrite, IsScalar;
};

/// An instruction that has no meaning, and all that it was given.
struct Event {
  std::string Name;
  std::vector<int64_t> Modifiers;
  unsigned OutputBits = 0;
  uint64_t ActiveLanes = 0;
  /// Each word of its sources, with a value for each active lane.
  std::vector<std::vector<uint32_t>> Sources;
};

struct Launch {
  std::array<unsigned, 3> GroupSize = {1, 1, 1}, NumGroups = {1, 1, 1};
  /// A kernel's explicit arguments. A shader gets them in its first SGPRs.
  Bytes Arguments;
  /// A shader gets its lane's number in the first VGPR, and numbers made from
  /// that in the others.
  unsigned ShaderVGPRs = 1;
  unsigned DynamicLDS = 0;
  /// What unset registers and memory hold depends on this alone.
  uint64_t GarbageSeed = 1;
  uint64_t MaxSteps = 100'000'000; ///< Instructions, in all waves together.

  /// If given, an instruction that has no meaning is no error. It is noted
  /// here, and its results are arbitrary but the same in each run.
  std::vector<Event> *Events = nullptr;
  std::function<void(const Access &)> OnAccess;
};

/// Keeps the instructions of one program that it has decoded.
class Runner {
public:
  Runner(const Program &Code, Meanings &Library)
      : Code(Code), Library(Library) {}

  /// Runs the workgroups one after another. \p Global must start as a copy of
  /// the program's variables.
  llvm::Error run(const CompiledFunction &Entry, const Launch &How,
                  Memory &Global);

  const Step &stepFor(const CompiledInstr &I, const CompiledFunction &In,
                      uint32_t Mode);

  const Program &Code;

private:
  Meanings &Library;
  llvm::DenseMap<std::pair<const CompiledInstr *, uint32_t>,
                 std::unique_ptr<Step>>
      Steps;
};

} // namespace runner

#endif // WAVESEL_RUNNER_LAUNCH_H
