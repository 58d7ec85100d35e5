//===- CheckRivals.cpp - Rules that never fire, and rules that tie --------===//
//
// A rule's rivals are found by walking the decision tree along the answers that
// the rule allows, which spares comparing every pair. Conditions and C++ are
// opaque, so only what is certain is reported.
//
//===----------------------------------------------------------------------===//

#include "Checks.h"
#include "Emit.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

static const Test *findTest(const Rule &R, const Question *Ask) {
  auto Found = find_if(R.Tests, [&](const Test &T) { return T.Ask == Ask; });
  return Found == R.Tests.end() ? nullptr : &*Found;
}

/// Whether the answer is certain for whatever \p R matches.
static bool ensures(const Rule &R, const Question &Q, const Answer &A) {
  if (Q.K == Question::Holds)
    return implies(R.Emits->Predicates, *cast<Predicate>(Q.What));
  const Test *T = findTest(R, &Q);
  return T && T->Expect == A;
}

static bool ensuresAll(const Rule &R, const Rule &Other,
                       function_ref<bool(const Question &)> Counts) {
  return all_of(Other.Tests, [&](const Test &T) {
    return !Counts(*T.Ask) || ensures(R, *T.Ask, T.Expect);
  });
}

/// Whether a rule may ask this and still be known to overlap one that does not.
static bool isTransparent(const Question &Q) {
  return Q.K == Question::Bank || Q.K == Question::InClass ||
         Q.K == Question::Type || Q.K == Question::Holds ||
         Q.K == Question::MemoryAligned || Q.K == Question::Number;
}

/// Visits the rules before \p R that have its shape or a part of it, and that
/// nothing known keeps from matching when it does.
static void forEachRival(const Tree &T, const Rule &R,
                         function_ref<void(const Rule &)> Visit) {
  for (const Branch &B : T) {
    if (B.Matched && B.Matched < &R)
      Visit(*B.Matched);
    const Test *Own = B.Ask ? findTest(R, B.Ask) : nullptr;
    if (!B.Ask || (!Own && !isTransparent(*B.Ask)))
      continue;
    for (const auto &[Expect, Inner] : B.Cases)
      if (!Own || Own->Expect == Expect)
        forEachRival(Inner, R, Visit);
  }
}

static std::string resultOf(const Rule &R) {
  std::string Text;
  // Names differ between patterns, so compare where the values come from.
  for (const Step &S : R.Emits->Steps) {
    Text += S.Inst->Name;
    for (const Argument &A : S.Args) {
      Position At = A.Name.empty() || A.K == Argument::Symbol
                        ? Position()
                        : R.binding(A.Name).Where;
      raw_string_ostream(Text) << ' ' << int(A.K) << A.Literal << A.What
                               << A.Part << A.Value.get() << At.In << At.Index;
    }
  }
  return Text;
}

namespace {

class RivalChecker {
public:
  explicit RivalChecker(const Description &D) : D(D) {}
  void check(const RuleGroup &G, const Tree &T);
  void report();

private:
  bool mayBeRefused(const Rule &R) const {
    return D.TheBudget && R.Root && !R.pattern().RewriteSet &&
           !(R.Covered.empty() && R.Forms.empty());
  }
  void complain(bool IsError, const Rule &R, const Twine &Message,
                const Rule &Other);

  const Description &D;
  struct Fate {
    const Rule *First = nullptr, *Shadow = nullptr, *Tie = nullptr;
    bool Reachable = false, OnlyIfRefused = false;
  };
  MapVector<const Record *, Fate> Fates;
};

} // namespace

void RivalChecker::check(const RuleGroup &G, const Tree &T) {
  auto Everything = [](const Question &) { return true; };
  auto Opaque = [](const Question &Q) { return !isTransparent(Q); };
  auto Subtarget = [](const Question &Q) { return Q.K == Question::Holds; };
  for (const Rule &R : G.Rules) {
    Fate &F = Fates[R.pattern().Def];
    F.First = F.First ? F.First : &R;
    const Rule *Shadow = nullptr;
    bool OwnShadow = false;
    forEachRival(T, R, [&](const Rule &Earlier) {
      bool Covers = ensuresAll(R, Earlier, Everything);
      if (Earlier.pattern().Def == R.pattern().Def) {
        OwnShadow |= Covers;
        return;
      }
      if (Covers && (!Shadow || mayBeRefused(*Shadow)))
        Shadow = &Earlier;
      // A special case that comes before the general one is no tie.
      if (!R.Root || F.Tie || Earlier.Complexity != R.Complexity ||
          (!Covers && ensuresAll(Earlier, R, Everything)))
        return;
      if (ensuresAll(Earlier, R, Opaque) &&
          (ensuresAll(Earlier, R, Subtarget) ||
           ensuresAll(R, Earlier, Subtarget)) &&
          resultOf(Earlier) != resultOf(R))
        F.Tie = &Earlier;
    });
    F.Reachable |= !Shadow && !OwnShadow;
    if (Shadow) {
      F.Shadow = F.Shadow ? F.Shadow : Shadow;
      F.OnlyIfRefused |= mayBeRefused(*Shadow);
    }
  }
}

void RivalChecker::complain(bool IsError, const Rule &R, const Twine &Message,
                            const Rule &Other) {
  if (IsError && D.isBound())
    PrintError(R.pattern().Def->getLoc(), Message);
  else
    PrintWarning(R.pattern().Def->getLoc(), Message);
  PrintNote(Other.pattern().Def->getLoc(),
            "'" + Other.Emits->Name + "' is " +
                textOf(Other.pattern(), *Other.Source));
}

void RivalChecker::report() {
  for (const Fate &F : make_second_range(Fates)) {
    const Rule &R = *F.First;
    bool Dead = !F.Reachable && F.Shadow;
    std::string Own = R.Root ? "'" + R.Emits->Name + "'" : "this form";
    if (F.Tie) {
      complain(Dead && !F.OnlyIfRefused, R,
               Own + " overlaps '" + F.Tie->Emits->Name +
                   "' at equal priority, with a different result" +
                   (Dead && !F.OnlyIfRefused ? ", and can never fire" : "") +
                   "; give one of them an AddedComplexity",
               *F.Tie);
      continue;
    }
    // This is how a description overrides a rule of one that it includes.
    if (!Dead ||
        (F.Shadow->pattern().AddedComplexity > R.pattern().AddedComplexity &&
         locationOf(F.Shadow->pattern().Def).first !=
             locationOf(R.pattern().Def).first))
      continue;
    std::string Other =
        R.Root ? "'" + F.Shadow->Emits->Name + "'" : "an earlier form";
    if (F.OnlyIfRefused)
      complain(false, R,
               Own + " is shadowed by " + Other +
                   ", and can fire only where that is turned down as too dear",
               *F.Shadow);
    else
      complain(true, R, Own + " can never fire: it is shadowed by " + Other,
               *F.Shadow);
  }
}

void wavesel::checkRivals(RuleSet &Rules) {
  RivalChecker Checker(Rules.Desc);
  for (const RuleGroup &G : Rules.Groups)
    Checker.check(G, buildTree(G.Rules, true));
  Checker.report();
}
