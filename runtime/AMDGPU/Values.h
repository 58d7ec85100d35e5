//===- Values.h - Where a function's values live ----------------*- C++ -*-===//
//
// Selection asks about a value far more often than it changes one, and a
// register class no longer tells the bank of a boolean. So banks and sizes are
// kept in a table of our own, next to the look-ups that see through copies.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_AMDGPU_VALUES_H
#define WAVESEL_AMDGPU_VALUES_H

#include "AMDGPU/Invariant.h"
#include "AMDGPU/Machine.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace wavesel::AMDGPU {

constexpr uint32_t FastMathFlags =
    llvm::MachineInstr::FmNoNans | llvm::MachineInstr::FmNoInfs |
    llvm::MachineInstr::FmNsz | llvm::MachineInstr::FmArcp |
    llvm::MachineInstr::FmContract | llvm::MachineInstr::FmAfn |
    llvm::MachineInstr::FmReassoc;

/// Whether such an instruction gives its operand's bits, all as they are.
constexpr bool keepsBits(unsigned Opcode) {
  using namespace llvm::TargetOpcode;
  return llvm::is_contained<unsigned>({COPY, G_BITCAST, G_INTTOPTR, G_PTRTOINT,
                                       G_FREEZE, G_ASSERT_ZEXT, G_ASSERT_SEXT,
                                       G_ASSERT_ALIGN, G_CONSTANT_FOLD_BARRIER},
                                      Opcode);
}

/// A constant, or some bits of a register.
struct Item {
  llvm::Register Reg; ///< None for a constant.
  uint16_t Offset = 0, Bits = 0;
  uint8_t Bank = SGPRBankID;
  /// A whole VGPR that already holds this scalar, if one was looked through.
  llvm::Register Copy;
  int64_t Number = 0;

  static Item constant(int64_t Number, unsigned Bits) {
    Item Result;
    Result.Number = Number;
    Result.Bits = Bits;
    return Result;
  }
  bool isConstant() const { return !Reg; }
  bool isScalar() const { return Bank == SGPRBankID || Bank == VCCBankID; }
  bool operator==(const Item &Other) const {
    return Reg == Other.Reg && Offset == Other.Offset &&
           Number == Other.Number && (Bits + 31) / 32 == (Other.Bits + 31) / 32;
  }
};

/// The reachable blocks, each before those that dominate it.
llvm::SmallVector<llvm::MachineBasicBlock *, 0>
blocksInPostOrder(llvm::MachineFunction &MF);

class Values {
public:
  Values(llvm::MachineFunction &MF, Machine &M);

  llvm::MachineFunction &MF;
  llvm::MachineRegisterInfo &MRI;
  Machine &M;
  /// The block being worked on. Lanes leave a loop at different times, so a
  /// scalar stands for a vector value only within the block that relates them.
  llvm::MachineBasicBlock *Block = nullptr;

  static constexpr uint8_t NoBank = 0xff;

  unsigned bankOf(llvm::Register R) { return entry(R).Bank; }
  unsigned bitsOf(llvm::Register R) { return entry(R).Bits; }
  unsigned storageOf(llvm::Register R) {
    const Entry &E = entry(R);
    return M.storage(E.Bank, E.Bits);
  }
  void setBank(llvm::Register R, unsigned Bank);
  /// Reads the banks again after LLVM has assigned some.
  void refresh();

  /// A new register, with a class.
  llvm::Register create(unsigned Bank, unsigned Bits,
                        const RegClass *Class = nullptr);

  llvm::MachineInstr *definition(llvm::Register R) const {
    auto Def = MRI.def_begin(R);
    return Def == MRI.def_end() ? nullptr : Def->getParent();
  }

  /// All of \p R, which may be physical, or the part that \p SubReg names.
  Item item(llvm::Register R, unsigned SubReg = 0) {
    Item Whole;
    name(R, Whole);
    return SubReg ? part(Whole, SubReg) : Whole;
  }
  Item part(Item Whole, unsigned SubReg) const;

  /// The same bits where they first appear: before any copies, casts, merges
  /// and splits. Only a machine instruction may ignore a freeze.
  Item origin(Item I, bool PastFreeze = true) {
    goToOrigin(I, PastFreeze);
    return I;
  }
  /// The origin of all of \p R, written into a new item.
  void findOrigin(llvm::Register R, Item &Into) {
    name(R, Into);
    goToOrigin(Into, /*PastFreeze=*/true);
  }

  /// The register that \p R is a plain copy of, across banks too.
  llvm::Register original(llvm::Register R);

  std::optional<int64_t> constantOf(llvm::Register R) {
    const llvm::MachineInstr *Def = definition(R);
    if (Def && Def->getOpcode() == llvm::TargetOpcode::COPY)
      Def = definition(original(R));
    if (!Def || !isConstant(*Def) || bitsOf(R) > 64)
      return std::nullopt;
    return bitsOfConstant(*Def, 0, bitsOf(R));
  }

  static bool isConstant(const llvm::MachineInstr &MI) {
    return MI.getOpcode() == llvm::TargetOpcode::G_CONSTANT ||
           MI.getOpcode() == llvm::TargetOpcode::G_FCONSTANT;
  }

private:
  struct Entry {
    uint16_t Bits;
    uint8_t Bank;
  };

  Entry &entry(llvm::Register R) {
    unsigned Index = R.virtRegIndex();
    if (LLVM_UNLIKELY(Index >= Entries.size()))
      readNewRegisters();
    return Entries[Index];
  }
  void readNewRegisters(bool SkipUnused = false);
  Entry physical(llvm::Register R);
  static int64_t bitsOfConstant(const llvm::MachineInstr &Def, unsigned Offset,
                                unsigned Bits);
  void name(llvm::Register R, Item &Into) {
    Entry E = LLVM_LIKELY(R.isVirtual()) ? entry(R) : physical(R);
    Into.Reg = R;
    Into.Bank = E.Bank;
    Into.Bits = E.Bits;
  }
  void goToOrigin(Item &I, bool PastFreeze) {
    const llvm::MachineInstr *Def =
        I.Reg.isVirtual() ? definition(I.Reg) : nullptr;
    if (Def && Def->getOpcode() < PassesBitsOn.size() &&
        PassesBitsOn[Def->getOpcode()])
      trace(I, Def, PastFreeze);
  }
  void trace(Item &I, const llvm::MachineInstr *Def, bool PastFreeze);
  bool stepBack(Item &I, const llvm::MachineInstr &Def);
  bool moveTo(Item &I, const llvm::MachineInstr &Def, unsigned Operand,
              unsigned Offset);

  using OpcodeSet =
      std::array<bool, llvm::TargetOpcode::PRE_ISEL_GENERIC_OPCODE_END>;
  /// The opcodes that stepBack knows.
  static const OpcodeSet PassesBitsOn;
  std::vector<Entry> Entries;
};

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_VALUES_H
