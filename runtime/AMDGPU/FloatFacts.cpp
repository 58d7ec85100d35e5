//===- FloatFacts.cpp - What is known of floats and their modes -----------===//

#include "AMDGPU/Constructs.h"
#include "AMDGPU/Host.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

//===----------------------------------------------------------------------===//
// Modes
//===----------------------------------------------------------------------===//

static bool modeBit(const Function &F, StringRef Name, bool Default) {
  StringRef Value = F.getFnAttribute(Name).getValueAsString();
  return Value.empty() ? Default : Value == "true";
}

bool Host::inIEEEMode() const {
  const Function &F = MF.getFunction();
  return modeBit(F, "amdgpu-ieee", !isShader(F.getCallingConv()));
}

bool Host::inDX10ClampMode() const {
  return modeBit(MF.getFunction(), "amdgpu-dx10-clamp", true);
}

bool Host::flushesF32() const {
  return MF.getDenormalMode(APFloat::IEEEsingle()) ==
         DenormalMode::getPreserveSign();
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

/// Whether the instruction for \p MI quiets NaNs and obeys the denormal mode.
static bool canonicalizes(const MachineInstr &MI) {
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI)) {
    using namespace Intrinsic;
    return is_contained({amdgcn_rcp, amdgcn_rsq, amdgcn_sqrt, amdgcn_exp2,
                         amdgcn_log, amdgcn_sin, amdgcn_cos, amdgcn_fract,
                         amdgcn_frexp_mant, amdgcn_div_fmas, amdgcn_div_fixup,
                         amdgcn_fmul_legacy, amdgcn_fmad_ftz},
                        Call->getIntrinsicID());
  }
  return is_contained<unsigned>({G_FADD,
                                 G_FSUB,
                                 G_FMUL,
                                 G_FMA,
                                 G_FMAD,
                                 G_FLDEXP,
                                 G_FCANONICALIZE,
                                 G_FPEXT,
                                 G_FPTRUNC,
                                 G_SITOFP,
                                 G_UITOFP,
                                 G_FFLOOR,
                                 G_FCEIL,
                                 G_INTRINSIC_TRUNC,
                                 G_INTRINSIC_ROUNDEVEN,
                                 G_FSQRT,
                                 G_FEXP2,
                                 G_FLOG2,
                                 G_AMDGPU_CVT_F32_UBYTE0,
                                 G_AMDGPU_CVT_F32_UBYTE1,
                                 G_AMDGPU_CVT_F32_UBYTE2,
                                 G_AMDGPU_CVT_F32_UBYTE3},
                                MI.getOpcode());
}

static bool isExtremum(unsigned Opcode) {
  return is_contained<unsigned>({G_FMINNUM, G_FMAXNUM, G_FMINNUM_IEEE,
                                 G_FMAXNUM_IEEE, G_FMINIMUMNUM, G_FMAXIMUMNUM,
                                 G_FMINIMUM, G_FMAXIMUM, G_AMDGPU_FMED3},
                                Opcode);
}

/// Follows \p R through whatever passes a value on, phis included, and checks
/// every source. The search is bounded so that time stays linear.
bool Host::neverSignals(Register R, bool AllowDenormals) {
  constexpr unsigned MaxVisited = 32;
  unsigned Bits = MRI.getType(R).getScalarSizeInBits();
  const fltSemantics &Format = getFltSemanticForLLT(LLT::scalar(Bits));
  SmallPtrSet<const MachineInstr *, MaxVisited> Visited;
  SmallVector<Register, 8> Pending = {R};
  auto Follow = [&](const MachineInstr &MI, unsigned First, unsigned End) {
    for (unsigned I = First; I != End; ++I)
      if (MI.getOperand(I).isReg())
        Pending.push_back(MI.getOperand(I).getReg());
  };

  while (!Pending.empty()) {
    Register Next = Pending.pop_back_val();
    if (!Next.isVirtual() || MRI.getType(Next).getScalarSizeInBits() != Bits)
      return false;
    const MachineInstr *Def = definition(Next);
    if (!Def || Def->getNumOperands() > 2 * MaxVisited)
      return false;
    if (!Visited.insert(Def).second)
      continue;
    if (Visited.size() > MaxVisited)
      return false;

    unsigned Opcode = Def->getOpcode(), End = Def->getNumExplicitOperands();
    if (isConstant(*Def)) {
      APFloat Value(Format, APInt(Bits, *constantOf(Next), true));
      if (Value.isSignaling() || (Value.isDenormal() && !AllowDenormals))
        return false;
    } else if (canonicalizes(*Def) || isExtremum(Opcode) ||
               (AllowDenormals && Def->getFlag(MachineInstr::FmNoNans))) {
      continue;
    } else if (Opcode == G_SELECT) {
      Follow(*Def, 2, End);
    } else if (Def->isPHI() ||
               is_contained<unsigned>(
                   {COPY, G_FNEG, G_FABS, G_BUILD_VECTOR, G_UNMERGE_VALUES},
                   Opcode)) {
      Follow(*Def, Def->getNumExplicitDefs(), End);
    } else {
      return false;
    }
  }
  return true;
}

bool Host::canonical(Register R) {
  LLT Type = MRI.getType(R).getScalarType();
  return neverSignals(R, MF.getDenormalMode(getFltSemanticForLLT(Type)) ==
                             DenormalMode::getIEEE());
}

bool Host::quiet(Register R) {
  return neverSignals(R, /*AllowDenormals=*/true) || neverSignaling(R);
}

bool Host::unmodified(Register R) {
  const MachineInstr *Def = defOf(R);
  return !Def || (Def->getOpcode() != G_FNEG && Def->getOpcode() != G_FABS);
}

/// The register that \p Half is half of, or \p Half itself, before any
/// negation.
static Register wordOf(Register Half, const MachineRegisterInfo &MRI) {
  using namespace MIPatternMatch;
  Register Word;
  std::ignore = mi_match(Half, MRI, m_GFNeg(m_Reg(Half)));
  if (mi_match(Half, MRI, m_GTrunc(m_GLShr(m_Reg(Word), m_SpecificICst(16)))) ||
      mi_match(Half, MRI, m_GTrunc(m_Reg(Word))))
    return Word;
  return Half;
}

bool Host::pairsUp(Register Low, Register High, unsigned Depth) {
  constexpr unsigned MaxDepth = 4;
  if (Depth && (Low == High || (knownConstant(Low) && knownConstant(High)) ||
                wordOf(Low, MRI) == wordOf(High, MRI)))
    return true;
  const MachineInstr *First = defOf(Low), *Second = defOf(High);
  if (Depth == MaxDepth || !First || !Second || !oneUse(Low) || !oneUse(High) ||
      First->getOpcode() != Second->getOpcode() ||
      !is_contained<unsigned>({G_FADD, G_FSUB, G_FMUL, G_FMA},
                              First->getOpcode()))
    return false;
  return all_of(zip(First->explicit_uses(), Second->explicit_uses()),
                [&](auto Operands) {
                  auto &[Left, Right] = Operands;
                  return pairsUp(Left.getReg(), Right.getReg(), Depth + 1);
                });
}

} // namespace wavesel::AMDGPU
