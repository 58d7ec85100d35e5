//===- Scalarize.cpp - Returns uniform values to the scalar unit ----------===//
//
// Banks follow the data, so all that depends on a VGPR would stay on the vector
// unit: the forty steps of a uniform division, for the sake of one reciprocal.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/Scalarize.h"
#include "WaveselBindings.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

/// How many vector instructions \p MI is if its operands are in VGPRs, where
/// the scalar unit could do the same.
static std::optional<unsigned> scalarWork(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case COPY:
  case G_PHI:
  case G_FREEZE:
  case G_TRUNC:
  case G_ZEXT:
  case G_ANYEXT:
  case G_MERGE_VALUES:
  case G_UNMERGE_VALUES:
    return 0;
  case G_ADD:
  case G_SUB:
  case G_MUL:
  case G_UMULH:
  case G_SMULH:
  case G_UADDO:
  case G_UADDE:
  case G_USUBO:
  case G_USUBE:
  case G_AMDGPU_MAD_U64_U32:
  case G_PTR_ADD:
  case G_AND:
  case G_OR:
  case G_XOR:
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
  case G_SEXT:
  case G_SMIN:
  case G_SMAX:
  case G_UMIN:
  case G_UMAX:
  case G_ICMP:
  case G_SELECT:
    return 1;
  default:
    return std::nullopt;
  }
}

/// Whether reading \p R back saves more than that read, and a move back.
static bool pays(Register R, const MachineRegisterInfo &MRI,
                 const MachineUniformityInfo &Info) {
  constexpr unsigned Enough = 3, MaxUsesSeen = 64;
  unsigned Saved = 0, Seen = 0;
  SmallSetVector<Register, 8> Scalars;
  Scalars.insert(R);
  for (unsigned I = 0; I != Scalars.size(); ++I)
    for (const MachineInstr &User : MRI.use_nodbg_instructions(Scalars[I])) {
      if (++Seen == MaxUsesSeen)
        return false;
      std::optional<unsigned> Work = scalarWork(User);
      Register Result = Work ? User.getOperand(0).getReg() : Register();
      if (!Result.isVirtual() || Info.isDivergent(Result) ||
          !Scalars.insert(Result))
        continue;
      Saved += *Work;
      if (Saved == Enough)
        return true;
    }
  return false;
}

/// Whether \p R, which the analysis calls uniform, has one value in all lanes.
/// The analysis knows too little of memory and of machine instructions, so only
/// plain loads of shared memory count. It also calls a phi uniform if all but
/// its undefined inputs are equal, and the lanes that took those hold garbage.
static bool isSameInAllLanes(Register R, const MachineRegisterInfo &MRI) {
  constexpr unsigned MaxOrigins = 256;
  SmallSetVector<const MachineInstr *, 16> Origins;
  Origins.insert(MRI.getVRegDef(R));
  for (unsigned I = 0; I != Origins.size(); ++I) {
    const MachineInstr *MI = Origins[I];
    if (I == MaxOrigins || !MI || (!MI->isPreISelOpcode() && !MI->isCopy()) ||
        isa<GImplicitDef>(MI))
      return false;
    if (const auto *Load = dyn_cast<GAnyLoad>(MI)) {
      unsigned Space = Load->getMMO().getAddrSpace();
      if (Space == AMDGPUAS::PRIVATE_ADDRESS || Space == AMDGPUAS::FLAT_ADDRESS)
        return false;
    } else if (MI->mayLoadOrStore() || MI->hasUnmodeledSideEffects()) {
      return false;
    }
    for (const MachineOperand &MO : MI->all_uses())
      if (MO.getReg().isVirtual())
        Origins.insert(MRI.getVRegDef(MO.getReg()));
  }
  return true;
}

void returnToScalarUnit(MachineFunction &MF,
                        const MachineUniformityInfo &Info) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  const TargetSubtargetInfo &STI = MF.getSubtarget();
  const LLT Word = LLT::scalar(32);
  auto IsUniform = [&](const MachineOperand &MO) {
    return Info.isUniform(MO.getReg());
  };
  auto IsConstant = [&](Register R) {
    return getAnyConstantVRegValWithLookThrough(R, MRI).has_value();
  };

  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() == G_FPTOUI || MI.getOpcode() == G_FPTOSI) {
        MachineOperand &Def = MI.getOperand(0);
        Register Result = Def.getReg();
        if (MRI.getType(Result) != Word || !IsUniform(Def) ||
            !pays(Result, MRI, Info) || !isSameInAllLanes(Result, MRI))
          continue;
        // The analysis knows the users by the old register, so they keep it.
        Def.setReg(MRI.createGenericVirtualRegister(Word));
        MachineIRBuilder B(MBB, std::next(MI.getIterator()));
        B.setDebugLoc(MI.getDebugLoc());
        B.buildIntrinsic(Intrinsic::amdgcn_readfirstlane, ArrayRef(Result))
            .addUse(Def.getReg());
      } else if (auto *Select = dyn_cast<GSelect>(&MI)) {
        // Only the vector unit compares floats, but either chooses constants.
        Register Condition = Select->getCondReg();
        if (!IsUniform(MI.getOperand(0)) ||
            !isa<GFCmp>(MRI.getVRegDef(Condition)) ||
            MRI.getVRegDef(Condition)->getParent() != &MBB ||
            !IsConstant(Select->getTrueReg()) ||
            !IsConstant(Select->getFalseReg()) ||
            !isSameInAllLanes(Condition, MRI))
          continue;
        Register Saved =
            MachineIRBuilder(MI).buildCopy(LLT::scalar(1), Condition).getReg(0);
        MRI.setRegBank(Saved, STI.getRegBankInfo()->getRegBank(SGPRBankID));
        MI.getOperand(1).setReg(Saved);
      }
    }
}

} // namespace wavesel::AMDGPU
