//===- Optimisers.cpp - Works round faults of folding and sinking ---------===//

#include "AMDGPU/Passes.h"
#include "WaveselBindings.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

namespace wavesel::AMDGPU {

/// The word that starts at bit \p Low of \p MO, if LLVM may find it constant.
static std::optional<uint32_t> constantWord(const MachineOperand &MO,
                                            const MachineRegisterInfo &MRI,
                                            unsigned Low = 0,
                                            unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  if (MO.isImm())
    return Low < 64 ? std::optional(Lo_32(MO.getImm() >> Low)) : std::nullopt;
  const MachineInstr *Def = MO.isReg() && MO.getReg().isVirtual()
                                ? MRI.getUniqueVRegDef(MO.getReg())
                                : nullptr;
  if (!Def || Depth == MaxDepth)
    return std::nullopt;
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  Low += MO.getSubReg() ? TRI.getSubRegIdxOffset(MO.getSubReg()) : 0;
  auto Input = [&](unsigned Index, unsigned Start = 0) {
    return constantWord(Def->getOperand(Index), MRI, Low - Start, Depth + 1);
  };
  auto Combine = [&](auto Operation) -> std::optional<uint32_t> {
    std::optional<uint32_t> Left = Input(1), Right = Input(2);
    // The two extremes of an unknown operand tell whether it matters.
    uint32_t Least = Operation(Left.value_or(0), Right.value_or(0));
    bool IsFixed = (Left || Right) &&
                   Least == Operation(Left.value_or(~0U), Right.value_or(~0U));
    return IsFixed ? std::optional(Least) : std::nullopt;
  };
  switch (Def->getOpcode()) {
  case TargetOpcode::REG_SEQUENCE:
    for (unsigned I = 1; I < Def->getNumOperands(); I += 2) {
      unsigned Part = Def->getOperand(I + 1).getImm(),
               Start = TRI.getSubRegIdxOffset(Part);
      if (Start <= Low && Low + 32 <= Start + TRI.getSubRegIdxSize(Part))
        return Input(I, Start);
    }
    return std::nullopt;
  case S_NOT_B32:
  case V_NOT_B32_e64:
    if (std::optional<uint32_t> Word = Input(1))
      return ~*Word;
    return std::nullopt;
  case S_AND_B32:
  case V_AND_B32_e64:
    return Combine(std::bit_and<>());
  case S_OR_B32:
  case V_OR_B32_e64:
    return Combine(std::bit_or<>());
  case S_XOR_B32:
  case V_XOR_B32_e64:
    return Combine(std::bit_xor<>());
  default:
    return Def->isCopy() || (Def->isMoveImmediate() &&
                             Def->getNumExplicitOperands() == 2)
               ? Input(1)
               : std::nullopt;
  }
}

/// LLVM would replace an `or` with all ones by its other operand.
static bool foldOrOfOnes(MachineInstr &MI, const TargetInstrInfo &TII) {
  bool IsScalar = MI.getOpcode() == S_OR_B32;
  if (IsScalar ? !MI.registerDefIsDead(SCC, nullptr)
               : MI.getOpcode() != V_OR_B32_e64)
    return false;
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  if (constantWord(MI.getOperand(1), MRI) != ~0U &&
      constantWord(MI.getOperand(2), MRI) != ~0U)
    return false;
  BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
          TII.get(IsScalar ? S_MOV_B32 : V_MOV_B32_e32),
          MI.getOperand(0).getReg())
      .addImm(-1);
  MI.eraseFromParent();
  return true;
}

/// If a physical register gets a word of a tuple of equal constants, LLVM takes
/// every read of that register in the function for the constant, or hangs.
static bool passConstantDirectly(MachineInstr &MI, const TargetInstrInfo &TII) {
  if (!MI.isCopy() || !MI.getOperand(0).getReg().isPhysical())
    return false;
  MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  MachineOperand &Source = MI.getOperand(1);
  std::optional<uint32_t> Word = constantWord(Source, MRI);
  if (!Word || MRI.getVRegDef(Source.getReg())->isMoveImmediate() ||
      MRI.getTargetRegisterInfo()->getRegSizeInBits(MI.getOperand(0).getReg(),
                                                    MRI) != 32)
    return false;
  const MCInstrDesc &Move = TII.get(S_MOV_B32);
  Source.setReg(MRI.createVirtualRegister(TII.getRegClass(Move, 0)));
  Source.setSubReg(0);
  BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), Move, Source.getReg())
      .addImm(SignExtend64<32>(*Word));
  return true;
}

static bool reachesPhi(Register R, const MachineRegisterInfo &MRI) {
  return R.isVirtual() &&
         any_of(MRI.use_nodbg_instructions(R), [&](const MachineInstr &User) {
           return User.isPHI() ||
                  (User.isCopy() &&
                   reachesPhi(User.getOperand(0).getReg(), MRI));
         });
}

/// A later pass would put EXEC itself in the place of a phi that a copy of it
/// feeds, so that the phi's other inputs overwrite it.
static bool moveExecToPhi(MachineInstr &MI, const TargetInstrInfo &TII) {
  if (!MI.isCopy())
    return false;
  auto [To, From] = MI.getFirst2Regs();
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  if ((From != EXEC && From != EXEC_LO) || !reachesPhi(To, MRI))
    return false;
  const MCInstrDesc &Move = TII.get(From == EXEC ? S_MOV_B64 : S_MOV_B32);
  Register Held =
      MI.getMF()->getRegInfo().createVirtualRegister(TII.getRegClass(Move, 0));
  BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), Move, Held).addReg(From);
  MI.getOperand(1).setReg(Held);
  return true;
}

