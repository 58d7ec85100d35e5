//===- Cost.cpp - Whether a fused form pays -------------------------------===//
//
// A rule's author vouches that its result is no dearer than what its root
// alone would need. What varies from match to match is counted here: the moves
// that the constant bus forces, and which inner instructions go away.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/Cost.h"
#include "AMDGPU/ByHand.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

/// Whether fusing leaves \p Inner without users, now or once the few others
/// like the root have been fused too.
static bool dies(const MachineInstr &Inner, const Plan &P,
                 ArrayRef<const MachineInstr *> Dying, Values &V) {
  constexpr unsigned MaxTwins = 3;
  unsigned Twins = 0;
  SmallVector<Register, 4> Names = {Inner.getOperand(0).getReg()};
  while (!Names.empty()) {
    Register Name = Names.pop_back_val();
    if (any_of(P.Values, [&](const Value &Operand) {
          return Operand.K == Value::Reg && Operand.Id == Name;
        }))
      return false;
    for (const MachineInstr &User : V.MRI.use_nodbg_instructions(Name)) {
      if (is_contained(Dying, &User) || is_contained(P.Absorbed, &User))
        continue;
      if (++Twins > MaxTwins || User.getParent() != V.Block)
        return false;
      if (User.isCopy() && User.getOperand(0).getReg().isVirtual())
        Names.push_back(User.getOperand(0).getReg());
      else if (User.getOpcode() != P.Root->getOpcode() || Dying.size() > 1)
        return false;
    }
  }
  return true;
}

static bool runsOnVALU(const MachineInstr &MI, Values &V) {
  return MI.getNumExplicitDefs() &&
         V.bankOf(MI.getOperand(0).getReg()) != SGPRBankID;
}

bool mayFuseOperand(const MachineInstr &MI, Values &V) {
  return any_of(MI.explicit_uses(), [&](const MachineOperand &MO) {
    return MO.isReg() && V.bankOf(MO.getReg()) == VGPRBankID &&
           V.MRI.hasOneNonDBGUse(MO.getReg()) &&
           V.definition(MO.getReg())->getParent() == V.Block;
  });
}

/// The moves that \p MI would need as one ordinary VALU instruction.
static Placement placeAlone(const MachineInstr &MI, Values &V, Emitter &E,
                            const PredicateSet &Predicates) {
  Opcode Typical = V.M.opcode(V_BFI_B32_e64);
  SmallVector<Input, 4> Operands;
  unsigned Index = 0;
  for (const MachineOperand &MO : MI.explicit_uses())
    if (MO.isReg() && ++Index < Typical.Slots.size())
      Operands.push_back({V.origin(V.item(MO.getReg())), Index});
  if (Operands.size() <= 2)
    Typical.Literals = 1; // It has a short encoding.
  return place(Typical, Operands, Predicates,
               [&](const Item &I) { return E.hasCopy(I); });
}

std::string Comparison::objection(StringRef Processor) const {
  if (Wanted)
    return formatv("it needs {0} scalar reads and {1} allows {2}, and moves "
                   "would cost more than fusing saves",
                   Wanted, Processor, Allowed);
  return Crowds ? "it needs a literal in an SGPR, and this loop has too many"
                : "it would save nothing, as other users need what it folds";
}

Comparison compareWithUnfused(Plan &P, Values &V, Emitter &E,
                              const PredicateSet &Predicates) {
  Comparison Result;
  unsigned Steps = 0, Sources = 0;
  for (const Step &S : P.Steps) {
    if (!isTargetSpecificOpcode(S.Opcode) || !P.Renderers.empty())
      continue;
    const Opcode &Op = V.M.opcode(S.Opcode);
    Placement Where = E.preview(P, S);
    if (Where.Wanted > Op.Reads && !Result.Wanted) {
      Result.Wanted = Where.Wanted;
      Result.Allowed = Op.Reads;
    }
    // Memory instructions need their data in VGPRs however they are selected.
    if (Op.IsVALU)
      Result.VectorGain -= Where.VectorMoves;
    Result.Crowds |= Op.IsVALU && Where.ScalarMoves && E.holdsManyLiterals();
    ++Steps;
    Sources = count_if(Op.Slots, [](const Slot &S) { return S.Source; });
  }
  Result.IsLonger =
      Steps == 1 && Sources > 2 && Sources >= P.Root->getNumExplicitOperands();
  bool NeedsMoves = Result.VectorGain < 0;

  // Users come before what they use once sorted out by this fixed point.
  SmallVector<const MachineInstr *, 8> Dying = {P.Root};
  for (bool Grew = true; std::exchange(Grew, false);)
    for (const MachineInstr *Inner : P.Covered)
      if (!is_contained(Dying, Inner) && dies(*Inner, P, Dying, V)) {
        Dying.push_back(Inner);
        Grew = P.Covered.size() > 1;
      }

  for (const MachineInstr *MI : Dying) {
    bool IsVALU = runsOnVALU(*MI, V);
    if (MI != P.Root && !onlyMovesBits(*MI, V.MRI))
      ++(IsVALU ? Result.VectorGain : Result.ScalarGain);
    if (IsVALU && NeedsMoves)
      Result.VectorGain += placeAlone(*MI, V, E, Predicates).VectorMoves;
  }
  return Result;
}

} // namespace wavesel::AMDGPU
