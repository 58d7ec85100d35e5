//===- Vectors.cpp - Brings vectors into shapes that rules know -----------===//

#include "AMDGPU/Vectors.h"
#include "AMDGPU/Host.h"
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

/// The legalizer would mask the element into its word.
static bool rebuild(GInsertVectorElement &Insert, LLT Type,
                    MachineIRBuilder &B) {
  std::optional<APInt> Index =
      getIConstantVRegVal(Insert.getIndexReg(), *B.getMRI());
  if (Type.getScalarSizeInBits() != 16 || !Index ||
      Index->uge(Type.getNumElements()))
    return false;
  B.setInstrAndDebugLoc(Insert);
  auto Parts = B.buildUnmerge(Type.getElementType(), Insert.getVectorReg());
  SmallVector<Register, 8> Elements;
  for (unsigned I = 0; I != Type.getNumElements(); ++I)
    Elements.push_back(*Index == I ? Insert.getElementReg() : Parts.getReg(I));
  B.buildBuildVector(Insert.getReg(0), Elements);
  Insert.eraseFromParent();
  return true;
}

/// The legalizer would split the vector anew for each element, and no pattern
/// could tell that two of them share a word.
static bool shareSplit(GExtractVectorElement &Extract, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Vector = Extract.getVectorReg();
  LLT Type = MRI.getType(Vector);
  MachineInstr &Def = *MRI.getVRegDef(Vector);
  std::optional<APInt> Index = getIConstantVRegVal(Extract.getIndexReg(), MRI);
  if (Type.getScalarSizeInBits() != 16 || Type.getNumElements() % 2 || !Index ||
      Index->uge(Type.getNumElements()) || Def.isPHI() ||
      Def.getParent() != Extract.getParent())
    return false;
  auto *Split = dyn_cast<GUnmerge>(Def.getNextNode());
  if (!Split || Split->getSourceReg() != Vector ||
      Split->getNumDefs() != Type.getNumElements()) {
    B.setInstrAndDebugLoc(*Def.getNextNode());
    Split = cast<GUnmerge>(
        B.buildUnmerge(Type.getElementType(), Vector).getInstr());
  }
  B.setInstrAndDebugLoc(Extract);
  B.buildCopy(Extract.getReg(0), Split->getReg(Index->getZExtValue()));
  Extract.eraseFromParent();
  return true;
}

/// How many elements are best computed together, or 0 if the legalizer knows.
static unsigned stepFor(const MachineInstr &MI, LLT Type,
                        const MachineRegisterInfo &MRI) {
  unsigned Bits = Type.getScalarSizeInBits(), Count = Type.getNumElements();
  switch (MI.getOpcode()) {
  case G_AND:
  case G_OR:
  case G_XOR:
  case G_FCOPYSIGN:
    return Bits >= 32;
  case G_SELECT:
    if (Bits == 16 && Count % 2 == 0 &&
        !MRI.getType(MI.getOperand(1).getReg()).isVector())
      return 2;
    return Bits >= 32;
  case G_FSUB:
    return Bits <= 32 && Count % 2 == 0 ? 2 : 0;
  default:
    return 0;
  }
}

bool prepareVector(MachineInstr &MI, MachineIRBuilder &B) {
  if (!MI.getNumExplicitDefs())
    return false;
  if (auto *Extract = dyn_cast<GExtractVectorElement>(&MI))
    return shareSplit(*Extract, B);
  LLT Type = B.getMRI()->getType(MI.getOperand(0).getReg());
  if (!Type.isVector())
    return false;
  if (auto *Insert = dyn_cast<GInsertVectorElement>(&MI))
    return rebuild(*Insert, Type, B);
  unsigned Step = stepFor(MI, Type, *B.getMRI());
  if (!Step || Step == Type.getNumElements())
    return combineAsWords(MI, Type, B);
  split(MI, Step, B);
  return true;
}

/// Under True16 the legalizer leaves this, but an SGPR has no high half to
/// name. Elsewhere it makes the same shifts and truncations itself.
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

/// Nor can LLVM select more than two halves put together.
static void joinHalves(GMergeLikeInstr &Join) {
  MachineIRBuilder B(Join);
  bool IsVector = isa<GBuildVector>(Join);
  LLT Pair = IsVector ? LLT::fixed_vector(2, 16) : LLT::scalar(32);
  SmallVector<Register, 4> Pairs;
  for (unsigned I = 0; I != Join.getNumSources(); I += 2)
    Pairs.push_back(B.buildMergeLikeInstr(
                         Pair, {Join.getSourceReg(I), Join.getSourceReg(I + 1)})
                        .getReg(0));
  B.buildMergeLikeInstr(Join.getReg(0), Pairs);
  Join.eraseFromParent();
}

