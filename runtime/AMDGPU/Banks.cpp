//===- Banks.cpp - Chooses register banks ---------------------------------===//
//
// A value is scalar if its inputs are and some rule computes it in an SGPR, so
// the description alone decides what the scalar unit does. Phis start out
// scalar; when a back edge proves otherwise, the change spreads to their
// users. No copies are needed between banks, as selection takes operands from
// either. What no rule covers is mapped by LLVM, which may split it or wrap it
// in a loop.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/ByHand.h"
#include "AMDGPU/Passes.h"
#include "AMDGPU/Rewriter.h"
#include "AMDGPU/Vectors.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/RegBankSelect.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {
namespace {

/// LLVM's mapping, one instruction at a time.
class StockMapper : RegBankSelect {
public:
  explicit StockMapper(MachineFunction &MF) { init(MF); }
  bool map(MachineInstr &MI) {
    MIRBuilder.setInstrAndDebugLoc(MI);
    return assignInstr(MI);
  }
};

class BankChooser : public Rewriter {
public:
  using Rewriter::Rewriter;
  void run();

private:
  void visit(MachineInstr &MI) override;
  void erasing(MachineInstr &MI) override {
    Uncovered.remove(&MI);
    if (!Effects.empty() && Effects.back() == &MI)
      Effects.pop_back();
  }
  bool accept(Plan &P) override { return !Folding || Rewriter::accept(P); }

  bool isVector(Register R);
  void setResults(MachineInstr &MI, bool Vector);
  bool hasRule(MachineInstr &MI, bool Vector);
  bool isUniformAnyway(const MachineInstr &MI) const;
  bool onlySteersBranches(const MachineInstr &Phi);
  void choose(MachineInstr &MI);
  void guessFromLLVM(MachineInstr &MI);
  void reconsiderUsers(Register R);
  bool mustBeRewritten(const MachineInstr &MI) const override;
  void mapUncovered();
  void matchInputs(MachineInstr &Phi);

  SetVector<MachineInstr *> Uncovered;
  SmallVector<MachineInstr *, 0> Phis, Effects;
  /// Each block's first terminator, which takes a walk to find.
  DenseMap<MachineBasicBlock *, MachineBasicBlock::iterator> Ends;
  /// Registers whose bank was settled before this pass.
  BitVector Fixed;
};

} // namespace

bool BankChooser::isVector(Register R) {
  unsigned Bank = item(R).Bank;
  return Bank != SGPRBankID && Bank != NoBank;
}

void BankChooser::setResults(MachineInstr &MI, bool Vector) {
  for (const MachineOperand &Def : MI.defs()) {
    Register R = Def.getReg();
    if (!R.isVirtual() ||
        (R.virtRegIndex() < Fixed.size() && Fixed[R.virtRegIndex()]))
      continue;
    if (!Vector)
      setBank(R, SGPRBankID);
    else
      setBank(R, bitsOf(R) == 1 ? VCCBankID : VGPRBankID);
  }
}

bool BankChooser::hasRule(MachineInstr &MI, bool Vector) {
  setResults(MI, Vector);
  Folding = false;
  bool Found = generated::select(*this, MI, Scratch);
  Folding = true;
  return Found;
}

/// Whether \p MI makes one value for the wave out of a value for each lane.
bool BankChooser::isUniformAnyway(const MachineInstr &MI) const {
  return M.TII.getInstructionUniformity(MI) ==
         InstructionUniformity::AlwaysUniform;
}

/// Such a flag is best kept as a lane mask, even if it is uniform: where a copy
/// of the branch meets a constant mask, LLVM removes the test.
bool BankChooser::onlySteersBranches(const MachineInstr &Phi) {
  Register Flag = Phi.getOperand(0).getReg();
  auto IsBranch = [](const MachineInstr &MI) {
    return MI.getOpcode() == G_BRCOND;
  };
  return bitsOf(Flag) == 1 &&
         all_of(MRI.use_nodbg_instructions(Flag), [&](const MachineInstr &MI) {
           return MI.getOpcode() == G_XOR
                      ? all_of(MRI.use_nodbg_instructions(
                                   MI.getOperand(0).getReg()),
                               IsBranch)
                      : IsBranch(MI) || MI.isPHI();
         });
}

