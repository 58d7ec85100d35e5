//===- Memory.cpp - What rules cannot say about memory --------------------===//

#include "AMDGPU/Memory.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

/// LLVM's "amdgpu-noclobber": no store of this kernel can come before the load.
constexpr auto NoClobber = MachineMemOperand::MOTargetFlag1;

bool wavesel::AMDGPU::readsSettledMemory(const MachineInstr &Load) {
  const MachineMemOperand &MMO = cast<GMemOperation>(Load).getMMO();
  if (MMO.isAtomic())
    return false;
  return MMO.getAddrSpace() != AMDGPUAS::GLOBAL_ADDRESS ||
         (!MMO.isVolatile() &&
          (MMO.isInvariant() || MMO.getFlags() & NoClobber));
}

namespace {
/// A part of a vector in memory, as the operands of a load or a store.
struct Piece {
  Register Address;
  MachineMemOperand *MMO;
};
} // namespace

static Piece pieceOf(GLoadStore &Whole, LLT Type, unsigned Offset,
                     MachineIRBuilder &B) {
  Register Base = Whole.getPointerReg();
  Piece P{Register(),
          B.getMF().getMachineMemOperand(&Whole.getMMO(), Offset, Type)};
  B.materializeObjectPtrOffset(
      P.Address, Base, LLT::scalar(B.getMRI()->getType(Base).getSizeInBits()),
      Offset);
  return P;
}

/// Whether the legalizer would pack the elements into words, only to take them
/// apart again because the access is not aligned to more than one.
static bool goesByElement(const GLoadStore &Access, LLT Type) {
  const MachineFunction &MF = *Access.getMF();
  unsigned Bits = Type.getScalarSizeInBits();
  return Bits < 32 && Access.getAlign().value() * 8 == Bits &&
         !MF.getSubtarget().getTargetLowering()->allowsMemoryAccess(
             MF.getFunction().getContext(), MF.getDataLayout(), Type,
             Access.getMMO());
}

static bool splitStore(GStore &Store, LLT Type, MachineIRBuilder &B) {
  auto *Vector = getOpcodeDef<GBuildVector>(Store.getValueReg(), *B.getMRI());
  if (!Vector || !goesByElement(Store, Type))
    return false;
  B.setInstrAndDebugLoc(Store);
  LLT Element = Type.getElementType();
  for (unsigned I = 0; I != Type.getNumElements(); ++I) {
    Piece P = pieceOf(Store, Element, I * Element.getSizeInBytes(), B);
    B.buildStore(Vector->getSourceReg(I), P.Address, *P.MMO);
  }
  return true;
}

/// The first and the last element of the vector that anything reads.
static std::pair<unsigned, unsigned>
elementsRead(Register Vector, const MachineRegisterInfo &MRI) {
  unsigned Count = MRI.getType(Vector).getNumElements();
  unsigned First = Count, Last = 0;
  auto Read = [&](unsigned Index) {
    First = std::min(First, Index);
    Last = std::max(Last, Index);
  };
  for (const MachineInstr &User : MRI.use_nodbg_instructions(Vector)) {
    std::optional<APInt> Index;
    if (isa<GExtractVectorElement>(User))
      Index = getIConstantVRegVal(User.getOperand(2).getReg(), MRI);
    if (Index && Index->ult(Count)) {
      Read(Index->getZExtValue());
    } else if (isa<GUnmerge>(User) && User.getNumOperands() == Count + 1) {
      for (unsigned I = 0; I != Count; ++I)
        if (!MRI.use_nodbg_empty(User.getOperand(I).getReg()))
          Read(I);
    } else {
      return {0, Count - 1};
    }
  }
  return {First, Last};
}

/// Loads only the smallest aligned run of words that holds what is read, or
/// only the elements that are read if they would be loaded singly anyway.
static bool narrowLoad(GLoad &Load, LLT Type, MachineIRBuilder &B) {
  unsigned Count = Type.getNumElements();
  auto [First, Last] = elementsRead(Load.getDstReg(), *B.getMRI());
  if (First > Last)
    return false;
  LLT Element = Type.getElementType();
  unsigned Bytes = Element.getSizeInBytes(), Step = 1;
  if (!goesByElement(Load, Type)) {
    Step = divideCeil(4, Bytes);
    while (First / Step != Last / Step)
      Step *= 2;
    First = alignDown(First, Step);
    if (Step >= Count || First + Step > Count)
      return false;
  }

  B.setInstrAndDebugLoc(Load);
  SmallVector<Register, 16> Elements(Count, B.buildUndef(Element).getReg(0));
  LLT Part = LLT::scalarOrVector(ElementCount::getFixed(Step), Element);
  for (unsigned Start = First; Start <= Last; Start += Step) {
    Piece P = pieceOf(Load, Part, Start * Bytes, B);
    MachineInstrBuilder Loaded = B.buildLoad(Part, P.Address, *P.MMO);
    if (Step > 1)
      Loaded = B.buildUnmerge(Element, Loaded);
    for (unsigned I = 0; I != Step; ++I)
      Elements[Start + I] = Loaded.getReg(I);
  }
  B.buildBuildVector(Load.getDstReg(), Elements);
  return true;
}

bool wavesel::AMDGPU::prepareMemory(MachineInstr &MI, MachineIRBuilder &B) {
  auto *Access = dyn_cast<GLoadStore>(&MI);
  if (!Access)
    return false;
  // LLVM repeats an invariant scalar load at will, volatile or not.
  if (MachineMemOperand &MMO = Access->getMMO(); MMO.isVolatile())
    MI.setMemRefs(B.getMF(),
                  B.getMF().getMachineMemOperand(
                      &MMO, MMO.getFlags() & ~MachineMemOperand::MOInvariant));

  LLT Type = B.getMRI()->getType(Access->getReg(0));
  if (!Type.isVector() || !Access->isSimple() ||
      Type != Access->getMMO().getMemoryType() ||
      Type.getScalarSizeInBits() < 8 ||
      !isPowerOf2_32(Type.getScalarSizeInBits()))
    return false;
  auto *Load = dyn_cast<GLoad>(Access);
  auto *Store = dyn_cast<GStore>(Access);
  if (!(Load && narrowLoad(*Load, Type, B)) &&
      !(Store && splitStore(*Store, Type, B)))
    return false;
  MI.eraseFromParent();
  return true;
}
