//===- Patterns.cpp - All the patterns of a description -------------------===//

#include "Patterns.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

/// States in \p N the types that another alternative found for the same values.
static void borrowTypes(Description &D, Node &N, const Node &Typed,
                        bool IsRoot) {
  const Node *Twin = IsRoot           ? &Typed
                     : N.Name.empty() ? nullptr
                                      : Typed.findName(N.Name);
  for (auto [Result, Ty] :
       enumerate(Twin ? ArrayRef(Twin->Types) : ArrayRef<Type>()))
    if (Ty.VT)
      N.Casts.emplace_back(Result, D.get(D.Records.getDef(Ty.VT->Name)));
  for (Node &Child : N.Children)
    borrowTypes(D, Child, Typed, false);
}

/// Alternatives compute one value from the same names, so one that says too
/// little, as an overloaded intrinsic does, may lean on another.
static bool inferFromOthers(Description &D, std::vector<Pattern> Alternatives,
                            size_t Index, std::vector<Pattern> &All) {
  std::vector<Pattern> Typed;
  for (size_t I = 0; I != Alternatives.size() && Typed.empty(); ++I)
    if (I != Index)
      consumeError(inferTypes(D, Alternatives[I], Typed));
  if (Typed.size() != 1)
    return false;
  borrowTypes(D, Alternatives[Index].Sources[0], Typed[0].Sources[0], true);
  return !errorToBool(inferTypes(D, std::move(Alternatives[Index]), All));
}

static void readOne(Description &D, Diagnostics &Diags, const Record *Def,
                    const Complex *FormOf, std::vector<Pattern> &All) {
  Expected<std::vector<Pattern>> Alternatives = expandPattern(D, Def, FormOf);
  if (!Alternatives)
    return Diags.report(Def, Alternatives.takeError());

  size_t First = All.size();
  std::string Failure;
  bool Skipped = false;
  for (auto [Index, P] : enumerate(*Alternatives)) {
    // Most of what LLVM's descriptions lose is lost here, so spare it
    // inference.
    const Node *Foreign = P.Sources[0].find([](const Node &N) {
      return N.K == Node::Operation && !N.as<Operator>()->Opcode;
    });
    if (Foreign) {
      Skipped = true;
      Diags.report(Def, unsupported("an operator has no GlobalISel equivalent",
                                    Foreign->What->Name));
    } else if (Error E = inferTypes(D, std::move(P), All)) {
      std::string Message = toString(std::move(E));
      // Only an ambiguity can be helped. An alternative whose types clash is
      // meant for other uses of its fragment.
      bool Clash = StringRef(Message).starts_with("type clash");
      if (!Clash && Alternatives->size() > 1 && Alternatives->size() <= 64 &&
          inferFromOthers(D, cantFail(expandPattern(D, Def, FormOf)), Index,
                          All))
        continue;
      if (!Clash && (D.isBound() || Alternatives->size() == 1))
        return Diags.report(Def, malformed(Message));
      if (Failure.empty())
        Failure = Message;
    }
  }
  if (All.size() == First && !Skipped && !Failure.empty())
    Diags.report(Def, malformed(Failure));
  else if (!Failure.empty() && !D.isBound())
    Diags.report(Def, unsupported("no types suit an alternative", Failure));
  for (Pattern &P : drop_begin(All, First))
    Diags.report(Def, addVariants(P));
}

/// In LLVM's descriptions a variant yields to a pattern that is written so.
static void dropWrittenVariants(std::vector<Pattern> &All) {
  auto KeyOf = [](const Pattern &P, const Node &Source) {
    std::string Key = shapeOf(P, Source);
    for (const Predicate *Required : P.Predicates)
      Key += Required->Code + ";";
    return Key;
  };
  StringSet<> Seen;
  for (const Pattern &P : All)
    Seen.insert(KeyOf(P, P.Sources[0]));
  for (Pattern &P : All)
    P.Sources.erase(
        std::remove_if(P.Sources.begin() + 1, P.Sources.end(),
                       [&](const Node &Variant) {
                         return !Seen.insert(KeyOf(P, Variant)).second;
                       }),
        P.Sources.end());
}

std::vector<Pattern> wavesel::readPatterns(Description &D, Diagnostics &Diags) {
  std::vector<Pattern> All;
  for (const Record *Def : D.all("Instruction"))
    if (const auto *List = dyn_cast<ListInit>(Def->getValueInit("Pattern"));
        List && !List->empty())
      readOne(D, Diags, Def, nullptr, All);

  std::vector<const Record *> Pats = D.all("Pattern");
  if (!D.isBound())
    sort(Pats, LessRecord());
  for (const Record *Def : Pats)
    if (!Def->getValueAsBit("GISelShouldIgnore"))
      readOne(D, Diags, Def, nullptr, All);
  if (!D.isBound())
    dropWrittenVariants(All);

  for (const Record *Def : D.all("OperandForms"))
    for (const Record *Form : D.get<Complex>(Def)->Forms)
      readOne(D, Diags, Form, D.get<Complex>(Def), All);
  return All;
}
