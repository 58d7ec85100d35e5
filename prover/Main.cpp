//===- Main.cpp - wavesel-prove -------------------------------------------===//

#include "llvm/TableGen/Main.h"
#include "Prove.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

static cl::OptionCategory Proving("Options for proofs");
static cl::opt<std::string>
    Filter("filter", cl::cat(Proving), cl::value_desc("regex"),
           cl::desc("Check only the rules whose name or file:line matches"));
static cl::opt<std::string>
    Trust("trust", cl::cat(Proving), cl::value_desc("folder"),
          cl::desc("Skip the rules of the files under this folder"));
static cl::opt<std::string>
    JsonFile("json", cl::cat(Proving), cl::value_desc("file"),
             cl::desc("Write what became of each rule"));
static cl::opt<unsigned> Effort(
    "effort", cl::cat(Proving), cl::init(20),
    cl::desc("Millions of Z3's resource units allowed for one question"));
static cl::opt<bool>
    Mutate("mutate", cl::cat(Proving),
           cl::desc("Spoil the rules, and count the faults that proofs catch"));
static cl::opt<bool>
    Verbose("v", cl::cat(Proving),
            cl::desc("List each rule, or each mutant that survives"));

static cl::opt<std::string>
    Interpret("interpret", cl::cat(Proving), cl::value_desc("file"),
              cl::desc("Compute instructions on the values in a JSON file"));

static void check(Error E, const Twine &About) {
  if (E)
    PrintFatalError(About + ": " + toString(std::move(E)));
}

static bool isTrusted(StringRef File) {
  SmallString<128> Path;
  if (Trust.empty() || sys::fs::real_path(File, Path))
    return false;
  for (StringRef Folder = Path; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (sys::fs::equivalent(Folder, Trust))
      return true;
  return false;
}

static bool run(raw_ostream &OS, const RecordKeeper &Records) {
  constexpr unsigned Million = 1000000, MaxEffort = UINT32_MAX / Million;
  if (Effort < 1 || Effort > MaxEffort)
    PrintFatalError("-effort must be from 1 to " + Twine(MaxEffort));
  Regex Wanted(Filter.empty() ? "^" : Filter.getValue());
  if (std::string Problem; !Wanted.isValid(Problem))
    PrintFatalError("-filter: " + Problem);
  if (!Trust.empty() && !sys::fs::is_directory(Trust))
    PrintFatalError("-trust: '" + Trust + "' is no folder");

  RuleSet Set(Records);
  if (ErrorsPrinted)
    return true;
  std::vector<const Recipe *> Rules;
  for (const Recipe &R : Set.Recipes) {
    auto [File, Line] = locationOf(R.From->Def);
    // Other forms are proved with the rules that use them.
    const Complex *Forms = R.From->FormOf;
    if ((!Forms || Forms->Def->isSubClassOf("Denotes")) && !isTrusted(File) &&
        (Wanted.match(R.Name) ||
         Wanted.match((File + ":" + Twine(Line)).str())))
      Rules.push_back(&R);
  }
  if (Rules.empty() && !Filter.empty())
    PrintFatalError("no rule matches '" + Filter + "'");

  Library Lib(Set);
  if (!Interpret.empty()) {
    auto Requests = MemoryBuffer::getFile(Interpret);
    check(errorCodeToError(Requests.getError()), Interpret);
    check(interpret(Lib, (*Requests)->getBuffer(), OS), Interpret);
    return false;
  }
  if (Mutate) {
    checkMutants(Lib, Rules, Effort * Million, Verbose, OS);
    return false;
  }
  std::string Summary, Report;
  raw_string_ostream SummaryOS(Summary), ReportOS(Report);
  checkRules(Lib, Rules, Effort * Million, Verbose, SummaryOS, ReportOS);
  if (!JsonFile.empty())
    check(writeToOutput(JsonFile,
                        [&](raw_ostream &Json) {
                          Json << Report;
                          return Error::success();
                        }),
          "-json");
  // TableGen writes no output after an error.
  (ErrorsPrinted ? errs() : OS) << Summary;
  return false;
}

int main(int argc, char **argv) {
  InitLLVM Init(argc, argv);
  cl::ParseCommandLineOptions(argc, argv,
                              "Proves the rules of a target description\n");
  addParserSuggestions();
  return TableGenMain(argv[0], TableGenMainFn(run));
}
