//===- Link.cpp - From machine functions to a program ---------------------===//

#include "Link.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

namespace runner {

uint64_t Linker::valueOf(const Constant &Address, const DataLayout &DL) {
  if (const auto *Symbol = dyn_cast<GlobalValue>(&Address))
    return addressOf(*Symbol);
  if (const auto *Number = dyn_cast<ConstantInt>(&Address))
    return Number->getZExtValue();
  const auto *Computed = dyn_cast<ConstantExpr>(&Address);
  if (!Computed)
    return 0;
  uint64_t First = valueOf(*Computed->getOperand(0), DL);
  if (const auto *Element = dyn_cast<GEPOperator>(Computed)) {
    APInt Offset(DL.getIndexTypeSizeInBits(Element->getType()), 0);
    Element->accumulateConstantOffset(DL, Offset);
    return First + Offset.getSExtValue();
  }
  if (Computed->isCast())
    return First;
  uint64_t Second = valueOf(*Computed->getOperand(1), DL);
  return Computed->getOpcode() == llvm::Instruction::Add   ? First + Second
         : Computed->getOpcode() == llvm::Instruction::Sub ? First - Second
                                                           : First ^ Second;
}

void Linker::initialize(const Constant &Value, uint64_t Address,
                        const DataLayout &DL) {
  Type *T = Value.getType();
  if (Value.isNullValue() || isa<UndefValue>(Value))
    return;
  unsigned Size = DL.getTypeStoreSize(T);
  if (isa<GlobalValue, ConstantExpr>(Value)) {
    APInt Bits = APInt(64, valueOf(Value, DL)).zextOrTrunc(Size * 8);
    return storeBits(Bits, Into.Variables.at(Address, Size));
  }
  if (!T->isAggregateType() && !Value.containsConstantExpression() &&
      !T->isPtrOrPtrVectorTy()) {
    Type *Integer = IntegerType::get(T->getContext(), DL.getTypeSizeInBits(T));
    Constant *Bits =
        ConstantFoldCastOperand(llvm::Instruction::BitCast,
                                const_cast<Constant *>(&Value), Integer, DL);
    if (auto *Number = dyn_cast_or_null<ConstantInt>(Bits))
      return storeBits(Number->getValue(), Into.Variables.at(Address, Size));
  }
  auto *Struct = dyn_cast<StructType>(T);
  for (unsigned I = 0; const Constant *Part = Value.getAggregateElement(I); ++I)
    initialize(*Part,
               Address + (Struct
                              ? DL.getStructLayout(Struct)->getElementOffset(I)
                              : I * DL.getTypeAllocSize(Part->getType())),
               DL);
}

uint64_t Linker::addressOf(const GlobalValue &Symbol) {
  if (auto Found = Symbols.find(&Symbol); Found != Symbols.end())
    return Found->second;
  const DataLayout &DL = Symbol.getDataLayout();
  if (const auto *Alias = dyn_cast<GlobalAlias>(&Symbol))
    return valueOf(*Alias->getAliasee(), DL);
  if (std::optional<ConstantRange> Fixed = Symbol.getAbsoluteSymbolRange())
    return Fixed->getLower().getZExtValue();
  // What has no definition gets no bytes, so any access to it is an error.
  const auto *Variable = dyn_cast<GlobalVariable>(&Symbol);
  uint64_t Size = Variable && Variable->hasInitializer()
                      ? DL.getTypeAllocSize(Variable->getValueType())
                      : 0;
  if (Size > Memory::MaxBufferSize)
    Size = 0;
  uint64_t Address = Symbols[&Symbol] = Into.Variables.allocate(Bytes(Size));
  if (Size)
    initialize(*Variable->getInitializer(), Address, DL);
  return Address;
}

/// A literal lies one word into its instruction, which is at \p Address.
std::optional<int64_t> Linker::resolve(const MachineOperand &MO,
                                       uint64_t Address) {
  if (MO.isImm())
    return MO.getImm();
  // A loader completes a shader's descriptor of the stack.
  if (MO.isSymbol() &&
      StringRef(MO.getSymbolName()).starts_with("SCRATCH_RSRC_DWORD"))
    return 0;
  if (MO.isMBB())
    return Blocks.lookup(MO.getMBB());
  if (!MO.isGlobal() ||
      (MO.getGlobal()->getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS &&
       !MO.getGlobal()->isAbsoluteSymbolRef()))
    return std::nullopt;
  const TargetInstrInfo &TII =
      *MO.getParent()->getMF()->getSubtarget().getInstrInfo();
  StringRef Kind;
  for (auto [Flag, Name] : TII.getSerializableDirectMachineOperandTargetFlags())
    if (Flag == MO.getTargetFlags())
      Kind = Name;
  uint64_t Value = addressOf(*MO.getGlobal());
  if (Kind.contains("gotprel")) {
    uint64_t &Entry = TableEntries[MO.getGlobal()];
    if (!Entry)
      Entry = Into.Variables.allocate(
          ArrayRef(reinterpret_cast<uint8_t *>(&Value), sizeof(Value)));
    Value = Entry;
  }
  Value += MO.getOffset() - (Kind.contains("rel") ? Address + 4 : 0);
  return Kind.ends_with("-hi") ? Value >> 32 : Value;
}

std::optional<Location> Linker::locate(const MachineOperand &MO) {
  auto [Entry, IsNew] = Registers.try_emplace(MO.getReg());
  if (IsNew)
    Entry->second = runner::locate(
        MO.getParent()->getMF()->getSubtarget().getRegisterInfo()->getName(
            MO.getReg()));
  return Entry->second;
}

static unsigned sizeOf(const MachineInstr &MI, const TargetInstrInfo &TII) {
  if (MI.isMetaInstruction() || MI.isBundle())
    return 0;
  return std::max(4U, TII.getInstSizeInBytes(MI));
}

CompiledInstr Linker::copy(const MachineInstr &MI, uint64_t Address) {
  const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();
  ArrayRef<MCOperandInfo> Declared = MI.getDesc().operands();
  CompiledInstr Result;
  Result.Name = TII.getName(MI.getOpcode());
  Result.Address = Address;
  Result.Size = sizeOf(MI, TII);
  for (const MachineOperand &MO : MI.operands()) {
    unsigned Index = MO.getOperandNo();
    Operand Copy;
    if (MO.isReg() && MO.getReg())
      Copy.Register = locate(MO);
    if (MI.isInlineAsm() && !Copy.Register)
      continue;
    if (MO.isRegMask() || MO.isMetadata() || (MO.isReg() && MO.isImplicit())) {
      if (Copy.Register && MO.isUse())
        Result.ImplicitUses.push_back(*Copy.Register);
      continue;
    }
    std::optional<int64_t> Number = resolve(MO, Address);
    if (!Copy.Register && !Number)
      raw_string_ostream(Result.Obstacle) << MO;
    Copy.Number = Number.value_or(0);
    Copy.IsSource = Copy.Register ||
                    (Index < Declared.size() && Declared[Index].RegClass >= 0);
    Result.NumOutputs += MO.isReg() && MO.isDef();
    Result.Operands.push_back(Copy);
  }
  // Such assembly may call, so it needs the stack pointer.
  if (MI.isStackAligningInlineAsm())
    Result.Operands.push_back({runner::locate("SGPR32"), 0, true});
  return Result;
}

void Linker::add(const MachineFunction &MF) {
  const TargetSubtargetInfo &STI = MF.getSubtarget();
  const TargetInstrInfo &TII = *STI.getInstrInfo();
  uint64_t Start = addressOf(MF.getFunction()), Address = Start;
  Blocks.clear();
  for (const MachineBasicBlock &MBB : MF) {
    Blocks[&MBB] = Address;
    for (const MachineInstr &MI : MBB.instrs())
      Address += sizeOf(MI, TII);
  }

  CompiledFunction &Added = Into.Functions[Start];
  Added.Name = MF.getName();
  std::shared_ptr<const FeatureSet> &Enabled = Features[&STI];
  if (!Enabled) {
    FeatureSet Names;
    for (const SubtargetFeatureKV &Feature : STI.getEnabledProcessorFeatures())
      Names.insert(Feature.Key);
    Enabled = std::make_shared<FeatureSet>(std::move(Names));
  }
  Added.Features = Enabled;

  Address = Start;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs()) {
      unsigned Size = sizeOf(MI, TII);
      bool IsEmptyAssembly =
          MI.isInlineAsm() && !*MI.getOperand(0).getSymbolName();
      if (Size && !IsEmptyAssembly)
        Added.Code.push_back(copy(MI, Address));
      Address += Size;
    }
}

} // namespace runner
