//===- Interpreter.cpp - Running a case's IR on the host ------------------===//
//
// All lanes of a workgroup run in step. Of the blocks that lanes wait at, the
// first in the function runs next, so lanes meet again where a wave's would.
//
//===----------------------------------------------------------------------===//

#include "Interpreter.h"
#include "Layout.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

namespace sweep {
namespace {

/// The numbers of a value, in the order of forEachNumber.
using Numbers = SmallVector<Scalar, 1>;
using Lanes = SmallVector<unsigned, 64>;
/// The value of each argument and instruction, in each lane.
using Frame = DenseMap<const Value *, std::vector<Numbers>>;

constexpr uint64_t InputAddress = 1ULL << 32, OutputAddress = 2ULL << 32,
                   FirstFunction = 3ULL << 32;
constexpr unsigned StackSize = 2048;

class Interpreter {
public:
  Interpreter(const Case &C, unsigned WaveSize);
  Expectation run();

private:
  bool stop(Scalar::Kind Why) {
    Outcome = Outcome == Scalar::Exact ? Why : Outcome;
    return false;
  }
  uint64_t certain(const Scalar &X) {
    return X.isExact() ? X.Bits.getLimitedValue() : stop(Scalar::Undefined);
  }
  Numbers unknown(Type *T);
  const Numbers &constant(const Constant &K);
  Numbers evaluate(const Constant &K);
  const Numbers &get(const Value *X, unsigned Lane) {
    return isa<Constant>(X) ? constant(*cast<Constant>(X))
                            : (*Current)[X][Lane];
  }
  const Scalar &operand(const User &I, unsigned Index, unsigned Lane) {
    return get(I.getOperand(Index), Lane)[0];
  }

  std::pair<Shadow *, uint64_t> locate(const Scalar &Address, unsigned Space,
                                       uint64_t Size, unsigned Lane);
  Numbers load(const Shadow &From, uint64_t Offset, Type *T);
  void store(const Numbers &X, Shadow &To, uint64_t Offset, Type *T);
  Scalar allocate(Type *T);
  void copyBytes(const Scalar &To, unsigned ToSpace, const Scalar &From,
                 unsigned FromSpace, uint64_t Size, unsigned Lane);
  Numbers access(const Instruction &I, unsigned Lane);
  Numbers rearrange(const Instruction &I, unsigned Lane);
  Numbers elementwise(const Instruction &I, unsigned Lane);
  Scalar address(const GEPOperator &I, unsigned Lane);
  std::optional<Numbers> acrossLanes(const IntrinsicInst &I,
                                     const Lanes &Active, unsigned Lane);
  std::optional<Numbers> special(const IntrinsicInst &I, unsigned Lane);
  std::vector<Numbers> call(const CallInst &I, const Lanes &Active);
  std::vector<Numbers> execute(const Instruction &I, const Lanes &Active);
  std::vector<Numbers> runFunction(const Function &F, Frame &Values,
                                   Lanes Active);

