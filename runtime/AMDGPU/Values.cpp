//===- Values.cpp - Where a function's values live ------------------------===//

#include "AMDGPU/Values.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

/// Keeps the time linear however long a chain of copies is.
static constexpr unsigned MaxLookThrough = 12;

Values::Values(MachineFunction &MF, Machine &M)
    : MF(MF), MRI(MF.getRegInfo()), M(M) {
  Entries.reserve(MRI.getNumVirtRegs() * 3 / 2);
  readNewRegisters(/*SkipUnused=*/true);
}

void Values::readNewRegisters(bool SkipUnused) {
  unsigned First = Entries.size();
  Entries.resize(MRI.getNumVirtRegs());
  for (unsigned I = First, E = Entries.size(); I != E; ++I) {
    Register R = Register::index2VirtReg(I);
    // The combiners leave many behind.
    if (SkipUnused && MRI.reg_empty(R))
      continue;
    LLT Type = MRI.getType(R);
    unsigned Bits = 32;
    if (Type != LLT::scalar(32))
      Bits = Type.isValid() ? Type.getSizeInBits().getFixedValue() : 0;
    unsigned Bank = NoBank;
    if (const RegisterBank *Assigned = MRI.getRegBankOrNull(R)) {
      Bank = Assigned->getID();
    } else if (const RegClass *Class = MRI.getRegClassOrNull(R)) {
      Bank = M.RBI.getRegBankFromRegClass(*Class, Type).getID();
      if (Bank != VCCBankID)
        Bits = M.TRI.getRegSizeInBits(*Class);
    }
    Entries[I] = {static_cast<uint16_t>(Bits), static_cast<uint8_t>(Bank)};
  }
}

SmallVector<MachineBasicBlock *, 0> blocksInPostOrder(MachineFunction &MF) {
  // Blocks have dense numbers, which llvm::post_order does not use.
  BitVector Seen(MF.getNumBlockIDs());
  SmallVector<MachineBasicBlock *, 0> Order;
  SmallVector<std::pair<MachineBasicBlock *, unsigned>, 16> Path;
  auto Enter = [&](MachineBasicBlock *MBB) {
    if (!Seen[MBB->getNumber()])
      Path.push_back({MBB, 0});
    Seen.set(MBB->getNumber());
  };
  for (Enter(&MF.front()); !Path.empty();) {
    auto &[MBB, Done] = Path.back();
    if (Done != MBB->succ_size())
      Enter(MBB->succ_begin()[Done++]);
    else
      Order.push_back(Path.pop_back_val().first);
  }
  return Order;
}

void Values::refresh() {
  Entries.clear();
  readNewRegisters();
}

void Values::setBank(Register R, unsigned Bank) {
  entry(R).Bank = Bank;
  MRI.setRegBank(R, M.RBI.getRegBank(Bank));
}

Register Values::create(unsigned Bank, unsigned Bits, const RegClass *Class) {
  if (LLVM_UNLIKELY(Entries.size() != MRI.getNumVirtRegs()))
    readNewRegisters();
  Entries.push_back({static_cast<uint16_t>(Bits), static_cast<uint8_t>(Bank)});
  return MRI.createVirtualRegister(Class ? Class : M.classFor(Bank, Bits));
}

Values::Entry Values::physical(Register R) {
  const RegClass *Class = M.TRI.getPhysRegBaseClass(R);
  if (!Class)
    Class = M.TRI.getMinimalPhysRegClass(R);
  return {static_cast<uint16_t>(M.TRI.getRegSizeInBits(*Class)),
          static_cast<uint8_t>(M.bankOf(*Class))};
}

Item Values::part(Item Whole, unsigned SubReg) const {
  unsigned Offset = M.TRI.getSubRegIdxOffset(SubReg);
  insist(Offset < 1024, "a part starts at a known bit");
  Whole.Bits = M.TRI.getSubRegIdxSize(SubReg);
  Whole.Copy = Register();
  if (Whole.isConstant())
    Whole.Number = SignExtend64(Whole.Number >> Offset, Whole.Bits);
  else
    Whole.Offset += Offset;
  return Whole;
}

int64_t Values::bitsOfConstant(const MachineInstr &Def, unsigned Offset,
                               unsigned Bits) {
  const MachineOperand &MO = Def.getOperand(1);
  auto Extract = [&](const APInt &All) {
    return SignExtend64(All.isSingleWord()
                            ? All.getZExtValue() >> Offset
                            : All.extractBitsAsZExtValue(Bits, Offset),
                        Bits);
  };
  return MO.isCImm() ? Extract(MO.getCImm()->getValue())
                     : Extract(MO.getFPImm()->getValueAPF().bitcastToAPInt());
}

