//===- ByHand.cpp - Selection that no rule can express --------------------===//

#include "AMDGPU/ByHand.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

bool onlyMovesBits(const MachineInstr &MI, const MachineRegisterInfo &MRI) {
  auto TypeOf = [&](unsigned I) {
    return MRI.getType(MI.getOperand(I).getReg());
  };
  switch (MI.getOpcode()) {
  case G_PHI:
  case G_IMPLICIT_DEF:
    return true;
  case G_TRUNC:
    return TypeOf(0).isScalar() && TypeOf(0).getSizeInBits() > 1;
  case G_UNMERGE_VALUES:
    return TypeOf(0).getSizeInBits() % 32 == 0;
  case G_MERGE_VALUES:
  case G_BUILD_VECTOR:
  case G_CONCAT_VECTORS:
    return TypeOf(1).getSizeInBits() % 32 == 0;
  default:
    return keepsBits(MI.getOpcode());
  }
}

bool fitsRegisters(const MachineInstr &MI, Values &V) {
  unsigned Offset = 0;
  bool HasParts = isa<GUnmerge, GMergeLikeInstr>(MI);
  unsigned Whole = isa<GUnmerge>(MI) ? MI.getNumOperands() - 1 : 0;
  for (const MachineOperand &MO : MI.operands()) {
    if (!MO.isReg() || !MO.getReg().isVirtual())
      continue;
    unsigned Bits = V.bitsOf(MO.getReg());
    if (!V.M.classFor(VGPRBankID, Bits))
      return false;
    if (HasParts && MO.getOperandNo() != Whole &&
        !V.M.subRegister(std::exchange(Offset, Offset + Bits), Bits))
      return false;
  }
  return true;
}

bool isSelectedByHand(const MachineInstr &MI, Values &V) {
  if (MI.getOpcode() == G_SI_CALL)
    return V.bankOf(MI.getOperand(1).getReg()) == SGPRBankID;
  return onlyMovesBits(MI, V.MRI) ||
         (MI.getOpcode() == G_TRUNC &&
          V.bitsOf(MI.getOperand(0).getReg()) == 1 &&
          V.bankOf(MI.getOperand(0).getReg()) == VGPRBankID);
}

/// The machine opcode that takes the same operands, if there is one.
static std::optional<unsigned> counterpartOf(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case G_PHI:
    return PHI;
  case G_IMPLICIT_DEF:
    return IMPLICIT_DEF;
  case G_SI_CALL:
    return SI_CALL;
  default:
    return std::nullopt;
  }
}

/// A copy that must stay as it is: its ends are not values that we track.
static bool isOpaqueCopy(const MachineInstr &MI) {
  return MI.isCopy() &&
         (MI.getNumOperands() > 2 || MI.getOperand(0).getSubReg() ||
          MI.getOperand(1).isUndef() || MI.getOperand(1).getReg().isPhysical());
}

void selectByHand(MachineInstr &MI, Values &V, Emitter &E) {
  Register Result = MI.getOperand(0).getReg();
  auto Input = [&](unsigned I) {
    return V.item(MI.getOperand(I).getReg(), MI.getOperand(I).getSubReg());
  };
  std::optional<unsigned> Same = counterpartOf(MI);
  if (Same || isOpaqueCopy(MI)) {
    if (Same)
      MI.setDesc(V.M.TII.get(*Same));
    for (const MachineOperand &MO : MI.operands())
      if (MO.isReg())
        E.settle(MO.getReg());
    return;
  }

  E.insertBefore(MI);
  switch (MI.getOpcode()) {
  case G_UNMERGE_VALUES: {
    unsigned NumParts = MI.getNumOperands() - 1, Bits = V.bitsOf(Result);
    for (unsigned I = 0; I != NumParts; ++I) {
      Register Part = MI.getOperand(I).getReg();
      if (!V.MRI.use_nodbg_empty(Part))
        E.copy(Part, V.origin(V.part(Input(NumParts),
                                     V.M.subRegister(I * Bits, Bits))));
    }
    break;
  }
  case G_MERGE_VALUES:
  case G_BUILD_VECTOR:
  case G_CONCAT_VECTORS:
    E.mergeSources(Result, MI);
    break;
  default: {
    Item From = Input(1);
    if (MI.getOpcode() == G_TRUNC)
      From.Bits = V.bitsOf(Result);
    E.copy(Result, V.origin(From));
  }
  }
  MI.eraseFromParent();
}

bool narrowConditions(MachineInstr &MI, Values &V, Emitter &E) {
  SmallVector<unsigned, 2> Conditions;
  switch (MI.getOpcode()) {
  case G_ICMP:
  case G_FCMP:
  case G_BRCOND:
    Conditions = {0};
    break;
  case G_SELECT:
  case G_UADDO:
  case G_USUBO:
    Conditions = {1};
    break;
  case G_UADDE:
  case G_USUBE:
    Conditions = {1, 4};
    break;
  default:
    return false;
  }
  if (V.bitsOf(MI.getOperand(Conditions[0]).getReg()) == 1)
    return false;

  MachineBasicBlock &MBB = *MI.getParent();
  // The last to be pushed is selected first.
  E.Pending.push_back(&MI);
  for (unsigned Index : Conditions) {
    MachineOperand &MO = MI.getOperand(Index);
    Register Wide = MO.getReg();
    Register Narrow = V.MRI.createGenericVirtualRegister(LLT::scalar(1));
    V.setBank(Narrow, SGPRBankID);
    MO.setReg(Narrow);
    if (MO.isDef())
      E.Pending.push_back(BuildMI(MBB, std::next(MI.getIterator()),
                                  MI.getDebugLoc(), V.M.TII.get(G_ZEXT), Wide)
                              .addReg(Narrow));
    else
      E.Next = BuildMI(MBB, MI, MI.getDebugLoc(), V.M.TII.get(G_TRUNC), Narrow)
                   .addReg(Wide);
  }
  return true;
}

} // namespace wavesel::AMDGPU
