//===- Rules.cpp - Naming rules and ranking them --------------------------===//

#include "Rules.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

std::pair<StringRef, unsigned> wavesel::locationOf(SMLoc Loc) {
  unsigned Buffer = SrcMgr.FindBufferContainingLoc(Loc);
  if (!Buffer)
    return {"", 0};
  return {SrcMgr.getMemoryBuffer(Buffer)->getBufferIdentifier(),
          SrcMgr.FindLineNumber(Loc, Buffer)};
}

std::pair<StringRef, unsigned> wavesel::locationOf(const Record *Def) {
  return locationOf(Def->getLoc().empty() ? SMLoc() : Def->getLoc().back());
}

/// A definition's own name, or else where it stands.
static std::string nameOf(const Record *Def, StringMap<unsigned> &Taken) {
  std::string Name = Def->getName().str();
  if (Def->isAnonymous() || StringRef(Name).contains("anonymous_")) {
    auto [File, Line] = locationOf(Def);
    Name = (sys::path::filename(File) + ":" + Twine(Line)).str();
  }
  unsigned Number = ++Taken[Name];
  return Number == 1 ? Name : Name + "." + std::to_string(Number);
}

namespace {
struct Ranked {
  Rule R;
  std::vector<int> Rank;
  bool Commuted;
};
} // namespace

RuleSet::RuleSet(const RecordKeeper &Records)
    : Desc(Records), Diags(Desc.isBound()),
      Patterns(readPatterns(Desc, Diags)) {
  using Key = std::tuple<const Record *, const Complex *, const Instruction *>;
  MapVector<Key, std::vector<Ranked>, std::map<Key, unsigned>> Rivals;
  StringMap<unsigned> Taken;

  for (const Pattern &P : Patterns) {
    Expected<Recipe> Built = buildRecipe(Desc, Shared, P);
    if (!Built) {
      Diags.report(P.Def, Built.takeError());
      continue;
    }
    Recipe &Emits = Recipes.emplace_back(std::move(*Built));
    bool Matches = false;
    for (const Node &Source : P.Sources) {
      std::vector<int> Rank;
      Expected<Rule> R = buildRule(Desc, Shared, Emits, Source, Rank);
      if (!R) {
        Diags.report(P.Def, R.takeError());
        break;
      }
      Matches = true;
      auto Add = [&](Rule One) {
        Rivals[{P.RewriteSet, P.FormOf, One.Root}].push_back(
            {std::move(One), Rank, &Source != P.Sources.data()});
      };
      // In a Bound description a constant is its bits, whatever makes them.
      if (Desc.isBound() && R->Root && R->Root->Name == "G_CONSTANT") {
        Rule Float = *R;
        Float.Root = Desc.instruction("G_FCONSTANT");
        Add(std::move(Float));
      }
      Add(std::move(*R));
    }
    if (!Matches) {
      Recipes.pop_back();
    } else if (P.FormOf) {
      Emits.Name = P.FormOf->Name;
    } else if (!ById.empty() && ById.back()->From->Def == P.Def) {
      Emits.Id = ById.back()->Id;
      Emits.Name = ById.back()->Name;
    } else {
      Emits.Id = ById.size();
      Emits.Name = nameOf(P.Def, Taken);
      ById.push_back(&Emits);
    }
  }

  // A set with no forms still needs its function.
  for (const Record *Def : Desc.all("OperandForms"))
    Rivals[{nullptr, Desc.get<Complex>(Def), nullptr}];

  for (auto &[Key, List] : Rivals) {
    auto [Set, FormsOf, Root] = Key;
    SmallVector<Ranked *> Order(make_pointer_range(List));
    if (!FormsOf)
      sort(Order, [](const Ranked *A, const Ranked *B) {
        return std::tie(B->R.Complexity, A->Rank, A->Commuted, A) <
               std::tie(A->R.Complexity, B->Rank, B->Commuted, B);
      });
    Groups.push_back({Set, FormsOf, Root, {}});
    Groups.back().Rules.reserve(Order.size());
    for (Ranked *One : Order)
      Groups.back().Rules.push_back(std::move(One->R));
    List = {};
  }
}
