//===- Main.cpp - wavesel-sweep -------------------------------------------===//
//
// Catalog -> plan -> batches of cases -> verdicts
//
//===----------------------------------------------------------------------===//

#include "Batch.h"
#include "Options.h"
#include "Workers.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"
#include <chrono>
#include <deque>

using namespace llvm;
using namespace sweep;
using runner::toolOptions;

static cl::opt<uint64_t>
    Seed("seed", cl::init(1), cl::cat(toolOptions()),
         cl::desc("Chooses operands, processors and programs"));
static cl::opt<std::string> Only(
    "only", cl::init("."), cl::cat(toolOptions()), cl::value_desc("regex"),
    cl::desc("Sweep only the operations that match, such as '^add of i32'"));
static cl::opt<std::string>
    Processors("processors", cl::init("."), cl::cat(toolOptions()),
               cl::value_desc("regex"),
               cl::desc("Compile only for the processors that match"));
static cl::opt<unsigned>
    PerOperation("each", cl::cat(toolOptions()), cl::value_desc("count"),
                 cl::desc("Take only so many cases of each operation"));
static cl::opt<unsigned>
    NumPrograms("programs", cl::init(10000), cl::cat(toolOptions()),
                cl::value_desc("count"),
                cl::desc("How many random programs to run"));
static cl::opt<unsigned> NumJobs(
    "j", cl::Prefix, cl::init(hardware_concurrency().compute_thread_count()),
    cl::cat(toolOptions()), cl::desc("How many processes to run at once"));
static cl::opt<std::string> Folder("save", cl::init("sweep-faults"),
                                   cl::cat(toolOptions()),
                                   cl::value_desc("folder"),
                                   cl::desc("Where faulty cases go"));
static cl::opt<bool> SaveAll("save-all", cl::cat(toolOptions()),
                             cl::desc("Save the cases that pass too"));
static cl::opt<unsigned>
    NumReduced("reduce", cl::init(1), cl::cat(toolOptions()),
               cl::value_desc("count"),
               cl::desc("How many faulty programs to give to llvm-reduce"));
static cl::opt<unsigned> MaxFaults("max-faults", cl::init(100),
                                   cl::cat(toolOptions()),
                                   cl::value_desc("count"),
                                   cl::desc("Stop after so many faults"));
static cl::opt<bool>
    Complete("complete", cl::cat(toolOptions()),
             cl::desc("Fail if an admitted operation was never run"));
static cl::opt<std::string> SavedCase(cl::Positional, cl::cat(toolOptions()),
                                      cl::desc("[saved case]"));
static cl::opt<std::string> Interesting(
    "fails-as", cl::Hidden,
    cl::desc("For llvm-reduce: succeed if the saved case's fault starts so"));

namespace {

class Sweep {
public:
  Sweep(ArrayRef<char *> Command, runner::Meanings &Library)
      : Command(Command), Library(Library), Admitted(Library.records()) {}
  bool run();

private:
  void start(Batch Next);
  void record(const Job &Made, const runner::Target &For, const Verdict &V);
  void showProgress();
  void reduce(StringRef Path, StringRef Detail);
  bool summarize();

  ArrayRef<char *> Command;
  runner::Meanings &Library;
  Catalog Admitted;
  Workers Pool{std::max(1U, +NumJobs)};
  std::deque<Batch> Waiting;
  size_t Total = 0, Done = 0;
  std::array<size_t, Verdict::NumKinds> Counts = {};
  StringSet<> Executed;
  std::map<std::string, unsigned> Refusals;
  std::vector<std::pair<std::string, std::string>> FaultyPrograms;
  std::chrono::steady_clock::time_point Started =
                                            std::chrono::steady_clock::now(),
                                        LastShown = Started;
};

} // namespace

void Sweep::record(const Job &Made, const runner::Target &For,
                   const Verdict &V) {
  ++Done;
  ++Counts[V.K];
  if (V.K < Verdict::NotAdmitted)
    Executed.insert_range(V.Operations.keys());
  if (V.K == Verdict::NotAdmitted)
    ++Refusals[V.Detail];
  if (!V.isFault() && !(SaveAll && V.K == Verdict::Right))
    return;
  std::string Path = formatv("{0}/{1:x-16}.ll", Folder.getValue(), Made.Seed);
  sys::fs::create_directories(Folder);
  if (Error Failure = saveCase(Made, For, Admitted, Path))
    reportFatalUsageError(std::move(Failure));
  if (!V.isFault())
    return;
  outs() << formatv("{0}: {1}, {2}{3}{4} -O{5}: {6}\n", Path,
                    Made.What ? Made.What->str() : "a random program", For.CPU,
                    For.Features.empty() ? "" : " ", For.Features, For.OptLevel,
                    V.Detail);
  if (!Made.What)
    FaultyPrograms.emplace_back(Path, V.Detail);
}

/// A batch that dies is split until one case is left.
void Sweep::start(Batch Next) {
  auto Run = [&] {
    return runBatch(Next, Admitted,
                    [&]() -> runner::Meanings & { return Library; });
  };
  Pool.start(
      Run, 4 + Next.Jobs.size() / 8,
      [this, Next](Expected<std::vector<Verdict>> Verdicts) {
        if (Verdicts) {
          for (auto [Made, V] : zip_equal(Next.Jobs, *Verdicts))
            record(Made, Next.For, V);
          return;
        }
        std::string Why = toString(Verdicts.takeError());
        ArrayRef<Job> Jobs = Next.Jobs;
        if (!Next.Died.empty())
          return record(Jobs[0], Next.For, {Verdict::BeyondLLVM, Why, {}});
        if (Jobs.size() == 1)
          return Waiting.push_front({Next.For, Jobs, Next.Verify, Why});
        for (size_t First = 0, Size = divideCeil(Jobs.size(), 10);
             First < Jobs.size(); First += Size)
          Waiting.push_front(
              {Next.For, Jobs.drop_front(First).take_front(Size), Next.Verify});
      });
}

