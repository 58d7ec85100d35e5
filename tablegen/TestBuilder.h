//===- TestBuilder.h - Making the tests of one rule -------------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_TESTBUILDER_H
#define WAVESEL_TABLEGEN_TESTBUILDER_H

#include "Rules.h"

namespace wavesel::detail {

/// C++ matchers come after C++ predicates, as in LLVM: they may build
/// instructions, and may count on what the predicates have checked.
enum Tier : uint8_t {
  Shape,
  Relations,
  Parts,
  PartRelations,
  Code,
  Matchers,
  MatcherRelations,
  Facts
};

/// How LLVM ranks what it tests of an operand; the more specific come first.
enum Specificity {
  ByLeafCode,
  BySameness,
  ByComplex,
  BySymbol,
  ByInstruction,
  ByNumber,
  ByConstant,
  ByType,
  ByPointer,
  ByBank,
  ByKind,
  ByRecording
};

/// An operand to test, and what must have passed for it to exist.
struct Site {
  Position At;
  int After = -1;
  bool Pointer = false, Immediate = false, IgnoreCopies = false;
  bool TypeKnown = false;
};

class TestBuilder {
public:
  TestBuilder(Description &D, Pool &Shared, const Recipe &Emits,
              const Node &Source, std::vector<int> &Rank)
      : D(D), Shared(Shared), P(*Emits.From), Rank(Rank) {
    R.Emits = &Emits;
    R.Source = &Source;
  }
  llvm::Expected<Rule> run();

private:
  /// What has been found out about one node.
  struct Match {
    Rule::Binding B;
    int After, Defined = -1;
    bool IgnoreCopies;
  };

  void matchRoot(const Node &N);
  void matchInstruction(const Node &N, const Place *In, int After,
                        bool IgnoreCopies);
  void matchOperand(const Node &N, Site S);
  void matchOperands(const Node &N, const Site &S, size_t Own);
  void matchSymbol(const Node &N, const Instruction &Opcode, const Site &S);
  void testType(const Node &N, Type Ty, const Site &S);
  void testNumber(const Node &N, Match &M, int64_t Number);
  void testMemory(const Node &N, const Fragment &F, const Place *In, int After);
  void testGuard(const Node &N, const Guard &G);
  void testWhere(const Node &N, const llvm::Init *Dag, const Entity *Owner,
                 llvm::function_ref<const Node *(llvm::StringRef)> Resolve);
  void prepareArguments();

  Match &record(const Node &N, const Site &S);
  Match &matchOf(const Node &N);
  Match *firstNamed(llvm::StringRef Name);
  Position needOperand(Match &M);
  int needConstant(Match &M);
  int needDefinition(Match &M);
  int add(Question Q, Answer Expect, int After, const Node &About,
          Tier Least = Shape);
  void addCode(Question Q, const Node &About);
  int afterTypeOf(const Site &S) const;
  void fail(llvm::Error E);

  Description &D;
  Pool &Shared;
  const Pattern &P;
  std::vector<int> &Rank;
  Rule R;
  llvm::SmallVector<Match, 16> Matches;
  /// C++ may have side effects or count on other C++, so it keeps its order.
  int LastMatcher = -1, LastCode = -1;
  std::optional<llvm::Error> Failure;
};

inline Answer number(int64_t Number) { return {nullptr, "", Number}; }

/// The complex pattern that the position lies in or below.
inline const Complex *within(Position At) {
  if (!At.In)
    return nullptr;
  return At.In->K == Place::Operands ? At.In->By : within(At.In->From);
}

} // namespace wavesel::detail

#endif // WAVESEL_TABLEGEN_TESTBUILDER_H
