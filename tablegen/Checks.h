//===- Checks.h - Mistakes that show only in finished rules -----*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_CHECKS_H
#define WAVESEL_TABLEGEN_CHECKS_H

#include "Rules.h"

namespace wavesel {

/// Reports expressions that have no C++ and C++ that misuses Operands.
void checkCode(RuleSet &Rules);

/// Reports results that read more scarce values than any subtarget allows.
void checkBudget(RuleSet &Rules);

/// Reports rules that never fire and rules that tie.
void checkRivals(RuleSet &Rules);

/// A Source's Function as C++ that tests the variable Value.
llvm::Expected<std::string>
sourceTest(const llvm::Record *Function,
           llvm::function_ref<std::string(const llvm::Record *)> Has);

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_CHECKS_H
