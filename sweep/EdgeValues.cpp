//===- EdgeValues.cpp - The values at which operations go wrong -----------===//

#include "Random.h"
#include "llvm/ADT/APFloat.h"

using namespace llvm;

namespace sweep {

APInt Random::anyBits(unsigned Width) {
  return APInt(128, {next(), next()}).zextOrTrunc(Width);
}

APInt Random::edgeInteger(unsigned Width) {
  auto Number = [&](int64_t Value) {
    return APInt(64, Value).sextOrTrunc(Width);
  };
  APInt Bit = APInt::getOneBitSet(Width, below(Width));
  switch (below(12)) {
  case 0:
    return Number(pick({0, 1, -1, 2}));
  case 1:
    return APInt::getSignedMinValue(Width) + Number(pick({0, 1, -1}));
  case 2:
    return Bit + Number(pick({0, 0, 1, -1}));
  case 3:
    return -Bit;
  case 4:
  case 5:
    return Number(int(below(84)) - 18);
  case 6:
    return Number(pick<int64_t>({0xff, 0xff00, 0xffff, 0x8000, 0x7fff, 0xffffff,
                                 0x800000, 0xff00ff00, 0x80000000, 0xffffffff,
                                 0x3f800000, 0x3c00, 0x4000, -0x8000}));
  case 7:
    return anyBits(Width).ashr(below(Width));
  case 8:
    // Next to a tie between two floats of some format.
    return (anyBits(Width).shl(Width -
                               std::min(Width, pick({9U, 12U, 25U, 54U}))) |
            Number(below(2)))
               .lshr(below(Width) * below(2)) +
           Number(below(2));
  default:
    return anyBits(Width);
  }
}

APInt Random::edgeFloat(const fltSemantics &Format) {
  unsigned Width = APFloat::getSizeInBits(Format);
  unsigned Fraction = APFloat::semanticsPrecision(Format) - 1;
  auto Bits = [&](double Value) {
    APFloat Float(Value);
    bool Inexact;
    Float.convert(Format, APFloat::rmNearestTiesToEven, &Inexact);
    return Float.bitcastToAPInt();
  };
  auto Within = [&](int Exponents) {
    return Bits(std::ldexp(1, int(below(2 * Exponents)) - Exponents)) |
           anyBits(Fraction).zext(Width);
  };
  switch (below(16)) {
  case 0:
    return {Width, 0};
  case 1:
    return pick({APFloat::getInf(Format), APFloat::getLargest(Format),
                 APFloat::getSmallest(Format),
                 APFloat::getSmallestNormalized(Format)})
        .bitcastToAPInt();
  case 2:
    return APFloat::getInf(Format).bitcastToAPInt() |
           APInt::getOneBitSet(Width, Fraction - 1 - below(2)) |
           APInt(Width, below(2));
  case 3:
    return anyBits(Fraction).lshr(below(Fraction)).zext(Width);
  case 4:
    // Denormals that are inline constants of another type.
    return {Width, pick({0x4000U, 0x3c00U, 0xbc00U, 0x3800U, 0xfff0U, 64U})};
  case 5:
  case 6:
    return Bits(pick({0.5, 1.0, 2.0, 4.0, 3.0, 1.5, 2.5}));
  case 7:
    return Bits(below(600) / 2.0);
  case 8:
    return Bits(std::ldexp(1,
                           pick({7, 8, 15, 16, 23, 24, 31, 32, 52, 63, 64}))) -
           below(2);
  case 9: {
    // Few digits, so that products and conversions end on or beside ties.
    unsigned Kept = std::min(Fraction, pick({3U, 4U, 8U, 11U, 24U}));
    return (Within(6) & APInt::getHighBitsSet(Width, Width - Fraction + Kept)) +
           below(3) - 1 + oneIn(2);
  }
  case 10:
  case 11:
    return anyBits(Width);
  default:
    return Within(8);
  }
}

APInt Random::edgeValue(Type *Scalar, unsigned Width) {
  if (!Scalar->isFloatingPointTy())
    return edgeInteger(Width);
  APInt Size = edgeFloat(Scalar->getFltSemantics());
  return oneIn(3) ? Size ^ APInt::getSignMask(Width) : Size;
}

} // namespace sweep
