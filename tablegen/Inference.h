//===- Inference.h - The types of one pattern -------------------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_INFERENCE_H
#define WAVESEL_TABLEGEN_INFERENCE_H

#include "Patterns.h"

namespace wavesel::detail {

class Inference {
public:
  Inference(Description &D, Pattern &P, unsigned Mode)
      : D(D), P(P), Mode(Mode) {}
  llvm::Error run();

  /// The modes that the declarations in the pattern name.
  uint64_t ModesSeen = 0;

private:
  struct Variable {
    TypeSet Types;
    unsigned Same; ///< The variable that stands for this one, or itself.
    int AddrSpace;
    const Node *Of;
    bool Matched = false, Compared = false;
    bool Part =
        false; ///< An operand of a complex pattern, which needs no type.
  };
  struct Relation {
    Constraint::Kind K;
    unsigned A, B;
  };

  unsigned visit(Node &N, bool InSource);
  void visitOperation(const Node &N, unsigned First,
                      llvm::ArrayRef<unsigned> Operands);
  void visitEmit(const Node &N, unsigned First,
                 llvm::ArrayRef<unsigned> Operands);
  void bindName(const Node &N, unsigned First, bool InSource);
  unsigned numResults(const Node &N);
  void tieResults(unsigned Source, unsigned Result);

  unsigned root(unsigned V);
  bool narrow(unsigned V, const TypeSet &Allowed);
  void narrow(unsigned V, const TypeChoice &Choice);
  void fit(unsigned V, const Entity &Operand);
  void settleFits();
  void unify(unsigned A, unsigned B);
  bool relate(const Relation &R);
  void propagate();
  void resolve();
  void checkNumber(const Node &N);
  std::string describe(const TypeSet &Types) const;
  void fail(const llvm::Twine &Message);

  Description &D;
  Pattern &P;
  unsigned Mode;
  llvm::SmallVector<Variable, 32> Variables;
  llvm::SmallVector<Relation, 8> Relations;
  llvm::SmallVector<std::pair<unsigned, const Entity *>, 8> Fits;
  llvm::SmallVector<std::pair<Node *, unsigned>, 32> Visited;
  struct Named {
    unsigned First, Count;
  };
  llvm::SmallDenseMap<llvm::StringRef, Named, 16> Names;
  std::string Failure;
};

} // namespace wavesel::detail

#endif // WAVESEL_TABLEGEN_INFERENCE_H
