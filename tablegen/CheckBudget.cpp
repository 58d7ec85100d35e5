//===- CheckBudget.cpp - Results that can never meet the budget -----------===//

#include "Checks.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

namespace {

/// The distinct scarce values that one step reads.
struct Reads {
  /// Those that no move can help, and all that are known to be scarce.
  std::set<std::tuple<int, StringRef, int64_t, const void *, const void *>>
      Fixed, Known;
};

} // namespace

static Reads countReads(const Budget &B, const Recipe &R, const Step &S) {
  auto IsScarce = [&](const Bank *In) {
    return In && is_contained(B.Scarce, In);
  };
  Reads Count;
  for (const Register *Reg : S.Inst->ImplicitUses)
    if (is_contained(B.ImplicitReads, Reg))
      Count.Fixed.insert({Argument::Physical, "", 0, Reg, nullptr});
  Count.Known = Count.Fixed;

  std::vector<const Entity *> Operands = S.Inst->flatOperands();
  size_t Index = S.NumDefs;
  for (const Argument &A : drop_begin(S.Args, S.NumDefs)) {
    const Node *Matched = A.K == Argument::Matched
                              ? R.From->Sources[0].findName(A.Name)
                              : nullptr;
    if (Matched && Matched->K == Node::Operands && Matched->Children.empty()) {
      Index += Matched->as<Complex>()->NumOperands;
      continue;
    }
    const Entity *Slot = Index < Operands.size() ? Operands[Index++] : nullptr;
    const RegClass *Class = classOf(Slot);
    if (!Class ||
        !(Matched || A.K == Argument::Temp || A.K == Argument::Physical))
      continue;
    const RegClass *Stated = Matched ? Matched->as<RegClass>() : nullptr;
    const Bank *In = A.K == Argument::Temp ? R.Temps[A.Literal].InBank
                     : Stated              ? Stated->InBank
                                           : nullptr;
    std::tuple Value(int(A.K), A.Name, A.Literal, A.What, A.Part);
    if (IsScarce(Class->InBank))
      Count.Fixed.insert(Value);
    // A value may be meant to be moved to an operand that takes no scarce one.
    const auto *O = dyn_cast<Operand>(Slot);
    if (IsScarce(Class->InBank) || (IsScarce(In) && O && O->Free && Matched))
      Count.Known.insert(Value);
  }
  return Count;
}

void wavesel::checkBudget(RuleSet &Rules) {
  const Budget &B = *Rules.Desc.TheBudget;
  std::vector<std::pair<GlobPattern, const Budget::Limit *>> Limits;
  for (const Budget::Limit &L : B.Limits)
    if (std::optional<GlobPattern> Glob = expectedToOptional(
            GlobPattern::create(L.Glob, Budget::MaxGlobAlternatives)))
      Limits.emplace_back(std::move(*Glob), &L);

  // The most generous limit that may apply; null if the step may have none.
  auto Loosest = [&](const Recipe &R, const Step &S) -> const Budget::Limit * {
    const Budget::Limit *Best = nullptr;
    for (const auto &[Glob, L] : Limits) {
      if (!Glob.match(S.Inst->Name) || any_of(L->When, [&](const Predicate *P) {
            return excludes(R.Predicates, *P);
          }))
        continue;
      if (!Best || L->Reads > Best->Reads)
        Best = L;
      if (all_of(L->When,
                 [&](const Predicate *P) { return implies(R.Predicates, *P); }))
        return Best;
    }
    return nullptr;
  };

  const Record *Reported = nullptr;
  for (const Recipe &R : Rules.Recipes)
    for (const Step &S : R.Steps) {
      const Budget::Limit *L =
          S.Inst && R.From->Def != Reported ? Loosest(R, S) : nullptr;
      Reads Count = L ? countReads(B, R, S) : Reads();
      if (!L || int(Count.Known.size()) <= L->Reads)
        continue;
      Reported = R.From->Def;
      bool Hopeless = int(Count.Fixed.size()) > L->Reads;
      std::string Message =
          ("the result can never meet the bus limit" +
           Twine(Hopeless ? "" : " without a move") + ": " + S.Inst->Name +
           " reads " + Twine((Hopeless ? Count.Fixed : Count.Known).size()) +
           " scalar values, and at most " + Twine(L->Reads) + " can be read")
              .str();
      if (Hopeless)
        PrintError(Reported->getLoc(), Message);
      else
        PrintWarning(Reported->getLoc(), Message);
      PrintNote(L->Def->getLoc(), "this is the limit");
    }
}
