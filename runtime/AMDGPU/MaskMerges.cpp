//===- MaskMerges.cpp - Shortens the merging of lane masks ----------------===//
//
// Where a condition crosses divergent control flow, LLVM's divergence lowering
// emits (Old & ~EXEC) | (EXEC & New) in machine instructions, whatever is known
// about the two sides.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/Emitter.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {
namespace {

enum class Mask : uint8_t { Zeros, Ones, Undefined, Unknown };

/// The two instructions in front of a merge's S_OR.
struct Merge {
  MachineInstr *Inactive, *Active;

  Register old() const { return Inactive->getOperand(1).getReg(); }
  Register fresh() const { return Active->getOperand(2).getReg(); }
};

} // namespace

static std::optional<Merge> asMerge(MachineInstr &MI, Values &V) {
  if (MI.getOpcode() != V.M.forWave(S_OR_B32, S_OR_B64) || !MI.getPrevNode())
    return std::nullopt;
  Merge Found = {MI.getPrevNode()->getPrevNode(), MI.getPrevNode()};
  auto IsSide = [&](const MachineInstr *Side, unsigned Opcode, unsigned Index) {
    return Side && Side->getOpcode() == Opcode &&
           all_of(Side->uses(), std::mem_fn(&MachineOperand::isReg)) &&
           Side->getOperand(3 - Index).getReg() == V.M.exec() &&
           Side->getOperand(Index).getReg().isVirtual() &&
           MI.getOperand(Index).isReg() &&
           MI.getOperand(Index).getReg() == Side->getOperand(0).getReg() &&
           V.MRI.hasOneUse(Side->getOperand(0).getReg());
  };
  if (!IsSide(Found.Inactive, V.M.forWave(S_ANDN2_B32, S_ANDN2_B64), 1) ||
      !IsSide(Found.Active, V.M.forWave(S_AND_B32, S_AND_B64), 2))
    return std::nullopt;
  return Found;
}

static Mask classify(Register R, Values &V) {
  const MachineInstr *Def = V.definition(V.original(R));
  if (Def && (Def->isImplicitDef() || Def->getOpcode() == G_IMPLICIT_DEF))
    return Mask::Undefined;
  std::optional<int64_t> Number = V.constantOf(R);
  if (!Number)
    return Mask::Unknown;
  return *Number ? Mask::Ones : Mask::Zeros;
}

/// Whether \p Reader is all that reads \p R, through copies and phis.
static bool onlyReaches(Register R, const MachineInstr &Reader,
                        const MachineRegisterInfo &MRI) {
  constexpr unsigned MaxNames = 16;
  SmallSetVector<Register, MaxNames> Names;
  Names.insert(R);
  for (unsigned I = 0; I != Names.size(); ++I)
    for (const MachineInstr &User : MRI.use_nodbg_instructions(Names[I])) {
      if (&User == &Reader)
        continue;
      if (Names.size() == MaxNames || (!User.isCopy() && !User.isPHI()) ||
          !User.getOperand(0).getReg().isVirtual())
        return false;
      Names.insert(User.getOperand(0).getReg());
    }
  return true;
}

/// A condition that leaves a loop through a phi is merged twice in a row. The
/// second merge can take the active lanes from where the first did.
static void bypassEarlierMerge(Merge Later, Values &V) {
  constexpr unsigned MaxDistance = 32;
  MachineInstr *Def = V.definition(V.original(Later.fresh()));
  MachineInstr *Between = Later.Inactive;
  for (unsigned Distance = 0; Between != Def; ++Distance) {
    if (!Between || Distance == MaxDistance ||
        (!Between->isCopy() && !Between->definesRegister(SCC, nullptr)) ||
        Between->modifiesRegister(V.M.exec(), &V.M.TRI) ||
        Between->hasUnmodeledSideEffects())
      return;
    Between = Between->getPrevNode();
  }
  std::optional<Merge> Earlier = Def ? asMerge(*Def, V) : std::nullopt;
  if (!Earlier)
    return;
  Later.Active->getOperand(2).setReg(Earlier->fresh());
  // LLVM removes what is dead, but not a cycle.
  if (onlyReaches(Def->getOperand(0).getReg(), *Earlier->Inactive, V.MRI))
    Earlier->Inactive->getOperand(1).setReg(Earlier->fresh());
}

bool Emitter::simplifyMaskMerge(MachineInstr &MI) {
  std::optional<Merge> Found = asMerge(MI, V);
  if (!Found)
    return false;
  bypassEarlierMerge(*Found, V);
  Register To = MI.getOperand(0).getReg(), Exec = M.exec();
  Register Old = Found->old(), New = Found->fresh();
  Mask Before = classify(Old, V), Now = classify(New, V);
  if (Before == Mask::Unknown && Now == Mask::Unknown)
    return false;

  At = &MI;
  auto WithExec = [&](unsigned B32, unsigned B64, Register Other) {
    settle(Other);
    start(M.forWave(B32, B64), To).addReg(Other).addReg(Exec).setOperandDead(3);
  };
  if (Now == Mask::Undefined)
    copy(To, V.item(Old));
  else if (Before == Mask::Undefined || Before == Now)
    copy(To, V.item(New));
  else if (Before == Mask::Zeros && Now == Mask::Ones)
    start(COPY, To).addReg(Exec);
  else if (Before == Mask::Ones && Now == Mask::Zeros)
    start(M.forWave(S_NOT_B32, S_NOT_B64), To).addReg(Exec).setOperandDead(2);
  else if (Before == Mask::Zeros)
    WithExec(S_AND_B32, S_AND_B64, New);
  else if (Before == Mask::Ones)
    WithExec(S_ORN2_B32, S_ORN2_B64, New);
  else if (Now == Mask::Zeros)
    WithExec(S_ANDN2_B32, S_ANDN2_B64, Old);
  else
    WithExec(S_OR_B32, S_OR_B64, Old);
  Next = Found->Inactive->getPrevNode();
  for (MachineInstr *Part : {&MI, Found->Active, Found->Inactive})
    Part->eraseFromParent();
  return true;
}

} // namespace wavesel::AMDGPU
