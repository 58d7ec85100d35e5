//===- MachinePasses.cpp - Works round faults of the passes after ours ----===//

#include "AMDGPU/Machine.h"
#include "AMDGPU/Workarounds/Workarounds.h"
#include "WaveselBindings.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

namespace wavesel::AMDGPU {

/// LLVM takes a compare whose mask is only ever combined with EXEC to be the
/// same wherever it stands. But one in a loop has no bits for the lanes that
/// left before its last round. It does not ignore a read of half of EXEC.
void pinCompares(MachineFunction &MF, Register Exec) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  SmallVector<MachineInstr *> Compares;
  for (MachineInstr &User : MRI.use_nodbg_instructions(Exec)) {
    if (User.getOpcode() != S_AND_B32 && User.getOpcode() != S_AND_B64)
      continue;
    for (const MachineOperand &Mask : User.explicit_uses()) {
      const MachineOperand *Source = &Mask;
      MachineInstr *Def = nullptr;
      while (Source->isReg() && Source->getReg().isVirtual() &&
             (Def = MRI.getVRegDef(Source->getReg())) && Def->isCopy())
        Source = &Def->getOperand(1);
      if (Def && Def->isCompare())
        Compares.push_back(Def);
    }
  }
  for (MachineInstr *Compare : Compares)
    if (!Compare->hasRegisterImplicitUseOperand(EXEC_LO))
      Compare->addOperand(
          MachineOperand::CreateReg(EXEC_LO, /*isDef=*/false, /*isImp=*/true));
}

/// LLVM spills no undefined SGPR. If a loop's phi starts as one, the VGPR that
/// holds its spills may be taken as undefined at the top of every round.
void defineScalars(Machine &M, MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  const MCInstrDesc &Move = M.TII.get(S_MOV_B32);
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      const TargetRegisterClass *Class =
          MI.isImplicitDef() && MI.getOperand(0).getReg().isVirtual()
              ? MRI.getRegClassOrNull(MI.getOperand(0).getReg())
              : nullptr;
      if (!Class ||
          M.RBI.getRegBankFromRegClass(*Class, LLT()).getID() == VGPRBankID)
        continue;
      Register Zero = MRI.createVirtualRegister(M.TII.getRegClass(Move, 0));
      BuildMI(MBB, MI, MI.getDebugLoc(), Move, Zero).addImm(0);
      unsigned Bits = M.TRI.getRegSizeInBits(*Class);
      MI.setDesc(M.TII.get(Bits > 32 ? TargetOpcode::REG_SEQUENCE
                                     : TargetOpcode::COPY));
      MachineInstrBuilder Defined(MF, MI);
      for (unsigned Low = 0; Low < Bits; Low += 32) {
        Defined.addReg(Zero);
        if (Bits > 32)
          Defined.addImm(M.subRegister(Low, 32));
      }
    }
}

/// The copies that LLVM makes of a block's phis go after an SI_END_CF only if
/// nothing else comes first. Before it they would miss the lanes that rejoin.
void restoreLanesFirst(MachineInstr &Join) {
  MachineBasicBlock &MBB = *Join.getParent();
  MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  MachineOperand &Saved = Join.getOperand(0);
  MachineInstr *Def = MRI.getVRegDef(Saved.getReg());
  while (Def->getParent() == &MBB && Def->isFullCopy() &&
         Def->getOperand(1).getReg().isVirtual() &&
         MRI.constrainRegClass(Def->getOperand(1).getReg(),
                               MRI.getRegClass(Saved.getReg()))) {
    Saved.setReg(Def->getOperand(1).getReg());
    Def = MRI.getVRegDef(Saved.getReg());
  }
  if (Def->getParent() == &MBB && !Def->isPHI())
    return;
  auto Start = MBB.getFirstNonPHI();
  while (&*Start != &Join && Start->getOpcode() == SI_END_CF)
    ++Start;
  if (&*Start != &Join)
    MBB.splice(Start, &MBB, Join);
}

} // namespace wavesel::AMDGPU