  const Case &C;
  const DataLayout &DL;
  const unsigned WaveSize, NumLanes;
  Scalar::Kind Outcome = Scalar::Exact;
  unsigned Group = 0, StackTop = 0, StepsLeft = 200000;
  Shadow Input, Output, Shared;
  std::vector<Shadow> Stacks;
  std::map<const Constant *, Numbers> Constants;
  std::vector<const Function *> Callees;
  Frame *Current = nullptr;
};

} // namespace

Interpreter::Interpreter(const Case &C, unsigned WaveSize)
    : C(C), DL(C.Entry->getDataLayout()), WaveSize(WaveSize),
      NumLanes(volume(C.GroupSize)), Input(C.Input), Output(C.initialOutput()) {
}

Numbers Interpreter::unknown(Type *T) {
  Numbers Result;
  if (T->isSized())
    runner::forEachNumber(T, 0, DL,
                          [&](Type *, uint64_t) { Result.emplace_back(); });
  return Result;
}

Numbers Interpreter::evaluate(const Constant &K) {
  Type *T = K.getType();
  if (isa<UndefValue>(K))
    return unknown(T);
  if (const auto *Callee = dyn_cast<Function>(&K)) {
    Callees.push_back(Callee);
    return {APInt(64, FirstFunction + Callees.size() - 1)};
  }
  if (const auto *Variable = dyn_cast<GlobalVariable>(&K)) {
    if (Variable->getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS)
      stop(Scalar::Unsupported);
    size_t Start = alignTo(Shared.Values.size(), 16);
    for (Bytes *Plane : {&Shared.Values, &Shared.Known})
      Plane->resize(Start + DL.getTypeAllocSize(Variable->getValueType()));
    return {APInt(32, Start)};
  }
  if (const auto *Computed = dyn_cast<ConstantExpr>(&K)) {
    unique_value Spelt(Computed->getAsInstruction());
    auto &I = cast<Instruction>(*Spelt);
    // Types and modes are looked up through the function.
    I.insertInto(&C.Entry->getEntryBlock(), C.Entry->getEntryBlock().begin());
    Numbers Result = execute(I, {0})[0];
    I.removeFromParent();
    return Result;
  }
  if (T->isVectorTy() || T->isAggregateType()) {
    Numbers All;
    for (unsigned I = 0; const Constant *Part = K.getAggregateElement(I); ++I)
      append_range(All, constant(*Part));
    return All;
  }
  if (const auto *Float = dyn_cast<ConstantFP>(&K))
    return {Float->getValue().bitcastToAPInt()};
  return {isa<ConstantInt>(K) ? cast<ConstantInt>(K).getValue()
                              : APInt(DL.getTypeSizeInBits(T), 0)};
}

const Numbers &Interpreter::constant(const Constant &K) {
  auto Found = Constants.find(&K);
  return (Found != Constants.end() ? Found
                                   : Constants.emplace(&K, evaluate(K)).first)
      ->second;
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

/// Null if the bytes do not exist.
std::pair<Shadow *, uint64_t> Interpreter::locate(const Scalar &Address,
                                                  unsigned Space, uint64_t Size,
                                                  unsigned Lane) {
  uint64_t Bits = certain(Address), High = Hi_32(Bits), Offset = Lo_32(Bits);
  Shadow *Found =
      Space == AMDGPUAS::LOCAL_ADDRESS || High == runner::SharedAperture
          ? &Shared
      : Space == AMDGPUAS::PRIVATE_ADDRESS || High == runner::PrivateAperture
          ? &Stacks[Lane]
      : High == Hi_32(InputAddress)  ? &Input
      : High == Hi_32(OutputAddress) ? &Output
                                     : nullptr;
  if (Found && Size <= Found->Values.size() &&
      Offset <= Found->Values.size() - Size && Outcome == Scalar::Exact)
    return {Found, Offset};
  stop(Scalar::Undefined);
  return {};
}

Numbers Interpreter::load(const Shadow &From, uint64_t Offset, Type *T) {
  Numbers Result;
  runner::forEachNumber(
      T, 8 * Offset, DL, [&](Type *Number, uint64_t Position) {
        Result.push_back(From.load(Position, DL.getTypeSizeInBits(Number),
                                   Number->isFloatingPointTy()));
      });
  return Result;
}

/// A store may write anything to its padding.
void Interpreter::store(const Numbers &X, Shadow &To, uint64_t Offset,
                        Type *T) {
  if (unsigned Bits = DL.getTypeStoreSizeInBits(T))
    To.store({}, 8 * Offset, Bits);
  const Scalar *Next = X.begin();
  runner::forEachNumber(
      T, 8 * Offset, DL, [&](Type *Number, uint64_t Position) {
        To.store(*Next++, Position, DL.getTypeSizeInBits(Number));
      });
}

Scalar Interpreter::allocate(Type *T) {
  unsigned Start = StackTop, Size = alignTo(DL.getTypeAllocSize(T), 16);
  if ((StackTop += Size) > StackSize)
    return stop(Scalar::Unsupported), Scalar();
  for (Shadow &Stack : Stacks)
    if (Size)
      Stack.store({}, 8 * Start, 8 * Size);
  return APInt(32, Start);
}

void Interpreter::copyBytes(const Scalar &To, unsigned ToSpace,
                            const Scalar &From, unsigned FromSpace,
                            uint64_t Size, unsigned Lane) {
  auto [Source, SourceOffset] = locate(From, FromSpace, Size, Lane);
  auto [Target, TargetOffset] = locate(To, ToSpace, Size, Lane);
  if (!Source || !Target)
    return;
  Type *Block = ArrayType::get(Type::getInt8Ty(C.Entry->getContext()), Size);
  store(load(*Source, SourceOffset, Block), *Target, TargetOffset, Block);
}

static Scalar updated(const AtomicRMWInst &I, const Scalar &Old,
                      const Scalar &Given) {
  using RMW = AtomicRMWInst;
  if (I.getOperation() == RMW::Xchg)
    return Given;
  if (!Old.isExact() || !Given.isExact())
    return {};
  const APInt &A = Old.Bits, &B = Given.Bits;
  if (I.isFloatingPointOperation()) {
    const fltSemantics &Format =
        I.getType()->getScalarType()->getFltSemantics();
    APFloat X(Format, A), Y(Format, B);
    APFloat Z = I.getOperation() == RMW::FAdd   ? X + Y
                : I.getOperation() == RMW::FMin ? minnum(X, Y)
                                                : maxnum(X, Y);
    // The memory's own arithmetic differs between processors on all but these.
    auto IsPlain = [](const APFloat &V) {
      return V.isNormal() || V.isInfinity();
    };
    return IsPlain(X) && IsPlain(Y) && IsPlain(Z) ? Scalar(Z.bitcastToAPInt())
                                                  : Scalar();
  }
  switch (I.getOperation()) {
  case RMW::Add:
    return A + B;
  case RMW::Sub:
    return A - B;
  case RMW::And:
    return A & B;
  case RMW::Or:
    return A | B;
  case RMW::Xor:
    return A ^ B;
  case RMW::Min:
    return APIntOps::smin(A, B);
  case RMW::Max:
    return APIntOps::smax(A, B);
  case RMW::UMin:
    return APIntOps::umin(A, B);
  case RMW::UMax:
    return APIntOps::umax(A, B);
  case RMW::UIncWrap:
    return A.uge(B) ? A - A : A + 1;
  case RMW::UDecWrap:
    return A.isZero() || A.ugt(B) ? B : A - 1;
  default:
    return Scalar::Unsupported;
  }
}

Numbers Interpreter::access(const Instruction &I, unsigned Lane) {
  const Value *Pointer = I.getOperand(isa<StoreInst>(I));
  Type *T = isa<LoadInst>(I) ? I.getType()
                             : I.getOperand(!isa<StoreInst>(I))->getType();
  auto [Place, Offset] = locate(get(Pointer, Lane)[0],
                                Pointer->getType()->getPointerAddressSpace(),
                                DL.getTypeStoreSize(T), Lane);
  if (!Place || (Place == &Input && !isa<LoadInst>(I)) ||
      (isa<LoadInst, StoreInst>(I) &&
       !isAligned(getLoadStoreAlignment(&I), Offset)))
    return stop(Scalar::Undefined), unknown(I.getType());
  if (isa<StoreInst>(I))
    return store(get(I.getOperand(0), Lane), *Place, Offset, T), Numbers();
  Numbers Old = load(*Place, Offset, T), New = Old;
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    for (auto [Result, Given] : zip(New, get(I.getOperand(1), Lane)))
      if (Result = updated(*Update, Result, Given);
          Result.K == Scalar::Unsupported)
        stop(std::exchange(Result, {}).K);
  } else if (isa<AtomicCmpXchgInst>(I)) {
    bool Hits = certain(Old[0]) == certain(operand(I, 1, Lane));
    New[0] = Hits ? operand(I, 2, Lane) : Old[0];
    Old.push_back(APInt(1, Hits));
  }
  if (!isa<LoadInst>(I))
    store(New, *Place, Offset, T);
  return Old;
}

//===----------------------------------------------------------------------===//
// One lane's operations
//===----------------------------------------------------------------------===//

Scalar Interpreter::address(const GEPOperator &I, unsigned Lane) {
  Scalar Result = operand(I, 0, Lane);
  for (auto Step = gep_type_begin(I); Step != gep_type_end(I); ++Step) {
    const Scalar &Index = get(Step.getOperand(), Lane)[0];
    if (!Result.isExact() || !Index.isExact())
      return {};
    if (StructType *Struct = Step.getStructTypeOrNull())
      Result.Bits += DL.getStructLayout(Struct)->getElementOffset(
          Index.Bits.getZExtValue());
    else
      Result.Bits += Index.Bits.sextOrTrunc(Result.Bits.getBitWidth()) *
                     Step.getSequentialElementStride(DL);
  }
  return Result;
}

Numbers Interpreter::rearrange(const Instruction &I, unsigned Lane) {
  Numbers First = get(I.getOperand(0), Lane), Result;
  auto FirstOfMember = [&](ArrayRef<unsigned> Path) {
    size_t Position = 0;
    Type *T = I.getOperand(0)->getType();
    for (unsigned Index : Path) {
      for (unsigned Before = 0; Before != Index; ++Before)
        Position +=
            unknown(GetElementPtrInst::getTypeAtIndex(T, Before)).size();
      T = GetElementPtrInst::getTypeAtIndex(T, Index);
    }
    return First.begin() + Position;
  };
  if (const auto *Extract = dyn_cast<ExtractValueInst>(&I))
    return Numbers(ArrayRef(FirstOfMember(Extract->getIndices()),
                            unknown(I.getType()).size()));
  if (const auto *Insert = dyn_cast<InsertValueInst>(&I))
    return copy(get(I.getOperand(1), Lane),
                FirstOfMember(Insert->getIndices())),
           First;
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
    append_range(First, get(I.getOperand(1), Lane));
    for (int Index : Shuffle->getShuffleMask())
      Result.push_back(Index < 0 ? Scalar() : First[Index]);
    return Result;
  }
  if (isa<BitCastInst>(I)) {
    Shadow Between(DL.getTypeAllocSize(I.getType()));
    store(First, Between, 0, I.getOperand(0)->getType());
    Between.Loose.clear();
    return load(Between, 0, I.getType());
  }
  const Scalar &Index = operand(I, I.getNumOperands() - 1, Lane);
  if (!Index.isExact() || Index.Bits.uge(First.size()))
    return unknown(I.getType());
  if (isa<ExtractElementInst>(I))
    return {First[Index.Bits.getZExtValue()]};
  First[Index.Bits.getZExtValue()] = operand(I, 1, Lane);
  return First;
}

