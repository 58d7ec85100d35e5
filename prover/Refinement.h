//===- Refinement.h - The claim that a rule makes ---------------*- C++ -*-===//
//
// A rule claims that what its steps compute (RefinementResult.cpp) is something
// that its source may compute (RefinementSource.cpp).
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_PROVER_REFINEMENT_H
#define WAVESEL_PROVER_REFINEMENT_H

#include "Semantics.h"

namespace wavesel {

/// A deliberate fault in a rule or in one of the forms that it uses.
struct Fault {
  const Recipe *In = nullptr;
  Recipe Instead;
  const llvm::Init *DroppedCondition = nullptr;
  const Node *BumpedNumber = nullptr;
};

/// One operand of a step, or one that a form yields.
struct Passed {
  Datum Value;
  /// For the first operand that forms yield: an index of the Stand-ins.
  std::optional<unsigned> StandsFor;
};

/// What the names of one pattern stand for.
struct Scope {
  struct Binding {
    Datum Value;
    std::vector<Passed> Operands; ///< Of a complex pattern.
    bool HasOperands = false;
  };
  llvm::StringMap<Binding> Names;
  llvm::DenseMap<const Node *, Datum> Values;
  Term Matches = 0; ///< The conditions so far.
};

/// A variable for the value that forms matched. If an instruction provably
/// reads that value from their operands, the source can use the very term that
/// the instruction reads, and the rest of the proof does not depend on the
/// forms.
struct StandIn {
  Term Variable;
  Datum Matched;
  Term Known; ///< That one of the forms matched.
  std::optional<Term> Read;
};

class Refinement : public Semantics {
public:
  Refinement(Library &Lib, Claim &C, const Fault *F = nullptr)
      : Semantics(Lib, C), F(F) {}

  /// Fills in the claim, unless it sets Error.
  void state(const Recipe &R, const Node &Source);

  /// What the instruction computes from \p Inputs, its explicit operands.
  /// Implicit ones are read from, and written to, Registers.
  llvm::SmallVector<Datum, 2> execute(const Instruction &Inst,
                                      llvm::ArrayRef<Passed> Inputs);

  /// How many bits of an operand its instruction sees.

  llvm::StringMap<Datum> Registers;

private:
  const Recipe &actual(const Recipe &R) const {
    return F && F->In == &R ? F->Instead : R;
  }

  llvm::SmallVector<Datum, 1> matchPattern(const Recipe &R, const Node &Source,
                                           Scope &S);
  llvm::SmallVector<Datum, 1> match(const Node &N, Scope &S);
  Datum matchLeaf(const Node &N, Scope &S);
  llvm::SmallVector<Datum, 1> matchOperation(const Node &N, Scope &S);
  Scope::Binding matchForms(const Node &N, Scope &S);
  Passed merge(Term If, const Passed &Then, const Passed &Else);
  void bind(const Node &N, Scope::Binding B, Scope &S);
  void require(const llvm::Init *Condition, const llvm::Record *Owner, Scope &S,
               llvm::function_ref<const Datum *(llvm::StringRef)> Find);

  void pass(const Argument &A, Scope &S, std::vector<Passed> &To);
  void perform(const Recipe &R, const Step &St, Scope &S);
  llvm::SmallVector<Datum, 2> performGeneric(const Recipe &R, const Step &St,
                                             llvm::ArrayRef<Passed> Inputs);
  std::optional<Datum> assemble(const Step &St, llvm::ArrayRef<Passed> Inputs,
                                unsigned Width);
  Term readOperand(const Entity *Operand, llvm::ArrayRef<Passed> Parts,
                   unsigned Width);
  Term widen(const Datum &D, unsigned Width, const RegClass *Class = nullptr);
  Term contents(const RegClass &Class, const Datum &D);
  Term laneBit(Term Mask);
  const RegClass *resultClass(const Recipe &R, unsigned Index, unsigned Width);
  bool refines(const StandIn &Forms, Term Read);
  void replaceStandIns();
  void denote(const Recipe &Form, Scope &S, unsigned Width);
  void conclude(const Recipe &R, llvm::ArrayRef<Datum> Wanted);

  const Fault *F;
  std::vector<StandIn> StandIns;
  llvm::SmallVector<const Complex *> FormsEntered;
  llvm::DenseMap<unsigned, Datum> Temps, Results;
  llvm::SmallVector<Term> Padded; ///< Narrow values with the bits above them.
  llvm::ArrayRef<Type> ResultTypes;
  const RegClass *ResultClass = nullptr;
};

} // namespace wavesel

#endif // WAVESEL_PROVER_REFINEMENT_H
