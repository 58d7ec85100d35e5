//===- Operands.h - How Computes sees an operand ----------------*- C++ -*-===//

#ifndef WAVESEL_SEMANTICS_OPERANDS_H
#define WAVESEL_SEMANTICS_OPERANDS_H

#include "Description.h"
#include "Expr.h"

namespace wavesel {

/// Whether \p Class says how a value of this width fills its register.
bool keeps(const RegClass *Class, unsigned Width);

/// A boolean whose size depends on the subtarget has a bit for each lane.
bool isLaneMask(const RegClass *Class);

/// How many low bits of an operand or a register Computes sees; 0 if unknown.
unsigned seenWidth(const Entity *Operand);

/// The machine operands that make up one of an instruction's operands.
llvm::ArrayRef<const Entity *> partsOf(const Entity *const &Slot);

/// An immediate's default is zero unless it declares one.
std::optional<int64_t> defaultOf(const Entity *Slot);

/// A copy of \p E with its widths inferred. A width that it states for a name
/// overrides \p WidthOf. With \p MayDiffer, it need not be \p Result bits wide.
llvm::Expected<Expr>
withWidths(const Expr &E, llvm::function_ref<unsigned(llvm::StringRef)> WidthOf,
           unsigned Result, bool MayDiffer);

} // namespace wavesel

#endif // WAVESEL_SEMANTICS_OPERANDS_H
