//===- Select.cpp - The selection pass ------------------------------------===//
//
// Walks each block from its end, users before definitions, so that whatever
// was folded into all its users is dead when its turn comes. An instruction
// goes to the generated matcher, then to hand-written code, then to LLVM's
// selector.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/ByHand.h"
#include "AMDGPU/Cost.h"
#include "AMDGPU/Delegate.h"
#include "AMDGPU/Passes.h"
#include "AMDGPU/Remarks.h"
#include "AMDGPU/Statistics.h"
#include "AMDGPU/Workarounds/Workarounds.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {
namespace {

class FunctionSelector : public Host {
public:
  FunctionSelector(MachineFunction &MF, Machines &Known)
      : Host(MF, Known), E(*this, predicates()) {}
  bool run();

private:
  bool accept(Plan &P) override;
  int gainOf(Plan &P, unsigned Depth);
  int gainAsRoot(MachineInstr &MI, unsigned Depth);
  bool selectBlock(MachineBasicBlock &MBB);
  bool isDead(const MachineInstr &MI);
  std::optional<Selector> select(MachineInstr &MI);
  std::optional<Selector> selectAndCount(MachineInstr &MI, bool Counts);
  void keep(MachineInstr &MI);
  void dropStaleDebugValues();

  Emitter E;
  const bool HasDebugInfo = MF.getFunction().getSubprogram();
  std::optional<Delegate> Stock;
  /// The blocks in which lanes rejoin.
  SmallVector<MachineBasicBlock *> Joins;
  /// The look-ahead under way, if there is one, and what it has found.
  struct Trial {
    unsigned Depth;
    int Gain = 0;
  } *Trying = nullptr;
  /// For the statistics: who selected a user of each register. If its
  /// definition turns out dead, it was folded by them.
  DenseMap<Register, Selector> UsedBy;
};

} // namespace

static std::string describeOpcode(const MachineInstr &MI) {
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI))
    return Intrinsic::getBaseName(Call->getIntrinsicID()).str();
  return MI.getMF()
      ->getSubtarget()
      .getInstrInfo()
      ->getName(MI.getOpcode())
      .str();
}

/// What \p MI would save by fusing with its own operands.
int FunctionSelector::gainAsRoot(MachineInstr &MI, unsigned Depth) {
  constexpr unsigned MaxDepth = 3;
  if (Depth == MaxDepth)
    return 0;
  Trial Ahead{Depth + 1};
  SaveAndRestore Outer(Trying, &Ahead);
  Plan Own;
  generated::select(*this, MI, Own);
  return Ahead.Gain;
}

/// The VALU instructions that \p P saves, or -1 if it does not pay.
int FunctionSelector::gainOf(Plan &P, unsigned Depth) {
  if (P.Covered.empty())
    return 0;
  Comparison Cost = compareWithUnfused(P, *this, E, predicates());
  if (!Cost.pays()) {
    if (Remarks)
      Remarks->refused(P, Cost.objection(M.STI.getCPU()));
    return -1;
  }
  // What is folded no longer folds its own operands. Along a chain of one
  // operation, it makes no difference where the pairs start.
  MachineInstr &Inner = *P.Covered.front();
  if (P.Covered.size() + P.Absorbed.size() > 1 || Cost.VectorGain <= 0 ||
      (!Depth && Inner.getOpcode() == P.Root->getOpcode()) ||
      !mayFuseOperand(Inner, *this))
    return Cost.VectorGain;
  int Left = Cost.VectorGain - gainAsRoot(Inner, Depth);
  if (Left > 0)
    return Left;
  if (Remarks)
    Remarks->refused(P, "the " + describeOpcode(Inner) +
                            " saves as much by fusing with its own operands");
  return -1;
}

bool FunctionSelector::accept(Plan &P) {
  int Gain = gainOf(P, Trying ? Trying->Depth : 0);
  if (Gain < 0)
    return false;
  if (Trying) {
    Trying->Gain = Gain;
    return true;
  }
  insist(P.Root->getParent() == Block, "a plan's root is in the block at hand");
  if (!E.relabel(P)) {
    E.build(P);
    P.Root->eraseFromParent();
  }
  countRule(P.Rule);
  return true;
}

