//===- Description.h - The records that patterns refer to -------*- C++ -*-===//
//
// The first stage. A target has tens of thousands of instructions and patterns
// use a fraction of them, so a record is read when it is first asked for.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TABLEGEN_DESCRIPTION_H
#define WAVESEL_TABLEGEN_DESCRIPTION_H

#include "Types.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Casting.h"
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class DagInit;
class Init;
class Record;
class RecordKeeper;
} // namespace llvm

namespace wavesel {

/// Anything that a description defines and a pattern can name.
struct Entity {
  enum class Kind : uint8_t {
    Other,
    Type,
    Predicate,
    Bank,
    Register,
    RegClass,
    SubRegIndex,
    Operand,
    Instruction,
    Operator,
    CondCode,
    Fragment,
    Complex,
    Transform,
  };
  Kind K = Kind::Other;
  const llvm::Record *Def = nullptr;
  llvm::StringRef Name, Namespace;
  /// What its values may be; empty if it says nothing.
  TypeChoice Types;

  virtual ~Entity() = default;
};

template <Entity::Kind Which> struct EntityOf : Entity {
  EntityOf() { K = Which; }
  static bool classof(const Entity *E) { return E->K == Which; }
};

struct TypeName : EntityOf<Entity::Kind::Type> {};

struct Predicate : EntityOf<Entity::Kind::Predicate> {
  std::string Code;
  std::vector<llvm::StringRef> All, None, Any; ///< From Features.
  bool PerFunction = false;

  bool isTrue() const {
    return Code.empty() && All.empty() && None.empty() && Any.empty();
  }
};
using PredicateList = llvm::SmallVector<const Predicate *, 4>;

/// Whether the names of features alone show that \p P holds, or that it fails.
bool implies(const PredicateList &Given, const Predicate &P);
bool excludes(const PredicateList &Given, const Predicate &P);

struct Bank : EntityOf<Entity::Kind::Bank> {};

struct RegClass : EntityOf<Entity::Kind::RegClass> {
  unsigned Bits = 0;
  const Bank *InBank = nullptr; ///< The first bank that lists it.
  bool HostChosen = false;
};

struct Register : EntityOf<Entity::Kind::Register> {
  const RegClass *Class = nullptr; ///< The smallest class that lists it.
  const Bank *InBank = nullptr;
};

struct SubRegIndex : EntityOf<Entity::Kind::SubRegIndex> {
  int Bits = 0, Offset = 0;
};

/// What an instruction's operand list holds, but for a bare RegisterClass.
struct Operand : EntityOf<Entity::Kind::Operand> {
  const RegClass *Class = nullptr; ///< For a RegisterOperand.
  const Register *ZeroRegister = nullptr;
  /// The Functions of a Source.
  const llvm::Record *Free = nullptr, *Literal = nullptr;
  std::vector<const Entity *> Parts;       ///< From MIOperandInfo.
  const llvm::DagInit *Default = nullptr;  ///< Its arguments are the defaults.
  bool Pointer = false, Immediate = false; ///< In generic instructions.
};

/// The class of a RegisterClass or a RegisterOperand, or null.
const RegClass *classOf(const Entity *E);

struct Instruction : EntityOf<Entity::Kind::Instruction> {
  struct Slot {
    llvm::StringRef Name;
    const Entity *What;
  };
  std::vector<Slot> Operands; ///< Outputs first.
  unsigned NumOutputs = 0;
  std::vector<const Register *> ImplicitDefs, ImplicitUses;
  PredicateList Predicates;
  bool Variadic = false, Generic = false;
  /// Touches memory, is convergent or has side effects.
  bool Pinned = false;

  /// One entry for each operand of the machine instruction.
  std::vector<const Entity *> flatOperands() const;
};

/// An SDTypeConstraint. Values count results first, then operands.
struct Constraint {
  enum Kind : uint8_t {
    OneOf,
    SameAs,
    Smaller,
    NamesSmaller,
    ElementOf,
    SubVectorOf,
    ElementsAre,
    SameElements,
    SameSize,
  };
  Kind K;
  unsigned Value, Other = 0;
  TypeChoice Types;
};

/// An SDNode or an intrinsic.
struct Operator : EntityOf<Entity::Kind::Operator> {
  unsigned NumResults = 0;
  int NumOperands = 0; ///< Negative if it varies.
  std::vector<Constraint> Constraints;
  bool Commutative = false, Associative = false;

  bool Intrinsic = false;
  std::string IntrinsicName;             ///< "llvm.amdgcn.sin".
  uint64_t Pointers = 0, Immediates = 0; ///< An intrinsic's operands, as bits.

