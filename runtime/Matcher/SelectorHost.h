//===- SelectorHost.h - The host for LLVM's own selectors -------*- C++ -*-===//
//
// Serves descriptions that are not Bound. The generator copies this file into
// its output, so it must compile against LLVM 21 as well.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_MATCHER_SELECTORHOST_H
#define WAVESEL_MATCHER_SELECTORHOST_H

#include "Matcher/Matcher.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

namespace wavesel {

/// A register class, or how to derive it from an earlier one. Many of the
/// classes needed are ones that TableGen invents, and only it knows their
/// names.
struct ClassRule {
  enum Kind : uint8_t {
    Named,
    WithPart,
    Part,
    Holding,
    InBank,
    Smallest,
    CopyOf
  };
  Kind K;
  unsigned Of;       ///< A class ID, the index of a rule, or an MVT.
  unsigned With = 0; ///< A subregister index, or for Smallest a register.
};

class ClassFinder {
public:
  using Class = const llvm::TargetRegisterClass *;

  ClassFinder(const ClassRule *Rules, size_t Count,
              const llvm::TargetRegisterInfo &TRI,
              const llvm::RegisterBankInfo &RBI)
      : Rules(Rules), Known(Count), TRI(TRI), RBI(RBI) {}

  /// Null if there is no such class. \p Bank matters only to InBank rules.
  Class find(unsigned Index, const llvm::RegisterBank *Bank) {
    Entry &E = Known[Index];
    if (!E.Found || (E.For != Bank && dependsOnBank(Index))) {
      E.Found = derive(Rules[Index], Bank);
      E.For = Bank;
    }
    return *E.Found;
  }

  bool dependsOnBank(unsigned Index) const {
    const ClassRule &R = Rules[Index];
    if (R.K == ClassRule::WithPart || R.K == ClassRule::Part)
      return dependsOnBank(R.Of);
    return R.K == ClassRule::InBank;
  }

  const llvm::RegisterBank *bankOf(unsigned Index, llvm::LLT Type) {
    Entry &E = Known[Index];
    if (!E.Bank || E.Type != Type) {
      Class RC = find(Index, nullptr);
      E.Bank = RC ? &RBI.getRegBankFromRegClass(*RC, Type) : nullptr;
      E.Type = Type;
    }
    return E.Bank;
  }

private:
  Class derive(const ClassRule &R, const llvm::RegisterBank *Bank) {
    if (R.K == ClassRule::Named)
      return TRI.getRegClass(R.Of);
    if (R.K == ClassRule::Smallest)
      return smallest(R);
    if (R.K == ClassRule::Holding || R.K == ClassRule::InBank)
      return holding(R, Bank);
    Class Of = find(R.Of, Bank);
    if (!Of)
      return nullptr;
    if (R.K == ClassRule::CopyOf) {
      Class Copy = TRI.getCrossCopyRegClass(Of);
      return Copy ? TRI.getAllocatableClass(Copy) : nullptr;
    }
    auto [Whole, Part] = split(Of, R.With);
    return R.K == ClassRule::Part ? Part : Whole;
  }

  Class smallest(const ClassRule &R) const {
    Class Best = nullptr;
    for (Class RC : TRI.regclasses())
      if (RC->contains(R.With) &&
          TRI.isTypeLegalForClass(*RC, llvm::MVT::SimpleValueType(R.Of)) &&
          (!Best || Best->hasSubClass(RC)))
        Best = RC;
    return Best;
  }

  Class holding(const ClassRule &R, const llvm::RegisterBank *Bank) const {
    Class Best = nullptr;
    for (Class Any : TRI.regclasses()) {
      Class RC = TRI.getSubClassWithSubReg(Any, R.With);
      if (!RC || !RC->isAllocatable() ||
          !TRI.isTypeLegalForClass(*RC, llvm::MVT::SimpleValueType(R.Of)))
        continue;
      if (R.K == ClassRule::InBank && (!Bank || !Bank->covers(*RC)))
        continue;
      if (!Best || RC->getNumRegs() > Best->getNumRegs() ||
          (RC->getNumRegs() == Best->getNumRegs() &&
           llvm::StringRef(TRI.getRegClassName(RC)) <
               TRI.getRegClassName(Best)))
        Best = RC;
    }
    return Best;
  }

