//===- Machine.cpp - One subtarget's instructions and classes -------------===//

#include "AMDGPU/Machine.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace wavesel::AMDGPU {

Machine::Machine(MachineFunction &MF)
    : STI(MF.getSubtarget()), TII(*STI.getInstrInfo()),
      TRI(*STI.getRegisterInfo()), RBI(*STI.getRegBankInfo()),
      IsWave32(STI.checkFeatures("+wavefrontsize32")),
      IsTrue16(STI.checkFeatures("+true16,+real-true16")),
      Opcodes(/*NumElementsToReserve=*/256) {
  MachineRegisterInfo Scratch(&MF);
  findClasses(Scratch);
  for (unsigned Index = TRI.getNumSubRegIndices() - 1; Index; --Index) {
    unsigned Offset = TRI.getSubRegIdxOffset(Index);
    unsigned Bits = TRI.getSubRegIdxSize(Index);
    if (Bits >= 16 && Offset + Bits <= MaxHalves * 16)
      SubRegs[Offset / 16][Bits / 16] = Index;
  }
}

/// LLVM tells the class for a bank and a size only of an existing register.
void Machine::findClasses(MachineRegisterInfo &MRI) {
  Register Sample = MRI.createGenericVirtualRegister(LLT::scalar(1));
  auto Find = [&](unsigned Bank, unsigned Bits) {
    MRI.setType(Sample, LLT::scalar(Bits));
    MRI.setRegBank(Sample, RBI.getRegBank(Bank));
    Classes[Bank][storage(Bank, Bits) / 16] =
        TRI.getConstrainedRegClassForOperand(
            MachineOperand::CreateReg(Sample, /*isDef=*/false), MRI);
  };
  Find(VCCBankID, 1);
  if (IsTrue16)
    Find(VGPRBankID, 16);
  for (unsigned Bank = 0; Bank != NumBanks; ++Bank)
    if (Bank != VCCBankID)
      for (unsigned Bits = 32; Bits <= MaxHalves * 16; Bits += 32)
        Find(Bank, Bits);
}

unsigned Machine::bankOf(const RegClass &Class) const {
  return RBI.getRegBankFromRegClass(Class, LLT()).getID();
}

Slot Machine::describeOperand(const MCInstrDesc &Desc, unsigned Index) const {
  Slot Result;
  const RegClass *Class = TII.getRegClass(Desc, Index);
  if (!Class)
    return Result;
  Result.Bits = TRI.getRegSizeInBits(*Class);
  auto Within = [&](unsigned Bank) -> const RegClass * {
    const RegClass *Widest = classFor(Bank, Result.Bits);
    if (!Widest)
      return nullptr;
    if (const RegClass *Common = TRI.getCommonSubClass(Widest, Class))
      return Common->isAllocatable() ? Common : TRI.getAllocatableClass(Common);
    // A 16-bit operand takes a whole SGPR.
    return Class->contains(Widest->getRegister(0)) ? Widest : nullptr;
  };
  Result.Scalar = Within(SGPRBankID);
  Result.Vector = Within(VGPRBankID);
  return Result;
}

static const LimitInfo *findLimit(StringRef Name,
                                  const PredicateSet &Predicates) {
  static const auto Globs =
      map_to_vector(generated::Budget.Limits, [](const LimitInfo &Limit) {
        return cantFail(GlobPattern::create(Limit.Glob, 1024));
      });
  for (auto [Limit, Glob] : zip(generated::Budget.Limits, Globs))
    if (holdAll(Limit.Predicates, Predicates) && Glob.match(Name))
      return &Limit;
  return nullptr;
}

const Opcode *Machine::describe(unsigned Number) {
  const MCInstrDesc &Desc = TII.get(Number);
  MutableArrayRef<Slot> Slots(Memory.Allocate<Slot>(Desc.getNumOperands()),
                              Desc.getNumOperands());
  for (auto [Index, S] : enumerate(Slots))
    S = describeOperand(Desc, Index);

  const InstructionInfo *Declared =
      partition_point(generated::Instructions, [&](const InstructionInfo &I) {
        return I.Opcode < Number;
      });
  if (Declared != generated::Instructions.end() && Declared->Opcode == Number)
    for (auto [S, Operand] : zip(Slots, Declared->Operands)) {
      S.Source = Operand.Source;
      S.IsMask = Operand.Bank == static_cast<int>(VCCBankID);
    }

  StringRef Name = TII.getName(Number);
  auto *Result =
      new (Memory) Opcode{&Desc, Slots, INT16_MAX, 1, Name.starts_with("V_")};
  for (unsigned I = Desc.getNumDefs(); I < Slots.size() && I < 32; ++I)
    Result->Inputs |= uint32_t(Slots[I].Bits != 0) << I;
  if (const LimitInfo *Limit = findLimit(Name, Predicates)) {
    Result->Literals = Limit->Literals;
    Result->Reads = Limit->Reads;
    for (MCPhysReg Read : Desc.implicit_uses())
      Result->Reads -= is_contained(generated::Budget.ImplicitReads, Read);
  }
  return Opcodes[Number] = Result;
}

} // namespace wavesel::AMDGPU
