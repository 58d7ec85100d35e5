//===- Tree.cpp - Building the decision tree ------------------------------===//
//
// Invariant: walking a tree offers exactly the rules that match, in their order
// of priority. A branch takes a run of neighbouring rules that all ask one
// question and sorts them by the answer they need. That reorders only rules
// that need different answers, and those never both match.
//
// No rule is ever copied, so a tree has at most as many nodes as its rules have
// tests. A question that turns up again in a later run is answered from the
// matcher's cells.
//
//===----------------------------------------------------------------------===//

#include "Tree.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace llvm;
using namespace wavesel;

namespace {

/// A rule on its way down the tree.
class Pending {
public:
  explicit Pending(const Rule &R) : R(R), Left(R.Tests.size(), true) {}

  /// The tests that may be made next.
  template <class Fn> void forEachReady(Fn Visit) const {
    int First = Left.find_first();
    for (int I = First; I >= 0 && R.Tests[I].Tier == R.Tests[First].Tier;
         I = Left.find_next(I))
      if (R.Tests[I].After < 0 || !Left[R.Tests[I].After])
        Visit(R.Tests[I]);
  }

  const Test *ready(const Question *Ask) const {
    const Test *Found = nullptr;
    forEachReady(
        [&](const Test &T) { Found = !Found && T.Ask == Ask ? &T : Found; });
    return Found;
  }

  Answer take(const Question *Ask) {
    const Test *T = ready(Ask);
    Left.reset(T - R.Tests.data());
    return T->Expect;
  }

  const Rule &R;

private:
  SmallBitVector Left;
};

} // namespace

/// The question that the longest run of leading rules can ask, and that run's
/// length. The question is null if the first rule has matched.
static std::pair<const Question *, size_t>
chooseQuestion(ArrayRef<Pending *> Rules) {
  std::pair<const Question *, size_t> Best(nullptr, 0);
  Rules[0]->forEachReady([&](const Test &T) {
    if (Best.second == Rules.size() || !Rules[Best.second]->ready(T.Ask))
      return;
    size_t Run = 1;
    while (Run != Rules.size() && Rules[Run]->ready(T.Ask))
      ++Run;
    if (Run > Best.second)
      Best = {T.Ask, Run};
  });
  return Best;
}

static Tree build(ArrayRef<Pending *> Rules, bool Share) {
  Tree Branches;
  while (!Rules.empty()) {
    auto [Ask, Run] = chooseQuestion(Share ? Rules : Rules.take_front());
    Branch &B = Branches.emplace_back();
    B.Ask = Ask;
    if (!Ask) {
      B.Matched = &Rules.consume_front()->R;
      continue;
    }
    std::map<std::tuple<const Entity *, StringRef, int64_t>, size_t> Known;
    std::vector<std::vector<Pending *>> Groups;
    for (Pending *P : Rules.take_front(Run)) {
      Answer A = P->take(Ask);
      auto [Entry, New] =
          Known.try_emplace({A.What, A.Name, A.Number}, Groups.size());
      if (New) {
        Groups.emplace_back();
        B.Cases.emplace_back(A, Tree());
      }
      Groups[Entry->second].push_back(P);
    }
    for (auto [Case, Group] : zip(B.Cases, Groups))
      Case.second = build(Group, Share);
    Rules = Rules.drop_front(Run);
  }
  return Branches;
}

Tree wavesel::buildTree(ArrayRef<Rule> Rules, bool Share) {
  std::vector<Pending> All(Rules.begin(), Rules.end());
  return build(SmallVector<Pending *>(make_pointer_range(All)), Share);
}
