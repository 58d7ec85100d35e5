//===- Combiners.cpp - Works round faults of LLVM's combiners -------------===//

#include "AMDGPU/Passes.h"
#include "AMDGPU/Workarounds/Workarounds.h"
#include "WaveselBindings.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Threading.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

/// runtime/CMakeLists.txt names them.
void disableFaultyCombines() {
  static llvm::once_flag Done;
  llvm::call_once(Done, [] {
    for (StringRef Name : {"amdgpuprelegalizercombiner-disable-rule",
                           "amdgpupostlegalizercombiner-disable-rule"})
      for (int Place : {WAVESEL_FAULTY_COMBINES})
        cl::getRegisteredOptions()[Name]->addOccurrence(0, Name,
                                                        std::to_string(Place));
  });
}

/// The combiners crash when they fold a negation into the last instruction of a
/// block, which the translator leaves exposed where a block falls through.
static void endWithBranch(MachineBasicBlock &MBB, const TargetInstrInfo &TII) {
  if (MBB.succ_size() == 1 && !MBB.empty() && !MBB.back().isTerminator())
    BuildMI(&MBB, DebugLoc(), TII.get(G_BR)).addMBB(MBB.getSingleSuccessor());
}

/// They would load a lone element by itself, and forget the access's cache
/// hints.
static void keepCacheHints(GExtractVectorElement &Extract,
                           const MachineRegisterInfo &MRI) {
  constexpr auto LastUse = MachineMemOperand::MOTargetFlag2;
  const auto *Load = getOpcodeDef<GLoad>(Extract.getVectorReg(), MRI);
  if (Load &&
      Load->getMMO().getFlags() & (MachineMemOperand::MONonTemporal | LastUse))
    hideDefinition(Extract.getOperand(1), G_FREEZE);
}

static void guardFromCombiners(MachineBasicBlock &MBB,
                               const TargetInstrInfo &TII) {
  const MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  auto Has = [&](const MachineInstr &MI, unsigned Index, unsigned Bits) {
    return MRI.getType(MI.getOperand(Index).getReg()) == LLT::scalar(Bits);
  };
  endWithBranch(MBB, TII);
  for (MachineInstr &MI : MBB)
    switch (MI.getOpcode()) {
    case G_TRUNC:
      // The first makes a median of a minimum and a maximum here, even if the
      // bounds cross.
      if (Has(MI, 0, 16) && Has(MI, 1, 64))
        hideDefinition(MI.getOperand(1), G_CONSTANT_FOLD_BARRIER);
      break;
    case G_MUL:
    case G_SHL:
      // Beyond 64 bits, it extends with zeros a value that is then shifted by
      // 0.
      if (MRI.getType(MI.getOperand(0).getReg()).getScalarSizeInBits() > 64)
        for (MachineOperand &Use : MI.explicit_uses())
          if (getOpcodeDef<GSext>(Use.getReg(), MRI))
            hideDefinition(Use, G_CONSTANT_FOLD_BARRIER);
      break;
    case G_INTRINSIC:
      // They move a negation into this intrinsic's operands, which changes its
      // result for a NaN. They leave alone what the legalizer makes of it.
      if (cast<GIntrinsic>(MI).is(Intrinsic::amdgcn_fmed3)) {
        MI.removeOperand(1);
        MI.setDesc(TII.get(G_AMDGPU_FMED3));
      }
      break;
    case G_EXTRACT_VECTOR_ELT:
      keepCacheHints(cast<GExtractVectorElement>(MI), MRI);
      break;
    case G_STORE:
      // They delete a store of an undefined value, volatile or not.
      if (cast<GStore>(MI).isVolatile() &&
          getOpcodeDef<GImplicitDef>(MI.getOperand(0).getReg(), MRI))
        hideDefinition(MI.getOperand(0), G_FREEZE);
      break;
    default:
      break;
    }
}

/// Where a value is split and put together again as another type, they leave a
/// copy or a cast that the verifier rejects.
static void mendCast(MachineInstr &MI, const MachineRegisterInfo &MRI) {
  auto [Result, Input] = MI.getFirst2Regs();
  LLT To = MRI.getType(Result), From = MRI.getType(Input);
  // No rule makes a boolean of so wide a value, and LLVM's selector would leave
  // the other bits of its word in place.
  if (MI.getOpcode() == G_TRUNC && To == LLT::scalar(1) && From.isScalar() &&
      From.getSizeInBits() > 64)
    return MI.getOperand(1).setReg(
        MachineIRBuilder(MI).buildTrunc(LLT::scalar(32), Input).getReg(0));
  auto Length = [](LLT Type) {
    return Type.isVector() ? Type.getNumElements() : 1;
  };
  if (!To.isValid() || !From.isValid() ||
      (MI.isCopy()                 ? To == From
       : MI.getOpcode() == G_TRUNC ? !From.isPointerOrPointerVector()
                                   : Length(To) == Length(From)))
    return;
  auto AsIntegers = [](LLT Type) {
    return Type.changeElementType(LLT::scalar(Type.getScalarSizeInBits()));
  };
  MachineIRBuilder B(MI);
  if (From.isPointerOrPointerVector())
    Input = B.buildPtrToInt(AsIntegers(From), Input).getReg(0);
  if (MI.getOpcode() == G_TRUNC)
    return MI.getOperand(1).setReg(Input);
  if (To.isPointerOrPointerVector())
    B.buildIntToPtr(Result, B.buildCast(AsIntegers(To), Input));
  else
    B.buildCast(Result, Input);
  MI.eraseFromParent();
}

/// LLVM's selector adds the constant part of an index to the register's number.
/// The rest may then be negative, which the hardware does not allow.
static void keepIndexWhole(MachineOperand &Index,
                           const MachineRegisterInfo &MRI) {
  const auto *Sum = getOpcodeDef<GAdd>(Index.getReg(), MRI);
  if (Sum && !Sum->getFlag(MachineInstr::NoUWrap))
    hideDefinition(Index, G_FREEZE);
}

static void mendAfterCombiners(MachineBasicBlock &MBB,
                               const TargetInstrInfo &) {
  const MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  for (MachineInstr &MI : make_early_inc_range(MBB))
    if (is_contained({COPY, G_PTRTOINT, G_INTTOPTR, G_TRUNC}, MI.getOpcode()))
      mendCast(MI, MRI);
    else if (isa<GExtractVectorElement, GInsertVectorElement>(MI))
      keepIndexWhole(MI.operands().end()[-1], MRI);
}

namespace {

template <void Mend(MachineBasicBlock &, const TargetInstrInfo &)>
class GuardPass : public FunctionStage {
public:
  static inline char ID = 0;
  GuardPass() : FunctionStage(ID) {}

private:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    FunctionStage::getAnalysisUsage(AU);
  }
  void run(MachineFunction &MF) override {
    for (MachineBasicBlock &MBB : MF)
      Mend(MBB, *MF.getSubtarget().getInstrInfo());
  }
};

const RegisterPass<GuardPass<guardFromCombiners>> Guards("wavesel-branches",
                                                         "Wavesel guards");
const RegisterPass<GuardPass<mendAfterCombiners>> Casts("wavesel-casts",
                                                        "Wavesel casts");

} // namespace

Pass *createGuardsPass() { return new GuardPass<guardFromCombiners>; }
Pass *createCastsPass() { return new GuardPass<mendAfterCombiners>; }

} // namespace wavesel::AMDGPU