Numbers Interpreter::elementwise(const Instruction &I, unsigned Lane) {
  auto Operands = map_to_vector<3>(isa<CallInst>(I) ? cast<CallInst>(I).args()
                                                    : I.operands(),
                                   [&](const Use &X) { return &get(X, Lane); });
  size_t Length = 1;
  for (const Numbers *X : Operands)
    Length = std::max(Length, X->size());
  Numbers Result;
  unsigned NumOutputs = isa<CallInst>(I) && I.getType()->isStructTy()
                            ? I.getType()->getStructNumElements()
                            : 1;
  for (unsigned Output = 0; Output != NumOutputs; ++Output)
    for (size_t Element = 0; Element != Length; ++Element) {
      Result.push_back(
          compute(I,
                  map_to_vector<3>(Operands,
                                   [&](const Numbers *X) {
                                     return (*X)[X->size() == 1 ? 0 : Element];
                                   }),
                  Output));
      if (Result.back().K >= Scalar::Undefined)
        stop(std::exchange(Result.back(), {}).K);
    }
  return Result;
}

/// The intrinsics that do not work element by element.
std::optional<Numbers> Interpreter::special(const IntrinsicInst &I,
                                            unsigned Lane) {
  auto Coordinate = [](unsigned Flat, const Extent &Size,
                       unsigned Axis) -> Numbers {
    return {APInt(32, Flat / (Axis ? Size[0] : 1) / (Axis == 2 ? Size[1] : 1) %
                          Size[Axis])};
  };
  auto Number = [&](unsigned Index) {
    return certain(operand(I, Index, Lane));
  };
  if (const auto *Copy = dyn_cast<MemTransferInst>(&I)) {
    copyBytes(operand(I, 0, Lane), Copy->getDestAddressSpace(),
              operand(I, 1, Lane), Copy->getSourceAddressSpace(), Number(2),
              Lane);
    return Numbers();
  }
  if (const auto *Fill = dyn_cast<MemSetInst>(&I)) {
    auto [Place, Offset] = locate(operand(I, 0, Lane),
                                  Fill->getDestAddressSpace(), Number(2), Lane);
    for (uint64_t Byte = 0; Place && Byte != Number(2); ++Byte)
      Place->store(operand(I, 1, Lane), 8 * (Offset + Byte), 8);
    return Numbers();
  }
  switch (Intrinsic::ID ID = I.getIntrinsicID()) {
  case Intrinsic::amdgcn_workitem_id_x:
  case Intrinsic::amdgcn_workitem_id_y:
  case Intrinsic::amdgcn_workitem_id_z:
    return Coordinate(Lane, C.GroupSize, ID - Intrinsic::amdgcn_workitem_id_x);
  case Intrinsic::amdgcn_workgroup_id_x:
  case Intrinsic::amdgcn_workgroup_id_y:
  case Intrinsic::amdgcn_workgroup_id_z:
    return Coordinate(Group, C.NumGroups,
                      ID - Intrinsic::amdgcn_workgroup_id_x);
  case Intrinsic::stepvector:
    return map_to_vector<1>(
        seq(unknown(I.getType()).size()), [&](size_t Index) {
          return Scalar(APInt(I.getType()->getScalarSizeInBits(), Index));
        });
  case Intrinsic::vector_extract:
    return Numbers(ArrayRef(get(I.getOperand(0), Lane))
                       .slice(Number(1), unknown(I.getType()).size()));
  case Intrinsic::vector_insert: {
    Numbers Whole = get(I.getOperand(0), Lane);
    copy(get(I.getOperand(1), Lane), Whole.begin() + Number(2));
    return Whole;
  }
  case Intrinsic::assume:
    if (!Number(0))
      stop(Scalar::Undefined);
    return Numbers();
  case Intrinsic::trap:
  case Intrinsic::ubsantrap:
    return stop(Scalar::Undefined), Numbers();
  case Intrinsic::amdgcn_s_barrier:
  case Intrinsic::donothing:
  case Intrinsic::sideeffect:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
    return Numbers();
  case Intrinsic::amdgcn_addrspacecast_nonnull:
  case Intrinsic::amdgcn_fmed3:
    return std::nullopt;
  default:
    if (I.getCalledFunction()->isTargetIntrinsic() || !I.arg_size())
      return stop(Scalar::Unsupported), unknown(I.getType());
    return std::nullopt;
  }
}

