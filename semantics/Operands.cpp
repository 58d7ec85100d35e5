//===- Operands.cpp - How Computes sees an operand ------------------------===//

#include "Operands.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

bool wavesel::keeps(const RegClass *Class, unsigned Width) {
  return Class && Class->Def->isSubClassOf("Keeps") &&
         Class->Def->getValueAsDef("KeptType")->getValueAsInt("Size") == Width;
}

static unsigned firstTypeWidth(const RegClass &Class) {
  std::vector<const Record *> Types =
      Class.Def->getValueAsListOfDefs("RegTypes");
  bool Sized = !Types.empty() && Types[0]->getValueAsInt("Size") > 0;
  return Sized ? Types[0]->getValueAsInt("Size") : Class.Bits;
}

bool wavesel::isLaneMask(const RegClass *Class) {
  return Class && Class->HostChosen && firstTypeWidth(*Class) == 1 &&
         !keeps(Class, 1);
}

unsigned wavesel::seenWidth(const Entity *Operand) {
  const Record *Def = Operand->Def;
  if (Def->isSubClassOf("Wide"))
    return Def->getValueAsInt("SeenBits");
  if (const auto *Reg = dyn_cast<Register>(Operand))
    return Reg->Class ? firstTypeWidth(*Reg->Class) : 0;
  if (const RegClass *Class = classOf(Operand))
    return Class == Operand ? firstTypeWidth(*Class) : seenWidth(Class);
  return Def->isSubClassOf("Operand")
             ? Def->getValueAsDef("Type")->getValueAsInt("Size")
             : 0;
}

ArrayRef<const Entity *> wavesel::partsOf(const Entity *const &Slot) {
  const auto *Compound = dyn_cast<Operand>(Slot);
  return Compound && !Compound->Parts.empty() ? ArrayRef(Compound->Parts)
                                              : ArrayRef(Slot);
}

std::optional<int64_t> wavesel::defaultOf(const Entity *Slot) {
  const auto *Optional = dyn_cast<Operand>(Slot);
  if (Optional && !Optional->Default && !Optional->Class &&
      Optional->Parts.empty())
    return 0;
  const Init *Value = Optional ? Optional->Default : nullptr;
  while (const auto *Dag = dyn_cast_if_present<DagInit>(Value))
    Value = Dag->getNumArgs() == 1 ? Dag->getArg(0) : nullptr;
  const auto *Number = dyn_cast_if_present<IntInit>(Value);
  return Number ? std::optional(Number->getValue()) : std::nullopt;
}

Expected<Expr> wavesel::withWidths(const Expr &E,
                                   function_ref<unsigned(StringRef)> WidthOf,
                                   unsigned Result, bool MayDiffer) {
  StringMap<unsigned> Widths;
  for (const Expr::Node &N : E.Nodes)
    if (N.Kind == Expr::Op::Name)
      Widths[N.Text] = N.Width ? N.Width : WidthOf(N.Text);
  auto Lookup = [&](StringRef Name) { return Widths[Name]; };
  Expr Typed = E;
  Error Err = inferWidths(Typed, Lookup, Result);
  if (Err && MayDiffer) {
    consumeError(std::move(Err));
    Err = inferWidths(Typed = E, Lookup, 0);
  }
  if (Err)
    return Err;
  return Typed;
}
