//===- Statistics.cpp - What -wavesel-stats counts ------------------------===//

#include "AMDGPU/Statistics.h"
#include "Matcher/Tables.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"
#include <mutex>

using namespace llvm;

namespace wavesel::AMDGPU {

static cl::opt<std::string>
    Path("wavesel-stats", cl::value_desc("file"),
         cl::desc("Write who selected what to this file, as JSON"));

namespace {

using Tally = StringMap<uint64_t>;

/// Link-time optimisation compiles on several threads.
struct {
  std::mutex Lock;
  Tally Rules, Generated, Handwritten, Delegated;
  uint64_t Selected = 0, Fallback = 0;
} Totals;

uint64_t sum(const Tally &Counts) {
  uint64_t Sum = 0;
  for (const auto &Entry : Counts)
    Sum += Entry.second;
  return Sum;
}

json::Object toJSON(const Tally &Counts) {
  json::Object Result;
  for (const auto &Entry : Counts)
    Result[Entry.first()] = Entry.second;
  return Result;
}

} // namespace

bool wantStatistics() { return !Path.empty(); }

void countRule(unsigned Rule) {
  if (!wantStatistics())
    return;
  std::scoped_lock Guard(Totals.Lock);
  ++Totals.Rules[generated::Rules[Rule].Name];
}

void countInstruction(Selector By, StringRef Opcode) {
  std::scoped_lock Guard(Totals.Lock);
  if (By == Selector::Generated)
    ++Totals.Generated[Opcode];
  else if (By == Selector::Handwritten)
    ++Totals.Handwritten[Opcode];
  else if (By == Selector::Delegated)
    ++Totals.Delegated[Opcode];
}

void countFunction(bool FellBack) {
  std::scoped_lock Guard(Totals.Lock);
  ++(FellBack ? Totals.Fallback : Totals.Selected);
}

void writeStatistics() {
  if (!wantStatistics())
    return;
  std::scoped_lock Guard(Totals.Lock);
  json::Value Report = json::Object{
      {"instructions", json::Object{{"generated", sum(Totals.Generated)},
                                    {"handwritten", sum(Totals.Handwritten)},
                                    {"delegated", sum(Totals.Delegated)}}},
      {"functions", json::Object{{"selected", Totals.Selected},
                                 {"fallback", Totals.Fallback}}},
      {"rules", toJSON(Totals.Rules)},
      {"handwritten", toJSON(Totals.Handwritten)},
      {"delegated", toJSON(Totals.Delegated)}};
  if (Error Failure = writeToOutput(Path, [&](raw_ostream &OS) {
        OS << formatv("{0:2}\n", Report);
        return Error::success();
      }))
    reportFatalUsageError("-wavesel-stats: " +
                          Twine(toString(std::move(Failure))));
}

} // namespace wavesel::AMDGPU
