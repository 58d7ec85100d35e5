//===- Memory.h - Global memory ---------------------------------*- C++ -*-===//

#ifndef WAVESEL_RUNNER_MEMORY_H
#define WAVESEL_RUNNER_MEMORY_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace runner {

using Bytes = std::vector<uint8_t>;

/// The bytes must be as many as the value needs.
llvm::APInt loadBits(llvm::ArrayRef<uint8_t> From, unsigned Width);
void storeBits(const llvm::APInt &Value, llvm::MutableArrayRef<uint8_t> To);

/// The upper halves of flat addresses in LDS and on the stack.
constexpr uint32_t SharedAperture = 0x10000000, PrivateAperture = 0x20000000;

/// Buffers lie far apart, so that a stray access meets none. Each lies across a
/// multiple of 2^32, so that a lost carry in an address shows.
class Memory {
public:
  static constexpr uint64_t MaxBufferSize = 1 << 30;

  /// Returns the address of a new buffer with these contents.
  uint64_t allocate(llvm::ArrayRef<uint8_t> Contents);
  /// Empty unless all the bytes lie in one buffer.
  llvm::MutableArrayRef<uint8_t> at(uint64_t Address, uint64_t Size);
  size_t size() const { return Buffers.size(); }

private:
  struct Buffer {
    uint64_t Start;
    Bytes Contents;
  };
  std::vector<Buffer> Buffers;
};

} // namespace runner

#endif // WAVESEL_RUNNER_MEMORY_H
