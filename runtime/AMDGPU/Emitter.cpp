//===- Emitter.cpp - Turns a plan into machine instructions ---------------===//

#include "AMDGPU/Emitter.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

static bool hasMaskResult(Values &V, const MachineInstr &Root) {
  const MachineOperand &First = Root.getOperand(0);
  return First.isReg() && First.isDef() &&
         V.bankOf(First.getReg()) == VCCBankID;
}

Item Emitter::read(const Value &Operand) {
  if (Operand.K == Value::Reg)
    return V.origin(V.item(Operand.Id, Operand.SubReg));
  Item Whole = Operand.K == Value::Temp
                   ? Temps[Operand.Id]
                   : Item::constant(Operand.Number, Operand.Bits);
  insist(Operand.K != Value::Temp || Whole.Reg,
         "a temporary is written before it is read");
  return Operand.SubReg ? V.part(Whole, Operand.SubReg) : Whole;
}

/// Reads the operands that may hold registers, and says where they go. Booleans
/// take the form that the instruction needs if \p Converting, which emits code.
Placement Emitter::readInputs(Plan &P, const Step &S, const Opcode &Op,
                              Inputs &Read, bool Converting) {
  ArrayRef<Value> Planned = P.operands(S);
  bool AllInPlace = true;
  for (uint32_t Left = Op.Inputs; Left; Left &= Left - 1) {
    unsigned Index = countr_zero(Left);
    if (Index >= Planned.size())
      break;
    const Value &Operand = Planned[Index];
    if (Operand.K == Value::Operand || (Operand.K == Value::Reg && !Operand.Id))
      continue;
    const Slot &Kind = Op.Slots[Index];
    // Built in place: copying an Item that was just written is slow.
    Input &Added = Read.emplace_back();
    Added.Index = Index;
    Item &I = Added.What;
    if (Operand.K == Value::Reg && !Operand.SubReg)
      V.findOrigin(Operand.Id, I);
    else
      I = read(Operand);
    if (I.Bits == 1) {
      if (Converting)
        I = convertBoolean(
            I, Kind, Kind.IsMask || (!Op.IsVALU && hasMaskResult(V, *P.Root)));
    } else if (I.isConstant()) {
      I.Bits = Kind.Bits;
      I.Number = SignExtend64(I.Number, std::min<unsigned>(I.Bits, 64));
    }
    AllInPlace &= I.Bank == VGPRBankID && Kind.Vector;
  }
  return AllInPlace ? Placement() : place(Op, Read);
}

Placement Emitter::place(const Opcode &Op, ArrayRef<Input> Read) {
  return AMDGPU::place(Op, Read, Predicates,
                       [&](const Item &I) { return hasCopy(I); });
}

/// Equal operands stay equal, as some instructions require.
void Emitter::move(MutableArrayRef<Input> Read, const Placement &Where) {
  for (auto [Bank, Left] : {std::pair(VGPRBankID, Where.ToVector),
                            std::pair(SGPRBankID, Where.ToScalar)})
    for (const Input &First : Read) {
      if (!(Left >> First.Index & 1))
        continue;
      Item From = First.What;
      Item To = Bank == VGPRBankID && At->mayStore() && From.isConstant() &&
                        From.Bits == 64
                    ? movedByHalves(From)
                    : shared(From, Bank);
      for (Input &Same : Read)
        if (Left >> Same.Index & 1 && Same.What == From) {
          Same.What = To;
          Left &= ~(1U << Same.Index);
        }
    }
}

Placement Emitter::preview(Plan &P, const Step &S) {
  // Temporaries have no registers yet; distinct physical numbers stand in.
  Temps.assign(P.Temps.size(), Item());
  for (auto [Index, Temp] : enumerate(P.Temps)) {
    Temps[Index].Reg = Register(Index + 1);
    Temps[Index].Bits = 32;
    Temps[Index].Bank = Temp.Bank;
  }
  Inputs Read;
  return readInputs(P, S, M.opcode(S.Opcode), Read, /*Converting=*/false);
}