//===----------------------------------------------------------------------===//
// Waves
//===----------------------------------------------------------------------===//

/// Only what random programs use. SelectionDAG is the reference for the rest.
std::optional<Numbers> Interpreter::acrossLanes(const IntrinsicInst &I,
                                                const Lanes &Active,
                                                unsigned Lane) {
  unsigned First = alignDown(Lane, WaveSize);
  auto Wave = make_filter_range(Active, [&](unsigned Other) {
    return alignDown(Other, WaveSize) == First;
  });
  auto Number = [&](unsigned Index) {
    return certain(operand(I, Index, Lane));
  };
  switch (I.getIntrinsicID()) {
  case Intrinsic::amdgcn_ballot:
  case Intrinsic::amdgcn_icmp: {
    APInt Mask(64, 0);
    for (unsigned Other : Wave) {
      const Scalar &A = operand(I, 0, Other),
                   &B = operand(I, I.arg_size() > 1, Other);
      if (!A.isExact() || !B.isExact())
        return Numbers(1);
      Mask.setBitVal(Other - First,
                     I.arg_size() == 1
                         ? A.Bits.isOne()
                         : ICmpInst::compare(A.Bits, B.Bits,
                                             CmpInst::Predicate(Number(2))));
    }
    return Numbers{Mask.trunc(I.getType()->getIntegerBitWidth())};
  }
  case Intrinsic::amdgcn_readfirstlane:
    return get(I.getOperand(0), *Wave.begin());
  case Intrinsic::amdgcn_ds_bpermute: {
    uint64_t Source = Number(0) / 4;
    if (Source / 32 != Lane / 32 % 2 && WaveSize == 64)
      return std::nullopt;
    unsigned Other = First + Source % WaveSize;
    return is_contained(Active, Other) ? get(I.getOperand(1), Other)
                                       : Numbers{APInt(32, 0)};
  }
  case Intrinsic::amdgcn_update_dpp: {
    // A permutation of each four lanes, or a shift to the right within a row.
    uint64_t Control = Number(2), Shift = Control - 0x110;
    if (!I.getType()->isIntegerTy(32) || Number(3) != 15 || Number(4) != 15 ||
        (Control > 0xff && Shift > 15))
      return std::nullopt;
    unsigned Other = Control <= 0xff
                         ? alignDown(Lane, 4) + (Control >> 2 * (Lane % 4)) % 4
                     : Lane % 16 >= Shift ? Lane - Shift
                                          : NumLanes;
    return is_contained(Active, Other) ? get(I.getOperand(1), Other)
           : Number(5)                 ? Numbers{APInt(32, 0)}
                                       : get(I.getOperand(0), Lane);
  }
  default:
    return std::nullopt;
  }
}

