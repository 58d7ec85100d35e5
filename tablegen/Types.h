//===- Types.h - Value types and sets of them -------------------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_TYPES_H
#define WAVESEL_TABLEGEN_TYPES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <bitset>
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

using TypeSet = std::bitset<384>;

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
