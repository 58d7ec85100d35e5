//===- Rewriter.cpp - Applies generic-to-generic rules --------------------===//

#include "AMDGPU/Rewriter.h"
#include "AMDGPU/Statistics.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::TargetOpcode;

namespace wavesel::AMDGPU {

void Rewriter::rewriteBlock(MachineBasicBlock &MBB, const RuleSet &Rules) {
  // Rules that undo each other must not hang the compiler.
  constexpr unsigned MaxRewritesPerInstruction = 32;
  Block = &MBB;
  bool Optimising = optimising();
  for (MachineInstr *Next = MBB.empty() ? nullptr : &MBB.front(); Next;) {
    MachineInstr *MI = std::exchange(Next, Next->getNextNode());
    for (unsigned Fuel =
             Optimising || mustBeRewritten(*MI) ? MaxRewritesPerInstruction : 0;
         MI != Next;) {
      visit(*MI);
      bool Rewritten = Fuel && apply(Rules, *MI);
      Fuel -= Rewritten;
      MI = Rewritten ? FirstBuilt : MI->getNextNode();
    }
  }
}

/// Whether a generic instruction takes a number, not a register, there.
static bool takesNumber(const MCInstrDesc &Desc, unsigned Index) {
  return Index < Desc.getNumOperands() &&
         !Desc.operands()[Index].isGenericType() && Desc.getOpcode() != COPY;
}

/// A register that already holds the low bits of \p Whole, such as the half
/// that it was merged from. Patterns can then see how that was computed.
Register Rewriter::findLowPart(Register Whole, LLT Type, MachineIRBuilder &B) {
  if (!Type.isScalar() || bankOf(Whole) == VCCBankID)
    return {};
  Item Part = item(Whole);
  Part.Bits = Type.getSizeInBits();
  Part = origin(Part, /*PastFreeze=*/false);
  if (Part.isConstant())
    return B.buildConstant(Type, Part.Number).getReg(0);
  return MRI.getType(Part.Reg) == Type ? Part.Reg : Register();
}

bool Rewriter::accept(Plan &P) {
  MachineInstr &Root = *P.Root;
  MachineInstr *Before = Root.getPrevNode();
  MachineIRBuilder B(Root);
  auto Temps = map_to_vector(P.Temps, [&](const Temporary &Temp) {
    return MRI.createGenericVirtualRegister(Temp.Type);
  });
  auto RegisterOf = [&](const Value &V) {
    return V.K == Value::Temp ? Temps[V.Id] : Register(V.Id);
  };
  // A new instruction may be as lax as all that it replaces were. It makes no
  // promise about wrapping.
  uint32_t Flags = Root.getFlags() & (FastMathFlags | MachineInstr::NoFPExcept);
  for (const MachineInstr *Inner : P.Covered)
    Flags &= Inner->getFlags();

  for (const Step &S : P.Steps) {
    ArrayRef<Value> Operands = P.operands(S);
    Register Result = RegisterOf(Operands[0]);
    if (S.Opcode == COPY && Operands[1].K == Value::Imm) {
      B.buildConstant(Result, Operands[1].Number);
      continue;
    }
    if (S.Opcode == G_TRUNC && Operands[0].K == Value::Temp &&
        Operands[1].K != Value::Imm)
      if (Register Existing =
              findLowPart(RegisterOf(Operands[1]), MRI.getType(Result), B)) {
        Temps[Operands[0].Id] = Existing;
        continue;
      }
    // Generic types do not tell a float from an integer.
    if (S.Opcode == G_BITCAST && Operands[1].K != Value::Imm &&
        MRI.getType(Result) == MRI.getType(RegisterOf(Operands[1]))) {
      B.buildCopy(Result, RegisterOf(Operands[1]));
      continue;
    }
    // Patterns see pointers as integers; an address keeps its base's type.
    if (S.Opcode == G_PTR_ADD && Operands[0].K == Value::Temp)
      MRI.setType(Result, MRI.getType(RegisterOf(Operands[1])));
    if (S.Opcode == G_PTR_ADD && MRI.getType(Result).isScalar()) {
      LLT Pointer = LLT::pointer(AMDGPUAS::GLOBAL_ADDRESS, 64);
      auto Base = B.buildIntToPtr(Pointer, RegisterOf(Operands[1]));
      B.buildPtrToInt(Result,
                      B.buildPtrAdd(Pointer, Base, RegisterOf(Operands[2])));
      continue;
    }
    if (S.Opcode == G_PTR_ADD && Operands[1].K == Value::Imm) {
      B.buildPtrAdd(Result,
                    B.buildConstant(MRI.getType(Result), Operands[1].Number),
                    RegisterOf(Operands[2]));
      continue;
    }
    bool IsIntrinsic =
        S.Opcode == G_INTRINSIC || S.Opcode == G_INTRINSIC_CONVERGENT;
    MachineInstrBuilder New = B.buildInstrNoInsert(S.Opcode);
    const MCInstrDesc &Desc = New->getDesc();
    unsigned NumDefs = std::max(1U, Desc.getNumDefs());
    auto AsOperand = [&](Register R) {
      LLT Type = MRI.getType(R);
      if (!Type.isPointer() || !MRI.getType(Result).isScalar() ||
          S.Opcode == G_ICMP || S.Opcode == G_PTRTOINT)
        return R;
      return B.buildPtrToInt(LLT::scalar(Type.getSizeInBits()), R).getReg(0);
    };
    for (auto [Index, V] : enumerate(Operands)) {
      if (V.K == Value::Operand)
        New.add(*V.MO);
      else if (V.K != Value::Imm && Index < NumDefs)
        New.addDef(RegisterOf(V));
      else if (V.K != Value::Imm)
        New.addUse(AsOperand(RegisterOf(V)));
      else if (Index == 1 && IsIntrinsic)
        New.addIntrinsicID(V.Number);
      else if (Index == 1 && (S.Opcode == G_ICMP || S.Opcode == G_FCMP))
        New.addPredicate(static_cast<CmpInst::Predicate>(V.Number));
      else if (takesNumber(Desc, Index))
        New.addImm(V.Number);
      else
        New.addUse(B.buildConstant(LLT::scalar(V.Bits), V.Number).getReg(0));
    }
    // Patterns expect a constant on the right.
    if (Desc.isCommutable() && New->getNumOperands() == 3 &&
        knownConstant(New.getReg(1))) {
      Register Constant = New.getReg(1);
      New->getOperand(1).setReg(New.getReg(2));
      New->getOperand(2).setReg(Constant);
    }
    B.insertInstr(New.setMIFlags(Flags));
  }
  countRule(P.Rule);
  FirstBuilt = Before ? Before->getNextNode() : &Block->front();
  eraseWithDeadInputs(Root, Temps);
  return true;
}

/// Later matches count users, so nothing dead may linger.
void Rewriter::eraseWithDeadInputs(MachineInstr &Root,
                                   ArrayRef<Register> Temps) {
  SmallVector<Register, 8> Inputs(Temps);
  auto Erase = [&](MachineInstr &MI) {
    for (const MachineOperand &MO : MI.all_uses())
      if (MO.getReg().isVirtual())
        Inputs.push_back(MO.getReg());
    erasing(MI);
    if (FirstBuilt == &MI)
      FirstBuilt = MI.getNextNode();
    MI.eraseFromParent();
  };
  Erase(Root);
  while (!Inputs.empty()) {
    MachineInstr *Def = definition(Inputs.pop_back_val());
    if (Def && !Def->isPHI() && isTriviallyDead(*Def, MRI)) {
      salvageDebugInfo(MRI, *Def);
      Erase(*Def);
    }
  }
}

} // namespace wavesel::AMDGPU
