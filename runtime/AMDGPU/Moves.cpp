//===- Moves.cpp - Gets a value into a register of some kind --------------===//

#include "AMDGPU/Emitter.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

MachineInstrBuilder Emitter::start(unsigned Number) {
  return BuildMI(*At->getParent(), *At, At->getDebugLoc(), M.TII.get(Number));
}

MachineInstrBuilder Emitter::start(unsigned Number, Register Result) {
  settle(Result);
  return start(Number).addDef(Result);
}

/// Narrows \p R's class until its part \p SubReg lies in \p Class.
bool Emitter::narrow(Register R, unsigned SubReg, const RegClass *Class) {
  const RegClass *Given = MRI.getRegClassOrNull(R);
  const RegClass *Old = Given ? Given : M.classFor(V.bankOf(R), V.bitsOf(R));
  const RegClass *New = Old;
  if (SubReg)
    New = Class ? M.TRI.getMatchingSuperRegClass(Old, Class, SubReg)
                : M.TRI.getSubClassWithSubReg(Old, SubReg);
  else if (Class && !Class->hasSubClassEq(Old))
    New = M.TRI.getCommonSubClass(Old, Class);
  if (New != Given)
    MRI.setRegClass(R, New ? New : Old);
  return New != nullptr;
}

/// An operand that names \p Bits bits starting at \p I, in \p Class if given.
MachineOperand Emitter::use(const Item &I, unsigned Bits,
                            const RegClass *Class) {
  if (I.isConstant())
    return MachineOperand::CreateImm(I.Number);
  MachineOperand Result = MachineOperand::CreateReg(I.Reg, /*isDef=*/false);
  if (I.Reg.isPhysical())
    return Result;

  Bits = M.storage(I.Bank, Bits);
  unsigned Storage = V.storageOf(I.Reg);
  if (LLVM_UNLIKELY(Bits == 32 && (Storage == 16 || I.Offset % 32)))
    return use(widened(I), Bits, Class);
  unsigned SubReg = Bits < Storage ? M.subRegister(I.Offset, Bits) : 0;
  insist(SubReg || Bits >= Storage, "a part of a register has a name");
  Result.setSubReg(SubReg);
  if (LLVM_LIKELY(constrain(I.Reg, SubReg, Class)))
    return Result;
  Register Fitting = V.create(I.Bank, I.Bank == VCCBankID ? 1 : Bits, Class);
  if (SubReg && !constrain(I.Reg, SubReg, nullptr)) {
    // Only some runs of SGPRs have a name.
    SmallVector<std::pair<Item, unsigned>, 8> Words;
    for (unsigned Low = 0; Low != Bits; Low += 32)
      Words.push_back(
          {V.part(I, M.subRegister(Low, 32)), M.subRegister(Low, 32)});
    merge(Fitting, Words);
  } else {
    start(COPY, Fitting).add(Result);
  }
  return MachineOperand::CreateReg(Fitting, /*isDef=*/false);
}

/// A whole VGPR whose low half is the 16-bit value \p I.
Item Emitter::widened(Item I) {
  Register High = V.create(VGPRBankID, 16), Whole = V.create(VGPRBankID, 32);
  undefine(High);
  merge(Whole, {{I, lo16}, {V.item(High), hi16}});
  return V.item(Whole);
}

Emitter::MoveKey Emitter::keyOf(const Item &I, unsigned Bank) {
  uint64_t Shape = Bank << 8 | divideCeil(I.Bits, 32);
  return {Shape << 48 | uint64_t(I.Offset) << 32 | I.Reg.id(), I.Number};
}

bool Emitter::hasCopy(const Item &I) const {
  return (I.Copy && !MRI.hasOneNonDBGUse(I.Copy)) ||
         Moves.contains(keyOf(I, VGPRBankID));
}

/// \p I in a new register of \p Bank.
Item Emitter::moved(Item I, unsigned Bank) {
  Register To = V.create(Bank, alignTo(I.Bits, 32));
  copy(To, I);
  return V.item(To);
}

/// LLVM may merge a store with its neighbours, and then turn a 64-bit move into
/// one to a misaligned pair.
Item Emitter::movedByHalves(Item I) {
  Register To = V.create(VGPRBankID, 64);
  merge(To, {{V.part(I, sub0), sub0}, {V.part(I, sub1), sub1}});
  return V.item(To);
}

/// Like moved, but all users in a block share one move.
Item Emitter::shared(Item I, unsigned Bank) {
  if (Bank == VGPRBankID && I.Copy)
    return V.item(I.Copy);
  // A plan's own temporaries have no type.
  if (!I.isScalar() || (!I.isConstant() && !MRI.getType(I.Reg).isValid()))
    return moved(I, Bank);
  // Above all that is selected, it comes before each of its users.
  auto Topmost = [&] { return Next ? Next->getNextNode() : &V.Block->front(); };
  SaveAndRestore Above(At, Topmost());
  MoveKey Key = keyOf(I, Bank);
  if (auto [First, Last] = Moves.lookup(Key); First) {
    if (First != At)
      V.Block->splice(At, V.Block, First, std::next(Last->getIterator()));
    return V.item(Last->getOperand(0).getReg());
  }
  Item Result = moved(I, Bank);
  Moves[Key] = {Topmost(), At->getPrevNode()};
  ScalarLiterals += Bank == SGPRBankID;
  return Result;
}

