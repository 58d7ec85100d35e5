//===- Interpret.cpp - Running instructions' semantics on given values ----===//
//
// This lets a script compare what a description says that instructions compute
// with what hardware or an emulator does.
//
//===----------------------------------------------------------------------===//

#include "Prove.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

namespace {

/// Each case lists the explicit inputs and then the implicit ones.
struct Request {
  std::string Instruction;
  std::string Processor, Features; ///< As for -mcpu and -mattr.
  std::vector<std::string> Modes;  ///< Those that are on.
  std::vector<std::vector<std::string>> Cases;
};

bool fromJSON(const json::Value &V, Request &R, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("instruction", R.Instruction) &&
         O.map("processor", R.Processor) && O.map("features", R.Features) &&
         O.map("modes", R.Modes) && O.map("cases", R.Cases);
}

} // namespace

static constexpr unsigned InputWidth = 128;

/// For each case and output: the value, and a mask of the bits that are
/// defined. Empty if the processor lacks the instruction, or if it is
/// Uninterpreted.
static Expected<json::Array> answer(Library &Lib, const Request &Asked) {
  const Record *Def = Lib.Rules.Desc.Records.getDef(Asked.Instruction);
  if (!Def || !Def->isSubClassOf("Instruction"))
    return createStringError("there is no instruction '" + Asked.Instruction +
                             "'");
  const auto &Inst = *Lib.Rules.Desc.get<Instruction>(Def);
  Triple Machine(Lib.Rules.Desc.Triple);
  std::string Problem;
  const Target *Installed = TargetRegistry::lookupTarget(Machine, Problem);
  if (!Installed)
    return createStringError(Problem);
  std::unique_ptr<MCSubtargetInfo> Subtarget(Installed->createMCSubtargetInfo(
      Machine, Asked.Processor, Asked.Features));
  std::vector<std::string> True = Asked.Modes;
  for (const SubtargetFeatureKV &Feature :
       Subtarget->getEnabledProcessorFeatures())
    True.push_back(std::string("+") + Feature.Key);

  Claim C;
  Refinement R(Lib, C);
  R.InSource = false;
  SmallVector<Term> Inputs;
  auto NewInput = [&] {
    return R.plain(Inputs.emplace_back(C.T.fresh(InputWidth)));
  };
  std::vector<Passed> Explicit;
  for (size_t I = Inst.NumOutputs, E = Inst.flatOperands().size(); I != E; ++I)
    Explicit.push_back({NewInput(), std::nullopt});
  for (const Register *Use : Inst.ImplicitUses)
    R.Registers[Use->Name] = NewInput();
  SmallVector<Term> Outputs;
  for (const Datum &D : R.execute(Inst, Explicit))
    Outputs.push_back(D.Bits);
  if (!R.Error.empty())
    return createStringError(Asked.Instruction + ": " + R.Error);
  for (const Register *Written : Inst.ImplicitDefs)
    Outputs.push_back(R.Registers[Written->Name].Bits);

  Term Exists = R.holds(Inst.Predicates);
  Outputs.push_back(Exists);
  std::vector<Term> Cone = C.T.cone(Outputs);
  Outputs.pop_back();
  Model M;
  SmallVector<Term> Payloads, Undefined;
  for (Term X : Cone) {
    const TermNode &N = C.T[X];
    if (N.Kind == Op::Call)
      return json::Array();
    if (N.Kind != Op::Name || N.Text == "lane")
      continue;
    if (is_contained(True, N.Text))
      M.Variables[X] = APInt::getAllOnes(N.Width);
    else if (N.Text[0] == '?' && !is_contained(Inputs, X))
      (StringRef(N.Text).starts_with("?NaN") ? Payloads : Undefined)
          .push_back(X);
  }
  json::Array Answers;
  if (evaluate(C.T, Exists, M).isZero())
    return Answers;
  std::vector<APInt> A, B;
  for (const std::vector<std::string> &Case : Asked.Cases) {
    if (Case.size() != Inputs.size())
      return createStringError(Asked.Instruction + " has " +
                               Twine(Inputs.size()) + " inputs, not " +
                               Twine(Case.size()));
    for (auto [X, Text] : zip(Inputs, Case)) {
      APInt Value;
      if (StringRef(Text).getAsInteger(0, Value))
        return createStringError("'" + Text + "' is no unsigned number");
      M.Variables[X] = Value.zextOrTrunc(InputWidth);
    }
    for (bool Ones : {false, true}) {
      for (Term X : Payloads)
        M.Variables[X] = Ones ? APInt::getAllOnes(C.T.width(X))
                              : APInt::getZero(C.T.width(X));
      evaluate(C.T, Cone, M, Ones ? B : A);
    }
    json::Array Values;
    for (Term Output : Outputs) {
      std::vector<bool> Live = influences(C.T, Cone, Output, A);
      APInt Defined = ~(A[Output] ^ B[Output]);
      if (any_of(Undefined, [&](Term X) -> bool { return Live[X]; }))
        Defined = 0;
      Values.push_back(json::Array{hex(A[Output]), hex(Defined)});
    }
    Answers.push_back(std::move(Values));
  }
  return Answers;
}

Error wavesel::interpret(Library &Lib, StringRef Requests, raw_ostream &OS) {
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  auto Parsed = json::parse<std::vector<Request>>(Requests);
  if (!Parsed)
    return Parsed.takeError();
  json::Array Answers;
  for (const Request &Asked : *Parsed) {
    Expected<json::Array> Answer = answer(Lib, Asked);
    if (!Answer)
      return Answer.takeError();
    Answers.push_back(std::move(*Answer));
  }
  OS << json::Value(std::move(Answers)) << '\n';
  return Error::success();
}
