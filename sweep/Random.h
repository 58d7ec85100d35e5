//===- Random.h - Seeded choices --------------------------------*- C++ -*-===//

#ifndef WAVESEL_SWEEP_RANDOM_H
#define WAVESEL_SWEEP_RANDOM_H

#include "llvm/ADT/APInt.h"
#include "llvm/IR/Type.h"
#include <random>

namespace sweep {

/// The standard fixes this engine's output, but not that of its distributions.
class Random {
public:
  explicit Random(uint64_t Seed) : Engine(Seed) {}
  uint64_t next() { return Engine(); }
  unsigned below(uint64_t End) { return next() % End; }
  bool oneIn(unsigned N) { return below(N) == 0; }
  template <class Range> auto pick(const Range &Choices) {
    return Choices[below(Choices.size())];
  }
  template <class T> T pick(std::initializer_list<T> Choices) {
    return Choices.begin()[below(Choices.size())];
  }
  template <class Range> void shuffle(Range &Items) {
    for (size_t I = Items.size(); I > 1; --I)
      std::swap(Items[I - 1], Items[below(I)]);
  }

  /// The bits of a scalar: more often than not a value at some edge.
  llvm::APInt edgeValue(llvm::Type *Scalar, unsigned Width);

private:
  llvm::APInt anyBits(unsigned Width);
  llvm::APInt edgeInteger(unsigned Width);
  llvm::APInt edgeFloat(const llvm::fltSemantics &Format);

  std::mt19937_64 Engine;
};

} // namespace sweep

#endif // WAVESEL_SWEEP_RANDOM_H
