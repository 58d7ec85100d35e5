//===- Terms.h - Bit-vector formulas ----------------------------*- C++ -*-===//
//
// Terms are shared and simplified as they are made, so two computations that
// differ only in spelling become one term, and many proofs need no solver.
// A truth value is a term of one bit.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_PROVER_TERMS_H
#define WAVESEL_PROVER_TERMS_H

#include "Evaluate.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>
#include <unordered_map>

namespace wavesel {

using Term = unsigned;

/// A Name is a variable. Floating-point operators give defaultNaN for any NaN.
struct TermNode {
  Op Kind;
  unsigned Width;
  llvm::SmallVector<Term, 3> Args;
  unsigned Low = 0;  ///< Of a Field.
  llvm::APInt Value; ///< Of a Number.
  std::string Text;  ///< Of a Name or a Call.
};

class Terms {
public:
  const TermNode &operator[](Term T) const { return Nodes[T]; }
  unsigned width(Term T) const { return Nodes[T].Width; }
  unsigned size() const { return Nodes.size(); }
  const llvm::APInt *constant(Term T) const {
    return Nodes[T].Kind == Op::Number ? &Nodes[T].Value : nullptr;
  }
  bool isZero(Term T) const { return constant(T) && constant(T)->isZero(); }
  bool isOnes(Term T) const { return constant(T) && constant(T)->isAllOnes(); }

  Term number(const llvm::APInt &Value);
  Term number(int64_t Value, unsigned Width);
  Term variable(const llvm::Twine &Name, unsigned Width);
  /// A variable that is not yet in use.
  Term fresh(unsigned Width);
  Term make(TermNode N);
  Term make(Op Kind, llvm::ArrayRef<Term> Args, unsigned Width);
  /// For operators whose result is as wide as their operands.
  Term combine(Op Kind, Term A, Term B) { return make(Kind, {A, B}, width(A)); }

  Term slice(Term X, unsigned Low, unsigned Width);
  Term join(Term High, Term Low);
  Term resize(Term X, unsigned Width);
  Term signResize(Term X, unsigned Width);
  Term select(Term If, Term Then, Term Else);
  Term equal(Term A, Term B) { return make(Op::Eq, {A, B}, 1); }
  Term equal(Term A, const llvm::APInt &B) { return equal(A, number(B)); }
  Term nonzero(Term X) { return invert(equal(X, number(0, width(X)))); }
  Term invert(Term X) { return combine(Op::Xor, X, number(-1, width(X))); }
  Term both(Term A, Term B) { return combine(Op::And, A, B); }
  Term either(Term A, Term B) { return combine(Op::Or, A, B); }
  Term implies(Term A, Term B) { return either(invert(A), B); }
  Term truth(bool Value) { return number(-int64_t(Value), 1); }

  Term sign(Term X) { return slice(X, width(X) - 1, 1); }
  Term magnitude(Term X) { return slice(X, 0, width(X) - 1); }
  Term negated(Term X);
  Term isNaN(Term X);

  /// The terms that \p Roots depend on, operands first.
  std::vector<Term> cone(llvm::ArrayRef<Term> Roots) const;

  /// Equal for formulas that differ only in the names of their variables.
  std::string spelling(Term Root) const;

  /// Makes \p Root anew, bottom up. \p Make gets each old term and its node
  /// with the new operands.
  Term rebuild(Term Root, llvm::function_ref<Term(Term, TermNode)> Make);

  Term substitute(Term Root, const llvm::DenseMap<Term, Term> &Replacements);

private:
  Term intern(TermNode N);
  std::optional<Term> simplify(const TermNode &N);
  std::optional<Term> simplifyLogic(const TermNode &N);
  std::optional<Term> simplifySlice(const TermNode &N);
  std::optional<Term> simplifyShift(const TermNode &N);
  std::optional<Term> simplifyFloat(const TermNode &N);

  std::deque<TermNode> Nodes;
  std::unordered_multimap<size_t, Term> ByHash;
};

/// The value of any operator but Name and Call.
llvm::APInt evaluate(const TermNode &N, llvm::ArrayRef<llvm::APInt> Args);

/// Values for variables and uninterpreted functions. Variables that it lacks
/// are zero, and functions scramble the operands that it does not list.
struct Model {
  llvm::DenseMap<Term, llvm::APInt> Variables;
  struct Application {
    std::string Function;
    llvm::SmallVector<llvm::APInt, 3> Args;
    llvm::APInt Result;
  };
  std::vector<Application> Calls;
};

/// Stores in \p Values, by term, the value of each term of \p Cone.
void evaluate(const Terms &T, llvm::ArrayRef<Term> Cone, const Model &M,
              std::vector<llvm::APInt> &Values);
llvm::APInt evaluate(const Terms &T, Term Root, const Model &M);

/// Marks the terms of \p Cone that \p Root reaches through the arms that
/// selects took.
std::vector<bool> influences(const Terms &T, llvm::ArrayRef<Term> Cone,
                             Term Root, llvm::ArrayRef<llvm::APInt> Values);

} // namespace wavesel

#endif // WAVESEL_PROVER_TERMS_H