void Sweep::showProgress() {
  using namespace std::chrono;
  auto Now = steady_clock::now();
  if (Now - LastShown < 10s || !Done)
    return;
  LastShown = Now;
  errs() << formatv(
      "{0} of {1} cases, {2} faults, about {3} s left\n", Done, Total,
      Counts[Verdict::Wrong] + Counts[Verdict::Failed],
      duration_cast<seconds>((Now - Started) * (Total - Done) / Done).count());
}

/// The smaller program must fail in the same way, as far as the first words
/// tell.
void Sweep::reduce(StringRef Path, StringRef Detail) {
  std::string Reduced = (Path.drop_back(strlen(".ll")) + ".reduced.ll").str();
  std::vector<std::string> Arguments = {
      std::string(WAVESEL_LLVM_TOOLS) + "/llvm-reduce",
      Path.str(),
      "-o",
      Reduced,
      "--max-pass-iterations=2",
      "--test=" + sys::fs::getMainExecutable(Command[0], &Seed),
      ("--test-arg=-fails-as=" + Detail.take_front(11)).str()};
  for (StringRef Given : Command.drop_front())
    Arguments.push_back(("--test-arg=" + Given).str());
  outs() << "Reducing " << Path << '\n';
  outs().flush();
  if (sys::ExecuteAndWait(Arguments[0], to_vector_of<StringRef>(Arguments),
                          std::nullopt, {std::nullopt, "", ""}))
    outs() << "llvm-reduce failed\n";
  else
    outs() << "Reduced to " << Reduced << '\n';
}

bool Sweep::summarize() {
  static constexpr const char *Labels[] = {
      "right by the IR, run on the host",
      "right by SelectionDAG's code",
      "with SelectionDAG's instructions and operands",
      "left to SelectionDAG",
      "dropped, for undefined behaviour",
      "that plain LLVM cannot compile either",
      "wrong",
      "failed to compile, or fell back"};
  for (auto [Count, Label] : zip_equal(Counts, Labels))
    outs() << format_decimal(Count, 8) << ' ' << Label << '\n';
  for (const auto &[Why, Count] : Refusals)
    outs() << format_decimal(Count, 8) << ' ' << Why << '\n';
  bool Missed = false;
  for (const wavesel::Admitted &Entry : Admitted.Entries)
    for (StringRef Name : Entry.Operations)
      if (Complete && !Name.starts_with("attribute ") &&
          !Name.starts_with("convention ") && Name != "processor" &&
          Executed.insert(Name).second) {
        outs() << "Admitted, but never run: " << Name << '\n';
        Missed = true;
      }
  return !Missed && !Counts[Verdict::Wrong] && !Counts[Verdict::Failed];
}

bool Sweep::run() {
  Selection Wanted{Seed, Regex(Only), Regex(Processors), PerOperation,
                   NumPrograms};
  for (const Regex *Each : {&Wanted.Operations, &Wanted.Processors})
    if (std::string Problem; !Each->isValid(Problem))
      reportFatalUsageError("-only or -processors: " + Twine(Problem));
  for (Batch &Planned : plan(Admitted, Wanted)) {
    Total += Planned.Jobs.size();
    Waiting.push_back(std::move(Planned));
  }
  if (!Total)
    reportFatalUsageError("the options leave no case to run");
  while (!Waiting.empty() || !Pool.isIdle()) {
    if (Waiting.empty() || Pool.isFull()) {
      Pool.finishOne();
      showProgress();
    } else {
      start(std::move(Waiting.front()));
      Waiting.pop_front();
    }
    if (Counts[Verdict::Wrong] + Counts[Verdict::Failed] >= MaxFaults)
      Waiting.clear();
  }
  for (const auto &[Path, Detail] :
       ArrayRef(FaultyPrograms).take_front(NumReduced))
    reduce(Path, Detail);
  return summarize();
}

static runner::Meanings &readMeanings(const char *Argv0) {
  static runner::Meanings *Library =
      ExitOnError("error: ")(runner::readMeanings(Argv0)).release();
  return *Library;
}

static bool runOne(const char *Argv0) {
  Verdict Found;
  Workers Pool(1);
  Pool.start(
      [&] {
        return std::vector{runSavedCase(SavedCase, [&]() -> runner::Meanings & {
          return readMeanings(Argv0);
        })};
      },
      20,
      [&](Expected<std::vector<Verdict>> Verdicts) {
        Found =
            Verdicts
                ? Verdicts->front()
                : Verdict{Verdict::Failed, toString(Verdicts.takeError()), {}};
      });
  Pool.finishOne();
  outs() << SavedCase << ": "
         << (!Found.Detail.empty()         ? Found.Detail
             : Found.K == Verdict::Dropped ? "undefined behaviour"
                                           : "right")
         << '\n';
  if (Interesting.getNumOccurrences())
    return Found.isFault() && StringRef(Found.Detail).starts_with(Interesting);
  return Found.K < Verdict::Dropped;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  runner::parseCommandLine(
      Argc, Argv, "Runs what a description admits, and random programs\n");
  return !(SavedCase.empty()
               ? Sweep(ArrayRef(Argv, Argc), readMeanings(Argv[0])).run()
               : runOne(Argv[0]));
}
