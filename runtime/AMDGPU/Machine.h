//===- Machine.h - One subtarget's instructions and classes -----*- C++ -*-===//
//
// Joins what the description declares with what the installed LLVM says
// through its public interfaces. Everything is worked out on first use and
// kept.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_AMDGPU_MACHINE_H
#define WAVESEL_AMDGPU_MACHINE_H

#include "Matcher/Tables.h"
#include "WaveselBindings.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/Allocator.h"

namespace wavesel::AMDGPU {

using RegClass = llvm::TargetRegisterClass;

/// What one explicit operand of an instruction takes.
struct Slot {
  /// The class that a register of each kind must have; null if it takes none.
  const RegClass *Scalar = nullptr, *Vector = nullptr;
  const SourceInfo *Source = nullptr; ///< Null if it takes no constants.
  uint16_t Bits = 0;                  ///< 0 for an immediate or a block.
  bool IsMask = false;
};

struct Opcode {
  const llvm::MCInstrDesc *Desc;
  llvm::ArrayRef<Slot> Slots;
  /// The budget, less the implicit reads.
  int Reads, Literals;
  bool IsVALU;
  /// A bit for each explicit use that takes a register.
  uint32_t Inputs = 0;
};

class Machine {
public:
  /// The description's view of the subtarget that compiles \p MF.
  explicit Machine(llvm::MachineFunction &MF);
  /// Limits may depend on the subtarget's features, but not on the function.
  void setPredicates(const PredicateSet &Holding) { Predicates = Holding; }

  const llvm::TargetSubtargetInfo &STI;
  const llvm::TargetInstrInfo &TII;
  const llvm::TargetRegisterInfo &TRI;
  const llvm::RegisterBankInfo &RBI;
  const bool IsWave32, IsTrue16;

  const Opcode &opcode(unsigned Number) {
    const Opcode *Known = Opcodes.lookup(Number);
    return *(LLVM_LIKELY(Known) ? Known : describe(Number));
  }

  /// How many bits of a register a value of this size occupies.
  unsigned storage(unsigned Bank, unsigned Bits) const {
    if (Bank == VCCBankID)
      return IsWave32 ? 32 : 64;
    if (Bits == 16 && IsTrue16 && Bank == VGPRBankID)
      return 16;
    return (Bits + 31) & ~31U;
  }

  /// The widest class for such a value, or null if there is none.
  const RegClass *classFor(unsigned Bank, unsigned Bits) const {
    unsigned Halves = storage(Bank, Bits) / 16;
    return Halves <= MaxHalves ? Classes[Bank][Halves] : nullptr;
  }

  /// The index of that part of a register, or 0 if it has none.
  unsigned subRegister(unsigned Offset, unsigned Bits) const {
    return Offset + Bits <= MaxHalves * 16 ? SubRegs[Offset / 16][Bits / 16]
                                           : 0;
  }

  unsigned bankOf(const RegClass &Class) const;
  unsigned forWave(unsigned Of32, unsigned Of64) const {
    return IsWave32 ? Of32 : Of64;
  }
  llvm::Register exec() const { return forWave(EXEC_LO, EXEC); }

private:
  static constexpr unsigned NumBanks = 4, MaxHalves = 64;

  void findClasses(llvm::MachineRegisterInfo &MRI);
  const Opcode *describe(unsigned Number);
  Slot describeOperand(const llvm::MCInstrDesc &Desc, unsigned Index) const;

  PredicateSet Predicates;
  llvm::DenseMap<unsigned, const Opcode *> Opcodes;
  llvm::BumpPtrAllocator Memory;
  const RegClass *Classes[NumBanks][MaxHalves + 1] = {};
  uint16_t SubRegs[MaxHalves][MaxHalves + 1] = {};
};

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_MACHINE_H
