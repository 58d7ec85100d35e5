//===- Patterns.h - Typed pattern trees -------------------------*- C++ -*-===//
//
// The second stage: fragments are expanded (PatternFragments.cpp), every value
// is given a type (PatternTypes.cpp) and operands are commuted
// (PatternVariants.cpp).
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TABLEGEN_PATTERNS_H
#define WAVESEL_TABLEGEN_PATTERNS_H

#include "Description.h"
#include "Diagnostics.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace wavesel {

/// One use of a fragment that asks for more than a shape. Each use owns its
/// arguments: the I-th is the node with the label FirstLabel + I.
struct Guard {
  const Fragment *Of;
  unsigned FirstLabel;
};

struct Node {
  enum Kind : uint8_t {
    Value,     ///< Any value. What is null or the class, operand or type named.
    Number,    ///< An integer literal.
    Constant,  ///< `imm` or `fpimm`; What is that Operator.
    Immediate, ///< `timm`.
    Block,     ///< `bb`.
    Splat,     ///< A vector of Literal, which is 0 or -1.
    Physical,  ///< What is a Register, or null for zero_reg.
    Symbol,    ///< What is a CondCode, TypeName, RegClass or SubRegIndex.
    Operation, ///< What is an Operator.
    Operands,  ///< What is a Complex; Children, if any, name its operands.
    // In results only.
    Emit,      ///< What is an Instruction. Defaults are filled in.
    Rendered,  ///< What is a Transform.
    Calc,      ///< Dag is the whole (Calc ...). In a fragment, What, the
               ///< Children are that fragment's arguments.
    Output,    ///< Output number Literal of the instruction called Name.
    Undefined, ///< undef_tied_input.
  };
  Kind K = Value;
  std::optional<bool> IgnoreCopies; ///< For the whole subtree, if it is set.
  // Under an Emit.
  bool IsDefault = false;    ///< The pattern left it out.
  bool IsEffect = false;     ///< Emitted first, but passed as no operand.
  bool FillsSeveral = false; ///< It provides more than one operand.
  /// The operand that it fills, or the first of them.
  const Entity *Fills = nullptr;
  const Entity *What = nullptr;
  llvm::StringRef Name;
  int64_t Literal = 0;
  const llvm::Init *Dag = nullptr;
  llvm::SmallVector<Type, 1> Types; ///< One for each result.
  std::vector<Node> Children;
  llvm::SmallVector<Guard, 0> Guards; ///< Innermost first.
  llvm::SmallVector<unsigned, 0> Labels;
  /// The types that the pattern states, by result.
  llvm::SmallVector<std::pair<unsigned, const Entity *>, 0> Casts;

  template <class T> const T *as() const {
    return llvm::dyn_cast_if_present<T>(What);
  }
  Type type() const { return Types.empty() ? Type() : Types[0]; }

  /// The first node in preorder, this one included, that satisfies \p Test.
  const Node *find(llvm::function_ref<bool(const Node &)> Test) const;
  const Node *findName(llvm::StringRef Wanted) const;
  llvm::SmallVector<llvm::StringRef> names() const;
  /// What \p Parameter stands for in a guard of this node; "value" is the node.
  const Node *findArgument(const Guard &G, llvm::StringRef Parameter) const;

  /// The generic instruction of an Operation, or null.
  const Instruction *opcode() const;
  std::string str() const;
};

std::string asWritten(const llvm::Init *Expression);

/// One alternative of a Pat, of an instruction's Pattern or of a Form, in one
/// hardware mode.
struct Pattern {
  const llvm::Record *Def = nullptr;
  /// The ways to write the source. The first is the author's.
  std::vector<Node> Sources;
  /// Emitted in order; the last computes the source's results. For a form, the
  /// operands that it yields.
  std::vector<Node> Results;
  /// Where each result of the source is found: in an output of the last result,
  /// in a physical register, or in neither if nothing may use it.
  struct Destination {
    int Output = -1;
    const Register *Physical = nullptr;
  };
  llvm::SmallVector<Destination, 1> Destinations;
  PredicateList Predicates;
  const llvm::Init *Where = nullptr;
  int AddedComplexity = 0;
  const llvm::Record *RewriteSet = nullptr;
  const Complex *FormOf = nullptr;
};

/// No pattern may have more alternatives and variants than this.
constexpr size_t MaxVariants = 4096;

/// The untyped alternatives of an Instruction or a Pattern, or of a Form of
/// \p FormOf.
llvm::Expected<std::vector<Pattern>>
expandPattern(Description &D, const llvm::Record *Def, const Complex *FormOf);

/// Appends a typed copy of \p P for each hardware mode that it can match in.
llvm::Error inferTypes(Description &D, Pattern P, std::vector<Pattern> &Typed);

/// Adds the commuted and reassociated forms of P's source.
llvm::Error addVariants(Pattern &P);

/// Equal for sources that match the same instructions in the same way.
std::string shapeOf(const Pattern &P, const Node &Source);

/// All of the above for the whole description, in LLVM's order.
std::vector<Pattern> readPatterns(Description &D, Diagnostics &Diags);

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_PATTERNS_H
