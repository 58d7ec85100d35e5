//===- Tree.h - The decision tree -------------------------------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_TREE_H
#define WAVESEL_TABLEGEN_TREE_H

#include "Rules.h"

namespace wavesel {

struct Branch;
/// Tried in order, until a rule is accepted.
using Tree = std::vector<Branch>;

/// Either a rule that has matched, or a question and where its answers lead.
struct Branch {
  const Rule *Matched = nullptr;
  const Question *Ask = nullptr;
  std::vector<std::pair<Answer, Tree>> Cases;
};

/// With \p Share off, each rule makes all its own tests.
Tree buildTree(llvm::ArrayRef<Rule> Rules, bool Share);

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_TREE_H
