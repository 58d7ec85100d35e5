//===- Expander.h - Reading one definition ----------------------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_EXPANDER_H
#define WAVESEL_TABLEGEN_EXPANDER_H

#include "Patterns.h"

namespace wavesel::detail {

using Alternatives = std::vector<Node>;

/// The arguments of the fragment being expanded.
struct Scope {
  const Fragment *Of;
  llvm::ArrayRef<Alternatives> Arguments;
  const Scope *Outer;
};

/// A failure leaves no alternatives, which ends the expansion by itself.
class Expander {
public:
  explicit Expander(Description &D) : D(D) {}

  llvm::Error readInstruction(const Instruction &I, Pattern &P);
  llvm::Error readPat(Pattern &P);
  llvm::Error readForm(Pattern &P);

  Alternatives Sources;

private:
  Alternatives expand(const llvm::Init *I, llvm::StringRef Name,
                      const Scope *S);
  Alternatives expandLeaf(const llvm::Record *R, llvm::StringRef Name,
                          const Scope *S);
  Alternatives expandDag(const llvm::DagInit *Dag, llvm::StringRef Name,
                         const Scope *S);
  Alternatives expandCast(const llvm::DagInit *Dag, llvm::StringRef Name,
                          const Scope *S);
  Alternatives expandFragment(const Fragment &F,
                              std::vector<Alternatives> Arguments,
                              llvm::StringRef Name, const Scope *S);
  Alternatives apply(const Entity *What, std::vector<Alternatives> Arguments,
                     llvm::StringRef Name, const Scope *S);
  Alternatives combine(Node Parent, std::vector<Alternatives> Arguments);
  bool fillOperands(Node &N);
  void addResult(Pattern &P, const llvm::Init *I, llvm::StringRef Name);
  Alternatives fail(const llvm::Twine &Message);
  llvm::Error finish();

  Description &D;
  bool InResult = false;
  unsigned NextLabel = 0;
  size_t NodesLeft = 1 << 20;
  std::string Failure;
};

} // namespace wavesel::detail

#endif // WAVESEL_TABLEGEN_EXPANDER_H
