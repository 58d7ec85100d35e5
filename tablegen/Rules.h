//===- Rules.h - Patterns reduced to tests and steps ------------*- C++ -*-===//
//
// The third stage. A source tree becomes a list of questions with the answers
// it needs (RuleTests.cpp), and a result tree a list of instructions
// (RuleSteps.cpp). Equal questions are one object, whichever rules ask them.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TABLEGEN_RULES_H
#define WAVESEL_TABLEGEN_RULES_H

#include "Expr.h"
#include "Patterns.h"
#include "llvm/Support/SMLoc.h"
#include <map>
#include <set>
#include <tuple>

namespace wavesel {

//===----------------------------------------------------------------------===//
// Steps
//===----------------------------------------------------------------------===//

/// A register class, named or derived from another. LLVM synthesises classes
/// for subregisters, so the derived ones are looked up when the selector runs.
struct ClassRef {
  enum Kind : uint8_t {
    Named,
    WithPart, ///< The largest subclass of Of whose registers have Index.
    Part,     ///< The class of those parts.
    Holding,  ///< The largest class that holds VT and has Index.
    InBank,   ///< Likewise, within the bank of the value at hand.
    Smallest, ///< The smallest class that holds VT and has the register Member.
    CopyOf,   ///< The class that Of's registers are copied to.
  };
  Kind K;
  const RegClass *Class = nullptr;
  const ClassRef *Of = nullptr;
  const SubRegIndex *Index = nullptr;
  const ValueType *VT = nullptr;
  const Register *Member = nullptr;

  auto key() const { return std::tie(K, Class, Of, Index, VT, Member); }
  bool operator<(const ClassRef &O) const { return key() < O.key(); }
};

/// One operand of a step, or all the operands of a complex pattern.
struct Argument {
  enum Kind : uint8_t {
    Matched,  ///< What the source calls Name.
    Constant, ///< The number that the source calls Name.
    Payload,  ///< Operand 1 of the instruction called Name: a frame index, say.
    Number,   ///< Literal.
    Calc,     ///< Value, over the source's names, with its widths.
    Temp,     ///< The temporary with the index Literal.
    Result,   ///< The source's result with the index Literal.
    Physical, ///< What, a Register; null for no register.
    Symbol,   ///< What: a SubRegIndex, an intrinsic, or a CondCode, whose
              ///< CmpInst predicate is Name.
    Rendered, ///< What, a Transform, applied to Name or else Literal.
  };
  Kind K = Number;
  unsigned Bits = 64;
  llvm::StringRef Name;
  int64_t Literal = 0;
  const Entity *What = nullptr; ///< For Matched: the register that replaces 0.
  const SubRegIndex *Part = nullptr; ///< The part of it that is read.
  std::shared_ptr<const Expr> Value;
};

struct Step {
  const Instruction *Inst = nullptr;
  /// In a rewrite, the node or intrinsic that the result names.
  const Operator *Op = nullptr;
  /// The machine instruction's explicit operands, definitions first.
  std::vector<Argument> Args;
  unsigned NumDefs = 0;
  /// The classes of operands that the instruction's description leaves open.
  std::vector<std::pair<unsigned, const ClassRef *>> Classes;
};

struct Temporary {
  Type Ty;
  const RegClass *Class = nullptr;
  const Bank *InBank = nullptr;
  bool Read = false;
};

/// What a pattern emits, whichever of its sources matched. A form has one step
/// with no instruction, whose arguments are the operands that it yields.
struct Recipe {
  const Pattern *From = nullptr;
  /// Shared by all the alternatives of one definition.
  std::string Name;
  unsigned Id = 0;
  /// The pattern's, and in a Bound description those of its instructions.
  PredicateList Predicates;
  std::vector<Step> Steps;
  std::vector<Temporary> Temps;
  /// For each result of the source, the class or the bank that it must have.
  llvm::SmallVector<std::pair<const ClassRef *, const Bank *>, 1> ResultHomes;
};

//===----------------------------------------------------------------------===//
// Tests
//===----------------------------------------------------------------------===//

struct Place;

/// An operand of a Place. The root instruction is the null Place; in a form,
/// its only operand is the one being matched.
struct Position {
  const Place *In = nullptr;
  unsigned Index = 0;

  auto key() const { return std::tie(In, Index); }
  bool operator<(const Position &O) const { return key() < O.key(); }
  bool operator==(const Position &O) const { return key() == O.key(); }
};

/// Something looked up from an operand, once, and remembered.
struct Place {
  enum Kind : uint8_t {
    Definition,
    PastCopies,
    Constant,
    Operands,
    Rendered, ///< An operand of a C++ pattern, made real so that it can be
              ///< tested.
  };
  Kind K;
  Position From;
  const Complex *By = nullptr;

