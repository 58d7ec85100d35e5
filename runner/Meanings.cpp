//===- Meanings.cpp - What a description says instructions do -------------===//

#include "Meanings.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"

using namespace llvm;

namespace runner {

Expected<std::unique_ptr<Meanings>>
Meanings::read(StringRef File, const std::vector<std::string> &IncludeDirs) {
  auto Result = std::make_unique<Meanings>();
  std::string Text = "include \"";
  for (char C : File)
    Text +=
        is_contained({'"', '\\'}, C) ? std::string{'\\', C} : std::string{C};
  Text += "\"\ninclude \"AMDGPU/Run/Run.td\"\n";
  Result->Sources.AddNewSourceBuffer(
      MemoryBuffer::getMemBufferCopy(Text, "<wavesel-run>"), SMLoc());
  Result->Sources.setIncludeDirs(IncludeDirs);
  Result->Sources.setVirtualFileSystem(vfs::getRealFileSystem());
  RecordKeeper &Records = Result->Records;
  if (TableGenParseFile(Result->Sources, Records))
    return createStringError("cannot read the description '" + File + "'");
  // TableGen's diagnostics look there for the lines of records.
  SrcMgr.takeSourceBuffersFrom(Result->Sources);

  Result->Desc = std::make_unique<wavesel::Description>(Records);
  for (const Record *Def : Result->Desc->all("Instruction")) {
    if (!Def->getValue("Outputs") && !Def->getValue("Effect"))
      continue;
    // The description's own declaration comes first.
    Result->Instructions.try_emplace(Def->getValue("OpcodeName")
                                         ? Def->getValueAsString("OpcodeName")
                                         : Def->getName(),
                                     Def);
  }
  for (const Record *Def : Records.getAllDerivedDefinitions("RunsAs"))
    Result->RunsAs.try_emplace(
        Def->getValueAsDag("Parameters")->getOperator()->getAsString(), Def);
  return Result;
}

const wavesel::Instruction *Meanings::instruction(StringRef Name) {
  const Record *Def = Instructions.lookup(Name);
  return Def ? Desc->get<wavesel::Instruction>(Def) : nullptr;
}

Error Meanings::errorIn(const Record *Owner, Error Cause) const {
  return createStringError(
      SrcMgr.getFormattedLocationNoOffset(Owner->getLoc().front(), true) +
      ": " + toString(std::move(Cause)));
}

static Expected<Expr> withWidths(Expected<Expr> E, Meanings::NameWidths WidthOf,
                                 unsigned Result) {
  if (!E)
    return E.takeError();
  return wavesel::withWidths(*E, WidthOf, Result, /*MayDiffer=*/true);
}

Expected<const Expr *> Meanings::typed(const Init *Dag, const Record *Owner,
                                       NameWidths WidthOf, unsigned Result) {
  std::tuple Key(Dag, Owner, Result);
  if (auto Found = Typed.find(Key); Found != Typed.end())
    return &Found->second;
  Expected<Expr> E = withWidths(wavesel::readExpr(Dag), WidthOf, Result);
  if (!E)
    return errorIn(Owner, E.takeError());
  return &(Typed[Key] = std::move(*E));
}

Expected<const Expr *> Meanings::call(StringRef Name, ArrayRef<unsigned> Widths,
                                      unsigned Result) {
  const Record *Callee = RunsAs.lookup(Name);
  if (!Callee)
    Callee = Records.getDef(Name);
  if (!Callee || !Callee->getValue("Body"))
    return createStringError("no RunsAs gives a value to '" + Name + "'");
  std::pair Key(Callee, SmallVector<unsigned, 5>(Widths));
  Key.second.push_back(Result);
  if (auto Found = Calls.find(Key); Found != Calls.end())
    return &Found->second;

  auto Names =
      map_to_vector(seq(Widths.size()), [](size_t I) { return utostr(I); });
  auto WidthOf = [&](StringRef Argument) {
    unsigned Index;
    return Argument.getAsInteger(10, Index) ? 0 : Widths[Index];
  };
  Expected<Expr> E =
      withWidths(wavesel::readCall(Callee, to_vector_of<StringRef>(Names)),
                 WidthOf, Result);
  if (!E)
    return errorIn(Callee, E.takeError());
  return &(Calls[Key] = std::move(*E));
}

std::optional<bool> Meanings::holds(const Record *Def,
                                    const FeatureSet &Features) {
  const auto &P = *Desc->get<wavesel::Predicate>(Def);
  if (!P.Code.empty())
    return std::nullopt;
  auto Has = [&](StringRef Name) { return Features.contains(Name); };
  return all_of(P.All, Has) && none_of(P.None, Has) &&
         (P.Any.empty() || any_of(P.Any, Has));
}

} // namespace runner
