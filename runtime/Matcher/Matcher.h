//===- Matcher.h - What a generated decision tree calls ---------*- C++ -*-===//
//
// A tree keeps what it has looked up in numbered cells. Cell 0 holds the root;
// another may hold an operand's definition, its value as a constant, what a
// complex pattern made of it, or a predicate's answer. An operand is named by a
// cell and an index. Each cell is filled at most once, however many rules ask.
//
// Most methods stay out of line, so that a tree of ten thousand rules is little
// more than calls and compiles quickly. Tables.h describes the host.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_MATCHER_MATCHER_H
#define WAVESEL_MATCHER_MATCHER_H

#include "Matcher/Plan.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/MathExtras.h"
#include <optional>

namespace wavesel {

/// One entry of a rule's recipe for its Plan.
struct Action {
  enum Kind : uint8_t {
    Start,  ///< Always first: the rule A of its file, with B operands in all.
    Cover,  ///< The instruction in cell A.
    Absorb, ///< What the form in cell A looked through.
    Make,   ///< A temporary like Program::Temporaries[A].
    Begin,  ///< A step with the opcode A and B operands.
    // These add operands to the step. C is the width of a number.
    Use,       ///< Operand B of cell A.
    UseAll,    ///< Its first B operands.
    Temp,      ///< The temporary A.
    Physical,  ///< The register A.
    Number,    ///< A, B times.
    Constant,  ///< The constant in cell A.
    Calc,      ///< What Program::Functions[A] returns.
    Render,    ///< Operand B of the C++ pattern in cell A.
    RenderAll, ///< All of its operands, which no count includes.
    Transform, ///< The renderer that Program::Functions[A] adds.
    // These amend the last operand.
    High,   ///< A is the upper half of the number.
    Part,   ///< Only the subregister A is read: C bits from bit B up.
    OrZero, ///< The register A replaces a constant zero.
    Class,  ///< The step's operand B has the class A.
    End,
  };
  uint64_t K : 5;
  int64_t A : 33;
  uint64_t B : 18;
  uint64_t C : 8;

