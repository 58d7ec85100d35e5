//===- Plan.h - What a matched rule wants emitted ---------------*- C++ -*-===//
//
// A matcher changes nothing by itself. It describes the replacement of a match
// as a Plan and offers it to its host, which builds it or turns it down.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_MATCHER_PLAN_H
#define WAVESEL_MATCHER_PLAN_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/Support/Allocator.h"
#include <cstdint>
#include <functional>

namespace wavesel {

/// One operand of a planned instruction.
struct Value {
  enum Kind : uint8_t {
    Reg,      ///< An existing virtual register, or a physical one.
    Temp,     ///< The Id-th temporary of the plan.
    Imm,      ///< A number, sign-extended from Bits.
    Operand,  ///< A matched operand that is no register, such as a block.
    Rendered, ///< Whatever Plan::Renderers[Id] appends: opaque C++.
  };
  Kind K = Imm;
  uint8_t Bits = 0;    ///< For Imm: the width of its type in the pattern.
  uint16_t SubReg = 0; ///< For Reg and Temp: the part that is read.
  unsigned Id = 0;
  union {
    int64_t Number = 0;
    const llvm::MachineOperand *MO;
  };

  static Value reg(llvm::Register R, unsigned SubReg = 0) {
    return {Reg, 0, static_cast<uint16_t>(SubReg), R.id(), {0}};
  }
  static Value temp(unsigned Id, unsigned SubReg = 0) {
    return {Temp, 0, static_cast<uint16_t>(SubReg), Id, {0}};
  }
  static Value rendered(unsigned Id) { return {Rendered, 0, 0, Id, {0}}; }
  static Value imm(int64_t Number, unsigned Bits = 64) {
    return {Imm, static_cast<uint8_t>(Bits), 0, 0, {Number}};
  }
};

/// One planned instruction: its explicit operands, definitions first.
struct Step {
  unsigned Opcode;
  uint16_t First, Size; ///< A range of Plan::Values.
};

/// A register that lives between steps, or an output that nothing reads.
struct Temporary {
  llvm::LLT Type;
  int RegClass = -1; ///< -1 in rewrites, and where the class is HostChosen.
  int Bank = -1;     ///< -1 in rewrites.
  bool Dead = false; ///< No step reads it.
};

struct Plan {
  unsigned Rule = 0;
  llvm::MachineInstr *Root = nullptr;
  /// The instructions under the root that the pattern itself spells out,
  /// constants left aside.
  llvm::SmallVector<llvm::MachineInstr *, 8> Covered;
  /// The instructions that operand forms looked through.
  llvm::SmallVector<llvm::MachineInstr *, 8> Absorbed;
  /// In order. The root's results appear as Reg definitions. A physical input
  /// is a COPY step before its reader, a physical result one after its writer.
  llvm::SmallVector<Step, 8> Steps;
  llvm::SmallVector<Value, 32> Values;
  llvm::SmallVector<Temporary, 8> Temps;
  llvm::SmallVector<std::function<void(llvm::MachineInstrBuilder &)>, 0>
      Renderers;

  /// The class of an operand of COPY, REG_SEQUENCE and their like. Only LLVM's
  /// own descriptions have these: a Bound description's host picks the classes.
  struct Constraint {
    uint16_t Step, Operand;
    unsigned Class;
  };
  llvm::SmallVector<Constraint, 0> Constraints;
  /// Where the matcher keeps the operands that forms yield.
  llvm::BumpPtrAllocator Scratch;

  llvm::MutableArrayRef<Value> operands(const Step &S) {
    return {Values.data() + S.First, S.Size};
  }
};

} // namespace wavesel

#endif // WAVESEL_MATCHER_PLAN_H