  auto key() const { return std::tie(K, From, By); }
  bool operator<(const Place &O) const { return key() < O.key(); }
};

struct Question {
  enum Kind : uint8_t {
    // Those with many answers.
    Opcode,      ///< Of the instruction At.In.
    NumOperands, ///< Likewise.
    Type,
    PointerBits,
    Bank,
    Symbol, ///< An intrinsic or a comparison predicate.
    Number, ///< Of the constant At.In.
    MemoryBytes,
    MemoryScalarBits,
    // Those answered by yes or no.
    Holds, ///< The Predicate What.
    InClass,
    IsPointer,
    IsPointerSized,
    IsImmediate,
    IsRegister, ///< And a whole one.
    IsBlock,
    IsConstant,    ///< Finds the constant At.In.
    HasDefinition, ///< Finds the instruction At.In.
    IsRendered,    ///< Finds the operand At.In.
    IsSplat,
    Same,    ///< As Operands[0]; through copies if Detail is 1.
    HasUses, ///< Exactly Detail of them.
    MemoryIsWhole,
    MemoryIsNarrow,
    MemoryAligned,
    MemoryOrdering,
    MemorySpace, ///< One of Spaces.
    CanFold,
    Matches, ///< Finds the operands At.In.
    Where,   ///< Condition, whose names are indices into Operands.
    ImmCode, ///< These three run the C++ of the Fragment What.
    LeafCode,
    InstrCode,
  };
  Kind K;
  Position At;
  int64_t Detail = 0;
  const Entity *What = nullptr;
  const ClassRef *Class = nullptr;
  std::vector<Position> Operands;
  const Expr *Condition = nullptr;
  std::vector<int64_t> Spaces;

  bool isYesOrNo() const { return K >= Holds; }
  auto key() const {
    return std::tie(K, At, Detail, What, Class, Condition, Operands, Spaces);
  }
  bool operator<(const Question &O) const { return key() < O.key(); }
};

/// An opcode, a bank or an intrinsic; a comparison predicate; or a number.
struct Answer {
  const Entity *What = nullptr;
  llvm::StringRef Name;
  int64_t Number = 1;

  bool operator==(const Answer &O) const {
    return What == O.What && Number == O.Number && Name == O.Name;
  }
  bool operator!=(const Answer &O) const { return !(*this == O); }
};

/// A Type as a number that is equal for types with the same LLT.
struct PackedType {
  uint16_t ScalarBits, Elements;
  int16_t AddrSpace;
  uint16_t Scalable;
};
int64_t packType(Type T);

struct Test {
  const Question *Ask;
  Answer Expect;
  /// The test of the same rule that must pass before this one is safe, or -1.
  int After = -1;
  /// Every test of a lower tier is done first, since higher ones cost more or
  /// run C++ that may count on the whole shape.
  uint8_t Tier = 0;
  const Node *About = nullptr;
  const Entity *Owner = nullptr; ///< The fragment that a Where is on.
};

/// One way for a pattern to match.
struct Rule {
  const Recipe *Emits = nullptr;
  const Node *Source = nullptr;
  const Instruction *Root = nullptr; ///< Null in a form.
  int Complexity = 0;
  std::vector<Test> Tests; ///< In an order in which they can be done.

  struct Binding {
    llvm::StringRef Name;
    const Node *At;
    Position Where;
    const Place *Definition = nullptr; ///< If the pattern looks into it.
    const Place *Constant = nullptr;
    const Place *Operands = nullptr;
  };
  std::vector<Binding> Bindings;
  const Binding &binding(llvm::StringRef Name) const;
  /// The instructions below the root that it matches, constants left aside.
  std::vector<const Place *> Covered;
  /// The operand forms that it uses.
  std::vector<const Place *> Forms;

  const Pattern &pattern() const { return *Emits->From; }
};

/// Rules that compete, highest priority first.
struct RuleGroup {
  const llvm::Record *RewriteSet = nullptr;
  const Complex *FormsOf = nullptr;
  const Instruction *Root = nullptr;
  std::vector<Rule> Rules;
};

/// Owns what rules share.
struct Pool {
  std::set<ClassRef> Classes;
  std::set<Place> Places;
  std::set<Question> Questions;
  std::map<std::pair<const llvm::Init *, std::vector<unsigned>>, Expr>
      Conditions;

  const ClassRef *intern(ClassRef C) { return &*Classes.insert(C).first; }
  const ClassRef *classOf(const Register *Reg, Type Ty) {
    return intern({ClassRef::Smallest, nullptr, nullptr, nullptr, Ty.VT, Reg});
  }
  const Place *intern(Place P) { return &*Places.insert(P).first; }
  const Question *intern(Question Q) {
    return &*Questions.insert(std::move(Q)).first;
  }
};

/// The width that an expression gives to the value of \p N; 0 leaves it open.
inline unsigned widthOf(const Node *N) { return N ? N->type().bits() : 0; }

llvm::Expected<Recipe> buildRecipe(Description &D, Pool &Shared,
                                   const Pattern &P);

/// \p Rank gets LLVM's tie-break among rules of one complexity, lowest first.
llvm::Expected<Rule> buildRule(Description &D, Pool &Shared, const Recipe &R,
                               const Node &Source, std::vector<int> &Rank);

/// All the rules of a description. Errors are reported as they are found; see
/// llvm::ErrorsPrinted.
struct RuleSet {
  explicit RuleSet(const llvm::RecordKeeper &Records);

  Description Desc;
  Diagnostics Diags;
  std::vector<Pattern> Patterns;
  Pool Shared;
  std::deque<Recipe> Recipes;
  /// The first recipe with each Id. Forms have none.
  std::vector<const Recipe *> ById;
  std::vector<RuleGroup> Groups;
};

/// The file and the line at which a definition is written or instantiated.
std::pair<llvm::StringRef, unsigned> locationOf(const llvm::Record *Def);
std::pair<llvm::StringRef, unsigned> locationOf(llvm::SMLoc Loc);

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_RULES_H
