//===- Remarks.cpp - Says which rule won, and why no other did ------------===//

#include "AMDGPU/Remarks.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace wavesel::AMDGPU {

static constexpr const char *PassName = "wavesel";

static cl::list<std::string>
    ChosenFunctions("wavesel-explain-function", cl::CommaSeparated,
                    cl::value_desc("name,..."),
                    cl::desc("Limit Wavesel's remarks to these functions"));
static cl::list<std::string>
    ChosenRules("wavesel-explain-rule", cl::CommaSeparated,
                cl::value_desc("name,..."),
                cl::desc("Limit Wavesel's remarks to these rules"));

static ArrayRef<bool> chosenRules() {
  static const SmallVector<bool, 0> Chosen =
      findRules(ChosenRules, ChosenRules.ArgStr);
  return Chosen;
}

std::unique_ptr<Explainer> Explainer::create(Host &H) {
  // A misspelt name is an error even if there are no remarks.
  std::ignore = chosenRules();
  if (!MachineOptimizationRemarkEmitter(H.MF, nullptr)
           .allowExtraAnalysis(PassName) ||
      (!ChosenFunctions.empty() &&
       !is_contained(ChosenFunctions, H.MF.getName())))
    return nullptr;
  return std::make_unique<Explainer>(H);
}

Explainer::Subject Explainer::examine(MachineInstr &MI) {
  std::string Text;
  raw_string_ostream OS(Text);
  MI.print(OS, /*IsStandalone=*/true, /*SkipOpers=*/false,
           /*SkipDebugLoc=*/true, /*AddNewLine=*/false);
  return {Argument("Instruction", Text), MI.getDebugLoc(),
          Applying->Explain(H, MI)};
}

template <class Remark>
void Explainer::report(const Subject &About, unsigned Rule, StringRef Kind,
                       StringRef Verb, const Twine &Detail) {
  const RuleInfo &Info = generated::Rules[Rule];
  std::string Place =
      (sys::path::filename(Info.File) + ":" + Twine(Info.Line)).str();
  Remark R(PassName, Kind, About.Location, H.Block);
  R << H.MF.getName() << ": " << Argument("Rule", Info.Name);
  if (!isNamed(Info, Place))
    R << " (" << Place << ")";
  R << " " << Verb << " '" << About.Text
    << "': " << Argument("Detail", Detail.str())
    << DiagnosticInfoOptimizationBase::setExtraArgs()
    << Argument("File", Info.File) << Argument("Line", Info.Line);
  Emitter.emit(R);
}

void Explainer::offered(const Plan &P) {
  if (&P != Watched || chosenRules().empty())
    return;
  Folded.clear();
  for (MachineInstr *Inner : concat<MachineInstr *const>(P.Covered, P.Absorbed))
    Folded.push_back(examine(*Inner));
}

void Explainer::refused(const Plan &P, const Twine &Reason) {
  if (&P == Watched)
    Refusals.try_emplace(P.Rule, Reason.str());
}

bool Explainer::apply(const RuleSet &Rules, MachineInstr &MI, Plan &Scratch) {
  SaveAndRestore Using(Applying, &Rules);
  SaveAndRestore<const Plan *> Watching(Watched, &Scratch);
  Refusals.clear();
  Subject Root = examine(MI);
  bool Won = Rules.Select(H, MI, Scratch);
  const char *Winner = Won ? generated::Rules[Scratch.Rule].Name : "";

  ArrayRef<bool> Chosen = chosenRules();
  auto Miss = [&](const Subject &About, unsigned Rule, const Twine &Why) {
    report<MachineOptimizationRemarkMissed>(About, Rule, "Rival",
                                            "does not take", Why);
  };
  // Most instructions are not rewritten, which is no news.
  bool IsRival = Won || &Rules == &Selection;
  bool Concerned = Chosen.empty();
  for (const Verdict &V : Root.Verdicts) {
    bool IsWinner = Won && V.Rule == Scratch.Rule;
    IsRival &= !IsWinner;
    if (Chosen.empty() ? !IsRival || !V.Fits : !Chosen[V.Rule])
      continue;
    Concerned = true;
    if (IsWinner)
      continue;
    if (auto Refusal = Refusals.find(V.Rule); Refusal != Refusals.end())
      Miss(Root, V.Rule, Refusal->second);
    else if (V.Failure.empty())
      Miss(Root, V.Rule, Twine("it matches, but ") + Winner + " comes first");
    else
      Miss(Root, V.Rule, V.Failure);
  }
  if (!Won)
    return false;
  for (const Subject &Inner : Folded)
    for (const Verdict &V : Inner.Verdicts)
      if (Chosen[V.Rule] && V.Failure.empty()) {
        Concerned = true;
        Miss(Inner, V.Rule,
             Twine("it matches, but ") + Winner + " folds that into a user");
      }
  if (Concerned)
    report<MachineOptimizationRemark>(Root, Scratch.Rule, "Winner", "takes",
                                      generated::Rules[Scratch.Rule].Text);
  return true;
}

} // namespace wavesel::AMDGPU