std::vector<Numbers> Interpreter::call(const CallInst &I, const Lanes &Active) {
  std::vector<Numbers> Nothing(NumLanes, unknown(I.getType()));
  if (I.isInlineAsm())
    return stop(Scalar::Unsupported), Nothing;
  uint64_t Index =
      certain(get(I.getCalledOperand(), Active[0])[0]) - FirstFunction;
  const Function *Callee = Index < Callees.size() ? Callees[Index] : nullptr;
  if (!Callee || Callee->isDeclaration() ||
      Callee->getFunctionType() != I.getFunctionType() ||
      Callee->getCallingConv() != I.getCallingConv() ||
      Callee->getAttributes().removeFnAttributes(I.getContext()) !=
          I.getAttributes().removeFnAttributes(I.getContext()))
    return stop(Scalar::Undefined), Nothing;
  Frame Values;
  for (auto [Formal, Actual] : zip(Callee->args(), I.args())) {
    Values[&Formal].resize(NumLanes);
    Scalar Copy =
        Formal.hasByValAttr() ? allocate(Formal.getParamByValType()) : Scalar();
    for (unsigned Lane : Active) {
      Numbers &Given = Values[&Formal][Lane] = get(Actual, Lane);
      if (Formal.hasByValAttr())
        copyBytes(Copy, AMDGPUAS::PRIVATE_ADDRESS,
                  std::exchange(Given[0], Copy), AMDGPUAS::PRIVATE_ADDRESS,
                  DL.getTypeAllocSize(Formal.getParamByValType()), Lane);
    }
  }
  return runFunction(*Callee, Values, Active);
}

