//===- Memory.cpp - Global memory -----------------------------------------===//

#include "Memory.h"

using namespace llvm;

namespace runner {

APInt loadBits(ArrayRef<uint8_t> From, unsigned Width) {
  APInt Value(From.size() * 8, 0);
  LoadIntFromMemory(Value, From.data(), From.size());
  return Value.trunc(Width);
}

void storeBits(const APInt &Value, MutableArrayRef<uint8_t> To) {
  StoreIntToMemory(Value, To.data(), To.size());
}

/// The upper half of the first buffer's address. A buffer descriptor has room
/// for 48 bits.
static constexpr uint64_t FirstBoundary = 0x100;

uint64_t Memory::allocate(ArrayRef<uint8_t> Contents) {
  // A load may be widened to the alignment that LLVM knows of.
  constexpr unsigned Alignment = 256, Padding = 64;
  assert(Contents.size() <= MaxBufferSize && "buffers would overlap");
  uint64_t Boundary = (FirstBoundary + Buffers.size()) << 32;
  Buffers.push_back(
      {Boundary - alignDown(Contents.size() / 2, Alignment), Bytes(Contents)});
  Buffers.back().Contents.resize(alignTo(Contents.size(), Padding), 0xcd);
  return Buffers.back().Start;
}

MutableArrayRef<uint8_t> Memory::at(uint64_t Address, uint64_t Size) {
  uint64_t Index = ((Address + (1U << 31)) >> 32) - FirstBoundary;
  if (Index >= Buffers.size())
    return {};
  Bytes &Contents = Buffers[Index].Contents;
  uint64_t Offset = Address - Buffers[Index].Start;
  if (Offset > Contents.size() || Size > Contents.size() - Offset)
    return {};
  return MutableArrayRef(Contents).slice(Offset, Size);
}

} // namespace runner