void BankChooser::choose(MachineInstr &MI) {
  if (isConstant(MI))
    return setResults(MI, /*Vector=*/false);
  bool Vector = any_of(MI.operands(), [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg() && !MO.isImplicit() &&
           isVector(MO.getReg());
  });
  Vector |= MI.isPHI() && onlySteersBranches(MI);
  if (MI.isCopy()) {
    // One that reads EXEC takes a value out of a loop. A boolean that comes
    // from a plain register is a lane mask.
    Register From = MI.getOperand(1).getReg(), To = MI.getOperand(0).getReg();
    Vector |= MI.getNumOperands() > 2 ||
              (To.isVirtual() && bitsOf(To) == 1 && item(From).Bits != 1);
  }
  // With a scalar base, an access would need a VGPR that holds zero.
  if (isa<GImplicitDef>(MI) && MRI.getType(MI.getOperand(0).getReg()) ==
                                   LLT::pointer(AMDGPUAS::GLOBAL_ADDRESS, 64))
    Vector |= all_of(MRI.use_nodbg_instructions(MI.getOperand(0).getReg()),
                     IsaPred<GMemOperation>);
  if (onlyMovesBits(MI, MRI)) {
    if (!fitsRegisters(MI, *this) && !MF.getProperties().hasFailedISel())
      giveUp(MI, "no register has this size");
    return setResults(MI, Vector);
  }

  if ((!Vector && hasRule(MI, /*Vector=*/false)) ||
      hasRule(MI, /*Vector=*/true) ||
      (isUniformAnyway(MI) && hasRule(MI, /*Vector=*/false))) {
    if (!Uncovered.empty())
      Uncovered.remove(&MI);
    return;
  }
  Uncovered.insert(&MI);
  guessFromLLVM(MI);
}

void BankChooser::guessFromLLVM(MachineInstr &MI) {
  // LLVM's mapping goes by the result's bank if it has one.
  SmallVector<Register, 2> Results;
  for (const MachineOperand &Def : MI.defs()) {
    Register R = Def.getReg();
    bool IsFixed = R.virtRegIndex() < Fixed.size() && Fixed[R.virtRegIndex()];
    Results.push_back(IsFixed ? Register() : R);
    if (!IsFixed)
      MRI.setRegClassOrRegBank(R, nullptr);
  }
  const RegisterBankInfo::InstructionMapping &Mapping =
      M.RBI.getInstrMapping(MI);
  for (auto [Index, R] : enumerate(Results)) {
    if (!R)
      continue;
    bool IsKnown = Mapping.isValid() && Index < Mapping.getNumOperands() &&
                   Mapping.getOperandMapping(Index).isValid();
    setBank(R, IsKnown
                   ? Mapping.getOperandMapping(Index).begin()->RegBank->getID()
                   : unsigned(VGPRBankID));
  }
}

/// Spreads the news that \p R is no scalar to the users that took it for one.
void BankChooser::reconsiderUsers(Register R) {
  SmallVector<Register, 8> Changed = {R};
  while (!Changed.empty())
    for (MachineInstr &User :
         MRI.use_nodbg_instructions(Changed.pop_back_val())) {
      if (!User.isPreISelOpcode() && !User.isCopy())
        continue;
      Register Result =
          User.getNumExplicitDefs() ? User.getOperand(0).getReg() : Register();
      // A user without a bank has yet to be visited. One without a result is
      // visited last.
      if (!Result.isVirtual() || bankOf(Result) == NoBank)
        continue;
      bool WasScalar = bankOf(Result) == SGPRBankID;
      choose(User);
      if (WasScalar && bankOf(Result) != SGPRBankID)
        for (const MachineOperand &Def : User.defs())
          Changed.push_back(Def.getReg());
    }
}

void BankChooser::visit(MachineInstr &MI) {
  if (MI.isPHI())
    Phis.push_back(&MI);
  if (MI.isPreISelOpcode() || MI.isCopy()) {
    if (MI.getNumExplicitDefs() && MI.getOperand(0).getReg().isVirtual())
      choose(MI);
    else
      Effects.push_back(&MI);
  } else if (!MI.isDebugInstr()) {
    setResults(MI, /*Vector=*/false);
  }
}

