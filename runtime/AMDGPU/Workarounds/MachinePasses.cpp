//===- MachinePasses.cpp - Works round faults of the passes after ours ----===//

#include "AMDGPU/Machine.h"
#include "AMDGPU/Passes.h"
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

namespace {

/// LLVM folds into a mixed-precision instruction any constant that is inline as
/// an f16, though the instruction may read it as an f32 or take its high half.
/// This puts such a constant back into a register.
class MixedConstantsPass : public MachineFunctionPass {
public:
  static inline char ID = 0;
  MixedConstantsPass() : MachineFunctionPass(ID) {}

private:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};

const RegisterPass<MixedConstantsPass> Registration("wavesel-mixed-constants",
                                                    "Wavesel mixed constants");

} // namespace

bool MixedConstantsPass::runOnMachineFunction(MachineFunction &MF) {
  constexpr int64_t FormatBits = 12, LowHalf = 8;
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!is_contained<unsigned>({V_FMA_MIX_F32, V_MAD_MIX_F32,
                                   V_FMA_MIXLO_F16, V_FMA_MIXHI_F16,
                                   V_MAD_MIXLO_F16, V_FMA_MIX_F16_t16},
                                  MI.getOpcode()))
        continue;
      for (unsigned Index : {2, 4, 6}) {
        MachineOperand &Source = MI.getOperand(Index);
        if (!Source.isImm() ||
            (Source.getImm() >= -16 && Source.getImm() <= 64) ||
            (MI.getOperand(Index - 1).getImm() & FormatBits) == LowHalf)
          continue;
        const MCInstrDesc &Move = TII.get(V_MOV_B32_e32);
        Register Held =
            MF.getRegInfo().createVirtualRegister(TII.getRegClass(Move, 0));
        BuildMI(MBB, MI, MI.getDebugLoc(), Move, Held).addImm(Source.getImm());
        Source.ChangeToRegister(Held, /*isDef=*/false);
        Changed = true;
      }
    }
  return Changed;
}

Pass *createMixedConstantsPass() { return new MixedConstantsPass; }

} // namespace wavesel::AMDGPU
