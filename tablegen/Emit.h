//===- Emit.h - The last stage: writing text --------------------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_EMIT_H
#define WAVESEL_TABLEGEN_EMIT_H

#include "Binding.h"
#include "Tree.h"
#include "llvm/TableGen/Main.h"

namespace wavesel {

/// The sources of a Bound description. \p Stem starts the name of each file.
/// There is a tree for each of the rules' groups.
llvm::TableGenOutputFiles emitBound(RuleSet &Rules, llvm::ArrayRef<Tree> Trees,
                                    const Binding &Bound, llvm::StringRef Stem);

/// The GET_GLOBALISEL_* sections that LLVM's own selectors include.
std::string emitSelector(RuleSet &Rules, llvm::ArrayRef<Tree> Trees,
                         bool Coverage);

/// The rules and the instructions as JSON.
std::string emitRuleList(RuleSet &Rules);

/// \p Text with its comment lines left empty.
std::string withoutComments(llvm::StringRef Text);

/// "source => result".
std::string textOf(const Pattern &P, const Node &Source);

/// What it means that the test failed, in the terms of the pattern's author.
std::string describeFailure(const Rule &R, const Test &T);

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_EMIT_H
