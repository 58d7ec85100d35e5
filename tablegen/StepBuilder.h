//===- StepBuilder.h - Making the steps of one pattern ----------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_STEPBUILDER_H
#define WAVESEL_TABLEGEN_STEPBUILDER_H

#include "Rules.h"

namespace wavesel::detail {

/// Where a value lives, as far as the pattern says.
struct Home {
  const ClassRef *Class = nullptr;
  const Bank *InBank = nullptr;
  unsigned Bits = 0;
};

class StepBuilder {
public:
  StepBuilder(Description &D, Pool &Shared, const Pattern &P)
      : D(D), Shared(Shared), P(P), Source(P.Sources[0]) {
    R.From = &P;
    R.Predicates = P.Predicates;
  }
  llvm::Expected<Recipe> run();

private:
  /// What a finished instruction defines: outputs, then implicit definitions.
  using Outputs = llvm::SmallVector<Argument, 2>;

  void addArguments(const Node &N, const Home &Wanted,
                    std::vector<Argument> &Args);
  Argument reference(const Node &N);
  Argument calc(const Node &N);
  Argument read(const Outputs &Defined, unsigned Index);
  Argument temporary(Type Ty, const Home &H);
  Argument part(const Node &N);

  Outputs emit(const Node &N, const Home &Wanted, bool IsRoot);
  void addUses(const Node &N, const Home &Own, Step &S);
  void addGenericUses(const Node &N, Step &S);
  void addClasses(const Node &N, Step &S);
  void copy(Argument To, Argument From, const ClassRef *Class = nullptr);
  void finishRoot(const Node &Root);
  void copyPhysicalInputs();

  Home homeOf(const Node &N, unsigned Output = 0);
  Home homeOf(const RegClass *Class);
  const ClassRef *superClass(const Node &Value, const SubRegIndex *Index);
  const ClassRef *derive(ClassRef::Kind K, const ClassRef *Of,
                         const SubRegIndex *Index);
  template <class T>
  const T *symbol(const Node &N, unsigned Child, llvm::StringRef What);
  void fail(llvm::Error E);

  Description &D;
  Pool &Shared;
  const Pattern &P;
  const Node &Source;
  Recipe R;
  llvm::SmallDenseMap<llvm::StringRef, Outputs, 4> Named;
  std::optional<llvm::Error> Failure;
};

inline Argument argument(Argument::Kind K, int64_t Literal = 0,
                         const Entity *What = nullptr,
                         llvm::StringRef Name = "") {
  Argument A;
  A.K = K;
  A.Literal = Literal;
  A.What = What;
  A.Name = Name;
  return A;
}

inline bool is(const Node &N, llvm::StringRef Instruction) {
  return N.K == Node::Emit && N.What->Name == Instruction;
}

inline unsigned bitsOf(const Node &N) {
  return N.type().VT && N.type().VT->hasLLT() ? std::min(N.type().bits(), 64U)
                                              : 64;
}

/// Whether the node is an instruction to emit, and not a name for a match.
inline bool isStep(const Node &N) {
  return N.K == Node::Emit ||
         (N.K == Node::Operation && (N.Name.empty() || !N.Children.empty()));
}

template <class T>
const T *StepBuilder::symbol(const Node &N, unsigned Child,
                             llvm::StringRef What) {
  if (Child < N.Children.size() && N.Children[Child].K == Node::Symbol)
    if (const T *Found = N.Children[Child].as<T>())
      return Found;
  if (Child < N.Children.size() && N.Children[Child].K == Node::Rendered)
    fail(unsupported("a subregister index or a class is computed",
                     N.What->Name));
  else
    fail(malformed("operand " + llvm::Twine(Child + 1) + " of " + N.What->Name +
                   " must be " + What));
  return nullptr;
}

} // namespace wavesel::detail

#endif // WAVESEL_TABLEGEN_STEPBUILDER_H
