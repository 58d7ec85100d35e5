//===- Main.cpp - wavesel-tblgen ------------------------------------------===//
//
// records -> Description -> Patterns -> Rules -> Checks, Binding -> Tree ->
// Emit
//
//===----------------------------------------------------------------------===//

#include "Checks.h"
#include "Emit.h"
#include "Forward.h"
#include "Output.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CodeGenCoverage.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/WithColor.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"
#include "llvm/TableGen/TGTimer.h"
#include "llvm/TableGen/TableGenBackend.h"

using namespace llvm;
using namespace wavesel;

static cl::OptionCategory Category("Options for -gen-global-isel");
static cl::opt<bool>
    WarnOnSkips("warn-on-skipped-patterns", cl::cat(Category),
                cl::desc("Say why each skipped pattern is skipped"));
static cl::opt<bool>
    WarnOnRivals("warn-on-rival-patterns", cl::cat(Category),
                 cl::desc("Warn of shadowed and ambiguous rules in a "
                          "description that is not Bound"));
static cl::opt<bool> ShareTests(
    "optimize-match-table", cl::init(true), cl::cat(Category),
    cl::desc("Build a decision tree; if false, try the rules one by one"));
static cl::opt<bool>
    Instrument("instrument-gisel-coverage", cl::cat(Category),
               cl::desc("Make the selector record which rules fire"));
static cl::opt<std::string>
    CoverageFile("gisel-coverage-file", cl::cat(Category),
                 cl::value_desc("file"),
                 cl::desc("Warn of the rules that this record does not cover"));

static void reportSkips(const RuleSet &Rules) {
  std::map<StringRef, DenseSet<const Record *>> ByReason;
  DenseSet<const Record *> All;
  for (const Diagnostics::Skip &S : Rules.Diags.Skips) {
    All.insert(S.Def);
    if (ByReason[S.Reason].insert(S.Def).second && WarnOnSkips)
      PrintWarning(S.Def->getLoc(),
                   "Skipped pattern: " + S.Reason +
                       (S.Detail.empty() ? "" : " (" + S.Detail + ")"));
  }
  if (All.empty())
    return;
  WithColor::note() << Rules.Desc.Name << ": " << Rules.ById.size()
                    << " patterns imported, " << All.size()
                    << " skipped in whole or in part"
                    << (WarnOnSkips
                            ? "\n"
                            : "; -warn-on-skipped-patterns lists them\n");
  for (const auto &[Reason, Defs] : ByReason)
    errs() << format_decimal(Defs.size(), 8) << "  " << Reason << '\n';
}

static void reportCoverage(const RuleSet &Rules) {
  CodeGenCoverage Coverage;
  auto Buffer = MemoryBuffer::getFile(CoverageFile);
  if (!Buffer || !Coverage.parse(**Buffer, Rules.Desc.Name))
    return PrintWarning("cannot read rule coverage from '" + CoverageFile +
                        "'");
  for (const Recipe *R : Rules.ById)
    if (!Coverage.isCovered(R->Id))
      PrintWarning(R->From->Def->getLoc(), "Pattern is not covered by a test");
}

/// The rules are left for the process's exit to free, which is much faster.
static RuleSet &readRules(const RecordKeeper &Records) {
  Records.getTimer().startTimer("Build rules");
  static RuleSet *Rules;
  Rules = new RuleSet(Records);
  Records.getTimer().startTimer("Check rules");
  checkCode(*Rules);
  return *Rules;
}

static TableGenOutputFiles generateSelector(StringRef Stem,
                                            const RecordKeeper &Records) {
  RuleSet &Rules = readRules(Records);
  bool IsBound = Rules.Desc.isBound();
  Binding Bound = IsBound ? wavesel::bind(Rules) : Binding();
  if (IsBound || WarnOnRivals)
    checkRivals(Rules);
  if (Rules.Desc.TheBudget)
    checkBudget(Rules);
  reportSkips(Rules);
  if (!CoverageFile.empty())
    reportCoverage(Rules);
  // TableGen would go on to replace the previous output.
  if (ErrorsPrinted)
    exit(1);

  Records.getTimer().startTimer("Build decision trees");
  std::vector<Tree> Trees;
  for (const RuleGroup &G : Rules.Groups)
    Trees.push_back(buildTree(G.Rules, ShareTests));

  Records.getTimer().startTimer("Write C++");
  TableGenOutputFiles Files =
      IsBound ? emitBound(Rules, Trees, Bound, Stem)
              : TableGenOutputFiles{emitSelector(Rules, Trees, Instrument), {}};
  replaceOutput(Files);
  return Files;
}

static TableGenOutputFiles generateRuleList(StringRef,
                                            const RecordKeeper &Records) {
  RuleSet &Rules = readRules(Records);
  if (ErrorsPrinted)
    exit(1);
  TableGenOutputFiles Files{emitRuleList(Rules), {}};
  replaceOutput(Files);
  return Files;
}

static TableGen::Emitter::Opt
    Selector("gen-global-isel", generateSelector,
             "Generate a GlobalISel instruction selector", true);
static TableGen::Emitter::Opt
    RuleList("gen-rule-list", generateRuleList,
             "List the rules and the instructions as JSON");

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  if (std::optional<int> Status = forwardOtherBackend(ArrayRef(Argv, Argc)))
    return *Status;
  // libLLVM brings thousands of options that mean nothing here.
  const StringSet<> Kept = {"o",
                            "d",
                            "I",
                            "D",
                            "time-phases",
                            "write-if-changed",
                            "no-warn-on-unused-template-args",
                            "long-string-literals",
                            "gen-global-isel",
                            "gen-rule-list",
                            "help",
                            "version"};
  for (auto &[Name, Option] : cl::getRegisteredOptions())
    if (!Kept.contains(Name) && !is_contained(Option->Categories, &Category))
      Option->setHiddenFlag(cl::ReallyHidden);
  cl::ParseCommandLineOptions(Argc, Argv, "Wavesel's selector generator\n");
  addParserSuggestions();
  return TableGenMain(Argv[0], MultiFileTableGenMainFn());
}
