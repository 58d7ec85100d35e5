//===- Admitted.cpp - What a description admits ---------------------------===//

#include "Admitted.h"

using namespace llvm;
using namespace wavesel;

std::vector<Admitted> wavesel::readAdmitted(const RecordKeeper &Records) {
  std::vector<Admitted> All;
  for (const Record *Def : Records.getAllDerivedDefinitionsIfDefined("Admit")) {
    All.push_back({Def,
                   Def->getValueAsListOfStrings("Operations"),
                   {},
                   Def->getValueAsString("Features")});
    for (const Init *Choices : *Def->getValueAsListInit("Types")) {
      std::vector<StringRef> &Names = All.back().Types.emplace_back();
      if (const auto *List = dyn_cast<ListInit>(Choices))
        for (const Init *Choice : *List)
          Names.push_back(isa<StringInit>(Choice)
                              ? cast<StringInit>(Choice)->getValue()
                              : "?");
    }
  }
  sort(All, [](const Admitted &A, const Admitted &B) {
    return A.Def->getID() < B.Def->getID();
  });
  return All;
}
