//===- CheckCode.cpp - Checking expressions and the user's C++ ------------===//

#include "Checks.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Regex.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

static Expected<std::string>
write(const Expr &E, function_ref<std::string(const Record *)> Has) {
  auto Value = [](StringRef) { return std::string("Value"); };
  auto Flag = [](StringRef, StringRef) { return std::string("false"); };
  return toCxx(E, {Value, Value, Flag, Has, ""});
}

Expected<std::string>
wavesel::sourceTest(const Record *Function,
                    function_ref<std::string(const Record *)> Has) {
  Expected<Expr> E = readCall(Function, {"Value"});
  if (!E)
    return E.takeError();
  if (any_of(E->Nodes, [](const Expr::Node &N) {
        return N.Kind == Expr::Op::Fact || N.Kind == Expr::Op::Flag;
      }))
    return malformed("a Source's function sees only a constant, so it can use "
                     "no Fact or Flag");
  if (Error Misfit = inferWidths(*E, [](StringRef) { return 64U; }, 1))
    return std::move(Misfit);
  return write(*E, Has);
}

static void checkOperandsUse(const Fragment &F, StringRef Code) {
  static const Regex Use("(^|[^A-Za-z0-9_.>])Operands *\\[ *([0-9]*)");
  SmallVector<StringRef, 3> Parts;
  for (; Use.match(Code, &Parts);
       Code = Code.substr(Parts[0].end() - Code.begin())) {
    unsigned Index;
    if (!F.UsesOperands)
      return PrintError(
          F.Def->getLoc(),
          "the code of '" + F.Name +
              "' reads Operands, but PredicateCodeUsesOperands is not set");
    if (!Parts[2].getAsInteger(10, Index) && Index >= F.Parameters.size())
      return PrintError(
          F.Def->getLoc(),
          "the code of '" + F.Name + "' reads Operands[" + Twine(Index) +
              "], but the fragment has " + Twine(F.Parameters.size()) +
              (F.Parameters.size() == 1 ? " argument" : " arguments"));
  }
}

void wavesel::checkCode(RuleSet &Rules) {
  Description &D = Rules.Desc;
  auto Has = [](const Record *) { return std::string("true"); };
  DenseSet<const void *> Seen;
  for (const Record *Def : D.all("Source"))
    for (const Record *Function :
         {D.get<Operand>(Def)->Free, D.get<Operand>(Def)->Literal})
      if (Seen.insert(Function).second)
        Rules.Diags.report(Def, sourceTest(Function, Has).takeError());
  if (!D.isBound())
    for (StringRef Class : {"OperandForms", "Rewrite", "Features"})
      for (const Record *Def : D.all(Class))
        PrintError(Def->getLoc(), Class + " needs a Bound description");

  for (const Recipe &R : Rules.Recipes)
    for (const Step &S : R.Steps)
      for (const Argument &A : S.Args)
        if (A.Value)
          Rules.Diags.report(R.From->Def, write(*A.Value, Has).takeError());
  for (const RuleGroup &G : Rules.Groups)
    for (const Rule &R : G.Rules)
      for (const Test &T : R.Tests) {
        const Question &Q = *T.Ask;
        if (Q.Condition && Seen.insert(Q.Condition).second)
          Rules.Diags.report(T.Owner ? T.Owner->Def : R.pattern().Def,
                             write(*Q.Condition, Has).takeError());
        if ((Q.K == Question::InstrCode || Q.K == Question::LeafCode) &&
            Seen.insert(Q.What).second) {
          const auto &F = *cast<Fragment>(Q.What);
          checkOperandsUse(F, (F.InstrCode + " " + F.LeafCode).str());
        }
      }
}
