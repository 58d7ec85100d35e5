//===- Tables.h - What the generator makes of a description -----*- C++ -*-===//
//
// Every Bound description defines these, so a runtime that is compiled against
// them can be linked with a description that extends its own.
//
// The class that Bound names is the matcher's host. It has these methods:
//
//   LLT typeOf(Register);
//   unsigned bankOf(Register);
//   // The definition, or null if it must not be folded or if the register is
//   // not its first result.
//   MachineInstr *defOf(Register);
//   // The bits of an integer or floating-point constant, sign-extended.
//   std::optional<int64_t> constantOf(Register);
//   bool sameValue(Register, Register);
//   // Asked only of what touches memory, is convergent or has side effects.
//   bool canFold(MachineInstr &Inner, MachineInstr &Root);
//   const PredicateSet &predicates();
//   // Builds the plan, or returns false to have the next rule tried.
//   bool commit(Plan &);
//
// and `bool name(Register, uint64_t...)` for each Fact. The registers passed
// are virtual. C++ in a fragment sees MI, MF, MRI, Operands and Host.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_MATCHER_TABLES_H
#define WAVESEL_MATCHER_TABLES_H

#include "llvm/ADT/ArrayRef.h"
#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

namespace llvm {
class MachineFunction;
class MachineInstr;
class MCInstrInfo;
class MCRegisterInfo;
} // namespace llvm

namespace wavesel {

struct Plan;

/// Predicates are numbered in the order that they are defined.
using PredicateSet = std::bitset<256>;

inline bool holdAll(llvm::ArrayRef<uint16_t> Predicates,
                    const PredicateSet &Available) {
  for (unsigned P : Predicates)
    if (!Available[P])
      return false;
  return true;
}

struct RuleInfo {
  const char *Name, *Text, *File;
  unsigned Line;
};

struct SourceInfo {
  bool (*Free)(int64_t, const PredicateSet &);
  bool (*Literal)(int64_t, const PredicateSet &);
};

struct OperandInfo {
  const SourceInfo *Source; ///< Null unless the operand is a Source.
  int16_t RegClass;         ///< -1 for no register, or a HostChosen class.
  int8_t Bank;              ///< -1 for no register, or a class in no bank.
  uint16_t Bits;            ///< Of its class; 0 for no register.
};

struct InstructionInfo {
  unsigned Opcode;
  const char *Name;
  llvm::ArrayRef<uint16_t> Predicates;
  /// One for each explicit operand of the machine instruction.
  llvm::ArrayRef<OperandInfo> Operands;
};

struct LimitInfo {
  const char *Glob;
  llvm::ArrayRef<uint16_t> Predicates;
  int Reads, Literals;
};

struct BudgetInfo {
  uint32_t ScarceBanks; ///< A bit for each bank.
  unsigned PlentifulBank;
  llvm::ArrayRef<uint16_t> ImplicitReads;
  llvm::ArrayRef<LimitInfo> Limits;
};

/// An Admit. Each list has a semicolon before and after each of its items.
struct AdmissionInfo {
  const char *Operations;
  llvm::ArrayRef<const char *> Types;
  const char *Features;
  bool OnAnyTypes;
};

/// Why one rule does or does not match an instruction.
struct Verdict {
  unsigned Rule;
  /// The first check that failed, for the way of writing the pattern that got
  /// furthest. Empty if the rule matches, so that its plan would be offered.
  std::string Failure;
  /// Whether the rule is for this subtarget and intrinsic, and for the types
  /// and banks of the results.
  bool Fits = false;
};

namespace generated {

/// Indexed by Plan::Rule.
extern const llvm::ArrayRef<RuleInfo> Rules;
/// The target instructions that the description declares, by rising opcode.
extern const llvm::ArrayRef<InstructionInfo> Instructions;
extern const BudgetInfo Budget;
extern const llvm::ArrayRef<AdmissionInfo> Admitted;
extern const llvm::ArrayRef<const char *> PredicateNames;

/// Says how the LLVM in this process differs from the one that the description
/// was bound to. Empty if it does not.
std::string describeMismatch(const llvm::MCInstrInfo &Instrs,
                             const llvm::MCRegisterInfo &Regs);

// The bindings header declares the rest, for the description's host class H:
//
//   // CondStrings see Host, MF, TM and Subtarget.
//   PredicateSet computePredicates(H &, const MachineFunction &);
//   // Offers the plans of matching rules, best first, until one is committed.
//   // The Plan is scratch space: keep one and pass it every time.
//   bool select(H &, MachineInstr &, Plan &);
//   bool hasRules(unsigned Opcode);
//   // Changes nothing. One verdict for each rule of the opcode, best first.
//   std::vector<Verdict> explain(H &, MachineInstr &);
//
// and for each RewriteSet S, the same three in the namespace generated::S.

} // namespace generated
} // namespace wavesel

#endif // WAVESEL_MATCHER_TABLES_H