  /// From its GINodeEquiv. Opcode is null if there is none.
  const Instruction *Opcode = nullptr, *IfFloat = nullptr;
  const Instruction *IfSignExtend = nullptr, *IfZeroExtend = nullptr;
  bool Atomic = false, NonAtomic = false;
};

struct CondCode : EntityOf<Entity::Kind::CondCode> {
  llvm::StringRef Integer, Float; ///< CmpInst's names; either may be empty.
};

/// What a fragment asks of a memory access.
struct MemoryFacts {
  enum Extension : uint8_t { Unsaid, Whole, Narrow, Sign, Zero };
  Extension Size = Unsaid;
  std::vector<int64_t> AddressSpaces;
  unsigned MinAlignment = 0;
  const ValueType *VT = nullptr, *ScalarVT = nullptr;
  unsigned Orderings = ~0U; ///< A bit for each AtomicOrdering allowed.
};

struct Transform : EntityOf<Entity::Kind::Transform> {
  llvm::StringRef Renderer; ///< Empty if GlobalISel has no equivalent.
  bool OfOperand = false;   ///< It reads a timm rather than an instruction.
};

struct Fragment : EntityOf<Entity::Kind::Fragment> {
  std::vector<llvm::StringRef> Parameters;
  std::vector<const llvm::DagInit *> Alternatives;
  const Transform *OutputTransform = nullptr;

  std::optional<MemoryFacts> Memory;
  const llvm::Init *Where = nullptr;
  llvm::StringRef InstrCode, LeafCode, ImmCode;
  enum { Int64, APInt, APFloat } ImmKind = Int64;
  bool UsesOperands = false, HasDagCode = false;
  bool NoUse = false, OneUse = false;
  std::optional<bool> IgnoreCopies;

  /// Whether it asks for more than its alternatives do.
  bool isGuard() const {
    return Memory || Where || HasDagCode || NoUse || OneUse ||
           !InstrCode.empty() || !LeafCode.empty() || !ImmCode.empty();
  }
};

/// A ComplexPattern, matched by C++ or by OperandForms.
struct Complex : EntityOf<Entity::Kind::Complex> {
  unsigned NumOperands = 0;
  int Complexity = 0;
  llvm::StringRef Matcher; ///< Empty if GlobalISel has no equivalent.
  bool HasForms = false;
  std::vector<const llvm::Record *> Forms;
};

struct Budget {
  static constexpr size_t MaxGlobAlternatives = 1024;

  struct Limit {
    const llvm::Record *Def;
    llvm::StringRef Glob;
    PredicateList When;
    int Reads, Literals;
  };
  std::vector<const Bank *> Scarce;
  const Bank *Plentiful = nullptr;
  std::vector<const Register *> ImplicitReads;
  std::vector<Limit> Limits;
};

class Description {
public:
  explicit Description(const llvm::RecordKeeper &Records);
  ~Description();

  const llvm::RecordKeeper &Records;
  const llvm::Record *Target = nullptr;
  llvm::StringRef Name, Namespace;
  /// From Bound. Without it the description is one of LLVM's own.
  llvm::StringRef Triple, Host, HostHeader;
  bool isBound() const { return !Triple.empty(); }
  std::optional<Budget> TheBudget;

  std::deque<ValueType> ValueTypes;
  TypeSet AnyType, Integers, Floats, Vectors, ScalarIntegers;
  const ValueType *IPtr = nullptr, *OtherVT = nullptr;
  TypeChoice Legal; ///< What some register class can hold.
  /// For each kind of Constraint and each type, the types that may follow it
  /// and those that may precede it. Inference fills these in when it needs
  /// them.
  mutable std::vector<std::pair<TypeSet, TypeSet>>
      Partners[Constraint::SameSize + 1];
  /// What each hardware mode requires. The first is the default mode.
  std::vector<PredicateList> Modes;

  /// The definitions of a class that the generator knows, in the order that
  /// they were written.
  llvm::ArrayRef<const llvm::Record *> all(llvm::StringRef Class) const;
  bool isA(const llvm::Record *R, llvm::StringRef Class);

  const Entity *get(const llvm::Record *R);
  template <class T> const T *get(const llvm::Record *R) {
    return llvm::cast<T>(get(R));
  }
  const Instruction *instruction(llvm::StringRef Name);
  PredicateList predicates(const llvm::Record *R, llvm::StringRef Field);

  /// Holds when none of the hardware modes in the bit set \p Others does.
  const Predicate *noneOfModes(uint64_t Others);

  /// False only if it is certain that no register of the class has the part.
  bool mayHaveSubReg(const RegClass &Class, const SubRegIndex &Index);

private:
  class Reader;
  std::unique_ptr<Reader> Read;
};

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_DESCRIPTION_H