/// LLVM folds into a mixed-precision instruction any constant that is inline as
/// an f16, though the instruction may read it as an f32 or take its high half.
/// This puts such a constant back into a register.
static bool unfoldMixedConstants(MachineInstr &MI, const TargetInstrInfo &TII) {
  constexpr int64_t FormatBits = 12, LowHalf = 8;
  if (!is_contained<unsigned>({V_FMA_MIX_F32, V_MAD_MIX_F32, V_FMA_MIXLO_F16,
                               V_FMA_MIXHI_F16, V_MAD_MIXLO_F16,
                               V_FMA_MIX_F16_t16},
                              MI.getOpcode()))
    return false;
  bool Changed = false;
  for (unsigned Index : {2, 4, 6}) {
    MachineOperand &Source = MI.getOperand(Index);
    if (!Source.isImm() || (Source.getImm() >= -16 && Source.getImm() <= 64) ||
        (MI.getOperand(Index - 1).getImm() & FormatBits) == LowHalf)
      continue;
    const MCInstrDesc &Move = TII.get(V_MOV_B32_e32);
    Register Held = MI.getMF()->getRegInfo().createVirtualRegister(
        TII.getRegClass(Move, 0));
    BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), Move, Held)
        .addImm(Source.getImm());
    Source.ChangeToRegister(Held, /*isDef=*/false);
    Changed = true;
  }
  return Changed;
}

/// On gfx9 a 16-bit shift clears the upper half. LLVM's SDWA pass would give a
/// 32-bit user the byte's sign there instead.
static bool spellOutSignedByte(MachineInstr &MI, const TargetInstrInfo &TII) {
  if (MI.getOpcode() != V_ASHRREV_I16_e64)
    return false;
  MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  Register Result = MI.getOperand(0).getReg();
  if (constantWord(MI.getOperand(1), MRI) != 8U ||
      MI.getMF()->getSubtarget().checkFeatures("+gfx10-insts") ||
      none_of(MRI.use_nodbg_instructions(Result),
              [&](const MachineInstr &User) {
                StringRef Name = TII.getName(User.getOpcode());
                return Name.starts_with("V_") && !Name.ends_with("16_e64");
              }))
    return false;
  Register Byte = MRI.cloneVirtualRegister(Result);
  BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), TII.get(V_BFE_I32_e64), Byte)
      .add(MI.getOperand(2))
      .addImm(8)
      .addImm(8);
  BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), TII.get(V_AND_B32_e32), Result)
      .addImm(0xffff)
      .addReg(Byte);
  MI.eraseFromParent();
  return true;
}

static bool guardFolds(MachineInstr &MI, const TargetInstrInfo &TII) {
  return foldOrOfOnes(MI, TII) || passConstantDirectly(MI, TII);
}

static bool mendFolds(MachineInstr &MI, const TargetInstrInfo &TII) {
  return moveExecToPhi(MI, TII) || spellOutSignedByte(MI, TII) ||
         unfoldMixedConstants(MI, TII);
}

static constexpr char FenceMark[] = "; wavesel fence";

/// LLVM sinks a load past a fence, but not past what may store.
static bool markFence(MachineInstr &MI, const TargetInstrInfo &TII) {
  if (MI.getOpcode() != ATOMIC_FENCE)
    return false;
  BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
          TII.get(TargetOpcode::INLINEASM))
      .addExternalSymbol(FenceMark)
      .addImm(InlineAsm::Extra_HasSideEffects | InlineAsm::Extra_MayStore);
  return true;
}

static bool removeMark(MachineInstr &MI, const TargetInstrInfo &) {
  if (!MI.isInlineAsm() ||
      MI.getOperand(0).getSymbolName() != StringRef(FenceMark))
    return false;
  MI.eraseFromParent();
  return true;
}

namespace {

template <bool Mend(MachineInstr &, const TargetInstrInfo &)>
class MendingPass : public MachineFunctionPass {
public:
  static inline char ID = 0;
  MendingPass() : MachineFunctionPass(ID) {}

private:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
    bool Changed = false;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : make_early_inc_range(MBB))
        Changed |= Mend(MI, TII);
    return Changed;
  }
};

const RegisterPass<MendingPass<guardFolds>> Before("wavesel-before-folding",
                                                   "Wavesel before folding");
const RegisterPass<MendingPass<mendFolds>> After("wavesel-after-folding",
                                                 "Wavesel after folding");
const RegisterPass<MendingPass<markFence>> Mark("wavesel-before-sinking",
                                                "Wavesel before sinking");
const RegisterPass<MendingPass<removeMark>> Unmark("wavesel-after-sinking",
                                                   "Wavesel after sinking");

} // namespace

Pass *createBeforeFoldingPass() { return new MendingPass<guardFolds>; }
Pass *createAfterFoldingPass() { return new MendingPass<mendFolds>; }
Pass *createBeforeSinkingPass() { return new MendingPass<markFence>; }
Pass *createAfterSinkingPass() { return new MendingPass<removeMark>; }

} // namespace wavesel::AMDGPU