std::vector<Numbers> Interpreter::execute(const Instruction &I,
                                          const Lanes &Active) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (isa<CallInst>(I) && !Call)
    return call(cast<CallInst>(I), Active);
  if (const auto *Object = dyn_cast<AllocaInst>(&I))
    return std::vector<Numbers>(NumLanes,
                                {allocate(Object->getAllocatedType())});
  std::vector<Numbers> Results(NumLanes);
  for (unsigned Lane : Active) {
    std::optional<Numbers> Result;
    if (Call && !(Result = acrossLanes(*Call, Active, Lane)))
      Result = special(*Call, Lane);
    else if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
      Result = access(I, Lane);
    else if (isa<ExtractValueInst, InsertValueInst, ExtractElementInst,
                 InsertElementInst, ShuffleVectorInst, BitCastInst>(I))
      Result = rearrange(I, Lane);
    else if (isa<GetElementPtrInst>(I))
      Result = {address(cast<GEPOperator>(I), Lane)};
    else if (isa<FenceInst>(I))
      Result.emplace();
    Results[Lane] = Result ? std::move(*Result) : elementwise(I, Lane);
  }
  return Results;
}

std::vector<Numbers> Interpreter::runFunction(const Function &F, Frame &Values,
                                              Lanes Alive) {
  Frame *Caller = std::exchange(Current, &Values);
  unsigned CallerTop = StackTop;
  DenseMap<const BasicBlock *, unsigned> Order;
  for (const BasicBlock &Block : F) {
    Order.try_emplace(&Block, Order.size());
    for (const Instruction &I : Block)
      Values[&I].resize(NumLanes);
  }
  std::vector<Numbers> Returned(NumLanes, unknown(F.getReturnType()));
  std::vector<const BasicBlock *> At(NumLanes, &F.getEntryBlock());
  auto Enter = [&](const BasicBlock *To, unsigned Lane) {
    auto Inputs = map_to_vector(To->phis(), [&](const PHINode &Phi) {
      return get(Phi.getIncomingValueForBlock(At[Lane]), Lane);
    });
    for (auto [Phi, Given] : zip(To->phis(), Inputs))
      Values[&Phi][Lane] = std::move(Given);
    At[Lane] = To;
  };

  while (!Alive.empty() && Outcome == Scalar::Exact) {
    const BasicBlock *Block =
        At[*min_element(Alive, [&](unsigned A, unsigned B) {
          return Order[At[A]] < Order[At[B]];
        })];
    Lanes Active(make_filter_range(
        Alive, [&](unsigned Lane) { return At[Lane] == Block; }));
    const Instruction *End = Block->getTerminator();
    for (const Instruction &I :
         make_range(Block->getFirstNonPHIIt(), End->getIterator())) {
      if (!StepsLeft-- || Outcome != Scalar::Exact) {
        stop(Scalar::Undefined);
        break;
      }
      std::vector<Numbers> Results = execute(I, Active);
      for (unsigned Lane : Active)
        Values[&I][Lane] = std::move(Results[Lane]);
    }
    if (Outcome != Scalar::Exact ||
        ((!StepsLeft-- || !isa<BranchInst, ReturnInst>(End)) &&
         !stop(Scalar::Undefined)))
      break;
    for (unsigned Lane : Active) {
      if (const auto *Branch = dyn_cast<BranchInst>(End)) {
        Enter(Branch->getSuccessor(
                  Branch->isConditional() &&
                  !certain(get(Branch->getCondition(), Lane)[0])),
              Lane);
        continue;
      }
      if (End->getNumOperands())
        Returned[Lane] = get(End->getOperand(0), Lane);
      erase(Alive, Lane);
    }
  }
  Current = Caller;
  StackTop = CallerTop;
  return Returned;
}

