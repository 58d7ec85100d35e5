//===- Delegate.cpp - Hands one instruction to LLVM's selector ------------===//

#include "AMDGPU/Delegate.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

Delegate::Delegate(Host &H, Emitter &E)
    : H(H), E(E), Stock(*H.M.STI.getInstructionSelector()),
      Remarks(H.MF, nullptr), Observers(this) {
  Stock.setupMF(H.MF, &H.tracking(), &Coverage);
  Stock.MORE = &Remarks;
  Stock.AllObservers = &Observers;
}

void Delegate::erasingInstr(MachineInstr &MI) {
  erase(Built, &MI);
  if (E.Next == &MI)
    E.Next = MI.getPrevNode();
}

/// Whether LLVM could fold \p R's definition into \p User wrongly: it turns a
/// negation into modifiers even for packed integers, gets the truth tables of
/// fused logic wrong, and takes a uniform condition for a lane mask.
static bool invitesWrongFold(Register R, const MachineInstr &User, Host &H) {
  LLT Type = H.MRI.getType(R);
  unsigned Opcode = User.getOpcode();
  bool IsLogic = Opcode == G_AND || Opcode == G_OR || Opcode == G_XOR;
  bool IsPacked = Type.isVector() && Type.getSizeInBits() <= 64 &&
                  Type.getScalarSizeInBits() == 16;
  return IsPacked || H.bitsOf(R) == 1 ||
         (IsLogic && H.predicates()[Pred::HasBitOp3]);
}

/// LLVM's selector does not look through a freeze.
void Delegate::shieldOperands(MachineInstr &MI) {
  for (MachineOperand &MO : MI.explicit_uses()) {
    if (!MO.isReg() || !MO.getReg().isVirtual() ||
        !invitesWrongFold(MO.getReg(), MI, H))
      continue;
    Register Shielded =
        H.MRI.createGenericVirtualRegister(H.MRI.getType(MO.getReg()));
    H.setBank(Shielded, H.bankOf(MO.getReg()));
    E.Next = BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
                     H.M.TII.get(G_FREEZE), Shielded)
                 .addReg(MO.getReg());
    MO.setReg(Shielded);
  }
}

bool Delegate::select(MachineInstr &MI) {
  shieldOperands(MI);
  Built = {&MI};
  Stock.CurMBB = MI.getParent();
  {
    RAIIDelegateInstaller Watching(H.MF, &Observers);
    if (!Stock.select(MI))
      return false;
  }
  for (MachineInstr *New : Built)
    E.enforce(*New);
  E.forgetMoves();
  return true;
}

} // namespace wavesel::AMDGPU
