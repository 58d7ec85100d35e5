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
    start(M.IsWave32 ? S_CSELECT_B32 : S_CSELECT_B64, To).addImm(-1).addImm(0);
  } else {
    // In a VGPR, only the lowest bit of a boolean counts.
    Register Bit = V.create(VGPRBankID, 32);
    start(V_AND_B32_e64, Bit).addImm(1).addReg(From.Reg);
    start(V_CMP_NE_U32_e64, To).addImm(0).addReg(Bit);
  }
}

// LLVM's divergence lowering spells every merge (Old & ~EXEC) | (EXEC & New).
bool Emitter::simplifyMaskMerge(MachineInstr &MI) {
  auto ForWave = [&](unsigned B32, unsigned B64) {
    return M.IsWave32 ? B32 : B64;
  };
  const unsigned Or = ForWave(S_OR_B32, S_OR_B64),
                 And = ForWave(S_AND_B32, S_AND_B64),
                 AndNot = ForWave(S_ANDN2_B32, S_ANDN2_B64);
  if (MI.getOpcode() != Or || !MI.getPrevNode())
    return false;
  MachineInstr *Active = MI.getPrevNode(), *Inactive = Active->getPrevNode();
  auto IsSide = [&](const MachineInstr *Side, unsigned Opcode, unsigned Index) {
    return Side && Side->getOpcode() == Opcode &&
           all_of(Side->uses(), std::mem_fn(&MachineOperand::isReg)) &&
           Side->getOperand(3 - Index).getReg() == M.exec() &&
           MI.getOperand(Index).isReg() &&
           MI.getOperand(Index).getReg() == Side->getOperand(0).getReg() &&
           MRI.hasOneUse(Side->getOperand(0).getReg());
  };
  if (!IsSide(Inactive, AndNot, 1) || !IsSide(Active, And, 2))
    return false;

  enum Kind { Zeros, Ones, Undefined, Unknown };
  auto Classify = [&](Register R) {
    const MachineInstr *Def = V.definition(R);
    for (unsigned I = 0; I != 4 && Def && Def->isFullCopy() &&
                         Def->getOperand(1).getReg().isVirtual();
         ++I)
      Def = V.definition(R = Def->getOperand(1).getReg());
    if (!Def)
      return Unknown;
    if (Def->isImplicitDef() || Def->getOpcode() == G_IMPLICIT_DEF)
      return Undefined;
    if (!Values::isConstant(*Def))
      return Unknown;
    return V.constantOf(R) == 0 ? Zeros : Ones;
  };
  Register To = MI.getOperand(0).getReg(), Exec = M.exec(),
           Old = Inactive->getOperand(1).getReg(),
           New = Active->getOperand(2).getReg();
  Kind Before = Classify(Old), Now = Classify(New);
  if (Before == Unknown && Now == Unknown)
    return false;

  At = &MI;
  auto Combine = [&](unsigned Opcode, Register With) {
    settle(With);
    start(Opcode, To).addReg(With).addReg(Exec).setOperandDead(3);
  };
  if (Now == Undefined)
    copy(To, V.origin(V.item(Old)));
  else if (Before == Undefined || Before == Now)
    copy(To, V.origin(V.item(New)));
  else if (Before == Zeros && Now == Ones)
    start(COPY, To).addReg(Exec);
  else if (Before == Zeros)
    Combine(And, New);
  else if (Before == Ones && Now == Zeros)
    start(ForWave(S_NOT_B32, S_NOT_B64), To).addReg(Exec).setOperandDead(2);
  else if (Before == Ones)
    Combine(ForWave(S_ORN2_B32, S_ORN2_B64), New);
  else
    Combine(Now == Zeros ? AndNot : Or, Old);
  Next = Inactive->getPrevNode();
  for (MachineInstr *Part : {&MI, Active, Inactive})
    Part->eraseFromParent();
  return true;
}

void Emitter::keepActiveLanes(Register To, Item Condition) {
  Register Mask = asMask(Condition).Reg;
  settle(Mask);
  MachineInstr *And = start(M.IsWave32 ? S_AND_B32 : S_AND_B64, To)
                          .addReg(M.exec())
                          .addReg(Mask);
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
    return MRI.markUsesInDebugValueAsUndef(To);
  if (V.bankOf(To) == VCCBankID)
    start(M.IsWave32 ? S_CSELECT_B32 : S_CSELECT_B64, To).addImm(-1).addImm(0);
  else
    start(S_CSELECT_B32, To).addImm(1).addImm(0);
}

} // namespace wavesel::AMDGPU
