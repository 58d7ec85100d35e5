//===- Interpret.cpp - Running instructions' semantics on given values ----===//
//
// This lets a script compare what a description says that instructions compute
// with what hardware or an emulator does.
//
//===----------------------------------------------------------------------===//

#include "Prove.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

namespace {

/// Each case lists the explicit inputs and then the implicit ones.
struct Request {
  std::string Instruction;
  std::vector<std::string> True; ///< Modes, and features as in "+name".
  std::vector<std::vector<std::string>> Cases;
};

bool fromJSON(const json::Value &V, Request &R, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("instruction", R.Instruction) && O.map("true", R.True) &&
         O.map("cases", R.Cases);
}

} // namespace

static constexpr unsigned InputWidth = 128;

/// For each case and output: the value, and a mask of the bits that are
/// defined.
static Expected<json::Array> answer(Library &Lib, const Request &Asked) {
  const Record *Def = Lib.Rules.Desc.Records.getDef(Asked.Instruction);
  if (!Def || !Def->isSubClassOf("Instruction"))
    return createStringError("there is no instruction '" + Asked.Instruction +
                             "'");
  const auto &Inst = *Lib.Rules.Desc.get<Instruction>(Def);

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

  // A bit is undefined if it changes with the values that nobody supplied.
  std::vector<Term> Cone = C.T.cone(Outputs);
  Model Low, High;
  for (Term X : Cone) {
    const TermNode &N = C.T[X];
    if (N.Kind == Op::Call)
      return json::Array();
    if (N.Kind != Op::Name || N.Text == "lane")
      continue;
    if (is_contained(Asked.True, N.Text))
      Low.Variables[X] = High.Variables[X] = APInt::getAllOnes(N.Width);
    else if (N.Text[0] == '?')
      High.Variables[X] = APInt::getAllOnes(N.Width);
  }
  json::Array Answers;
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
      Low.Variables[X] = High.Variables[X] = Value.zextOrTrunc(InputWidth);
    }
    evaluate(C.T, Cone, Low, A);
    evaluate(C.T, Cone, High, B);
    json::Array Values;
    for (Term X : Outputs)
      Values.push_back(json::Array{hex(A[X]), hex(~(A[X] ^ B[X]))});
    Answers.push_back(std::move(Values));
  }
  return Answers;
}

Error wavesel::interpret(Library &Lib, StringRef Requests, raw_ostream &OS) {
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
