//===- Binding.h - A description's names in the installed LLVM --*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_BINDING_H
#define WAVESEL_TABLEGEN_BINDING_H

#include "Admitted.h"
#include "Rules.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

namespace wavesel {

struct Binding {
  /// The target's instructions, registers, classes, subregister indices and
  /// banks, and the intrinsics that rules name.
  llvm::MapVector<const Entity *, unsigned> Numbers;
  /// LLVM's names for its pseudo instructions, classes and subregister indices,
  /// declared here or not.
  std::map<std::pair<Entity::Kind, unsigned>, llvm::StringRef> Installed;
  llvm::StringMap<unsigned> Features;
  /// Every predicate; its place here is its bit.
  std::vector<const Predicate *> Predicates;
  std::vector<Admitted> Admissions;
  unsigned NumOpcodes = 0, NumRegisters = 0, NumClasses = 0;
};

/// Reports each name that LLVM lacks and each instruction that it declares
/// differently.
Binding bind(RuleSet &Rules);

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_BINDING_H
