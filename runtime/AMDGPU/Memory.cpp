//===- Memory.cpp - What rules cannot say about memory --------------------===//

#include "AMDGPU/Memory.h"
#include "AMDGPU/Host.h"
#include "AMDGPU/Vectors.h"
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

bool wavesel::AMDGPU::Host::onlyAddresses(Register R) const {
  constexpr unsigned MaxUses = 64;
  if (!MRI.getType(R).isPointer() ||
      !is_contained({AMDGPUAS::GLOBAL_ADDRESS, AMDGPUAS::CONSTANT_ADDRESS,
                     AMDGPUAS::LOCAL_ADDRESS},
                    MRI.getType(R).getAddressSpace()))
    return false;
  unsigned Seen = 0;
  for (const MachineOperand &Use : MRI.use_nodbg_operands(R)) {
    const MachineInstr &User = *Use.getParent();
    if (Use.getOperandNo() != 1 || User.getParent() != Block ||
        (User.memoperands_empty() && !isa<GPtrAdd>(User)))
      return false;
    if (++Seen == MaxUses)
      break;
  }
  return true;
}

/// Only a guide to cost: it looks at a few instructions, and not at control
/// flow.
bool wavesel::AMDGPU::Host::looksUniform(Register R) {
  constexpr unsigned MaxSteps = 24;
  SmallVector<Register, 8> Pending = {R};
  for (unsigned Steps = 0; !Pending.empty(); ++Steps) {
    Register Next = Pending.pop_back_val();
    if (Next.isPhysical()) {
      if (!item(Next).isScalar())
        return false;
      continue;
    }
    const MachineInstr *Def = definition(Next);
    if (Steps >= MaxSteps || !Def || Def->isPHI() ||
        M.TII.getInstructionUniformity(*Def) ==
            InstructionUniformity::NeverUniform)
      return false;
    for (const MachineOperand &Input : Def->all_uses())
      Pending.push_back(Input.getReg());
  }
  return true;
}

namespace {
/// A part of an access, as the operands of a load or a store.
struct Piece {
  Register Address;
  MachineMemOperand *MMO;
};
} // namespace

static Piece pieceOf(Register Base, const MachineMemOperand &Whole, LLT Type,
                     unsigned Offset, MachineIRBuilder &B) {
  Piece P{Register(), B.getMF().getMachineMemOperand(&Whole, Offset, Type)};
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
    Piece P = pieceOf(Store.getPointerReg(), Store.getMMO(), Element,
                      I * Element.getSizeInBytes(), B);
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
    Piece P =
        pieceOf(Load.getPointerReg(), Load.getMMO(), Part, Start * Bytes, B);
    MachineInstrBuilder Loaded = B.buildLoad(Part, P.Address, *P.MMO);
    if (Step > 1)
      Loaded = B.buildUnmerge(Element, Loaded);
    for (unsigned I = 0; I != Step; ++I)
      Elements[Start + I] = Loaded.getReg(I);
  }
  B.buildBuildVector(Load.getDstReg(), Elements);
  return true;
}

/// Copies or fills whole words four at a time, where LLVM would take two.
static bool expandBlock(MachineInstr &MI, MachineIRBuilder &B) {
  constexpr unsigned MaxBytes = 1024;
  Register To = MI.getOperand(0).getReg(), From = MI.getOperand(1).getReg();
  std::optional<APInt> Size =
      getIConstantVRegVal(MI.getOperand(2).getReg(), *B.getMRI());
  std::optional<APInt> Fill = getIConstantVRegVal(From, *B.getMRI());
  bool Fills = MI.getOpcode() == TargetOpcode::G_MEMSET;
  if (!Size || Size->ugt(MaxBytes) || Size->urem(4) || (Fills && !Fill) ||
      any_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
        return MMO->isVolatile() || MMO->getAlign() < 4;
      }))
    return false;

  B.setInstrAndDebugLoc(MI);
  Register Filler;
  for (unsigned Offset = 0, End = Size->getZExtValue(); Offset < End;
       Offset += 16) {
    LLT Type = LLT::scalarOrVector(
        ElementCount::getFixed(std::min(End - Offset, 16U) / 4), 32);
    if (Fills && B.getMRI()->getType(Filler) != Type)
      Filler = B.buildConstant(Type, APInt::getSplat(32, *Fill)).getReg(0);
    Register Data = Filler;
    if (!Fills) {
      Piece P = pieceOf(From, *MI.memoperands()[1], Type, Offset, B);
      Data = B.buildLoad(Type, P.Address, *P.MMO).getReg(0);
    }
    Piece P = pieceOf(To, *MI.memoperands()[0], Type, Offset, B);
    B.buildStore(Data, P.Address, *P.MMO);
  }
  MI.eraseFromParent();
  return true;
}

bool wavesel::AMDGPU::prepareMemory(MachineInstr &MI, MachineIRBuilder &B) {
  if (MI.getOpcode() == TargetOpcode::G_MEMSET ||
      MI.getOpcode() == TargetOpcode::G_MEMCPY)
    return expandBlock(MI, B);
  auto *Access = dyn_cast<GLoadStore>(&MI);
  if (!Access)
    return prepareVector(MI, B);
  // LLVM repeats an invariant scalar load at will, volatile or not.
  if (MachineMemOperand &MMO = Access->getMMO(); MMO.isVolatile()) {
    MachineMemOperand *Changing = B.getMF().getMachineMemOperand(
        &MMO, MMO.getFlags() & ~MachineMemOperand::MOInvariant);
    Changing->setType(MMO.getMemoryType());
    MI.setMemRefs(B.getMF(), Changing);
  }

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