Expectation Interpreter::run() {
  const Function &F = *C.Entry;
  if (F.getCallingConv() != CallingConv::AMDGPU_KERNEL)
    return {Scalar::Unsupported, Shadow()};
  Stacks.assign(NumLanes, Shadow(StackSize));
  for (Group = 0; Group != volume(C.NumGroups); ++Group) {
    fill(Shared.Known, 0);
    Frame Values;
    Values[F.getArg(0)].assign(NumLanes, {APInt(64, InputAddress)});
    Values[F.getArg(1)].assign(NumLanes, {APInt(64, OutputAddress)});
    // The two pointers come first.
    constexpr uint64_t Front = 16;
    uint64_t Offset = Front;
    for (const Argument &A : drop_begin(F.args(), 2)) {
      Type *T = A.hasByRefAttr() ? A.getParamByRefType() : A.getType();
      Offset = alignTo(Offset, DL.getABITypeAlign(T));
      Values[&A].assign(
          NumLanes, A.hasByRefAttr() ? Numbers{APInt(64, InputAddress + Offset)}
                                     : load(Input, Offset, T));
      Offset += DL.getTypeAllocSize(T);
    }
    runFunction(F, Values, to_vector<64>(seq(NumLanes)));
  }
  return {Outcome, std::move(Output)};
}

Expectation interpret(const Case &C, unsigned WaveSize) {
  return Interpreter(C, WaveSize).run();
}

} // namespace sweep
