//===- MatcherImpl.h - The methods of Matcher -------------------*- C++ -*-===//
//
// One generated file includes this and instantiates Matcher for its host.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_MATCHER_MATCHERIMPL_H
#define WAVESEL_MATCHER_MATCHERIMPL_H

#include "Matcher/Matcher.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#define WAVESEL_METHOD(Result)                                                 \
  template <class HostT> LLVM_ATTRIBUTE_NOINLINE Result Matcher<HostT>

namespace wavesel {

WAVESEL_METHOD(void)::start(llvm::MachineInstr &Root) {
  P.Root = &Root;
  P.Renderers.clear();
  P.Scratch.Reset();
  hold(0, &Root);
}

WAVESEL_METHOD(bool)::has(unsigned Bit) const { return Host.predicates()[Bit]; }

/// A missing definition has the opcode 0, that of PHI, which no pattern names.
WAVESEL_METHOD(unsigned)::opcode(unsigned Into, unsigned In, unsigned I) {
  bool Found = remember(Into, [&] {
    llvm::Register R = value(In, I);
    return hold(Into, R ? Host.defOf(R) : nullptr);
  });
  return Found ? instr(Into).getOpcode() : 0;
}

WAVESEL_METHOD(unsigned)::opcodePastCopies(unsigned Into, unsigned In,
                                           unsigned I) {
  bool Found = remember(Into, [&] {
    llvm::Register R = value(In, I);
    R = R ? llvm::getSrcRegIgnoringCopies(R, registers()) : R;
    return hold(Into, R.isVirtual() ? Host.defOf(R) : nullptr);
  });
  return Found ? instr(Into).getOpcode() : 0;
}

WAVESEL_METHOD(bool)::isConstant(unsigned Into, unsigned In, unsigned I) {
  return remember(Into, [&] {
    const llvm::MachineOperand &MO = operand(In, I);
    std::optional<int64_t> Number;
    if (llvm::Register R = value(In, I))
      Number = Host.constantOf(R);
    else if (MO.isImm())
      Number = MO.getImm();
    else if (MO.isCImm())
      Number = MO.getCImm()->getValue().trySExtValue();
    else if (MO.isPredicate())
      Number = MO.getPredicate();
    Cells[Into].Number = Number.value_or(0);
    return Number.has_value();
  });
}

WAVESEL_METHOD(bool)::matches(unsigned Into, unsigned In, unsigned I,
                              Forms &By) {
  return remember(Into,
                  [&] { return By(Host, P, operand(In, I), Cells[Into]); });
}

WAVESEL_METHOD(bool)::matches(unsigned Into, unsigned In, unsigned I,
                              Complex &By) {
  return remember(Into, [&] {
    std::optional<RendererList> Renderers = By(Host, operand(In, I));
    if (!Renderers)
      return false;
    Cells[Into].Renderers = {unsigned(P.Renderers.size()),
                             unsigned(Renderers->size())};
    for (auto &Renderer : *Renderers)
      P.Renderers.push_back(std::move(Renderer));
    return true;
  });
}

/// Renders an operand of a C++ pattern into an instruction that is then erased.
/// A register is represented by its definition, which outlives that.
WAVESEL_METHOD(bool)::rendered(unsigned Into, unsigned In, unsigned I) {
  return remember(Into, [&] {
    if (I >= Cells[In].Renderers.Count)
      return false;
    llvm::MachineInstrBuilder MIB =
        llvm::BuildMI(*P.Root->getParent(), *P.Root, llvm::DebugLoc(),
                      P.Root->getMF()->getSubtarget().getInstrInfo()->get(
                          llvm::TargetOpcode::KILL));
    P.Renderers[Cells[In].Renderers.First + I](MIB);
    llvm::MachineOperand *Found = nullptr;
    if (MIB->getNumOperands() == 1) {
      const llvm::MachineOperand &MO = MIB->getOperand(0);
      if (!MO.isReg())
        Found = new (P.Scratch) llvm::MachineOperand(MO);
      else if (MO.getReg().isVirtual())
        Found = registers().getOneDef(MO.getReg());
    }
    MIB->eraseFromParent();
    Cells[Into].Operands = Found;
    return Found != nullptr;
  });
}

WAVESEL_METHOD(void)::withConstant(
    uint64_t Number, unsigned Bits,
    llvm::function_ref<void(const llvm::MachineInstr &)> Use) {
  llvm::MachineFunction &MF = *P.Root->getMF();
  llvm::MachineInstr *MI =
      llvm::BuildMI(
          MF, llvm::DebugLoc(),
          MF.getSubtarget().getInstrInfo()->get(llvm::TargetOpcode::G_CONSTANT),
          llvm::Register())
          .addCImm(llvm::ConstantInt::get(MF.getFunction().getContext(),
                                          llvm::APInt(64, Number).trunc(Bits)));
  Use(*MI);
  MF.deleteMachineInstr(MI);
}

WAVESEL_METHOD(bool)::once(unsigned Into, Predicate &Test) {
  return remember(Into, [&] { return Test(*this); });
}

WAVESEL_METHOD(uint64_t)::type(unsigned In, unsigned I) {
  llvm::Register R = value(In, I);
  return typeKey(R ? Host.typeOf(R) : llvm::LLT());
}

WAVESEL_METHOD(unsigned)::pointerBits(unsigned In, unsigned I) {
  llvm::Register R = value(In, I);
  llvm::LLT Type = R ? Host.typeOf(R) : llvm::LLT();
  return Type.isPointer() ? Type.getScalarSizeInBits() : 0;
}

WAVESEL_METHOD(unsigned)::bank(unsigned In, unsigned I) {
  const llvm::MachineOperand &MO = operand(In, I);
  return MO.isReg() && MO.getReg().isVirtual() ? Host.bankOf(MO.getReg()) : ~0U;
}

WAVESEL_METHOD(unsigned)::symbol(unsigned In, unsigned I) {
  if (I >= numOperands(In))
    return ~0U;
  const llvm::MachineOperand &MO = operand(In, I);
  return MO.isIntrinsicID() ? MO.getIntrinsicID()
         : MO.isPredicate() ? MO.getPredicate()
                            : ~0U;
}

WAVESEL_METHOD(bool)::isPointerSized(unsigned In, unsigned I,
                                     bool OnlyPointers) {
  llvm::Register R = value(In, I);
  llvm::LLT Type = R ? Host.typeOf(R) : llvm::LLT();
  if (!Type.isPointer() && (OnlyPointers || !Type.isScalar()))
    return false;
  unsigned Space = Type.isPointer() ? Type.getAddressSpace() : 0;
  return Type.getScalarSizeInBits() ==
         P.Root->getMF()->getDataLayout().getPointerSizeInBits(Space);
}

WAVESEL_METHOD(bool)::isSplat(unsigned In, unsigned I, int Element) {
  llvm::Register R = value(In, I);
  const llvm::MachineInstr *MI = R ? Host.defOf(R) : nullptr;
  if (!MI || (MI->getOpcode() != llvm::TargetOpcode::G_BUILD_VECTOR &&
              MI->getOpcode() != llvm::TargetOpcode::G_BUILD_VECTOR_TRUNC))
    return false;
  return Element ? llvm::isBuildVectorAllOnes(*MI, registers())
                 : llvm::isBuildVectorAllZeros(*MI, registers());
}

WAVESEL_METHOD(bool)::same(unsigned In, unsigned I, unsigned OtherIn,
                           unsigned OtherI, bool PastCopies) {
  const llvm::MachineOperand &X = operand(In, I), &Y = operand(OtherIn, OtherI);
  llvm::Register A = value(In, I), B = value(OtherIn, OtherI);
  if (!A || !B)
    return X.isImm() && Y.isImm() ? X.getImm() == Y.getImm()
                                  : X.isIdenticalTo(Y);
  if (PastCopies)
    return llvm::getSrcRegIgnoringCopies(A, registers()) ==
           llvm::getSrcRegIgnoringCopies(B, registers());
  return Host.sameValue(A, B);
}

WAVESEL_METHOD(bool)::hasUses(unsigned In, unsigned I, unsigned Count) {
  llvm::Register R = value(In, I);
  return R && (Count ? registers().hasOneNonDBGUse(R)
                     : registers().use_nodbg_empty(R));
}

WAVESEL_METHOD(bool)::hasFlag(unsigned In, unsigned I,
                              llvm::MachineInstr::MIFlag Flag) {
  llvm::Register R = value(In, I);
  const llvm::MachineOperand &MO = operand(In, I);
  const llvm::MachineInstr *MI = !R           ? nullptr
                                 : MO.isDef() ? MO.getParent()
                                              : Host.defOf(R);
  return MI && MI->getFlag(Flag);
}

WAVESEL_METHOD(uint64_t)::memoryBytes(unsigned In) {
  const llvm::MachineMemOperand *MMO = memory(In);
  if (!MMO || !MMO->getSize().hasValue() || MMO->getSize().isScalable())
    return 0;
  return MMO->getSize().getValue().getFixedValue();
}

WAVESEL_METHOD(unsigned)::memoryScalarBits(unsigned In) {
  const llvm::MachineMemOperand *MMO = memory(In);
  return MMO && MMO->getMemoryType().isValid()
             ? MMO->getMemoryType().getScalarSizeInBits()
             : 0;
}

WAVESEL_METHOD(bool)::memoryIsWhole(unsigned In) {
  const llvm::MachineMemOperand *MMO = memory(In);
  return MMO && value(In, 0) &&
         MMO->getSizeInBits() ==
             registers().getType(reg(In, 0)).getSizeInBits();
}

WAVESEL_METHOD(bool)::memoryIsNarrow(unsigned In) {
  const llvm::MachineMemOperand *MMO = memory(In);
  return MMO && value(In, 0) && MMO->getSizeInBits().hasValue() &&
         llvm::TypeSize::isKnownLT(
             MMO->getSizeInBits().getValue(),
             registers().getType(reg(In, 0)).getSizeInBits());
}

WAVESEL_METHOD(bool)::memoryAligned(unsigned In, uint64_t Bytes) {
  return memory(In) && memory(In)->getAlign().value() >= Bytes;
}

WAVESEL_METHOD(bool)::memoryOrdering(unsigned In, unsigned Allowed) {
  return instr(In).hasOneMemOperand() &&
         Allowed >> unsigned(memory(In)->getMergedOrdering()) & 1;
}

WAVESEL_METHOD(bool)::memorySpace(unsigned In,
                                  std::initializer_list<unsigned> Allowed) {
  return memory(In) && llvm::is_contained(Allowed, memory(In)->getAddrSpace());
}

/// A number that a form yields keeps its width in the target flags.
inline Value valueOf(const llvm::MachineOperand &MO, unsigned Bits) {
  if (MO.isReg())
    return Value::reg(MO.getReg(), MO.getSubReg());
  if (MO.isImm())
    return Value::imm(MO.getImm(),
                      MO.getTargetFlags() ? MO.getTargetFlags() : Bits);
  if (MO.isCImm())
    return Value::imm(MO.getCImm()->getValue().sextOrTrunc(64).getSExtValue(),
                      Bits);
  if (MO.isPredicate())
    return Value::imm(MO.getPredicate());
  Value Other;
  Other.K = Value::Operand;
  Other.MO = &MO;
  return Other;
}

inline llvm::MachineOperand operandOf(const Value &V) {
  if (V.K == Value::Operand)
    return *V.MO;
  if (V.K == Value::Reg)
    return llvm::MachineOperand::CreateReg(V.Id, false, false, false, false,
                                           false, false, V.SubReg);
  llvm::MachineOperand MO = llvm::MachineOperand::CreateImm(V.Number);
  MO.setTargetFlags(V.Bits);
  return MO;
}

template <class HostT> inline void Matcher<HostT>::fill(const Action *Recipe) {
  P.Covered.clear();
  P.Absorbed.clear();
  P.Steps.clear();
  P.Values.clear();
  P.Temps.clear();
  P.Constraints.clear();
  auto Add = [&](Value V) {
    P.Values.push_back(V);
    ++P.Steps.back().Size;
  };
  auto AddRendered = [&](unsigned Id) {
    Add({Value::Rendered, 0, 0, Id, {0}});
  };
  for (;; ++Recipe) {
    int64_t A = Recipe->A;
    unsigned B = Recipe->B, C = Recipe->C;
    switch (Action::Kind(Recipe->K)) {
    case Action::Rule:
      P.Rule = Code.Rules ? Code.Rules[A] : A;
      break;
    case Action::Cover:
      P.Covered.push_back(Cells[A].MI);
      break;
    case Action::Absorb:
      for (llvm::MachineInstr **MI = Cells[A].Absorbed; *MI; ++MI)
        P.Absorbed.push_back(*MI);
      break;
    case Action::Make:
      P.Temps.push_back(Code.Temporaries[A]);
      break;
    case Action::Begin:
      P.Steps.push_back({unsigned(A), uint16_t(P.Values.size()), 0});
      break;
    case Action::Use:
      Add(valueOf(operand(A, B), C));
      break;
    case Action::Temp:
      Add(Value::temp(A));
      break;
    case Action::Physical:
      Add(Value::reg(unsigned(A)));
      break;
    case Action::Number:
      Add(Value::imm(A, C));
      break;
    case Action::Constant:
      Add(Value::imm(number(A), C));
      break;
    case Action::Calc:
      Add(Value::imm(llvm::SignExtend64(Code.Functions[A](*this), C), C));
      break;
    case Action::Render:
      AddRendered(Cells[A].Renderers.First + B);
      break;
    case Action::RenderAll:
      for (unsigned I = 0; I != Cells[A].Renderers.Count; ++I)
        AddRendered(Cells[A].Renderers.First + I);
      break;
    case Action::Transform:
      AddRendered(Code.Functions[A](*this));
      break;
    case Action::High:
      P.Values.back().Number = llvm::Make_64(A, P.Values.back().Number);
      break;
    case Action::Part:
      if (Value &V = P.Values.back(); V.K == Value::Imm)
        V = Value::imm(llvm::SignExtend64(V.Number >> std::min(B, 63U), C), C);
      else
        V.SubReg = registers().getTargetRegisterInfo()->composeSubRegIndices(
            V.SubReg, A);
      break;
    case Action::OrZero:
      if (Value &V = P.Values.back(); V.K == Value::Reg &&
                                      !Host.typeOf(V.Id).isVector() &&
                                      Host.constantOf(V.Id) == 0)
        V = Value::reg(unsigned(A));
      break;
    case Action::Class:
      P.Constraints.push_back(
          {uint16_t(P.Steps.size() - 1), uint16_t(B), unsigned(A)});
      break;
    case Action::End:
      return;
    }
  }
}

WAVESEL_METHOD(bool)::emit(const Action *Recipe) {
  fill(Recipe);
  return Host.commit(P);
}

WAVESEL_METHOD(bool)::yield(const Action *Recipe, Cell &Out) {
  fill(Recipe);
  Out.Operands = P.Scratch.Allocate<llvm::MachineOperand>(P.Values.size());
  for (size_t I = 0; I != P.Values.size(); ++I)
    new (Out.Operands + I) llvm::MachineOperand(operandOf(P.Values[I]));
  Out.Absorbed = P.Scratch.Allocate<llvm::MachineInstr *>(
      P.Covered.size() + P.Absorbed.size() + 1);
  *llvm::copy(P.Absorbed, llvm::copy(P.Covered, Out.Absorbed)) = nullptr;
  return true;
}

} // namespace wavesel

#undef WAVESEL_METHOD

#endif // WAVESEL_MATCHER_MATCHERIMPL_H
