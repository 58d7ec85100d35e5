//===- DescriptionQueries.cpp - Questions about entities ------------------===//

#include "Description.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace wavesel;

static bool lists(const PredicateList &Given,
                  std::vector<StringRef> Predicate::*Features, StringRef Name) {
  return any_of(Given, [&](const Predicate *P) {
    return is_contained(P->*Features, Name);
  });
}

bool wavesel::implies(const PredicateList &Given, const Predicate &P) {
  auto Has = [&](StringRef Name) {
    return lists(Given, &Predicate::All, Name);
  };
  auto Lacks = [&](StringRef Name) {
    return lists(Given, &Predicate::None, Name);
  };
  return is_contained(Given, &P) ||
         (P.Code.empty() && all_of(P.All, Has) && all_of(P.None, Lacks) &&
          (P.Any.empty() || any_of(P.Any, Has)));
}

bool wavesel::excludes(const PredicateList &Given, const Predicate &P) {
  return any_of(P.All,
                [&](StringRef Name) {
                  return lists(Given, &Predicate::None, Name);
                }) ||
         any_of(P.None, [&](StringRef Name) {
           return lists(Given, &Predicate::All, Name);
         });
}

const RegClass *wavesel::classOf(const Entity *E) {
  if (const auto *O = dyn_cast_if_present<Operand>(E))
    return O->Class;
  return dyn_cast_if_present<RegClass>(E);
}

std::vector<const Entity *> Instruction::flatOperands() const {
  std::vector<const Entity *> Flat;
  for (const Slot &S : Operands) {
    const auto *O = dyn_cast<Operand>(S.What);
    if (O && !O->Parts.empty())
      append_range(Flat, O->Parts);
    else
      Flat.push_back(S.What);
  }
  return Flat;
}