/// Continues with an operand of \p Def, if an instruction could name the bits
/// there.
bool Values::moveTo(Item &I, const MachineInstr &Def, unsigned Operand,
                    unsigned Offset) {
  const MachineOperand &MO = Def.getOperand(Operand);
  if (!MO.getReg().isVirtual() || MO.getSubReg())
    return false;
  Item Next = item(MO.getReg());
  if (Offset + I.Bits > Next.Bits || (I.Bits == 1) != (Next.Bits == 1))
    return false;
  if (Next.Bank != I.Bank && I.Bank != NoBank) {
    // An accumulator register is no operand for most instructions.
    if (!Next.isScalar() || Def.getParent() != Block)
      return false;
    if (I.Bank == VGPRBankID && !I.Offset && I.Bits == bitsOf(I.Reg))
      I.Copy = I.Reg;
  }
  unsigned Alignment = 32;
  if (I.Bits > 32)
    Alignment = Next.Bank == SGPRBankID && I.Bits > 64 ? 128 : 64;
  else if (M.storage(Next.Bank, I.Bits) == 16)
    Alignment = 16;
  if (Offset % Alignment || (I.Bits > 32 && I.Bits != Next.Bits &&
                             !M.subRegister(Offset, alignTo(I.Bits, 32))))
    return false;
  I.Reg = Next.Reg;
  I.Bank = Next.Bank;
  I.Offset = Offset;
  return true;
}

const Values::OpcodeSet Values::PassesBitsOn = [] {
  OpcodeSet Result = {};
  for (unsigned Opcode = 0; Opcode != Result.size(); ++Opcode)
    Result[Opcode] = keepsBits(Opcode);
  for (unsigned Opcode : {G_CONSTANT, G_FCONSTANT, G_ZEXT, G_TRUNC, G_ANYEXT,
                          G_SEXT, G_LSHR, G_ASHR, G_SHL, G_UNMERGE_VALUES,
                          G_MERGE_VALUES, G_BUILD_VECTOR, G_CONCAT_VECTORS})
    Result[Opcode] = true;
  return Result;
}();

bool Values::stepBack(Item &I, const MachineInstr &Def) {
  auto BecomeConstant = [&](int64_t Number) {
    Register Copy = I.Copy;
    if (I.Bank == VGPRBankID && I.Bits == bitsOf(I.Reg) &&
        Def.getParent() == Block)
      Copy = I.Reg;
    I.Reg = Register();
    I.Offset = 0;
    I.Bank = SGPRBankID;
    I.Number = Number;
    I.Copy = Copy;
    return false;
  };
  auto InputBits = [&] { return bitsOf(Def.getOperand(1).getReg()); };

  switch (Def.getOpcode()) {
  case G_CONSTANT:
  case G_FCONSTANT:
    return I.Bits <= 64 &&
           BecomeConstant(bitsOfConstant(Def, I.Offset, I.Bits));
  case COPY:
    // A copy that reads EXEC keeps the value that each lane saw last.
    return Def.getNumOperands() == 2 && moveTo(I, Def, 1, I.Offset);
  case G_ZEXT:
  case G_TRUNC:
  case G_ANYEXT:
  case G_SEXT:
    if (MRI.getType(I.Reg).isVector())
      return false;
    if (Def.getOpcode() == G_ZEXT && I.Offset >= InputBits() && I.Bits <= 64)
      return BecomeConstant(0);
    return moveTo(I, Def, 1, I.Offset);
  case G_LSHR:
  case G_ASHR:
  case G_SHL: {
    // Part of a shifted value may be a part of the original that has a name.
    if (I.Bits >= InputBits() || MRI.getType(I.Reg).isVector())
      return false;
    int64_t By = constantOf(Def.getOperand(2).getReg()).value_or(-1);
    if (By < 0 || By >= InputBits())
      return false;
    if (Def.getOpcode() != G_SHL)
      return moveTo(I, Def, 1, I.Offset + By);
    return By <= I.Offset && moveTo(I, Def, 1, I.Offset - By);
  }
  case G_UNMERGE_VALUES: {
    // Parts that other blocks use coalesce better under their own names.
    if (Def.getParent() != Block && I.Bank == VGPRBankID)
      return false;
    unsigned Index = MRI.def_begin(I.Reg)->getOperandNo();
    return moveTo(I, Def, Def.getNumOperands() - 1,
                  (Index * bitsOf(I.Reg)) + I.Offset);
  }
  case G_MERGE_VALUES:
  case G_BUILD_VECTOR:
  case G_CONCAT_VECTORS: {
    unsigned Piece = InputBits();
    return moveTo(I, Def, 1 + (I.Offset / Piece), I.Offset % Piece);
  }
  default:
    return keepsBits(Def.getOpcode()) && moveTo(I, Def, 1, I.Offset);
  }
}

void Values::trace(Item &I, const MachineInstr *Def, bool PastFreeze) {
  for (unsigned Steps = 0; Def && Steps != MaxLookThrough; ++Steps) {
    if ((!PastFreeze && Def->getOpcode() == G_FREEZE) || !stepBack(I, *Def))
      break;
    Def = definition(I.Reg);
  }
}

Register Values::original(Register R) {
  for (unsigned Steps = 0; Steps != MaxLookThrough; ++Steps) {
    const MachineInstr *Def = definition(R);
    if (!Def || Def->getOpcode() != COPY || Def->getNumOperands() != 2)
      break;
    Register Source = Def->getOperand(1).getReg();
    if (!Source.isVirtual() || MRI.getType(Source) != MRI.getType(R))
      break;
    // A constant is the same everywhere.
    if (Def->getParent() != Block && bankOf(Source) != bankOf(R)) {
      const MachineInstr *Before = definition(Source);
      if (!Before || !isConstant(*Before))
        break;
    }
    R = Source;
  }
  return R;
}

} // namespace wavesel::AMDGPU