namespace {
/// An element of a pair of floats.
struct Element {
  Register Value; ///< Before any negation.
  bool IsNegated = false;
  GUnmerge *Split = nullptr; ///< Of the vector of whole pairs that it is from.
  unsigned Index = 0;        ///< In that vector.

  Element(Register R, const MachineRegisterInfo &MRI) : Value(R) {
    if (MachineInstr *Negation = getOpcodeDef(G_FNEG, R, MRI)) {
      Value = Negation->getOperand(1).getReg();
      IsNegated = true;
    }
    auto *Def = dyn_cast<GUnmerge>(MRI.getVRegDef(Value));
    if (Def && Def->getNumDefs() % 2 == 0 &&
        MRI.getType(Def->getSourceReg()).getScalarSizeInBits() == 32) {
      Split = Def;
      Index = MRI.getOneDef(Value)->getOperandNo();
    }
  }
};
} // namespace

static bool feedsPackedArithmetic(const GBuildVector &Build,
                                  const MachineRegisterInfo &MRI) {
  return all_of(MRI.use_nodbg_instructions(Build.getReg(0)),
                [&](const MachineInstr &User) {
                  return User.getParent() == Build.getParent() &&
                         is_contained<unsigned>({G_FADD, G_FMUL, G_FMA},
                                                User.getOpcode());
                });
}

/// A packed instruction can swap, repeat and negate the elements of one pair of
/// registers. Rebuilds the operand in those terms.
static void takeFromOnePair(GBuildVector &Build) {
  MachineIRBuilder B(Build);
  const MachineRegisterInfo &MRI = *B.getMRI();
  const LLT Word = LLT::scalar(32), Type = LLT::fixed_vector(2, Word);
  Element Parts[] = {{Build.getSourceReg(0), MRI},
                     {Build.getSourceReg(1), MRI}};
  auto &[Low, High] = Parts;
  bool Repeats = Low.Value == High.Value;
  Register Pair;
  if (Low.Split && Low.Split == High.Split && Low.Index / 2 == High.Index / 2) {
    Pair = Low.Split->getSourceReg();
    if (MRI.getType(Pair) != Type)
      Pair = B.buildUnmerge(Type, Pair).getReg(Low.Index / 2);
  } else if (Repeats && Values::isConstant(*MRI.getVRegDef(Low.Value))) {
    return;
  } else if (Repeats || Low.IsNegated || High.IsNegated) {
    Register Second = Repeats ? B.buildUndef(Word).getReg(0) : High.Value;
    Pair = B.buildBuildVector(Type, {Low.Value, Second}).getReg(0);
    Low.Index = 0;
    High.Index = !Repeats;
  } else {
    return;
  }
  for (auto [Part, Operand] : zip(Parts, Build.uses())) {
    auto Taken = B.buildExtractVectorElement(
        Word, Pair, B.buildConstant(Word, Part.Index % 2));
    Operand.setReg(
        (Part.IsNegated ? B.buildFNeg(Word, Taken) : Taken).getReg(0));
  }
}

void exposeElements(Host &H) {
  bool PacksFloats = H.predicates()[Pred::HasPackedF32];
  if (!H.M.IsTrue16 && !PacksFloats)
    return;
  const LLT Half = LLT::scalar(16);
  for (MachineBasicBlock &MBB : H.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!isa<GUnmerge, GMerge, GBuildVector>(MI))
        continue;
      auto [Result, Second] = MI.getFirst2LLTs();
      if (auto *Split = dyn_cast<GUnmerge>(&MI)) {
        if (Result == Half)
          splitHalves(*Split);
      } else if (Second == Half && Result.getSizeInBits() > 32) {
        joinHalves(cast<GMergeLikeInstr>(MI));
      } else if (PacksFloats && Result == LLT::fixed_vector(2, 32) &&
                 feedsPackedArithmetic(cast<GBuildVector>(MI), H.MRI)) {
        takeFromOnePair(cast<GBuildVector>(MI));
      }
    }
}

} // namespace wavesel::AMDGPU