/// A phi's inputs must be in its bank by the end of their blocks.
void BankChooser::matchInputs(MachineInstr &Phi) {
  unsigned Bank = bankOf(Phi.getOperand(0).getReg());
  for (unsigned I = 1; I < Phi.getNumOperands(); I += 2) {
    Register Input = Phi.getOperand(I).getReg();
    MachineInstr *Def = definition(Input);
    if (bankOf(Input) == Bank && !(Def && isConstant(*Def)))
      continue;
    MachineBasicBlock &From = *Phi.getOperand(I + 1).getMBB();
    bool IsFree =
        Def && (isConstant(*Def) || Def->getOpcode() == G_IMPLICIT_DEF);
    if (IsFree && Def->getParent() == &From && MRI.hasOneNonDBGUse(Input) &&
        !MRI.getRegClassOrNull(Input)) {
      setBank(Input, Bank);
      continue;
    }
    insist(Bank != SGPRBankID || IsFree || !isVector(Input),
           "a scalar phi has no vector input");
    Register Own = MRI.createGenericVirtualRegister(MRI.getType(Input));
    setBank(Own, Bank);
    auto [End, IsNew] = Ends.try_emplace(&From);
    if (IsNew)
      End->second = From.getFirstTerminatorForward();
    MachineInstrBuilder New =
        BuildMI(From, End->second, DebugLoc(),
                M.TII.get(IsFree ? Def->getOpcode() : unsigned(COPY)), Own);
    if (!IsFree)
      New.addReg(Input);
    else if (isConstant(*Def))
      New.add(Def->getOperand(1));
    Phi.getOperand(I).setReg(Own);
  }
}

/// LLVM's combiners leave these behind, and nothing selects them.
bool BankChooser::mustBeRewritten(const MachineInstr &MI) const {
  switch (MI.getOpcode()) {
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
    return MRI.getType(MI.getOperand(2).getReg()).getSizeInBits() >
           std::min<uint64_t>(
               MRI.getType(MI.getOperand(0).getReg()).getSizeInBits(), 32);
  case G_MUL:
    return MRI.getType(MI.getOperand(0).getReg()) == LLT::scalar(64);
  case G_FNEG:
    return MRI.getType(MI.getOperand(0).getReg()) == LLT::fixed_vector(2, 32);
  case G_AMDGPU_S_MUL_U64_U32:
  case G_AMDGPU_S_MUL_I64_I32:
    return true;
  case G_INTRINSIC:
    return cast<GIntrinsic>(MI).is(Intrinsic::arithmetic_fence);
  default:
    return false;
  }
}

void BankChooser::mapUncovered() {
  StockMapper Mapper(MF);
  for (MachineInstr *MI : Uncovered)
    if (!Mapper.map(*MI))
      return giveUp(*MI, "unable to map instruction");
  refresh();
}

void BankChooser::run() {
  exposeElements(*this);
  Fixed.resize(MRI.getNumVirtRegs());
  for (unsigned I = 0, E = Fixed.size(); I != E; ++I)
    Fixed[I] = bankOf(Register::index2VirtReg(I)) != NoBank;

  auto Blocks = blocksInPostOrder(MF);
  for (MachineBasicBlock *MBB : reverse(Blocks))
    rewriteBlock(*MBB, {generated::Late::select, generated::Late::explain});
  for (MachineInstr *Phi : Phis) {
    Register Result = Phi->getOperand(0).getReg();
    if (bankOf(Result) != SGPRBankID)
      continue;
    choose(*Phi);
    if (bankOf(Result) != SGPRBankID)
      reconsiderUsers(Result);
  }
  for (MachineInstr *MI : Effects)
    if (!isSelectedByHand(*MI, *this) && !hasRule(*MI, /*Vector=*/true))
      Uncovered.insert(MI);
  if (!Uncovered.empty() && !MF.getProperties().hasFailedISel())
    mapUncovered();
  if (!MF.getProperties().hasFailedISel())
    for (MachineInstr *Phi : Phis)
      matchInputs(*Phi);
}

namespace {

class BanksPass : public FunctionStage {
public:
  static inline char ID = 0;
  BanksPass() : FunctionStage(ID) {}

private:
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA().setLegalized();
  }
  MachineFunctionProperties getSetProperties() const override {
    return MachineFunctionProperties().setRegBankSelected();
  }
  // LLVM's mapping may build a loop.
  MachineFunctionProperties getClearedProperties() const override {
    return MachineFunctionProperties().setNoPHIs();
  }
  void run(MachineFunction &MF) override { BankChooser(MF, machines()).run(); }
};

const RegisterPass<BanksPass> Registration("wavesel-banks", "Wavesel banks");

} // namespace

Pass *createBanksPass() { return new BanksPass; }

} // namespace wavesel::AMDGPU