Register Emitter::written(Plan &P, const Value &Result, const RegClass *Class) {
  if (Result.K == Value::Reg)
    return Result.Id;
  Item &Temp = Temps[Result.Id];
  if (Temp.Reg)
    return Temp.Reg;
  const Temporary &Planned = P.Temps[Result.Id];
  unsigned Bank = Planned.Bank;
  unsigned Bits = Planned.Type.isValid() ? Planned.Type.getSizeInBits() : 0;
  if (Bits == 1 && hasMaskResult(V, *P.Root))
    Bank = VCCBankID; // A scalar instruction working on masks.
  else if (Bank == VCCBankID)
    Bits = 1;
  else if (Class && Bits != 1)
    Bits = M.TRI.getRegSizeInBits(*Class);
  else if (Planned.RegClass >= 0 && Bits != 1)
    Bits = M.TRI.getRegSizeInBits(*M.TRI.getRegClass(Planned.RegClass));
  Temp = V.item(V.create(Bank, Bits, Class));
  return Temp.Reg;
}

void Emitter::build(Plan &P) {
  At = P.Root;
  Temps.assign(P.Temps.size(), Item());

  // A last step that only names the class of the result needs no instruction.
  ArrayRef<Step> Steps = P.Steps;
  if (Steps.size() > 1 && Steps.back().Opcode == COPY) {
    ArrayRef<Value> Last = P.operands(Steps.back());
    if (Last[0].K == Value::Reg && Last[1].K == Value::Temp &&
        !Last[1].SubReg && P.Temps[Last[1].Id].Type == LLT::scalar(1) &&
        Register(Last[0].Id).isVirtual()) {
      Temps[Last[1].Id] = V.item(Last[0].Id);
      Steps = Steps.drop_back();
    }
  }

  for (const Step &S : Steps) {
    if (S.Opcode == COPY || S.Opcode == REG_SEQUENCE ||
        S.Opcode == IMPLICIT_DEF)
      buildPseudo(P, S);
    else if (P.Renderers.empty() && isTargetSpecificOpcode(S.Opcode))
      buildInstruction(P, S);
    else
      buildOpaque(P, S);
  }
}

void Emitter::buildPseudo(Plan &P, const Step &S) {
  ArrayRef<Value> Operands = P.operands(S);
  Register To = written(P, Operands[0]);
  if (S.Opcode == IMPLICIT_DEF)
    return undefine(To);
  if (S.Opcode == COPY)
    return copy(To, read(Operands[1]));
  SmallVector<std::pair<Item, unsigned>, 4> Parts;
  for (unsigned I = 1; I + 1 < Operands.size(); I += 2)
    Parts.push_back({read(Operands[I]), Operands[I + 1].Number});
  merge(To, Parts);
}

