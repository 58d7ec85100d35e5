//===- Registers.cpp - Where a register lies ------------------------------===//

#include "Registers.h"

using namespace llvm;

namespace runner {

static std::optional<Location> locateNumbered(StringRef Name) {
  static constexpr struct {
    StringLiteral Prefix;
    Location::Kind File;
    unsigned First;
  } Files[] = {{"SGPR", Location::Scalar, 0},
               {"TTMP", Location::Scalar, FirstTTMP},
               {"VGPR", Location::Vector, 0},
               {"AGPR", Location::Vector, FirstAccumulator}};
  for (auto [Prefix, File, First] : Files) {
    StringRef Rest = Name;
    unsigned Number;
    if (!Rest.consume_front(Prefix) || Rest.consumeInteger(10, Number))
      continue;
    bool IsHalf = Rest.ends_with("_LO16") || Rest.ends_with("_HI16");
    return Location{File, Rest == "_HI16", uint16_t(First + Number),
                    uint16_t(IsHalf ? 16 : 32 * Name.count(Prefix))};
  }
  return std::nullopt;
}

std::optional<Location> locate(StringRef Name) {
  static constexpr struct {
    StringLiteral Name;
    ScalarWord Word;
    uint16_t Bits;
  } Special[] = {{"VCC", VCC, 64},
                 {"EXEC", EXEC, 64},
                 {"FLAT_SCR", FlatScratch, 64},
                 {"SRC_SHARED_BASE", SharedBase, 64},
                 {"SRC_PRIVATE_BASE", PrivateBase, 64},
                 {"M0", M0, 32},
                 {"SCC", SCC, 1},
                 {"SRC_SCC", SCC, 1},
                 {"MODE", MODE, 32}};
  if (Name.starts_with("SGPR_NULL"))
    return Location{Location::Null, false, 0, 64};
  StringRef Whole = Name;
  bool IsHigh = Whole.consume_back("_HI");
  bool IsPart = IsHigh || Whole.consume_back("_LO");
  for (auto [Known, Word, Bits] : Special)
    if (Whole == Known)
      return Location{Location::Scalar, false, uint16_t(Word + IsHigh),
                      IsPart ? uint16_t(32) : Bits};
  return locateNumbered(Name);
}

} // namespace runner
