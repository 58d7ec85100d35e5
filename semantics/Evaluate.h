//===- Evaluate.h - Operators on concrete values ----------------*- C++ -*-===//

#ifndef WAVESEL_SEMANTICS_EVALUATE_H
#define WAVESEL_SEMANTICS_EVALUATE_H

#include "Expr.h"
#include "llvm/ADT/APInt.h"

namespace wavesel {

using Op = Expr::Op;

llvm::APInt floatBits(double Value, unsigned Width);
llvm::APInt defaultNaN(unsigned Width);

/// The value of an operator that is a function of its operands alone. \p Low is
/// the first bit of a Field. A floating-point operator gives defaultNaN for any
/// NaN.
llvm::APInt evaluate(Op Kind, unsigned Width, unsigned Low,
                     llvm::ArrayRef<llvm::APInt> Args);

} // namespace wavesel

#endif // WAVESEL_SEMANTICS_EVALUATE_H
