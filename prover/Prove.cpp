//===- Prove.cpp - Proving the rules of a description ---------------------===//

#include "Prove.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Parallel.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"
#include <ctime>
#include <mutex>

using namespace llvm;
using namespace wavesel;

std::string wavesel::hex(const APInt &Value) {
  std::string Digits = toString(Value, 16, false, false, false);
  if (Value.getBitWidth() == 1)
    return Digits;
  return "0x" +
         std::string(divideCeil(Value.getBitWidth(), 4) - Digits.size(), '0') +
         Digits;
}

static std::string describe(const Claim &C, const Model &M) {
  SmallVector<std::string> Inputs, Outputs;
  for (const Claim::Shown &S : C.Inputs)
    Inputs.push_back(S.Label + " = " + hex(evaluate(C.T, S.Value, M)));
  // Modes and features are the variables that someone has named.
  for (Term X : C.T.cone(C.Holds))
    if (const TermNode &N = C.T[X]; N.Kind == Op::Name && N.Text[0] != '?')
      Inputs.push_back(N.Text + " = " + hex(evaluate(C.T, X, M)));
  for (const Claim::Shown &S : C.Outputs)
    Outputs.push_back(S.Label + " = " + hex(evaluate(C.T, S.Value, M)));
  std::string Text = join(Outputs, ", ");
  if (evaluate(C.T, C.ResultIsPoison, M).isOne())
    Text += " (poison)";
  return Inputs.empty() ? Text : Text + " for " + join(Inputs, ", ");
}

static double threadSeconds() {
  timespec Now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Now);
  return double(Now.tv_sec) + double(Now.tv_nsec) / 1e9;
}

void wavesel::prove(Library &Lib, MutableArrayRef<Attempt> Attempts,
                    unsigned Effort) {
  std::mutex Records; // Reading them fills caches.
  std::atomic<size_t> Next = 0;
  parallelFor(0, parallel::strategy.compute_thread_count(), [&](size_t) {
    for (size_t I; (I = Next++) < Attempts.size();) {
      Attempt &A = Attempts[I];
      Claim C;
      {
        std::lock_guard Lock(Records);
        Refinement R(Lib, C, A.Injected);
        R.state(*A.Rule, *A.Source);
        A.Detail = R.Error;
        A.ErrorIn = R.ErrorIn;
      }
      if (!A.Detail.empty())
        continue;
      double Start = threadSeconds();
      Verdict V = decide(C, Effort);
      A.Seconds = threadSeconds() - Start;
      A.Result = V.K;
      if (V.K == Verdict::Refuted)
        A.Detail = describe(C, V.Example);
      if (V.K == Verdict::Proved && !A.Injected)
        for (const Claim::Shown &S : C.Inputs)
          A.Witness.emplace_back(S.Label.substr(1),
                                 evaluate(C.T, S.Value, V.Example));
    }
  });
}

std::optional<StringRef> wavesel::exemption(const Recipe &R) {
  SmallVector<const Record *> Defs{R.From->Def};
  for (const Step &St : R.Steps)
    if (St.Inst)
      Defs.push_back(St.Inst->Def);
  for (const Record *Def : Defs)
    if (Def->isSubClassOf("Unproved"))
      return Def->getValueAsString("UnprovedReason");
  return std::nullopt;
}

static std::string complaint(const Attempt &A) {
  if (!A.Result)
    return "cannot be proved: " + A.Detail;
  if (A.Result == Verdict::Refuted)
    return "is wrong: " + A.Detail;
  if (A.Result == Verdict::Vacuous)
    return "can never match: its conditions contradict each other";
  return "is not proved: the solver gave up; raise -effort or declare it "
         "Unproved";
}

static void report(const Attempt &A) {
  PrintError(A.Rule->From->Def, "rule '" + A.Rule->Name + "' " + complaint(A));
  if (A.ErrorIn)
    PrintNote(A.ErrorIn->getLoc(), "while reading this");
  else if (A.Result == Verdict::Refuted)
    PrintNote("matched as " + A.Source->str());
}

namespace {
/// What became of all the alternatives of one definition.
struct Outcome {
  std::optional<StringRef> Exemption;
  const Attempt *First = nullptr, *Failed = nullptr;
  double Seconds = 0;
};
} // namespace

static json::Object toJson(const Outcome &O) {
  if (O.Failed)
    return json::Object{{"status", "failed"},
                        {"reason", json::fixUTF8(complaint(*O.Failed))}};
  if (O.Exemption)
    return json::Object{{"status", "unproved"},
                        {"reason", json::fixUTF8(*O.Exemption)}};
  json::Object Witness;
  for (const auto &[Name, Value] : O.First->Witness)
    Witness[Name] = hex(Value);
  return json::Object{{"status", "proved"}, {"witness", std::move(Witness)}};
}

void wavesel::checkRules(Library &Lib, ArrayRef<const Recipe *> Rules,
                         unsigned Effort, bool Verbose, raw_ostream &OS,
                         raw_ostream &Json) {
  MapVector<StringRef, Outcome> Outcomes;
  std::vector<Attempt> Attempts;
  for (const Recipe *R : Rules) {
    Outcome &O = Outcomes[R->Name];
    if (std::optional<StringRef> Reason = exemption(*R))
      O.Exemption = Reason;
    else
      for (const Node &Source : R->From->Sources)
        Attempts.push_back({R, &Source});
  }
  prove(Lib, Attempts, Effort);

  for (const Attempt &A : Attempts) {
    Outcome &O = Outcomes[A.Rule->Name];
    O.First = O.First ? O.First : &A;
    O.Seconds += A.Seconds;
    if (A.Result != Verdict::Proved && !O.Failed)
      report(*(O.Failed = &A));
  }
  unsigned Failed = 0, Exempt = 0;
  std::map<StringRef, std::vector<StringRef>> ByReason;
  json::Object Report;
  for (const auto &[Name, O] : Outcomes) {
    Report[json::fixUTF8(Name)] = toJson(O);
    if (O.Failed) {
      ++Failed;
    } else if (O.Exemption) {
      ++Exempt;
      ByReason[*O.Exemption].push_back(Name);
    }
    if (Verbose && O.First)
      OS << format("%8.3f s  ", O.Seconds) << Name << '\n';
  }
  Json << formatv("{0:2}\n", json::Value(std::move(Report)));

  for (const auto &[Reason, Names] : ByReason) {
    OS << "unproved (" << Reason << "): " << Names.size() << '\n';
    for (StringRef Name : Verbose ? ArrayRef(Names) : ArrayRef<StringRef>())
      OS << "  " << Name << '\n';
  }
  OS << Outcomes.size() << " rules: " << Outcomes.size() - Failed - Exempt
     << " proved, " << Exempt << " declared unproved, " << Failed << " failed ("
     << Attempts.size() << " variants checked)\n";
}