  constexpr Action(Kind K, int64_t A = 0, unsigned B = 0, unsigned C = 0)
      : K(K), A(A), B(B), C(C) {}
  bool amends() const { return K >= High; }
};

struct Cell {
  llvm::MachineOperand *Operands;
  union {
    llvm::MachineInstr *MI;
    int64_t Number;
    llvm::MachineInstr *const *Absorbed; ///< Ends with a null.
    struct {
      unsigned First, Count;
    } Renderers;
  };
};

enum class CellState : uint8_t { Unknown, Missing, Found };

template <unsigned Size> struct Frame {
  Cell Cells[Size];
  CellState States[Size] = {};
};

/// A type as something to switch on.
constexpr uint64_t typeKey(llvm::LLT Type) {
  return Type.getUniqueRAWLLTData();
}

template <class HostT> class Matcher {
public:
  using Predicate = bool(Matcher &);
  using Function = int64_t(Matcher &);
  using Forms = bool(HostT &, Plan &, llvm::MachineOperand &, Cell &);
  using RendererList =
      llvm::SmallVector<std::function<void(llvm::MachineInstrBuilder &)>, 4>;
  using Complex = std::optional<RendererList>(HostT &, llvm::MachineOperand &);

  /// What the recipes of one generated file refer to.
  struct Program {
    const Temporary *Temporaries;
    Function *const *Functions;
    const unsigned *Rules; ///< Null if the file holds all the rules.
  };

  /// Starts on the root of a rule.
  template <unsigned Size>
  Matcher(HostT &Host, Plan &P, const Program &Code, Frame<Size> &F,
          llvm::MachineInstr &Root)
      : Host(Host), P(P), Code(Code), Cells(F.Cells), States(F.States) {
    start(Root);
  }

  /// Starts on the operand that a form is to match.
  template <unsigned Size>
  Matcher(HostT &Host, Plan &P, const Program &Code, Frame<Size> &F,
          llvm::MachineOperand &Subject)
      : Host(Host), P(P), Code(Code), Cells(F.Cells), States(F.States) {
    Cells[0].Operands = &Subject;
  }

  HostT &Host;
  Plan &P;

  llvm::MachineInstr &instr(unsigned In) const { return *Cells[In].MI; }
  llvm::MachineOperand &operand(unsigned In, unsigned I) const {
    return Cells[In].Operands[I];
  }
  llvm::Register reg(unsigned In, unsigned I) const {
    return operand(In, I).getReg();
  }
  int64_t number(unsigned In) const { return Cells[In].Number; }
  unsigned numOperands(unsigned In) const { return instr(In).getNumOperands(); }
  bool has(unsigned Bit) const { return Host.predicates()[Bit]; }

  // Look-ups, which fill the cell Into.
  unsigned opcode(unsigned Into, unsigned In, unsigned I);
  unsigned opcodePastCopies(unsigned Into, unsigned In, unsigned I);
  bool isConstant(unsigned Into, unsigned In, unsigned I);
  bool matches(unsigned Into, unsigned In, unsigned I, Forms &By);
  bool matches(unsigned Into, unsigned In, unsigned I, Complex &By);
  bool rendered(unsigned Into, unsigned In, unsigned I);
  bool once(unsigned Into, Predicate &Test);

  // Questions about an operand.
  uint64_t type(unsigned In, unsigned I);
  unsigned pointerBits(unsigned In, unsigned I);
  unsigned bank(unsigned In, unsigned I);
  /// A template, since only the host of LLVM's selectors knows of classes.
  template <class = void>
  LLVM_ATTRIBUTE_NOINLINE bool inClass(unsigned In, unsigned I,
                                       unsigned Class) {
    return Host.inClass(operand(In, I), Class);
  }
  unsigned symbol(unsigned In, unsigned I);
  bool isPointerSized(unsigned In, unsigned I, bool OnlyPointers);
  bool isSplat(unsigned In, unsigned I, int Element);
  bool same(unsigned In, unsigned I, unsigned OtherIn, unsigned OtherI,
            bool PastCopies = false);
  bool hasUses(unsigned In, unsigned I, unsigned Count);
  bool hasFlag(unsigned In, unsigned I, llvm::MachineInstr::MIFlag Flag);

  // Questions about an instruction's memory access.
  uint64_t memoryBytes(unsigned In);
  unsigned memoryScalarBits(unsigned In);
  bool memoryIsWhole(unsigned In);
  bool memoryIsNarrow(unsigned In);
  bool memoryAligned(unsigned In, uint64_t Bytes);
  bool memoryOrdering(unsigned In, unsigned Allowed);
  bool memorySpace(unsigned In, std::initializer_list<unsigned> Allowed);
  bool canFold(unsigned In) { return Host.canFold(instr(In), *P.Root); }

  /// Fills the plan and offers it to the host.
  bool emit(const Action *Recipe);
  /// Gives the operands of a form that has matched.
  bool yield(const Action *Recipe, Cell &Out);

  template <class Fn> int64_t addRenderer(Fn Render) {
    P.Renderers.emplace_back(Render);
    return P.Renderers.size() - 1;
  }

  /// Lends a G_CONSTANT to a renderer that is applied to a number.
  void withConstant(uint64_t Number, unsigned Bits,
                    llvm::function_ref<void(const llvm::MachineInstr &)> Use);

  /// The virtual register in an operand, if it holds the whole of one.
  llvm::Register value(unsigned In, unsigned I) const {
    const llvm::MachineOperand &MO = operand(In, I);
    return MO.isReg() && MO.getReg().isVirtual() && !MO.getSubReg()
               ? MO.getReg()
               : llvm::Register();
  }

private:
  const llvm::MachineMemOperand *memory(unsigned In) const {
    return instr(In).memoperands_empty() ? nullptr
                                         : *instr(In).memoperands_begin();
  }
  const llvm::MachineRegisterInfo &registers() const {
    return P.Root->getMF()->getRegInfo();
  }
  template <class Fn> bool remember(unsigned Into, Fn Find) {
    if (States[Into] == CellState::Unknown)
      States[Into] = Find() ? CellState::Found : CellState::Missing;
    return States[Into] == CellState::Found;
  }
  bool hold(unsigned Into, llvm::MachineInstr *MI) {
    Cells[Into].MI = MI;
    Cells[Into].Operands = MI ? MI->operands_begin() : nullptr;
    return MI;
  }
  void start(llvm::MachineInstr &Root);
  void finishValue(const Action &Do, Value &V);

  const Program &Code;
  Cell *Cells;
  CellState *States;
};

} // namespace wavesel

#endif // WAVESEL_MATCHER_MATCHER_H
