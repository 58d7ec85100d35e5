//===- Layout.cpp - Where the numbers of an IR value lie ------------------===//

#include "Layout.h"
#include "Memory.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace runner {

void forEachNumber(Type *T, uint64_t Position, const DataLayout &DL,
                   function_ref<void(Type *, uint64_t)> Visit) {
  if (auto *Struct = dyn_cast<StructType>(T)) {
    for (auto [Index, Member] : enumerate(Struct->elements()))
      forEachNumber(
          Member,
          Position + DL.getStructLayout(Struct)->getElementOffsetInBits(Index),
          DL, Visit);
  } else if (auto *Array = dyn_cast<ArrayType>(T)) {
    Type *Element = Array->getElementType();
    for (uint64_t I = 0; I != Array->getNumElements(); ++I)
      forEachNumber(Element, Position + I * DL.getTypeAllocSizeInBits(Element),
                    DL, Visit);
  } else if (auto *Vector = dyn_cast<FixedVectorType>(T)) {
    Type *Element = Vector->getElementType();
    for (uint64_t I = 0; I != Vector->getNumElements(); ++I)
      Visit(Element, Position + I * DL.getTypeSizeInBits(Element));
  } else {
    Visit(T, Position);
  }
}

APInt extractBits(ArrayRef<uint8_t> From, uint64_t Position, unsigned Width) {
  From = From.slice(Position / 8, divideCeil(Position % 8 + Width, 8));
  return loadBits(From, From.size() * 8).extractBits(Width, Position % 8);
}

void insertBits(const APInt &Value, MutableArrayRef<uint8_t> Into,
                uint64_t Position) {
  Into = Into.slice(Position / 8,
                    divideCeil(Position % 8 + Value.getBitWidth(), 8));
  APInt Around = loadBits(Into, Into.size() * 8);
  Around.insertBits(Value, Position % 8);
  storeBits(Around, Into);
}

} // namespace runner
