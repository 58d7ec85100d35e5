//===- Types.h - Value types and sets of them -------------------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_TYPES_H
#define WAVESEL_TABLEGEN_TYPES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/bit.h"
#include <array>
#include <cstdint>

namespace wavesel {

struct ValueType {
  llvm::StringRef Name;       ///< As in patterns: "i32", "OtherVT".
  llvm::StringRef Enumerator; ///< As in MVT.
  unsigned Index = 0;         ///< Its bit in a TypeSet.
  unsigned Bits = 0, ScalarBits = 0;
  unsigned Elements = 0; ///< 0 for a scalar.
  bool Integer = false, Float = false, Scalable = false;
  const ValueType *Element = nullptr; ///< For a scalar, itself.

  /// Whether GlobalISel has a type for it.
  bool hasLLT() const { return Integer || Float; }
};

/// The type of one value in a pattern.
struct Type {
  const ValueType *VT = nullptr;
  int AddrSpace = -1; ///< Not negative for a PtrValueType.

  unsigned bits() const { return VT ? VT->Bits : 0; }
  bool is(llvm::StringRef Name) const { return VT && VT->Name == Name; }
};

/// A bit set that, unlike the libraries', has a fixed size and can be scanned.
class TypeSet {
public:
  static constexpr unsigned Size = 320;

  bool operator[](unsigned I) const { return Words[I / 64] >> I % 64 & 1; }
  TypeSet &set(unsigned I, bool Value = true) {
    Words[I / 64] &= ~(uint64_t(1) << I % 64);
    Words[I / 64] |= uint64_t(Value) << I % 64;
    return *this;
  }
  /// The first member from \p I on, or Size.
  unsigned next(unsigned I) const {
    for (; I < Size; I = (I | 63) + 1)
      if (uint64_t Rest = Words[I / 64] >> I % 64)
        return I + llvm::countr_zero(Rest);
    return Size;
  }
  bool any() const { return next(0) != Size; }
  bool several() const { return next(next(0) + 1) != Size; }

  TypeSet &operator|=(const TypeSet &O) {
    for (unsigned I = 0; I != Words.size(); ++I)
      Words[I] |= O.Words[I];
    return *this;
  }
  TypeSet operator~() const {
    TypeSet Others = *this;
    for (uint64_t &Word : Others.Words)
      Word = ~Word;
    return Others;
  }
  TypeSet operator|(const TypeSet &O) const { return TypeSet(*this) |= O; }
  TypeSet operator&(const TypeSet &O) const { return ~(~*this | ~O); }
  bool operator==(const TypeSet &O) const { return Words == O.Words; }
  bool operator!=(const TypeSet &O) const { return Words != O.Words; }

private:
  std::array<uint64_t, Size / 64> Words{};
};

/// The types that a declaration allows, which may depend on the hardware mode.
struct TypeChoice {
  /// One set for each mode, or just one if the mode makes no difference.
  llvm::SmallVector<TypeSet, 1> ByMode;
  uint64_t Modes = 0; ///< A bit for each mode that the declaration names.
  int AddrSpace = -1;

  const TypeSet &in(unsigned Mode) const { return ByMode[Modes ? Mode : 0]; }
};

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_TYPES_H