bool FunctionSelector::isDead(const MachineInstr &MI) {
  if (MI.getNumOperands()) {
    const MachineOperand &First = MI.getOperand(0);
    if (First.isReg() && First.isDef() &&
        (!First.getReg().isVirtual() || !MRI.use_nodbg_empty(First.getReg())))
      return false;
    if (isConstant(MI))
      return true;
  }
  return isTriviallyDead(MI, MRI);
}

/// Takes note of an instruction that was selected before this pass.
void FunctionSelector::keep(MachineInstr &MI) {
  if (MI.isDebugInstr())
    return;
  for (const MachineOperand &MO : MI.operands()) {
    if (!MO.isReg())
      continue;
    E.settle(MO.getReg());
    if (MO.isDef() && (MO.getReg() == EXEC || MO.getReg() == EXEC_LO))
      E.forgetMoves();
  }
  if (MI.isInlineAsm())
    MF.setHasInlineAsm(true);
  if (MI.isStackAligningInlineAsm())
    MF.getFrameInfo().setHasCalls(true);
}

std::optional<Selector> FunctionSelector::select(MachineInstr &MI) {
  if (isDead(MI) || MI.getOpcode() == G_INVOKE_REGION_START) {
    if (HasDebugInfo)
      salvageDebugInfo(MRI, MI);
    MI.eraseFromParent();
    return Selector::Nobody;
  }
  if (LLVM_UNLIKELY(MI.getDesc().isCall() && !MI.isReturn()))
    MF.getFrameInfo().setHasCalls(true);
  if (!MI.isPreISelOpcode() && !MI.isCopy()) {
    if (!E.simplifyMaskMerge(MI))
      keep(MI);
    return Selector::Handwritten;
  }
  // Such an instruction may change EXEC.
  if (MI.getDesc().isConvergent() || MI.getDesc().hasUnmodeledSideEffects()) {
    E.forgetMoves();
    if (const auto *Call = dyn_cast<GIntrinsic>(&MI);
        Call && Call->is(Intrinsic::amdgcn_end_cf))
      Joins.push_back(Block);
  }
  if (!MI.isCopy() && apply(Selection, MI))
    return Selector::Generated;
  if (isSelectedByHand(MI, *this)) {
    selectByHand(MI, *this, E);
    return Selector::Handwritten;
  }
  if (narrowConditions(MI, *this, E))
    return Selector::Generated;
  if (!Stock)
    Stock.emplace(*this, E);
  if (Stock->select(MI))
    return Selector::Delegated;
  giveUp(MI, "cannot select");
  return std::nullopt;
}

std::optional<Selector> FunctionSelector::selectAndCount(MachineInstr &MI,
                                                         bool Counts) {
  Counts &= MI.isPreISelOpcode() && !MI.isPHI();
  std::string Name = describeOpcode(MI);
  SmallVector<Register, 4> Inputs;
  for (const MachineOperand &MO : MI.all_uses())
    Inputs.push_back(MO.getReg());
  Selector Folder = Selector::Nobody;
  for (const MachineOperand &MO : MI.all_defs())
    Folder = std::max(Folder, UsedBy.lookup(MO.getReg()));
  bool IsDebug = MI.isDebugInstr();

  std::optional<Selector> By = select(MI);
  if (!By || IsDebug)
    return By;
  Selector Credited = *By == Selector::Nobody ? Folder : *By;
  if (Credited != Selector::Nobody)
    for (Register Input : Inputs)
      UsedBy[Input] = Credited;
  if (Counts)
    countInstruction(Credited, Name);
  return By;
}

/// A large function does not fit the cache, and its lists are scattered.
static void prefetch(const MachineInstr &MI) {
  __builtin_prefetch(MI.operands_begin());
  __builtin_prefetch(MI.operands_begin() + 2);
  __builtin_prefetch(std::prev(MI.getIterator()).getNodePtr());
}

