//===- Literals.cpp - Values as users write and read them -----------------===//

#include "Literals.h"
#include "Layout.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace runner {

static std::optional<APInt> parseNumber(StringRef Text, Type *T,
                                        unsigned Width) {
  if (T->isFloatingPointTy() &&
      (!Text.starts_with_insensitive("0x") || Text.contains_insensitive('p'))) {
    APFloat Value(T->getFltSemantics());
    if (errorToBool(Value.convertFromString(Text, APFloat::rmNearestTiesToEven)
                        .takeError()))
      return std::nullopt;
    return Value.bitcastToAPInt();
  }
  bool IsNegative = Text.consume_front("-");
  APInt Value;
  if (Text.getAsInteger(Text.starts_with_insensitive("0x") ? 0 : 10, Value) ||
      Value.getActiveBits() > Width)
    return std::nullopt;
  Value = Value.zextOrTrunc(Width);
  if (IsNegative && Value.ugt(APInt::getSignedMinValue(Width)))
    return std::nullopt;
  return IsNegative ? -Value : Value;
}

Error parseValue(StringRef Text, Type *T, const DataLayout &DL,
                 MutableArrayRef<uint8_t> To) {
  SmallVector<StringRef> Numbers(split(Text, ','));
  size_t Used = 0;
  std::string Problem;
  forEachNumber(T, 0, DL, [&](Type *Number, uint64_t Position) {
    unsigned Width = DL.getTypeSizeInBits(Number);
    StringRef Given = Numbers[Used++ % Numbers.size()];
    std::optional<APInt> Value = parseNumber(Given, Number, Width);
    if (!Value && Problem.empty())
      Problem = formatv("'{0}' is no {1}", Given, *Number);
    insertBits(Value.value_or(APInt(Width, 0)), To, Position);
  });
  if (Problem.empty() && Used < Numbers.size())
    Problem = formatv("'{0}' has {1} numbers, and {2} only {3}", Text,
                      Numbers.size(), *T, Used);
  return Problem.empty() ? Error::success() : createStringError(Problem);
}

/// The fewest digits that read back as the same float.
static std::string formatFloat(const APFloat &Value) {
  if (!Value.isFinite())
    return Value.isNaN() ? (Value.isSignaling() ? "snan" : "nan")
                         : (Value.isNegative() ? "-inf" : "inf");
  for (unsigned Digits = 1;; ++Digits) {
    SmallString<32> Text;
    Value.toString(Text, Digits, /*FormatMaxPadding=*/6);
    if (APFloat(Value.getSemantics(), Text).bitwiseIsEqual(Value) &&
        (!Text.str().contains('E') || std::abs(Value.convertToDouble()) < 1 ||
         std::abs(Value.convertToDouble()) >= 1e7))
      return Text.str().lower();
  }
}

std::string formatValue(ArrayRef<uint8_t> From, Type *T, const DataLayout &DL,
                        bool AsBits) {
  SmallVector<std::string> Numbers;
  forEachNumber(T, 0, DL, [&](Type *Number, uint64_t Position) {
    unsigned Width = DL.getTypeSizeInBits(Number);
    APInt Value = extractBits(From, Position, Width);
    if (AsBits || Number->isPointerTy())
      Numbers.push_back(
          "0x" + StringRef(toString(Value, 16, /*Signed=*/false)).lower());
    else if (Number->isFloatingPointTy())
      Numbers.push_back(formatFloat(APFloat(Number->getFltSemantics(), Value)));
    else
      Numbers.push_back(toString(Value, 10, /*Signed=*/Width > 1));
  });
  return join(Numbers, ",");
}

} // namespace runner
