//===- Vectors.cpp - Brings vectors into shapes that rules know -----------===//

#include "AMDGPU/Vectors.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

/// Repeats \p MI for each run of \p Step elements.
static void split(MachineInstr &MI, unsigned Step, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto PartOf = [&](Register Vector) {
    return MRI.getType(Vector).changeElementCount(ElementCount::getFixed(Step));
  };
  B.setInstrAndDebugLoc(MI);
  Register Result = MI.getOperand(0).getReg();
  unsigned Count = MRI.getType(Result).getNumElements() / Step;
  SmallVector<SmallVector<SrcOp, 3>, 4> Operands(Count);
  for (const MachineOperand &MO : MI.explicit_uses()) {
    Register Whole = MO.getReg();
    MachineInstrBuilder Parts;
    if (MRI.getType(Whole).isVector())
      Parts = B.buildUnmerge(PartOf(Whole), Whole);
    for (auto [Index, List] : enumerate(Operands))
      List.emplace_back(Parts ? Parts.getReg(Index) : Whole);
  }
  SmallVector<Register, 4> Results;
  for (ArrayRef<SrcOp> List : Operands)
    Results.push_back(
        B.buildInstr(MI.getOpcode(), {PartOf(Result)}, List, MI.getFlags())
            .getReg(0));
  B.buildMergeLikeInstr(Result, Results);
  MI.eraseFromParent();
}

/// Whether the vector is at hand as whole words.
static bool isPacked(const MachineOperand &MO, const MachineRegisterInfo &MRI) {
  const MachineInstr &Def = *MRI.getVRegDef(MO.getReg());
  return Def.getOpcode() == G_LOAD || Def.getOpcode() == G_BITCAST ||
         isConstantOrConstantVector(Def, MRI);
}

/// The legalizer would take bytes apart even for a bitwise operation.
static bool combineAsWords(MachineInstr &MI, LLT Type, MachineIRBuilder &B) {
  unsigned Bits = Type.getSizeInBits();
  if (!is_contained<unsigned>({G_AND, G_OR, G_XOR}, MI.getOpcode()) ||
      Type.getScalarSizeInBits() != 8 || Bits % 32 ||
      !isPacked(MI.getOperand(1), *B.getMRI()) ||
      !isPacked(MI.getOperand(2), *B.getMRI()))
    return false;
  B.setInstrAndDebugLoc(MI);
  LLT Words = LLT::scalarOrVector(ElementCount::getFixed(Bits / 32), 32);
  auto Left = B.buildBitcast(Words, MI.getOperand(1));
  auto Right = B.buildBitcast(Words, MI.getOperand(2));
  B.buildBitcast(MI.getOperand(0),
                 B.buildInstr(MI.getOpcode(), {Words}, {Left, Right}));
  MI.eraseFromParent();
  return true;
}

/// How many elements are best computed together, or 0 if the legalizer knows.
static unsigned stepFor(unsigned Opcode, LLT Type) {
  unsigned Bits = Type.getScalarSizeInBits();
  switch (Opcode) {
  case G_AND:
  case G_OR:
  case G_XOR:
  case G_SELECT:
  case G_FCOPYSIGN:
    return Bits >= 32;
  case G_FSUB:
    return Bits <= 32 && Type.getNumElements() % 2 == 0 ? 2 : 0;
  default:
    return 0;
  }
}

bool prepareVector(MachineInstr &MI, MachineIRBuilder &B) {
  if (!MI.getNumExplicitDefs())
    return false;
  LLT Type = B.getMRI()->getType(MI.getOperand(0).getReg());
  if (!Type.isVector())
    return false;
  unsigned Step = stepFor(MI.getOpcode(), Type);
  if (!Step || Step == Type.getNumElements())
    return combineAsWords(MI, Type, B);
  split(MI, Step, B);
  return true;
}

static void splitHalves(GUnmerge &Split) {
  const LLT Word = LLT::scalar(32);
  MachineIRBuilder B(Split);
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Source = Split.getSourceReg();
  unsigned Count = Split.getNumDefs() / 2;
  LLT Words = LLT::scalarOrVector(ElementCount::getFixed(Count), Word);
  if (MRI.getType(Source).getScalarSizeInBits() == 16)
    Source = B.buildBitcast(Words, Source).getReg(0);
  MachineInstrBuilder Parts;
  if (Count > 1)
    Parts = B.buildUnmerge(Word, Source);
  for (unsigned I = 0; I != 2 * Count; ++I) {
    Register Part = Count > 1 ? Parts.getReg(I / 2) : Source;
    if (I % 2)
      Part = B.buildLShr(Word, Part, B.buildConstant(Word, 16)).getReg(0);
    B.buildTrunc(Split.getReg(I), Part);
  }
  Split.eraseFromParent();
}

void splitHalves(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (auto *Split = dyn_cast<GUnmerge>(&MI);
          Split && MF.getRegInfo().getType(Split->getReg(0)) == LLT::scalar(16))
        splitHalves(*Split);
}

} // namespace wavesel::AMDGPU
