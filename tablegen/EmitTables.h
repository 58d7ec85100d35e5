//===- EmitTables.h - The data of a Bound description -----------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_EMITTABLES_H
#define WAVESEL_TABLEGEN_EMITTABLES_H

#include "Binding.h"

namespace wavesel {

/// What the bindings header calls things.
class Names {
public:
  Names(const Description &D, const Binding &Bound) : D(D), Bound(Bound) {}
  std::string enumerator(const Entity &E) const;
  /// As seen from wavesel::generated.
  std::string qualified(const Entity &E) const;

private:
  const Description &D;
  const Binding &Bound;
};

std::string emitBindings(const Description &D, const Binding &Bound,
                         const Names &Spelling);

/// What Matcher/Tables.h declares. \p RuleIds lists the rules of each tree
/// file.
std::string emitTables(RuleSet &Rules, const Binding &Bound,
                       const Names &Spelling,
                       llvm::ArrayRef<std::vector<unsigned>> RuleIds);

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_EMITTABLES_H
