//===- Reference.h - What IR allows an operation to give --------*- C++ -*-===//
//
// This follows LLVM's language reference, and shares nothing with td/.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SWEEP_REFERENCE_H
#define WAVESEL_SWEEP_REFERENCE_H

#include "llvm/ADT/APFloat.h"
#include "llvm/IR/Instruction.h"

namespace sweep {

/// One integer, float or pointer, or the set of them that would be right.
struct Scalar {
  enum Kind : uint8_t {
    Exact,
    Unknown, ///< Undefined or poison.
    AnyNaN,
    QuietNaN,
    Either, ///< Bits or Other.
    Near,   ///< Within Tolerance of Bits.
    /// The operation must not happen on these operands, or is not known here.
    Undefined,
    Unsupported,
  };
  Kind K = Unknown;
  llvm::APInt Bits, Other;
  double Tolerance = 0;
  const llvm::fltSemantics *Format = nullptr; ///< Unless Exact or Unknown.

  Scalar(Kind K = Unknown) : K(K) {}
  Scalar(llvm::APInt Bits) : K(Exact), Bits(std::move(Bits)) {}
  bool isExact() const { return K == Exact; }
  bool allows(const llvm::APInt &Got) const;
  std::string str() const;
};

/// One element of result \p Output of an operation that works element by
/// element.
Scalar compute(const llvm::Instruction &I, llvm::ArrayRef<Scalar> Operands,
               unsigned Output);
Scalar computeFloat(const llvm::Instruction &I, llvm::ArrayRef<Scalar> Operands,
                    unsigned Output);

} // namespace sweep

#endif // WAVESEL_SWEEP_REFERENCE_H