  /// The largest subclass of \p Of that has the part, and the class of those
  /// parts: the largest that is no larger than the whole, or else the smallest.
  std::pair<Class, Class> split(Class Of, unsigned SubReg) const {
    Class Whole = TRI.getSubClassWithSubReg(Of, SubReg), Best = nullptr;
    if (!Whole)
      return {};
    auto Fits = [&](Class RC) {
      return RC->getNumRegs() <= Whole->getNumRegs();
    };
    for (Class RC : TRI.regclasses()) {
      if (TRI.getMatchingSuperRegClass(Whole, RC, SubReg) != Whole)
        continue;
      if (!Best ||
          (Fits(Best) ? Fits(RC) && RC->getNumRegs() > Best->getNumRegs()
                      : RC->getNumRegs() <= Best->getNumRegs()))
        Best = RC;
    }
    return {Best ? Whole : nullptr, Best};
  }

  struct Entry {
    std::optional<Class> Found;
    const llvm::RegisterBank *For = nullptr, *Bank = nullptr;
    llvm::LLT Type;
  };
  const ClassRule *Rules;
  std::vector<Entry> Known;
  const llvm::TargetRegisterInfo &TRI;
  const llvm::RegisterBankInfo &RBI;
};

/// The generated selectImpl derives from this to reach its selector's members.
template <class PredicateSetT> class SelectorHost {
public:
  SelectorHost(const PredicateSetT &Available, llvm::ArrayRef<ClassRule> Rules,
               const llvm::TargetInstrInfo &TII,
               const llvm::TargetRegisterInfo &TRI,
               const llvm::RegisterBankInfo &RBI)
      : Available(Available), Classes(Rules.data(), Rules.size(), TRI, RBI),
        TII(TII), TRI(TRI), RBI(RBI) {}
  virtual ~SelectorHost() = default;

  virtual bool test(unsigned Id, const llvm::MachineInstr &MI,
                    const llvm::MachineOperand *MO,
                    llvm::ArrayRef<const llvm::MachineOperand *> Operands) = 0;
  virtual std::optional<typename Matcher<SelectorHost>::RendererList>
  match(unsigned Id, llvm::MachineOperand &MO) = 0;
  virtual void render(unsigned Id, llvm::MachineInstrBuilder &MIB,
                      const llvm::MachineInstr &MI, int Index) = 0;
  virtual bool canFold(llvm::MachineInstr &Inner, llvm::MachineInstr &Root) = 0;

  Plan Scratch;
  llvm::MachineRegisterInfo *MRI = nullptr;

  const PredicateSetT &predicates() const { return Available; }
  llvm::LLT typeOf(llvm::Register R) const { return MRI->getType(R); }
  bool sameValue(llvm::Register A, llvm::Register B) const { return A == B; }

  llvm::MachineInstr *defOf(llvm::Register R) const {
    llvm::MachineInstr *MI = MRI->getVRegDef(R);
    return MI && MI->getOperand(0).isReg() && MI->getOperand(0).getReg() == R
               ? MI
               : nullptr;
  }

  std::optional<int64_t> constantOf(llvm::Register R) const {
    if (auto Scalar = llvm::getIConstantVRegValWithLookThrough(R, *MRI))
      return Scalar->Value.trySExtValue();
    std::optional<llvm::APInt> Splat = typeOf(R).isVector()
                                           ? llvm::getIConstantSplatVal(R, *MRI)
                                           : std::nullopt;
    return Splat ? Splat->trySExtValue() : std::nullopt;
  }

  bool inClass(const llvm::MachineOperand &MO, unsigned Index) {
    if (!MO.isReg())
      return false;
    const llvm::RegisterBank *Wanted =
        Classes.bankOf(Index, typeOf(MO.getReg()));
    return Wanted && Wanted == RBI.getRegBank(MO.getReg(), *MRI, TRI);
  }

  bool commit(Plan &P) {
    for (llvm::MachineInstr *Inner : P.Covered)
      if (!canFold(*Inner, *P.Root))
        return false;
    llvm::SmallVector<ClassFinder::Class, 8> Found;
    for (const Plan::Constraint &C : P.Constraints)
      if (!Found.emplace_back(classFor(P, C)))
        return false;
    llvm::SmallVector<llvm::Register, 8> Temps;
    for (const Temporary &T : P.Temps)
      Temps.push_back(MRI->createGenericVirtualRegister(T.Type));

    size_t Next = 0;
    for (size_t Index = 0; Index != P.Steps.size(); ++Index) {
      llvm::MachineInstr &MI = build(P, Index, Temps);
      size_t First = Next;
      for (; Next != Found.size() && P.Constraints[Next].Step == Index; ++Next)
        llvm::constrainOperandRegClass(
            *MI.getMF(), TRI, *MRI, TII, RBI, MI, *Found[Next],
            MI.getOperand(P.Constraints[Next].Operand));
      if (Next == First)
        llvm::constrainSelectedInstRegOperands(MI, TII, TRI, RBI);
    }
    P.Root->eraseFromParent();
    return true;
  }

private:
  ClassFinder::Class classFor(Plan &P, const Plan::Constraint &C) {
    if (!Classes.dependsOnBank(C.Class))
      return Classes.find(C.Class, nullptr);
    // The pattern names no class, so the step stays in the bank of the
    // registers that it was given, or else in that of the root's result.
    const llvm::RegisterBank *Bank = nullptr;
    for (const Value &V : P.operands(P.Steps[C.Step])) {
      if (V.K != Value::Reg)
        continue;
      const llvm::RegisterBank *Own = RBI.getRegBank(V.Id, *MRI, TRI);
      if (Bank && Own != Bank)
        return nullptr;
      Bank = Own;
    }
    if (!Bank && P.Root->getNumExplicitDefs())
      Bank = RBI.getRegBank(P.Root->getOperand(0).getReg(), *MRI, TRI);
    return Classes.find(C.Class, Bank);
  }

  /// Whether a step after the one at \p Index reads the physical register.
  bool isReadLater(Plan &P, size_t Index, llvm::Register R) const {
    return llvm::any_of(llvm::drop_begin(P.Steps, Index + 1),
                        [&](const Step &S) {
                          if (S.Opcode != llvm::TargetOpcode::COPY)
                            return TII.get(S.Opcode).hasImplicitUseOfPhysReg(R);
                          return P.operands(S)[1].K == Value::Reg &&
                                 P.operands(S)[1].Id == R.id();
                        });
  }

  llvm::MachineInstr &build(Plan &P, size_t Index,
                            llvm::ArrayRef<llvm::Register> Temps) {
    llvm::MachineInstr &Root = *P.Root;
    const llvm::MCInstrDesc &Desc = TII.get(P.Steps[Index].Opcode);
    llvm::MachineInstrBuilder MIB =
        llvm::BuildMI(*Root.getParent(), Root, llvm::MIMetadata(Root), Desc);
    unsigned Position = 0;
    for (const Value &V : P.operands(P.Steps[Index])) {
      bool IsDef = Position++ < Desc.getNumDefs(), IsTemp = V.K == Value::Temp;
      if (V.K == Value::Imm) {
        MIB.addImm(V.Number);
      } else if (V.K == Value::Operand) {
        MIB.add(*V.MO);
      } else if (V.K == Value::Rendered) {
        P.Renderers[V.Id](MIB);
        if (V.SubReg)
          MIB->getOperand(MIB->getNumOperands() - 1).setSubReg(V.SubReg);
      } else {
        MIB.add(llvm::MachineOperand::CreateReg(
            IsTemp ? Temps[V.Id] : llvm::Register(V.Id), IsDef, false, false,
            IsDef && IsTemp && P.Temps[V.Id].Dead, false, false, V.SubReg));
      }
    }
    if (!Desc.implicit_defs().empty())
      for (llvm::MachineOperand &MO : MIB->implicit_operands())
        if (MO.isReg() && MO.isDef() && !isReadLater(P, Index, MO.getReg()))
          MO.setIsDead();
    if (Desc.mayLoad() || Desc.mayStore()) {
      for (llvm::MachineMemOperand *MMO : Root.memoperands())
        MIB.addMemOperand(MMO);
      for (llvm::MachineInstr *Inner : P.Covered)
        for (llvm::MachineMemOperand *MMO : Inner->memoperands())
          MIB.addMemOperand(MMO);
    }
    MIB.setMIFlags(MIB->getFlags() | Root.getFlags());
    if (!Root.getDesc().mayRaiseFPException() && MIB->mayRaiseFPException())
      MIB.setMIFlag(llvm::MachineInstr::NoFPExcept);
    return *MIB;
  }

  const PredicateSetT &Available;
  ClassFinder Classes;
  const llvm::TargetInstrInfo &TII;
  const llvm::TargetRegisterInfo &TRI;
  const llvm::RegisterBankInfo &RBI;
};

} // namespace wavesel

#endif // WAVESEL_MATCHER_SELECTORHOST_H