void Emitter::materialize(Register To, int64_t Number) {
  bool IsVector = V.bankOf(To) == VGPRBankID;
  unsigned Bits = V.storageOf(To);
  if (Bits == 16) {
    start(V_MOV_B16_t16_e64, To).addImm(0).addImm(Number).addImm(0);
  } else if (Bits == 32) {
    start(IsVector ? V_MOV_B32_e32 : S_MOV_B32, To)
        .addImm(SignExtend64<32>(Number));
  } else if (IsVector) {
    start(V_MOV_B64_PSEUDO, To).addImm(Number);
  } else {
    bool IsFree = M.opcode(S_MOV_B64).Slots[1].Source->Free(Number, Predicates);
    start(IsFree ? S_MOV_B64 : S_MOV_B64_IMM_PSEUDO, To).addImm(Number);
  }
}

void Emitter::readFirstLane(Register To, Item From) {
  if (From.Bank != VGPRBankID)
    From = moved(From, VGPRBankID);
  const Opcode &Op = M.opcode(V_READFIRSTLANE_B32);
  SmallVector<std::pair<Item, unsigned>, 4> Parts;
  for (unsigned Offset = 0; Offset < From.Bits; Offset += 32) {
    unsigned SubReg = M.subRegister(Offset, 32);
    Register Part = V.create(SGPRBankID, 32, Op.Slots[0].Scalar);
    MachineOperand Source =
        use(From.Bits > 32 ? V.part(From, SubReg) : From, Op.Slots[1]);
    start(V_READFIRSTLANE_B32, Part).add(Source);
    Parts.push_back({V.item(Part), SubReg});
  }
  if (Parts.size() == 1)
    copy(To, Parts[0].first);
  else
    merge(To, Parts);
}

void Emitter::copy(Register To, Item From) {
  if (To == SCC)
    return setSCC(From);
  if (From.Reg == SCC)
    return saveSCC(To);
  if (To == VCC && From.Bits == 1) {
    To = M.IsWave32 ? VCC_LO : VCC;
    // A branch would see the bits of inactive lanes.
    if (At->isBranch())
      return keepActiveLanes(To, From);
  }
  Item Target = V.item(To);

  if (To.isPhysical()) {
    if (From.Bits == 1 && Target.Bank == SGPRBankID)
      From = asMask(From);
    else if (From.isConstant() || (Target.isScalar() && !From.isScalar()))
      From = moved(From, Target.isScalar() ? SGPRBankID : VGPRBankID);
    MachineOperand Source =
        use(From, std::max(Target.Bits, From.Bits), nullptr);
    start(COPY, To).add(Source);
    return;
  }
  if (Target.Bits == 1 && From.Bits == 1 &&
      (From.isConstant() || From.Bank != Target.Bank))
    return copyBoolean(To, From);
  if (From.isConstant()) {
    if (Target.isScalar() || Target.Bank == VGPRBankID)
      return materialize(To, From.Number);
    From = moved(From, VGPRBankID);
  }
  if (Target.isScalar() && !From.isScalar())
    return readFirstLane(To, From);

  // Parts that are put together in SGPRs first would each move twice.
  if (Target.Bank == VGPRBankID && From.Bank == SGPRBankID && From.Bits > 32 &&
      From.Reg.isVirtual() && From.Bits == V.bitsOf(From.Reg))
    if (auto *Whole = dyn_cast_or_null<GMergeLikeInstr>(V.definition(From.Reg));
        Whole && V.bitsOf(Whole->getSourceReg(0)) % 32 == 0)
      return mergeSources(To, *Whole);

  unsigned Bits = V.storageOf(To);
  if (Bits == 16 && From.Bank != VGPRBankID)
    From = moved(From, VGPRBankID);
  MachineOperand Source = use(From, Bits, nullptr);
  start(COPY, To).add(Source);
}

void Emitter::merge(Register To, ArrayRef<std::pair<Item, unsigned>> Parts) {
  unsigned Bank = V.bankOf(To);
  SmallVector<MachineOperand, 8> Sources;
  for (auto [Part, SubReg] : Parts) {
    unsigned Bits = M.TRI.getSubRegIdxSize(SubReg);
    insist(SubReg, "each part of a merge has a place");
    if (Part.isConstant() || Part.Bank != Bank) {
      // Each part needs a register of its own, so sharing would save nothing.
      Register Own = V.create(Bank, Bits);
      const MachineInstr *Def =
          Part.Reg.isVirtual() ? V.definition(Part.Reg) : nullptr;
      if (Def && Def->getOpcode() == G_IMPLICIT_DEF)
        undefine(Own);
      else
        copy(Own, Part);
      Part = V.item(Own);
    }
    Sources.push_back(use(Part, Bits, nullptr));
    Sources.push_back(MachineOperand::CreateImm(SubReg));
  }
  start(REG_SEQUENCE, To).add(Sources);
}

void Emitter::mergeSources(Register To, const MachineInstr &Merge) {
  SmallVector<std::pair<Item, unsigned>, 8> Parts;
  for (const MachineOperand &Source : Merge.explicit_uses()) {
    Item Part = V.item(Source.getReg());
    Parts.push_back(
        {V.origin(Part), M.subRegister(Parts.size() * Part.Bits, Part.Bits)});
  }
  merge(To, Parts);
}

void Emitter::undefine(Register To) { start(IMPLICIT_DEF, To); }

} // namespace wavesel::AMDGPU
