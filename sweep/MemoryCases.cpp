//===- MemoryCases.cpp - Accesses, at addresses of each kind --------------===//

#include "Builder.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

namespace sweep {
namespace {

/// Some bytes with known contents, for each lane or for each workgroup.
class Cell {
public:
  Cell(Builder &B, Type *Pointer, Type *Contents, unsigned Size, Source From,
       bool IsWritten);

  /// A pointer into the cell, computed in one of the ways that programs use.
  Value *at(unsigned Offset);
  /// Copies the bytes to the output, unless they lie there.
  void observe();

private:
  void copyWords(Value *To, Value *From);

  Builder &B;
  Type *Pointer;
  unsigned Size, Space;
  Source From;
  Value *Start;
};

} // namespace

/// Volatile, so that no pass sees through it.
void Cell::copyWords(Value *To, Value *Source) {
  for (unsigned Offset = 0; Offset < Size; Offset += 4)
    B.CreateStore(
        B.CreateLoad(B.getInt32Ty(),
                     B.CreateConstGEP1_32(B.getInt8Ty(), Source, Offset), true),
        B.CreateConstGEP1_32(B.getInt8Ty(), To, Offset), /*isVolatile=*/true);
}

Cell::Cell(Builder &B, Type *Pointer, Type *Contents, unsigned Wanted,
           Source From, bool IsWritten)
    : B(B), Pointer(Pointer),
      Size(alignTo(Wanted,
                   std::max<uint64_t>(16, B.DL.getTypeAllocSize(Contents)))),
      Space(Pointer->getPointerAddressSpace()), From(From) {
  using namespace AMDGPUAS;
  if (Space == FLAT_ADDRESS)
    Space = B.Rng.pick({GLOBAL_ADDRESS, LOCAL_ADDRESS, PRIVATE_ADDRESS});
  Size = alignTo(Size, 16);
  Value *Input = Start = B.inputCell(Contents, Size, From);
  if (Space == LOCAL_ADDRESS) {
    Start = B.addLDS(Size * volume(B.Built.GroupSize));
    if (From == Source::Divergent)
      Start = B.CreateInBoundsGEP(ArrayType::get(B.getInt8Ty(), Size), Start,
                                  B.Here.Lane);
  } else if (Space == PRIVATE_ADDRESS) {
    Start = B.addStackObject(Size);
  } else if (IsWritten) {
    Start = B.outputCell(Size, From);
  }
  if (Start != Input)
    copyWords(Start, Input);
}

Value *Cell::at(unsigned Offset) {
  Value *Base = B.CreateAddrSpaceCast(Start, Pointer);
  if (B.Rng.oneIn(3))
    return B.CreateConstInBoundsGEP1_32(B.getInt8Ty(), Base, Offset);
  // An index that is known only at run time, and a constant that makes up for
  // it. The stack's and a flat address's parts must not leave their object.
  bool MayLeave = Space != AMDGPUAS::PRIVATE_ADDRESS &&
                  Space != AMDGPUAS::LOCAL_ADDRESS && B.Rng.oneIn(2);
  int Constant = MayLeave
                     ? B.Rng.pick({-4097, -4096, -2048, -16, 255, 2047, 2048,
                                   4095, 4096, 65536, 1 << 20, 1 << 23})
                     : B.Rng.below(Offset + 1);
  int Distance = int(Offset) - Constant;
  Type *IndexType = B.Rng.oneIn(2) ? B.getInt32Ty() : B.getInt64Ty();
  Value *Index = B.operand(IndexType, From, [=](const APInt &X) {
    return APInt(X.getBitWidth(), Distance, true);
  });
  if (Distance >= 0 && B.Rng.oneIn(2))
    Index = B.CreateZExt(Index, B.getInt64Ty());
  GEPNoWrapFlags Flags =
      MayLeave ? GEPNoWrapFlags::none()
               : B.Rng.pick({GEPNoWrapFlags::none(), GEPNoWrapFlags::inBounds(),
                             GEPNoWrapFlags::all()});
  return B.CreatePtrAdd(B.CreatePtrAdd(Base, Index, "", Flags),
                        B.getInt32(Constant), "", Flags);
}

void Cell::observe() {
  if (Space == AMDGPUAS::LOCAL_ADDRESS || Space == AMDGPUAS::PRIVATE_ADDRESS)
    copyWords(B.outputCell(Size), Start);
}

static void addHints(Instruction &Access, Random &Rng) {
  LLVMContext &Context = Access.getContext();
  if (Rng.oneIn(2))
    Access.setMetadata(
        LLVMContext::MD_nontemporal,
        MDNode::get(Context, ConstantAsMetadata::get(ConstantInt::get(
                                 Type::getInt32Ty(Context), 1))));
  else if (auto *Load = dyn_cast<LoadInst>(&Access); Load && Rng.oneIn(2))
    Load->setMetadata("amdgpu.last.use", MDNode::get(Context, {}));
  else if (Load)
    Load->setVolatile(true);
  else
    cast<StoreInst>(Access).setVolatile(true);
}

static SyncScope::ID anyScope(Builder &B) {
  return B.getContext().getOrInsertSyncScopeID(
      B.Rng.pick({"", "agent", "workgroup", "wavefront", "agent-one-as"}));
}

static void buildAccess(Builder &B, StringRef Operation, Type *T, Type *Pointer,
                        Source From) {
  bool IsLoad = Operation.starts_with("load"),
       IsAtomic = Operation.ends_with("atomic");
  unsigned Size = B.DL.getTypeStoreSize(T);
  Align Alignment(IsAtomic ? Size : B.Rng.pick({1, 2, 4, 4, 8, 16, 16}));
  unsigned Offset = Alignment.value() * B.Rng.below(2);
  // The padding of a value that is loaded must be as a store leaves it.
  bool HasPadding = B.DL.getTypeSizeInBits(T) % 8 || T->isAggregateType();
  if (HasPadding && IsLoad)
    Offset = 0;
  Cell Memory(B, Pointer, HasPadding && IsLoad ? T : B.getInt32Ty(),
              Offset + Size, From, !IsLoad);
  Value *Address = Memory.at(Offset);
  Instruction *Access;
  if (IsLoad) {
    LoadInst *Load = B.CreateAlignedLoad(T, Address, Alignment);
    if (IsAtomic)
      Load->setAtomic(
          B.Rng.pick({AtomicOrdering::Monotonic, AtomicOrdering::Acquire}),
          anyScope(B));
    auto *Vector = dyn_cast<FixedVectorType>(T);
    B.observe(Vector && B.Rng.oneIn(3)
                  ? B.CreateExtractElement(
                        Load, B.Rng.below(Vector->getNumElements()))
                  : Load);
    Access = Load;
  } else {
    StoreInst *Store = B.CreateAlignedStore(
        B.operand(T, B.Rng.oneIn(4) ? Source::Constant : From), Address,
        Alignment);
    if (IsAtomic)
      Store->setAtomic(
          B.Rng.pick({AtomicOrdering::Monotonic, AtomicOrdering::Release}),
          anyScope(B));
    Memory.observe();
    Access = Store;
  }
  if (B.Made.WithFlags)
    addHints(*Access, B.Rng);
}

/// With a uniform address, lanes contend: only what is left in memory is
/// certain, and only if their order does not matter.
static void buildUpdate(Builder &B, StringRef Operation, Type *T, Type *Pointer,
                        Source From) {
  std::optional<AtomicRMWInst::BinOp> Kind;
  for (AtomicRMWInst::BinOp Each :
       enum_seq(AtomicRMWInst::FIRST_BINOP, AtomicRMWInst::BAD_BINOP,
                force_iteration_on_noniterable_enum))
    if (Operation.split(' ').second == AtomicRMWInst::getOperationName(Each))
      Kind = Each;
  if (!Kind || *Kind == AtomicRMWInst::Xchg || *Kind > AtomicRMWInst::UMin)
    From = Source::Divergent;
  unsigned Size = B.DL.getTypeStoreSize(T);
  Cell Memory(B, Pointer, T, 2 * Size, From, /*IsWritten=*/true);
  Value *Address = Memory.at(Size * B.Rng.below(2));
  Value *Data = B.operand(
      T, B.Rng.pick({Source::Divergent, Source::Uniform, Source::Constant}));
  auto Ordering = B.Rng.pick(
      {AtomicOrdering::Monotonic, AtomicOrdering::SequentiallyConsistent});
  Instruction *Update;
  if (Kind) {
    Update = B.CreateAtomicRMW(*Kind, Address, Data, Align(Size), Ordering,
                               anyScope(B));
  } else {
    Value *Held = B.CreateLoad(T, Address),
          *Hits = B.operand(B.getInt1Ty(), From);
    Update = B.CreateAtomicCmpXchg(
        Address, B.CreateSelect(Hits, Held, B.operand(T, From)), Data,
        Align(Size), Ordering, AtomicOrdering::Monotonic, anyScope(B));
  }
  // These let LLVM use the instruction, where it would otherwise build a loop.
  if (!B.Rng.oneIn(4))
    for (StringRef Promise :
         {"amdgpu.no.fine.grained.memory", "amdgpu.no.remote.memory",
          "amdgpu.ignore.denormal.mode"})
      Update->setMetadata(Promise, MDNode::get(B.getContext(), {}));
  if (From == Source::Divergent && !B.Rng.oneIn(3))
    B.observe(Update);
  Memory.observe();
}

static void buildBlock(Builder &B, StringRef Operation, ArrayRef<Type *> Types,
                       Source From) {
  Intrinsic::ID ID = Intrinsic::lookupIntrinsicID(Operation);
  unsigned Size = B.Rng.pick({1, 3, 4, 7, 8, 12, 16, 20, 33, 48, 100});
  Align Alignment(B.Rng.pick({1, 2, 4, 4, 16}));
  unsigned Offset = Alignment.value();
  Value *Length = ConstantInt::get(Types.back(), Size);
  if (!Operation.ends_with("inline") && B.Rng.oneIn(4))
    Length = B.operand(Types.back(), From, [=](const APInt &X) {
      return APInt(X.getBitWidth(), X.urem(Size + 1));
    });
  Cell To(B, Types[0], B.getInt32Ty(), Offset + Size, From, /*IsWritten=*/true);
  Value *Address = To.at(Offset), *Second;
  if (Types.size() == 2)
    Second = B.operand(B.getInt8Ty(), B.Rng.oneIn(2) ? From : Source::Constant);
  else if (ID == Intrinsic::memmove && Types[0] == Types[1] &&
           From == Source::Divergent)
    Second = To.at(0);
  else
    Second = Cell(B, Types[1], B.getInt32Ty(), Size, From, /*IsWritten=*/false)
                 .at(0);
  auto *Block = cast<MemIntrinsic>(B.CreateIntrinsic(
      ID, Types, {Address, Second, Length, B.getInt1(B.Rng.oneIn(8))}));
  Block->setDestAlignment(Alignment);
  if (auto *Copy = dyn_cast<MemTransferInst>(Block))
    Copy->setSourceAlignment(Alignment);
  To.observe();
}

std::optional<Case> makeMemoryCase(Builder &B, const Signature &S) {
  StringRef Name = S.Operation;
  bool IsAccess = Name.starts_with("load") || Name.starts_with("store");
  bool IsUpdate = Name.starts_with("atomicrmw") || Name == "cmpxchg";
  if (!IsAccess && !IsUpdate && !Name.starts_with("llvm.mem"))
    return std::nullopt;
  SmallVector<Type *> Types;
  for (auto [Type, Choices] : zip(S.Types, S.Entry->Types))
    Types.push_back(B.resolve(Type, Choices));
  B.begin(CallingConv::AMDGPU_KERNEL, {4, 1, 1}, {2, 1, 1});
  for (Source From : {Source::Divergent, Source::Uniform})
    if (IsAccess)
      buildAccess(B, Name, Types[0], Types[1], From);
    else if (IsUpdate)
      buildUpdate(B, Name, Types[0], Types[1], From);
    else
      buildBlock(B, Name, Types, From);
  return B.finish();
}

} // namespace sweep
