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
LLVM_ATTRIBUTE_ALWAYS_INLINE Value valueOf(const llvm::MachineOperand &MO,
                                           unsigned Bits) {
  if (LLVM_LIKELY(MO.isReg()))
    return Value::reg(MO.getReg(), MO.getSubReg());
  if (LLVM_LIKELY(MO.isImm()))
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

LLVM_ATTRIBUTE_ALWAYS_INLINE llvm::MachineOperand operandOf(const Value &V) {
  if (V.K == Value::Operand)
    return *V.MO;
  if (V.K == Value::Reg)
    return llvm::MachineOperand::CreateReg(V.Id, false, false, false, false,
                                           false, false, V.SubReg);
  llvm::MachineOperand MO = llvm::MachineOperand::CreateImm(V.Number);
  MO.setTargetFlags(V.Bits);
  return MO;
}

/// The rarer actions that make or amend one operand, in a rule or a form.
WAVESEL_METHOD(void)::finishValue(const Action &Do, Value &V) {
  int64_t A = Do.A;
  unsigned B = Do.B, C = Do.C;
  switch (Action::Kind(Do.K)) {
  case Action::Physical:
    V = Value::reg(unsigned(A));
    break;
  case Action::Calc:
    V = Value::imm(llvm::SignExtend64(Code.Functions[A](*this), C), C);
    break;
  case Action::Render:
    V = Value::rendered(Cells[A].Renderers.First + B);
    break;
  case Action::Transform:
    V = Value::rendered(Code.Functions[A](*this));
    break;
  case Action::High:
    V.Number = llvm::Make_64(A, V.Number);
    break;
  case Action::Part:
    if (V.K == Value::Imm)
      V = Value::imm(llvm::SignExtend64(V.Number >> std::min(B, 63U), C), C);
    else
      V.SubReg = registers().getTargetRegisterInfo()->composeSubRegIndices(
          V.SubReg, A);
    break;
  case Action::OrZero:
    if (V.K == Value::Reg && !Host.typeOf(V.Id).isVector() &&
        Host.constantOf(V.Id) == 0)
      V = Value::reg(unsigned(A));
    break;
  default:
    llvm_unreachable("the action is not about one operand");
  }
}

WAVESEL_METHOD(bool)::emit(const Action *Recipe) {
  Plan &P = this->P; // No store below can then seem to change it.
  P.Rule = Code.Rules ? Code.Rules[Recipe->A] : Recipe->A;
  P.Covered.clear();
  P.Absorbed.clear();
  P.Steps.clear();
  P.Temps.clear();
  P.Constraints.clear();
  P.Values.resize_for_overwrite(Recipe->B);
  Value *Next = P.Values.data();
  for (;;) {
    const Action &Do = *++Recipe;
    switch (Action::Kind(Do.K)) {
    case Action::Cover:
      P.Covered.push_back(Cells[Do.A].MI);
      break;
    case Action::Absorb:
      for (llvm::MachineInstr *const *MI = Cells[Do.A].Absorbed; *MI; ++MI)
        P.Absorbed.push_back(*MI);
      break;
    case Action::Make:
      P.Temps.push_back(Code.Temporaries[Do.A]);
      break;
    case Action::Begin:
      P.Steps.push_back(
          {unsigned(Do.A), uint16_t(Next - P.Values.data()), uint16_t(Do.B)});
      break;
    case Action::Use:
      *Next++ = valueOf(operand(Do.A, Do.B), Do.C);
      break;
    case Action::UseAll:
      for (const llvm::MachineOperand &MO :
           llvm::ArrayRef(Cells[Do.A].Operands, Do.B))
        *Next++ = valueOf(MO, 64);
      break;
    case Action::Temp:
      *Next++ = Value::temp(Do.A);
      break;
    case Action::Number:
      for (unsigned Left = Do.B; Left; --Left)
        *Next++ = Value::imm(Do.A, Do.C);
      break;
    case Action::Constant:
      *Next++ = Value::imm(number(Do.A), Do.C);
      break;
    case Action::RenderAll:
      for (unsigned I = 0; I != Cells[Do.A].Renderers.Count; ++I) {
        Next = P.Values.insert(
                   Next, Value::rendered(Cells[Do.A].Renderers.First + I)) +
               1;
        ++P.Steps.back().Size;
      }
      break;
    case Action::Class:
      P.Constraints.push_back(
          {uint16_t(P.Steps.size() - 1), uint16_t(Do.B), unsigned(Do.A)});
      break;
    case Action::End:
      return Host.commit(P);
    default:
      finishValue(Do, Do.amends() ? Next[-1] : *Next++);
    }
  }
}

WAVESEL_METHOD(bool)::yield(const Action *Recipe, Cell &Out) {
  static llvm::MachineInstr *const None = nullptr;
  llvm::MachineOperand *Next =
      P.Scratch.Allocate<llvm::MachineOperand>(Recipe->B);
  Out.Operands = Next;
  llvm::SmallVector<llvm::MachineInstr *, 8> Absorbed;
  auto Add = [&](Value V) { new (Next++) llvm::MachineOperand(operandOf(V)); };
  // Tests, since a form has few kinds of action and they predict better.
  while ((++Recipe)->K != Action::End) {
    const Action &Do = *Recipe;
    if (Do.K == Action::Use && operand(Do.A, Do.B).isReg()) {
      new (Next++) llvm::MachineOperand(operand(Do.A, Do.B));
    } else if (Do.K == Action::Use) {
      Add(valueOf(operand(Do.A, Do.B), Do.C));
    } else if (Do.K == Action::Number) {
      for (unsigned Left = Do.B; Left; --Left)
        Add(Value::imm(Do.A, Do.C));
    } else if (Do.K == Action::Cover) {
      Absorbed.push_back(Cells[Do.A].MI);
    } else if (Do.K == Action::Absorb) {
      for (llvm::MachineInstr *const *MI = Cells[Do.A].Absorbed; *MI; ++MI)
        Absorbed.push_back(*MI);
    } else if (Do.K == Action::UseAll) {
      Next = std::uninitialized_copy_n(Cells[Do.A].Operands, Do.B, Next);
    } else if (Do.K == Action::Constant) {
      Add(Value::imm(number(Do.A), Do.C));
    } else {
      Value V = Do.amends() ? valueOf(*--Next, 0) : Value();
      finishValue(Do, V);
      Add(V);
    }
  }
  Out.Absorbed = &None;
  if (!Absorbed.empty()) {
    Absorbed.push_back(nullptr);
    Out.Absorbed = llvm::ArrayRef(Absorbed).copy(P.Scratch).data();
  }
  return true;
}

} // namespace wavesel

#undef WAVESEL_METHOD

#endif // WAVESEL_MATCHER_MATCHERIMPL_H