void Emitter::buildInstruction(Plan &P, const Step &S) {
  const Opcode &Op = M.opcode(S.Opcode);
  ArrayRef<Value> Planned = P.operands(S);
  Inputs Read;
  Placement Where = readInputs(P, S, Op, Read, /*Converting=*/true);

  if (Where.ToVector | Where.ToScalar)
    move(Read, Where);

  // Operands go in before the instruction is linked, and implicit ones last:
  // then none is shifted, and each joins its register's list once.
  MachineFunction &MF = V.MF;
  MachineInstr *MI =
      MF.CreateMachineInstr(*Op.Desc, At->getDebugLoc(), /*NoImplicit=*/true);
  SmallVector<std::pair<Register, Register>, 2> Misfits;
  unsigned NumDefs = Op.Desc->getNumDefs();
  for (unsigned I = 0; I != NumDefs; ++I) {
    const Slot &Kind = Op.Slots[I];
    unsigned Bank = Planned[I].K == Value::Temp ? P.Temps[Planned[I].Id].Bank
                                                : V.item(Planned[I].Id).Bank;
    const RegClass *Class = Bank == VGPRBankID ? Kind.Vector : Kind.Scalar;
    Register Result = written(P, Planned[I], Class);
    if (Result.isVirtual() && ((Class && V.storageOf(Result) != Kind.Bits) ||
                               !constrain(Result, 0, Class))) {
      Misfits.push_back(
          {Result, V.create(Bank, Bank == VCCBankID ? 1 : Kind.Bits, Class)});
      Result = Misfits.back().second;
    }
    MI->addOperand(MF, MachineOperand::CreateReg(Result, /*isDef=*/true));
  }
  Input *Ahead = Read.begin();
  for (unsigned I = NumDefs, E = Planned.size(); I != E; ++I) {
    const Value &Operand = Planned[I];
    if (Ahead != Read.end() && Ahead->Index == I) {
      MI->addOperand(MF, use(Ahead++->What, Op.Slots[I]));
    } else if (Operand.K == Value::Imm) {
      MI->addOperand(MF, MachineOperand::CreateImm(Operand.Number));
    } else if (Operand.K == Value::Operand) {
      MI->addOperand(MF, *Operand.MO);
    } else if (Operand.K == Value::Reg && !Operand.Id) {
      MI->addOperand(MF, MachineOperand::CreateReg(0, /*isDef=*/false));
    } else {
      Item Extra = read(Operand);
      MI->addOperand(MF, use(Extra, Extra.Bits, nullptr));
    }
  }
  insist(Ahead == Read.end(), "each input has an operand");
  insist(MI->getNumOperands() >= Op.Desc->getNumOperands(),
         "an instruction has all its operands");
  finish(P, S, *MI);
  for (auto [Result, Built] : Misfits)
    copy(Result, V.item(Built));
}

/// Whether a step after \p S reads \p Reg before another one writes it.
static bool isReadLater(Machine &M, Plan &P, const Step &S, MCPhysReg Reg) {
  for (const Step &Later : make_range(&S + 1, std::as_const(P.Steps).end())) {
    const MCInstrDesc &Desc = M.TII.get(Later.Opcode);
    if (is_contained(Desc.implicit_uses(), Reg) ||
        any_of(
            P.operands(Later).drop_front(Desc.getNumDefs()),
            [&](const Value &V) { return V.K == Value::Reg && V.Id == Reg; }))
      return true;
    if (is_contained(Desc.implicit_defs(), Reg))
      return false;
  }
  return false;
}

/// Adds what \p MI has besides its explicit operands, and inserts it.
void Emitter::finish(Plan &P, const Step &S, MachineInstr &MI) {
  MachineFunction &MF = V.MF;
  const MCInstrDesc &Desc = MI.getDesc();
  auto ForWave = [&](MCPhysReg Reg) -> Register {
    return Reg == VCC && M.IsWave32 ? MCPhysReg(VCC_LO) : Reg;
  };
  for (MCPhysReg Reg : Desc.implicit_defs()) {
    bool IsDead = (Reg == SCC || Reg == VCC) && !isReadLater(M, P, S, Reg);
    MI.addOperand(MF, MachineOperand::CreateReg(ForWave(Reg), /*isDef=*/true,
                                                /*isImp=*/true,
                                                /*isKill=*/false, IsDead));
    if (Reg == EXEC)
      forgetMoves();
  }
  for (MCPhysReg Reg : Desc.implicit_uses())
    MI.addOperand(MF, MachineOperand::CreateReg(ForWave(Reg), /*isDef=*/false,
                                                /*isImp=*/true));

  // A flag holds of the fused instruction if it held of all its parts. Promises
  // about wrapping carry over only to a direct translation.

  uint32_t Flags = P.Root->getFlags();
  if (P.Steps.size() > 1 || !P.Covered.empty() || !P.Absorbed.empty())
    Flags &= P.Steps.size() > 1 ? 0 : FastMathFlags;
  bool MayRaise = P.Root->mayRaiseFPException();
  for (const MachineInstr *Inner : P.Covered) {
    Flags &= Inner->getFlags();
    MayRaise |= Inner->mayRaiseFPException();
  }
  if (Desc.mayRaiseFPException() && !MayRaise)
    Flags |= MachineInstr::NoFPExcept;
  MI.setFlags(Flags);

  if (Desc.mayLoad() || Desc.mayStore() || Desc.hasUnmodeledSideEffects()) {
    MI.cloneMemRefs(MF, *P.Root);
    MI.setMMRAMetadata(MF, P.Root->getMMRAMetadata());
    MI.setPCSections(MF, P.Root->getPCSections());
    for (const MachineInstr *Inner : P.Covered)
      for (MachineMemOperand *Access : Inner->memoperands())
        MI.addMemOperand(MF, Access);
  }
  At->getParent()->insert(At, &MI);
}

