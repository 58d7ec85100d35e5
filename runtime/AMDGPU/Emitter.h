//===- Emitter.h - Builds machine instructions ------------------*- C++ -*-===//
//
// Makes any value fit any operand: it finds where the value first appears,
// applies the constant bus, moves and converts what must be, and gives every
// register its class. A block is selected from its end, so the insertion point
// only ever moves up.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_AMDGPU_EMITTER_H
#define WAVESEL_AMDGPU_EMITTER_H

#include "AMDGPU/Bus.h"
#include "Matcher/Plan.h"
#include "llvm/ADT/DenseMap.h"

namespace wavesel::AMDGPU {

class Emitter {
public:
  Emitter(Values &V, const PredicateSet &Predicates)
      : V(V), M(V.M), MRI(V.MRI), Predicates(Predicates) {}

  /// The instruction that the walk visits next.
  llvm::MachineInstr *Next = nullptr;
  /// Generic instructions placed below Next, which the walk must select first.
  llvm::SmallVector<llvm::MachineInstr *, 2> Pending;

  /// What follows is built in front of \p MI, with its location.
  void insertBefore(llvm::MachineInstr &MI) { At = &MI; }
  /// Moves must not be shared across a block's start or a change of EXEC.
  void forgetMoves() {
    ScalarLiterals = 0;
    if (!Moves.empty())
      Moves.shrink_and_clear();
  }

  /// Builds \p P in front of its root, which stays.
  void build(Plan &P);
  /// Turns the root into \p P's result, if they differ in their opcodes alone
  /// and have no registers.
  bool relabel(Plan &P) {
    if (P.Values.size() != 1 || P.Steps.size() != 1 ||
        P.Root->getNumOperands() != 1 || P.Values[0].K != Value::Operand ||
        P.Values[0].MO != P.Root->operands_begin())
      return false;
    const llvm::MCInstrDesc &Desc = M.TII.get(P.Steps[0].Opcode);
    if (Desc.NumImplicitDefs || Desc.NumImplicitUses)
      return false;
    P.Root->setDesc(Desc);
    return true;
  }
  /// Where \p P's step \p S would put its operands.
  Placement preview(Plan &P, const Step &S);
  /// Brings an instruction that was built elsewhere within the budget.
  void enforce(llvm::MachineInstr &MI);

  /// Gives \p To, which may be physical, the value \p From.
  void copy(llvm::Register To, Item From);
  /// Gives \p To the parts, each at its subregister index.
  void merge(llvm::Register To,
             llvm::ArrayRef<std::pair<Item, unsigned>> Parts);
  /// Gives \p To the value of a generic merge.
  void mergeSources(llvm::Register To, const llvm::MachineInstr &Merge);
  void undefine(llvm::Register To);
  /// Gives \p R the widest class for its bank, unless it has one.
  void settle(llvm::Register R) {
    if (R.isVirtual() && !MRI.getRegClassOrNull(R))
      MRI.setRegClass(R, M.classFor(V.bankOf(R), V.bitsOf(R)));
  }

  /// Replaces \p MI if it ends a merge of lane masks that has a constant or
  /// an undefined side.
  bool simplifyMaskMerge(llvm::MachineInstr &MI);

  bool hasCopy(const Item &I) const;
  /// LLVM hoists the moves of literals out of a loop until it has to spill, so
  /// a block gets a third of the SGPRs for them.
  bool holdsManyLiterals() const { return MayBeInLoop && ScalarLiterals >= 32; }
  bool MayBeInLoop = false;

private:
  using Inputs = llvm::SmallVector<Input, 8>;

  // Emitter.cpp: plans.
  Item read(const Value &Operand);
  Placement readInputs(Plan &P, const Step &S, const Opcode &Op, Inputs &Read,
                       bool Converting);
  void move(llvm::MutableArrayRef<Input> Read, const Placement &Where);
  Item convertBoolean(Item I, const Slot &Kind, bool AsMask);
  Placement place(const Opcode &Op, llvm::ArrayRef<Input> Read);
  llvm::Register written(Plan &P, const Value &Result,
                         const RegClass *Class = nullptr);
  void buildPseudo(Plan &P, const Step &S);
  void buildInstruction(Plan &P, const Step &S);
  void buildOpaque(Plan &P, const Step &S);
  void finish(Plan &P, const Step &S, llvm::MachineInstr &MI);

  // Moves.cpp: getting a value into a register of some kind.
  llvm::MachineInstrBuilder start(unsigned Number);
  llvm::MachineInstrBuilder start(unsigned Number, llvm::Register Result);
  bool constrain(llvm::Register R, unsigned SubReg, const RegClass *Class) {
    return (Class && !SubReg && MRI.getRegClassOrNull(R) == Class) ||
           narrow(R, SubReg, Class);
  }
  bool narrow(llvm::Register R, unsigned SubReg, const RegClass *Class);
  llvm::MachineOperand use(const Item &I, unsigned Bits, const RegClass *Class);
  llvm::MachineOperand use(const Item &I, const Slot &S) {
    return use(I, S.Bits, I.isScalar() ? S.Scalar : S.Vector);
  }
  Item shared(Item I, unsigned Bank);
  Item moved(Item I, unsigned Bank);
  Item movedByHalves(Item I);
  Item widened(Item I);
  void materialize(llvm::Register To, int64_t Number);
  void readFirstLane(llvm::Register To, Item From);

  // Booleans.cpp: SCC, saved conditions and lane masks.
  Item asMask(Item I);
  Item asScalarBool(Item I);
  void copyBoolean(llvm::Register To, Item From);
  /// SCC then tells whether any is left, unless \p To is VCC.
  void keepActiveLanes(llvm::Register To, Item Condition);
  void setSCC(Item I);
  void saveSCC(llvm::Register To);

  Values &V;
  Machine &M;
  llvm::MachineRegisterInfo &MRI;
  const PredicateSet &Predicates;
  llvm::MachineInstr *At = nullptr;
  llvm::SmallVector<Item, 8> Temps;

  using MoveKey = std::pair<uint64_t, uint64_t>;
  static MoveKey keyOf(const Item &I, unsigned Bank);
  /// The instructions that put a value in another bank, in this block.
  struct Run {
    llvm::MachineInstr *First = nullptr, *Last = nullptr;
  };
  llvm::SmallDenseMap<MoveKey, Run, 16> Moves;
  unsigned ScalarLiterals = 0; ///< Among those moves.
  /// The lane mask for each uniform condition.
  llvm::DenseMap<llvm::Register, llvm::Register> Masks;
};

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_EMITTER_H