bool FunctionSelector::selectBlock(MachineBasicBlock &MBB) {
  Block = &MBB;
  E.forgetMoves();
  bool Counting = wantStatistics();
  for (E.Next = MBB.empty() ? nullptr : &MBB.back();
       E.Next || !E.Pending.empty();) {
    bool IsOriginal = E.Pending.empty();
    MachineInstr &MI = IsOriginal ? *E.Next : *E.Pending.pop_back_val();
    if (IsOriginal && (E.Next = MI.getPrevNode()))
      prefetch(*E.Next);
    if (!(Counting ? selectAndCount(MI, IsOriginal) : select(MI)))
      return false;
  }
  return true;
}

/// A value that was folded into its users is in no register.
void FunctionSelector::dropStaleDebugValues() {
  auto IsGone = [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg().isVirtual() && MRI.def_empty(MO.getReg());
  };
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isDebugValue() && any_of(MI.debug_operands(), IsGone))
        MI.setDebugValueUndef();
}

bool FunctionSelector::run() {
  BitVector Reached(MF.getNumBlockIDs());
  auto Blocks = blocksInPostOrder(MF);
  for (auto [Index, MBB] : enumerate(Blocks)) {
    if (Index + 1 != Blocks.size() && !Blocks[Index + 1]->empty())
      prefetch(Blocks[Index + 1]->instr_back());
    // The walk meets a loop at its back edge.
    E.MayBeInLoop |= any_of(MBB->successors(), [&](MachineBasicBlock *To) {
      return !Reached[To->getNumber()];
    });
    Reached.set(MBB->getNumber());
    if (!selectBlock(*MBB))
      return false;
  }
  for (MachineBasicBlock &MBB : MF)
    if (!Reached[MBB.getNumber()])
      MBB.clear();

  for (MachineBasicBlock *MBB : Joins)
    for (MachineInstr &MI : make_early_inc_range(*MBB))
      if (MI.getOpcode() == SI_END_CF)
        restoreLanesFirst(MI);
  if (E.MayBeInLoop)
    pinCompares(MF, M.exec());
  // Without optimisation, whatever outlives its block is spilled.
  if (E.MayBeInLoop && !optimising())
    defineScalars(M, MF);
  if (HasDebugInfo)
    dropStaleDebugValues();
  MRI.clearVirtRegTypes();
  return true;
}

/// Whether an operand is one that stands for a register of the stack, which the
/// verifier would not accept.
static bool hasStandIns(const MachineRegisterInfo &MRI) {
  return any_of(std::array{PRIVATE_RSRC_REG, SP_REG, FP_REG}, [&](Register R) {
    return any_of(MRI.reg_operands(R), [](const MachineOperand &MO) {
      return !MO.isImplicit() && !MO.getParent()->isCopy();
    });
  });
}

namespace {

class SelectPass : public FunctionStage {
public:
  static inline char ID = 0;
  explicit SelectPass(const bool *GoesUnseen = nullptr)
      : FunctionStage(ID), GoesUnseen(GoesUnseen) {}

private:
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties()
        .setIsSSA()
        .setLegalized()
        .setRegBankSelected();
  }
  MachineFunctionProperties getSetProperties() const override {
    return MachineFunctionProperties().setSelected();
  }
  void run(MachineFunction &MF) override {
    bool Finished = FunctionSelector(MF, machines()).run();
    countFunction(/*FellBack=*/!Finished);
    // This is dear, and finalize-isel does it anyway.
    if (Finished && !(GoesUnseen && *GoesUnseen) &&
        hasStandIns(MF.getRegInfo()))
      MF.getSubtarget().getTargetLowering()->finalizeLowering(MF);
  }
  void skip(MachineFunction &) override { countFunction(/*FellBack=*/true); }
  bool doFinalization(Module &) override {
    writeStatistics();
    return false;
  }

  const bool *GoesUnseen;
};

const RegisterPass<SelectPass> Registration("wavesel-select", "Wavesel select");

} // namespace

Pass *createSelectPass(const bool *GoesUnseen) {
  return new SelectPass(GoesUnseen);
}

} // namespace wavesel::AMDGPU