/// Builds a step whose operands are known only once C++ has added them.
void Emitter::buildOpaque(Plan &P, const Step &S) {
  const MCInstrDesc &Desc = M.TII.get(S.Opcode);
  MachineInstrBuilder MI(V.MF, V.MF.CreateMachineInstr(Desc, At->getDebugLoc(),
                                                       /*NoImplicit=*/true));
  for (auto [Index, Operand] : enumerate(P.operands(S))) {
    if (Index < Desc.getNumDefs())
      MI.addDef(written(P, Operand));
    else if (Operand.K == Value::Rendered)
      P.Renderers[Operand.Id](MI);
    else if (Operand.K == Value::Operand)
      MI.add(*Operand.MO);
    else if (Operand.K == Value::Imm)
      MI.addImm(Operand.Number);
    else
      MI.addReg(Operand.K == Value::Reg ? Register(Operand.Id)
                                        : Temps[Operand.Id].Reg,
                0, Operand.SubReg);
  }
  finish(P, S, *MI);
  enforce(*MI);
  At = P.Root;
}

void Emitter::enforce(MachineInstr &MI) {
  for (MachineOperand &MO : MI.operands()) {
    if (!MO.isReg())
      continue;
    settle(MO.getReg());
    if (MO.isImplicit() && MO.getReg() == VCC && M.IsWave32)
      MO.setReg(VCC_LO);
  }
  const Opcode &Op = M.opcode(MI.getOpcode());
  // An instruction that the description does not declare keeps its constants.
  const SourceInfo *Usual = M.opcode(V_MOV_B32_e32).Slots[1].Source;
  Opcode Rest = Op;
  Inputs Read;
  for (uint32_t Left = Op.Inputs; Left; Left &= Left - 1) {
    unsigned Index = countr_zero(Left);
    const MachineOperand &MO = MI.getOperand(Index);
    const Slot &Kind = Op.Slots[Index];
    if (MO.isImm() && Kind.Source) {
      int64_t Number =
          SignExtend64(MO.getImm(), std::min<unsigned>(Kind.Bits, 64));
      Read.push_back({Item::constant(Number, Kind.Bits), Index});
    } else if (MO.isImm()) {
      Rest.Reads -= Rest.Literals && !Usual->Free(MO.getImm(), Predicates);
    } else if (MO.isReg() && MO.getReg() && (Kind.Scalar || Kind.Vector)) {
      Item I = V.item(MO.getReg(), MO.getSubReg());
      if (I.isScalar() && I.Reg != M.exec())
        Read.push_back({I, Index});
    }
  }
  Placement Where = place(Rest, Read);
  At = &MI;
  for (auto [Operand, Index] : Read) {
    if (!((Where.ToVector | Where.ToScalar) >> Index & 1))
      continue;
    unsigned Bank = Where.ToVector >> Index & 1 ? VGPRBankID : SGPRBankID;
    MachineOperand New = use(moved(Operand, Bank), Op.Slots[Index]);
    MI.getOperand(Index).ChangeToRegister(New.getReg(), /*isDef=*/false);
    MI.getOperand(Index).setSubReg(New.getSubReg());
  }
}

} // namespace wavesel::AMDGPU
