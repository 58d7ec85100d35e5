//===- Booleans.cpp - SCC, saved conditions and lane masks ----------------===//
//
// A uniform condition is written as if it were always saved: its producer ends
// in S_CSELECT 1, 0 and each consumer starts with S_CMP_LG 0. Consumers are
// selected first, so when the producer's turn comes it removes every such
// compare that its own SCC reaches, and saves only if a reader is left. A
// compare is repeated in front of each consumer, which is never dearer than
// saving it.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/Emitter.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

/// How far a producer looks for consumers of its SCC.
static constexpr unsigned MaxReach = 24;

Item Emitter::asMask(Item I) {
  if (I.Bank == VCCBankID && !I.isConstant())
    return I;
  MachineInstr *Def = I.Reg.isVirtual() ? V.definition(I.Reg) : nullptr;
  if (!Def || !Def->isPreISelOpcode() || Def->isPHI() || I.Bank != SGPRBankID) {
    Register Mask = V.create(VCCBankID, 1);
    copyBoolean(Mask, I);
    return V.item(Mask);
  }
  // All users share one conversion, next to the producer and its SCC. The walk
  // has yet to get there.
  Register &Mask = Masks[I.Reg];
  if (!Mask) {
    Mask = V.create(VCCBankID, 1);
    MachineInstr *Copy =
        BuildMI(*Def->getParent(), std::next(Def->getIterator()),
                Def->getDebugLoc(), M.TII.get(COPY), Mask)
            .addReg(I.Reg);
    if (Next == Def)
      Next = Copy;
  }
  return V.item(Mask);
}

Item Emitter::asScalarBool(Item I) {
  if (I.isConstant())
    return Item::constant(I.Number & 1, 32);
  if (I.Bank == SGPRBankID)
    return I;
  Register Saved = V.create(SGPRBankID, 1);
  copyBoolean(Saved, I);
  return V.item(Saved);
}

Item Emitter::convertBoolean(Item I, const Slot &Kind, bool AsMask) {
  if (!AsMask)
    return asScalarBool(I);
  return I.isConstant() && Kind.Source
             ? Item::constant(-(I.Number & 1), Kind.Bits)
             : asMask(I);
}

void Emitter::copyBoolean(Register To, Item From) {
  unsigned Bank = V.bankOf(To);
  if (From.isConstant())
    return materialize(To, Bank == VCCBankID ? -(From.Number & 1)
                                             : From.Number & 1);
  settle(From.Reg);
  if (Bank == VGPRBankID && From.Bank == VCCBankID) {
    start(V_CNDMASK_B32_e64, To)
        .addImm(0)
        .addImm(0)
        .addImm(0)
        .addImm(1)
        .addReg(From.Reg);
  } else if (Bank == VGPRBankID) {
    start(COPY, To).addReg(From.Reg);
  } else if (Bank == SGPRBankID) {
    setSCC(From);
    saveSCC(To);
  } else if (From.Bank == SGPRBankID) {
    setSCC(From);
    start(M.forWave(S_CSELECT_B32, S_CSELECT_B64), To).addImm(-1).addImm(0);
  } else {
    // In a VGPR, only the lowest bit of a boolean counts.
    Register Bit = V.create(VGPRBankID, 32);
    start(V_AND_B32_e64, Bit).addImm(1).addReg(From.Reg);
    start(V_CMP_NE_U32_e64, To).addImm(0).addReg(Bit);
  }
}

void Emitter::keepActiveLanes(Register To, Item Condition) {
  Register Mask = asMask(Condition).Reg;
  settle(Mask);
  MachineInstr *And =
      start(M.forWave(S_AND_B32, S_AND_B64), To).addReg(M.exec()).addReg(Mask);
  And->getOperand(3).setIsDead(To.isPhysical());
}

void Emitter::setSCC(Item I) {
  if (I.Bits == 1 && I.Bank != SGPRBankID) {
    // The condition is uniform, so any active lane tells.
    return keepActiveLanes(V.create(VCCBankID, 1), I);
  }
  MachineInstr *Def = I.Reg.isVirtual() ? V.definition(I.Reg) : nullptr;
  if (Def && (Def->getOpcode() == G_ICMP || Def->getOpcode() == G_FCMP) &&
      Def->getParent() == At->getParent() && Def != At->getPrevNode()) {
    MachineInstr *Again = V.MF.CloneMachineInstr(Def);
    I.Reg = MRI.cloneVirtualRegister(I.Reg);
    V.setBank(I.Reg, SGPRBankID);
    Again->getOperand(0).setReg(I.Reg);
    At->getParent()->insert(At, Again);
    Pending.push_back(Again);
  }
  if (I.isConstant())
    I.Number &= 1;
  MachineOperand Source = use(I, 32, nullptr);
  start(S_CMP_LG_U32).add(Source).addImm(0);
}

void Emitter::saveSCC(Register To) {
  auto Restores = [&](const MachineInstr &MI) {
    return MI.getOpcode() == S_CMP_LG_U32 && MI.getOperand(0).isReg() &&
           MI.getOperand(0).getReg() == To && MI.getOperand(1).isImm() &&
           MI.getOperand(1).getImm() == 0;
  };
  // What stands at the insertion point is on its way out.
  bool Reached = false;
  unsigned Reach = 0;
  for (MachineInstr &MI : make_early_inc_range(make_range(
           std::next(At->getIterator()), At->getParent()->instr_end()))) {
    if (MI.isDebugInstr())
      continue;
    if (Restores(MI)) {
      MI.eraseFromParent();
      Reached = true;
    } else if (++Reach == MaxReach || MI.isCall() || MI.isInlineAsm() ||
               MI.usesCustomInsertionHook() ||
               MI.definesRegister(SCC, nullptr)) {
      break;
    }
  }
  if (Reached && MRI.use_nodbg_empty(To))
    return;
  if (V.bankOf(To) == VCCBankID)
    start(M.forWave(S_CSELECT_B32, S_CSELECT_B64), To).addImm(-1).addImm(0);
  else
    start(S_CSELECT_B32, To).addImm(1).addImm(0);
}

} // namespace wavesel::AMDGPU
