//===- Bus.cpp - Which operands stay scalar -------------------------------===//

#include "AMDGPU/Bus.h"

using namespace llvm;

namespace wavesel::AMDGPU {
namespace {

/// One distinct scalar, with all the operands that read it.
struct Read {
  const Item *What;
  uint32_t Operands;
  unsigned Bits;
  bool MustStay, FitsLiteral;
  unsigned MoveCost = 0;

  /// Those that rank highest stay. At equal cost a constant moves, since that
  /// move can be shared and hoisted.
  auto rank() const {
    return std::tuple(MustStay, MoveCost, !What->isConstant(), ~Operands);
  }
};

} // namespace

Placement place(const Opcode &Op, ArrayRef<Input> Inputs,
                const PredicateSet &Predicates,
                function_ref<bool(const Item &)> HasCopy) {
  Placement Result;
  auto MoveCost = [&](const Item &I) {
    return HasCopy(I) ? 0 : divideCeil(I.Bits, 32);
  };

  SmallVector<Read, 4> Reads;
  for (const Input &In : Inputs) {
    const Item &I = In.What;
    const Slot &S = Op.Slots[In.Index];
    uint32_t Bit = 1U << In.Index;
    if (I.Bank == VGPRBankID && S.Vector)
      continue;
    bool TakesConstant = I.isConstant() && S.Source;
    if (TakesConstant && S.Source->Free(I.Number, Predicates))
      continue;
    if (S.Vector && (!S.Scalar || !I.isScalar())) {
      Result.ToVector |= Bit;
      Result.VectorMoves += MoveCost(I);
      continue;
    }
    if (!I.isScalar()) {
      Result.ToScalar |= Bit;
      Result.VectorMoves += divideCeil(I.Bits, 32);
    }
    bool Fits = TakesConstant && S.Source->Literal(I.Number, Predicates);
    Read *Same = find_if(Reads, [&](const Read &R) {
      return *R.What == I && (R.Bits == S.Bits || !I.isConstant());
    });
    if (Same == Reads.end()) {
      Reads.push_back({&I, Bit, S.Bits, !S.Vector, Fits});
      continue;
    }
    Same->Operands |= Bit;
    Same->MustStay |= !S.Vector;
    Same->FitsLiteral &= Fits;
  }

  Result.Wanted = Reads.size();
  if (Result.Wanted > Op.Reads) {
    for (Read &R : Reads)
      R.MoveCost = MoveCost(*R.What);
    sort(Reads,
         [](const Read &A, const Read &B) { return A.rank() > B.rank(); });
  }
  int ReadsLeft = Op.Reads, LiteralsLeft = Op.Literals;
  for (const Read &R : Reads) {
    if (ReadsLeft-- <= 0 && !R.MustStay) {
      Result.ToVector |= R.Operands;
      Result.VectorMoves += R.MoveCost;
    } else if (R.What->isConstant() && !(R.FitsLiteral && LiteralsLeft-- > 0)) {
      Result.ToScalar |= R.Operands;
      ++Result.ScalarMoves;
    }
  }
  return Result;
}

} // namespace wavesel::AMDGPU
