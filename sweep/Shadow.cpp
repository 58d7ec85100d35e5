//===- Shadow.cpp - Memory that knows which bits are certain --------------===//

#include "Interpreter.h"
#include "Layout.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using runner::extractBits;
using runner::insertBits;

namespace sweep {

Scalar Shadow::load(uint64_t Position, unsigned Width, bool IsFloat) const {
  if (extractBits(Known, Position, Width).isAllOnes())
    return extractBits(Values, Position, Width);
  auto Found = Loose.find(Position);
  return IsFloat && Found != Loose.end() &&
                 Found->second.Bits.getBitWidth() == Width
             ? Found->second
             : Scalar();
}

void Shadow::store(const Scalar &Value, uint64_t Position, unsigned Width) {
  constexpr unsigned Widest = 64;
  for (auto Old =
           Loose.lower_bound(Position - std::min<uint64_t>(Position, Widest));
       Old != Loose.end() && Old->first < Position + Width;)
    Old = Old->first + Old->second.Bits.getBitWidth() > Position
              ? Loose.erase(Old)
              : std::next(Old);
  insertBits(Value.isExact() ? APInt::getAllOnes(Width) : APInt(Width, 0),
             Known, Position);
  if (Value.isExact())
    insertBits(Value.Bits, Values, Position);
  else if (Value.K != Scalar::Unknown)
    Loose[Position] = Value;
}

std::optional<std::string> Shadow::compare(ArrayRef<uint8_t> Got) const {
  for (size_t At = 0; At != Values.size(); ++At)
    if ((Got[At] ^ Values[At]) & Known[At]) {
      size_t Start = alignDown(At, 4);
      unsigned Width = 8 * std::min<size_t>(4, Values.size() - Start);
      APInt Mask = extractBits(Known, 8 * Start, Width);
      return formatv(
          "output byte {0} holds {1}, and should hold {2}", Start,
          Scalar(extractBits(Got, 8 * Start, Width) & Mask).str(),
          Scalar(extractBits(Values, 8 * Start, Width) & Mask).str());
    }
  for (const auto &[Position, Wanted] : Loose)
    if (APInt Bits = extractBits(Got, Position, Wanted.Bits.getBitWidth());
        !Wanted.allows(Bits))
      return formatv("output byte {0} holds {1}, and should hold {2}",
                     Position / 8, Scalar(Bits).str(), Wanted.str());
  return std::nullopt;
}

} // namespace sweep
