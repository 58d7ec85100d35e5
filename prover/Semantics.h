//===- Semantics.h - Turning expressions into terms -------------*- C++ -*-===//

#ifndef WAVESEL_PROVER_SEMANTICS_H
#define WAVESEL_PROVER_SEMANTICS_H

#include "Claim.h"
#include "Operands.h"
#include "Rules.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace wavesel {

/// What the claims about one description share.
struct Library {
  explicit Library(RuleSet &Rules);

  RuleSet &Rules;
  llvm::DenseMap<const Complex *, std::vector<const Recipe *>> Forms;
  llvm::DenseMap<const llvm::Record *, const llvm::Record *> Meanings;
  /// The classes that may hold a value in a way of their own.
  std::vector<const RegClass *> Representing;
  /// By where they are written, and by the widths of their names and result.
  std::map<const void *, Expr> Untyped;
  std::map<std::pair<const Expr *, std::vector<unsigned>>, Expr> Typed;
  /// Whether the formula with this spelling is valid.
  llvm::StringMap<bool> Lemmas;
};

/// A value of the source or of the result.
struct Datum {
  Term Bits = 0;
  Term Poison = 0; ///< A mask of the bits that may be anything.
  bool Constant = false;
  /// The choices that went into it: a range of Claim::Choices.
  unsigned FirstChoice = 0, EndChoice = 0;
  /// Tells apart the instructions whose flags a condition can ask for.
  unsigned Definition = 0;
  bool Opaque = false;  ///< The pattern does not look into its definition.
  bool Matched = false; ///< A register of the source, not one of the result.
  const RegClass *Class = nullptr; ///< The class that the pattern states.
};

/// An operand of an Operator: a value, or a symbol such as a CondCode.
struct Input {
  Datum Value;
  Type Ty;
  const Entity *Symbol = nullptr;
};

/// Builds the terms of one claim. After an error it goes on with arbitrary
/// values, and the claim must be thrown away.
class Semantics {
public:
  Semantics(Library &Lib, Claim &C) : Lib(Lib), C(C), T(C.T) {}

  using NameWidths = llvm::function_ref<unsigned(llvm::StringRef)>;
  using NameValues = llvm::function_ref<Datum(llvm::StringRef, unsigned Width)>;

  /// These return null after reporting an error in \p Owner.
  const Expr *read(const llvm::Init *Dag, const llvm::Record *Owner);
  const Expr *readCall(const llvm::Record *Callee, unsigned Operands);
  /// A width that the expression states for a name overrides \p WidthOf. With
  /// \p MayDiffer the result need not be as wide as \p Result.
  const Expr *typed(const Expr *E, const llvm::Record *Owner,
                    NameWidths WidthOf, unsigned Result,
                    bool MayDiffer = false);

  Datum run(const Expr *E, NameValues ValueOf);
  /// A condition on matched values. C++ evaluates it, so it chooses nothing.
  Term test(const Expr *E, NameValues ValueOf);
  /// Applies a Function or a built-in operator.
  Datum call(const llvm::Record *Callee, llvm::ArrayRef<Datum> Args,
             unsigned Width);

  /// The results of a node or an intrinsic.
  llvm::SmallVector<Datum, 1> apply(const Operator &Node,
                                    llvm::ArrayRef<Input> Inputs,
                                    llvm::ArrayRef<Type> Results);

  Term holds(const llvm::Record *Predicate);
  Term holds(llvm::ArrayRef<const Predicate *> Predicates);
  Term flag(const Datum &Of, llvm::StringRef Name);
  /// Flags that no condition asks for are taken to be absent, which is the
  /// strictest case. Call this before building the values that \p E is about.
  void noteFlags(const Expr *E);

  Datum plain(Term Bits);
  Datum constant(Term Bits);
  /// The bits that the value's register really holds.
  Term observe(const Datum &D);
  void assume(Term Condition) { C.Given = T.both(C.Given, Condition); }

  /// Records the first error, and returns an arbitrary value.
  Datum fail(const llvm::Twine &Message, const llvm::Record *Owner = nullptr,
             unsigned Width = 1);

  Library &Lib;
  Claim &C;
  Terms &T;
  /// A source chooses in the rule's favour, a result against it.
  bool InSource = true;
  std::string Error;
  const llvm::Record *ErrorIn = nullptr;

protected:
  /// The candidates of a choice include the parts of \p Results.
  Choice withCandidates(unsigned Index, llvm::ArrayRef<Term> Results);
  void offerCandidates(llvm::ArrayRef<Term> Results);
  /// What a register really holds was chosen before this rule ran.
  void dropObservedChoices();

  struct Freedom {
    Op Kind;
    bool Observed = false;
  };
  std::vector<Freedom> Freedoms; ///< One for each choice.
  llvm::StringSet<> AskedFlags;

private:
  class Run;
  Term choose(Op Kind, unsigned Width);
  Term someNaN(unsigned Width);
  Term holdsMeaning(const llvm::Record *Def);
  Datum part(const Datum &Whole, unsigned Low, unsigned Width);
  Datum concatenate(llvm::ArrayRef<Datum> LowFirst);
  std::optional<Datum> applyToVector(const Operator &Node,
                                     llvm::ArrayRef<Input> Inputs, Type Result);
  Datum applyToScalars(const Operator &Node, llvm::ArrayRef<Input> Inputs,
                       Type Result, unsigned Output, const Datum &Self);
  Datum compare(llvm::ArrayRef<Input> Inputs);
  void applyFastMath(Datum &Value, Type Ty, llvm::ArrayRef<Input> Inputs,
                     const Datum &Self);

  llvm::SmallVector<const llvm::Record *> Expanding;
  unsigned Definitions = 0;
};

} // namespace wavesel

#endif // WAVESEL_PROVER_SEMANTICS_H
