//===- ExprCxxTest.cpp - Matchers compute what the prover thinks they do --===//

#include "llvm/Support/MathExtras.h"
#include "gtest/gtest.h"
#include <sstream>

namespace {

const struct {
  uint64_t (*Compute)(int64_t, int64_t, int64_t);
  const char *Cases;
} Checks[] = {
#include "ExprChecks.inc"
};

TEST(ExprCxx, AgreesWithTheProver) {
  for (const auto &Check : Checks) {
    std::istringstream Cases(Check.Cases);
    int64_t A, B, C;
    uint64_t Expected;
    unsigned Count = 0;
    for (; Cases >> A >> B >> C >> Expected; ++Count)
      ASSERT_EQ(Check.Compute(A, B, C), Expected)
          << "line " << &Check - Checks + 1 << " for " << A << ", " << B << ", "
          << C;
    ASSERT_GT(Count, 0U);
  }
}

} // namespace
