//===- Programs.cpp - Random programs -------------------------------------===//
//
// A program has no race and no undefined behaviour, but some of its values are
// undefined in some lanes. Those steer no branch and make no address. Blocks
// lie in the order in which a wave visits them.
//
//===----------------------------------------------------------------------===//

#include "Builder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace sweep {
namespace {

constexpr unsigned ArrayLength = 8;

/// What the functions of one program share.
struct Surroundings {
  explicit Surroundings(Builder &B);

  SmallVector<Type *> Types;
  std::vector<std::pair<const Signature *, SmallVector<Type *, 2>>> Operations;
  GlobalVariable *Shared = nullptr;
  /// How often a new input differs by lane, in eighths.
  unsigned Divergence;
};

/// Writes the body of one function.
class Writer {
public:
  Writer(Builder &B, Surroundings &Around, unsigned Depth)
      : B(B), Rng(B.Rng), Around(Around), Depth(Depth) {}
  void add(Value *X);
  void region(unsigned Length, bool AllLanesAreHere = false);
  Value *pick(Type *T, bool MustBeDefined = false);
  void observeUnused(size_t First = 0);

private:
  Type *anyType() { return Rng.pick(Around.Types); }
  Type *anyInteger() {
    return B.getIntNTy(Rng.pick({8, 16, 32, 32, 32, 64, 64}));
  }
  bool isDefined(Value *X);
  Value *shaped(Type *T, const Shaper &Shape);
  Value *condition();
  Value *index(unsigned End) {
    return B.CreateAnd(pick(B.getInt32Ty(), true), End - 1);
  }

  Value *admittedOperation();
  Value *integerTree(Type *T, unsigned Height);
  Value *floatTree(Type *T, unsigned Height);
  Value *clamp();
  Value *mixedPrecision();
  Value *acrossLanes();
  Value *partlyDefined();
  void branch(unsigned Length);
  void loop(unsigned Length);
  void call();
  void useStack();
  Value *sharedCell(Value *Lane);
  void useShared(bool MayExchange);
  void update();
  void remark();

  Builder &B;
  Random &Rng;
  Surroundings &Around;
  unsigned Depth;
  std::vector<Value *> Pool;
  DenseMap<Value *, bool> Defined;
  Value *Array = nullptr;
};

} // namespace

Surroundings::Surroundings(Builder &B) : Divergence(B.Rng.pick({1, 4, 4, 7})) {
  SmallVector<StringRef> Names = {"i1", "i32", "i32", "i32", "i64", "float"};
  while (Names.size() != 10)
    Names.push_back(B.Rng.pick(
        {"i8",        "i16",         "i16",         "i24",       "i64",
         "i128",      "half",        "float",       "double",    "bfloat",
         "<2 x i16>", "<2 x half>",  "<2 x float>", "<4 x i8>",  "<2 x i32>",
         "<3 x i32>", "<4 x float>", "<4 x half>",  "<3 x i16>", "<2 x i64>",
         "<2 x i1>"}));
  for (StringRef Name : Names)
    Types.push_back(parseType(Name, B.M));
  for (const Signature &S : B.Admitted.Signatures) {
    if (S.Types.empty() ||
        !all_of(S.Types,
                [&](StringRef Name) { return is_contained(Names, Name); }) ||
        S.Operation.contains(' ') || S.Operation.contains("amdgcn") ||
        is_contained(
            {"argument", "ret", "call", "phi", "extractvalue", "insertvalue"},
            S.Operation) ||
        !hasFeatures(B.For, S.Entry->Features))
      continue;
    auto &[Known, Chosen] =
        Operations.emplace_back(&S, SmallVector<Type *, 2>());
    for (StringRef Name : S.Types)
      Chosen.push_back(Types[find(Names, Name) - Names.begin()]);
  }
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

/// A guess. A program that branches on an undefined value after all is dropped.
bool Writer::isDefined(Value *X) {
  auto *I = dyn_cast<Instruction>(X);
  if (!I)
    return !isa<UndefValue>(X);
  if (auto Known = Defined.find(I); Known != Defined.end())
    return Known->second;
  Defined[I] = true;
  bool Result =
      !I->hasPoisonGeneratingFlags() &&
      !I->getMetadata(LLVMContext::MD_fpmath) &&
      !isa<FPToSIInst, FPToUIInst, ShuffleVectorInst>(I) &&
      !(isa<BitCastInst>(I) &&
        I->getOperand(0)->getType()->isFPOrFPVectorTy()) &&
      !(isa<CallInst>(I) &&
        (!isa<IntrinsicInst>(I) || !I->getType()->isIntOrIntVectorTy() ||
         I->getOperand(0)->getType()->isFPOrFPVectorTy())) &&
      !(isa<FPMathOperator>(I) && I->getFastMathFlags().any()) &&
      (isa<LoadInst>(I) ||
       all_of(I->operands(), [&](Value *Part) { return isDefined(Part); }));
  return Defined[I] = Result;
}

void Writer::add(Value *X) {
  if (auto *Pair = dyn_cast<StructType>(X->getType()))
    for (unsigned I = 0; I != Pair->getNumElements(); ++I)
      add(B.CreateExtractValue(X, I));
  else if (!isa<Constant>(X) && !X->getType()->isVoidTy())
    Pool.push_back(X);
}

Value *Writer::pick(Type *T, bool MustBeDefined) {
  if (Rng.oneIn(T->isIntegerTy(1) || MustBeDefined ? 20 : 5))
    return B.constant(T);
  SmallVector<Value *> Recent;
  for (Value *X : reverse(Pool))
    if (X->getType() == T && Recent.size() < 5 &&
        (!MustBeDefined || isDefined(X)))
      Recent.push_back(X);
  if (!Recent.empty() && !Rng.oneIn(4))
    return Rng.pick(Recent);
  add(B.operand(T, Rng.below(8) < Around.Divergence ? Source::Divergent
                                                    : Source::Uniform));
  return Pool.back();
}

/// Only an input or a constant is sure to have the shape.
Value *Writer::shaped(Type *T, const Shaper &Shape) {
  return Shape ? B.operand(T,
                           Rng.pick({Source::Divergent, Source::Uniform,
                                     Source::Constant}),
                           Shape)
               : pick(T);
}

Value *Writer::condition() {
  if (Rng.oneIn(3))
    return pick(B.getInt1Ty(), /*MustBeDefined=*/true);
  Type *T = Rng.oneIn(4) ? B.getFloatTy() : anyInteger();
  Value *Left = pick(T, true),
        *Right = Rng.oneIn(2) ? B.constant(T) : pick(T, true);
  auto Test =
      T->isFloatTy() ? 1 + Rng.below(14) : CmpInst::ICMP_EQ + Rng.below(10);
  Value *Result =
      B.CreateCmp(static_cast<CmpInst::Predicate>(Test), Left, Right);
  add(Result);
  return Rng.oneIn(4)
             ? B.CreateBinOp(Rng.pick({Instruction::And, Instruction::Or,
                                       Instruction::Xor}),
                             Result, condition())
             : Result;
}

void Writer::observeUnused(size_t First) {
  for (size_t I = First; I != Pool.size(); ++I)
    if (Pool[I]->use_empty() || Rng.oneIn(10))
      B.observe(Pool[I]);
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

Value *Writer::admittedOperation() {
  auto [S, Types] = Rng.pick(Around.Operations);
  Instruction *Before =
      B.GetInsertBlock()->empty() ? nullptr : &B.GetInsertBlock()->back();
  Value *Result =
      buildOperation(B, *S, Types, [&](Type *T, const Shaper &Shape) {
        return shaped(T, Shape);
      });
  if (Result != Before && !is_contained(Pool, Result) && Rng.oneIn(8))
    addFlags(Result, Rng);
  return Result;
}

/// Trees of the plain operations are what rules fuse.
Value *Writer::integerTree(Type *T, unsigned Height) {
  if (!Height || Rng.oneIn(6))
    return Rng.oneIn(4) ? B.constant(T) : pick(T);
  unsigned Bits = T->getScalarSizeInBits();
  Value *Left = integerTree(T, Height - 1);
  switch (Rng.below(10)) {
  case 0:
  case 1: {
    auto Shift =
        Rng.pick({Instruction::Shl, Instruction::LShr, Instruction::AShr});
    if (Rng.oneIn(4) && isPowerOf2_32(Bits))
      return B.CreateBinOp(Shift, Left, B.CreateAnd(pick(T), Bits - 1));
    return B.CreateBinOp(
        Shift, Left,
        ConstantInt::get(
            T, (Rng.oneIn(2) ? Rng.below(Bits) : 8 * Rng.below(8)) % Bits));
  }
  case 2:
    return B.CreateAnd(Left, APInt::getLowBitsSet(Bits, 1 + Rng.below(Bits))
                                 .rotl(Rng.oneIn(2) ? 0 : 8 * Rng.below(4)));
  case 3:
    return B.CreateBinaryIntrinsic(Rng.pick({Intrinsic::smin, Intrinsic::smax,
                                             Intrinsic::umin, Intrinsic::umax}),
                                   Left, integerTree(T, Height - 1));
  case 4: {
    Value *Other = integerTree(
        T->getWithNewBitWidth(Rng.pick({1, 8, 16, 32, 64})), Height - 1);
    Other = B.CreateIntCast(Other, T, Rng.oneIn(2));
    return B.CreateBinOp(
        Rng.pick({Instruction::Add, Instruction::Mul, Instruction::Or}), Left,
        Other);
  }
  case 5: {
    Value *If = Rng.oneIn(2) ? condition() : pick(B.getInt1Ty());
    return B.CreateSelect(If, Left, integerTree(T, Height - 1));
  }
  default: {
    auto Opcode =
        Rng.pick({Instruction::Add, Instruction::Sub, Instruction::Mul,
                  Instruction::And, Instruction::Or, Instruction::Xor});
    return B.CreateBinOp(Opcode, Left,
                         Rng.oneIn(8) ? Constant::getAllOnesValue(T)
                                      : integerTree(T, Height - 1));
  }
  }
}

Value *Writer::floatTree(Type *T, unsigned Height) {
  if (!Height || Rng.oneIn(6))
    return Rng.oneIn(4) ? B.constant(T) : pick(T);
  Value *Left = floatTree(T, Height - 1);
  switch (Rng.below(8)) {
  case 0:
    return Rng.oneIn(2) ? B.CreateFNeg(Left)
                        : B.CreateUnaryIntrinsic(Intrinsic::fabs, Left);
  case 1:
    return B.CreateBinaryIntrinsic(
        Rng.pick({Intrinsic::minnum, Intrinsic::maxnum, Intrinsic::minimum,
                  Intrinsic::maximumnum}),
        Left, floatTree(T, Height - 1));
  case 2: {
    Value *Factor = floatTree(T, Height - 1);
    return B.CreateFMA(Left, Factor, floatTree(T, Height - 1));
  }
  case 3:
    return B.CreateFMul(
        Left, B.CreateFPCast(
                  floatTree(T->getWithNewType(Rng.oneIn(2) ? B.getHalfTy()
                                                           : B.getFloatTy()),
                            Height - 1),
                  T));
  case 4: {
    Value *Bound = floatTree(T, Height - 1);
    Value *If = B.CreateFCmp(static_cast<CmpInst::Predicate>(1 + Rng.below(14)),
                             Left, Bound);
    Value *Yes = Rng.oneIn(2) ? Left : B.constant(T);
    return B.CreateSelect(If, Yes, Rng.oneIn(2) ? Bound : B.constant(T));
  }
  default: {
    auto Opcode =
        Rng.pick({Instruction::FAdd, Instruction::FSub, Instruction::FMul});
    return B.CreateBinOp(Opcode, Left, floatTree(T, Height - 1));
  }
  }
}

/// A value between two constant bounds, in either order, and perhaps narrowed.
Value *Writer::clamp() {
  Type *T = Rng.oneIn(3)
                ? Rng.pick({B.getHalfTy(), B.getFloatTy(), B.getDoubleTy()})
                : anyInteger();
  std::array<Intrinsic::ID, 2> Steps = {Intrinsic::maxnum, Intrinsic::minnum};
  if (T->isIntegerTy())
    Steps = {Rng.oneIn(4) ? Intrinsic::umax : Intrinsic::smax,
             Rng.oneIn(4) ? Intrinsic::umin : Intrinsic::smin};
  bool IsUnit = Rng.oneIn(2);
  Value *X = pick(T);
  for (unsigned I = 0, First = Rng.below(2); I != 2; ++I) {
    Constant *Bound = !IsUnit ? B.constant(T)
                      : T->isIntegerTy()
                          ? ConstantInt::getSigned(T, int(Rng.below(250)) - 125)
                          : ConstantFP::get(T, I ^ First);
    X = B.CreateBinaryIntrinsic(Steps[I ^ First], X, Bound);
  }
  if (!T->isIntegerTy())
    return X;
  return B.CreateZExtOrTrunc(X, Rng.oneIn(2) ? B.getInt16Ty() : anyInteger());
}

/// A float computed from a half and a constant.
Value *Writer::mixedPrecision() {
  Type *T = B.getFloatTy();
  Value *Wide = B.CreateFPExt(pick(B.getHalfTy()), T), *Factor = B.constant(T);
  if (Rng.oneIn(2))
    return B.CreateFMul(Wide, Factor);
  return B.CreateFMA(Wide, Factor, pick(T));
}

Value *Writer::acrossLanes() {
  Type *Word = B.getInt32Ty(), *Mask = B.getInt64Ty();
  switch (Rng.below(7)) {
  case 0:
    return B.CreateIntrinsic(Mask, Intrinsic::amdgcn_ballot, condition());
  case 1:
    return B.CreateIntrinsic(Word, Intrinsic::amdgcn_readfirstlane,
                             pick(Word, true));
  case 2: {
    Value *Address = B.CreateShl(index(32), 2);
    // Some processors keep to each half of a wave.
    Address =
        B.CreateOr(Address, B.CreateAnd(B.CreateShl(B.Here.Lane, 2), 128));
    return B.CreateIntrinsic(Word, Intrinsic::amdgcn_ds_bpermute,
                             {Address, pick(Word, true)});
  }
  case 3: {
    Value *Old = Rng.oneIn(2) ? B.getInt32(0) : pick(Word, true),
          *X = pick(Word, true);
    unsigned Control = Rng.oneIn(2) ? Rng.below(256) : 0x111 + Rng.below(15);
    Value *Moved =
        B.CreateIntrinsic(Word, Intrinsic::amdgcn_update_dpp,
                          {Old, X, B.getInt32(Control), B.getInt32(15),
                           B.getInt32(15), B.getInt1(Rng.oneIn(2))});
    return B.CreateBinOp(
        Rng.pick({Instruction::Add, Instruction::Or, Instruction::Sub}), Moved,
        pick(Word, true));
  }
  default:
    // A question that the program has asked before.
    for (Value *X : reverse(Pool))
      if (auto *Compare = dyn_cast<ICmpInst>(X);
          Compare && Compare->getOperand(0)->getType() == Word &&
          isDefined(Compare) && !Rng.oneIn(4))
        return B.CreateIntrinsic(Mask, Intrinsic::amdgcn_icmp,
                                 {Compare->getOperand(0),
                                  Compare->getOperand(1),
                                  B.getInt32(Compare->getPredicate())});
    return condition();
  }
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

void Writer::branch(unsigned Length) {
  SmallVector<Type *> Results;
  while (Results.empty() || Rng.oneIn(2))
    Results.push_back(anyType());
  Value *If = condition();
  SmallVector<std::pair<BasicBlock *, SmallVector<Value *>>> Sides;
  auto EndSide = [&](bool MayBeUndefined) {
    SmallVector<Value *> Values;
    for (Type *T : Results)
      Values.push_back(!MayBeUndefined || !Rng.oneIn(3) ? pick(T)
                       : Rng.oneIn(2)                   ? UndefValue::get(T)
                                                        : PoisonValue::get(T));
    Sides.emplace_back(B.GetInsertBlock(), Values);
  };
  bool HasElse = Rng.oneIn(2);
  if (!HasElse)
    EndSide(/*MayBeUndefined=*/true);
  BasicBlock *Start = B.GetInsertBlock();
  SmallVector<BasicBlock *> Targets;
  for (unsigned I = 0; I != 1U + HasElse; ++I) {
    size_t Outer = Pool.size();
    B.SetInsertPoint(Targets.emplace_back(B.addBlock()));
    region(1 + Rng.below(Length));
    EndSide(/*MayBeUndefined=*/I);
    observeUnused(Outer);
    Pool.resize(Outer);
  }
  BasicBlock *Join = B.addBlock();
  BranchInst::Create(Targets[0], HasElse ? Targets[1] : Join, If, Start);
  for (auto &[End, Values] : drop_begin(Sides, !HasElse))
    BranchInst::Create(Join, End);
  B.SetInsertPoint(Join);
  for (auto [Index, T] : enumerate(Results)) {
    PHINode *Phi = B.CreatePHI(T, 2);
    for (auto &[End, Values] : Sides)
      Phi->addIncoming(Values[Index], End);
    add(Phi);
  }
}

/// A uniform float that only some lanes compute, and work on it, which must not
/// suffer from the lanes that lack it.
Value *Writer::partlyDefined() {
  Type *Word = B.getInt32Ty(), *Float = B.getFloatTy();
  Value *If = B.operand(B.getInt1Ty(), Source::Divergent);
  BasicBlock *Start = B.GetInsertBlock(), *Then = B.addBlock(),
             *Join = B.addBlock();
  B.CreateCondBr(If, Then, Join);
  B.SetInsertPoint(Then);
  Value *Some = B.CreateFMul(B.operand(Float, Source::Uniform),
                             ConstantFP::get(Float, 3));
  B.observe(Some);
  B.CreateBr(Join);
  B.SetInsertPoint(Join);
  PHINode *Phi = B.CreatePHI(Float, 2);
  Phi->addIncoming(Some, Then);
  Phi->addIncoming(UndefValue::get(Float), Start);
  Value *X = Rng.oneIn(2)
                 ? B.CreateFPToSI(Phi, Word)
                 : B.CreateSelect(B.CreateFCmpOLT(Phi, B.constant(Float)),
                                  B.getInt32(100), B.getInt32(7));
  for (auto Opcode : {Instruction::Mul, Instruction::Xor, Instruction::Add})
    X = B.CreateBinOp(Opcode, X, B.operand(Word, Source::Uniform));
  return X;
}

/// Lanes may leave at different times, in the middle of the body or at its end.
void Writer::loop(unsigned Length) {
  Type *Word = B.getInt32Ty();
  SmallVector<Value *> Initial = {B.getInt32(0)};
  while (Initial.size() < 2 || Rng.oneIn(2)) {
    Type *T = anyType();
    Initial.push_back(Rng.oneIn(10) ? UndefValue::get(T) : pick(T));
  }
  Value *Last = index(4);
  BasicBlock *Before = B.GetInsertBlock(), *Header = B.addBlock();
  B.CreateBr(Header);
  B.SetInsertPoint(Header);
  SmallVector<PHINode *> Phis;
  for (Value *X : Initial) {
    Phis.push_back(B.CreatePHI(X->getType(), 2));
    Phis.back()->addIncoming(X, Before);
    add(Phis.back());
  }
  // What changes from one round to the next.
  add(B.CreateXor(B.CreateMul(Phis[0], B.getInt32(0x9e3779b1)),
                  pick(Word, true)));
  add(B.CreateICmpSLT(Pool.back(), B.constant(Word)));
  B.observe(Pool.back());
  region(1 + Rng.below(Length));

  BasicBlock *Middle = nullptr;
  Value *Leaves = nullptr;
  size_t Outliving = 0;
  if (Rng.oneIn(3)) {
    Leaves = condition();
    Middle = B.GetInsertBlock();
    Outliving = Pool.size();
    B.SetInsertPoint(B.addBlock());
    region(1 + Rng.below(Length));
  }
  SmallVector<Value *> Next = {B.CreateAdd(Phis[0], B.getInt32(1))};
  for (PHINode *Phi : drop_begin(Phis))
    Next.push_back(pick(Phi->getType(), isDefined(Phi)));
  if (Middle) {
    observeUnused(Outliving);
    Pool.resize(Outliving);
  }
  BasicBlock *Latch = B.GetInsertBlock(), *Exit = B.addBlock();
  B.CreateCondBr(B.CreateICmpULT(Phis[0], Last), Header, Exit);
  for (auto [Phi, X] : zip(Phis, Next))
    Phi->addIncoming(X, Latch);
  if (Middle)
    BranchInst::Create(Exit, Middle->getNextNode(), Leaves, Middle);
  B.SetInsertPoint(Exit);
  if (Rng.oneIn(2))
    add(acrossLanes());
}

void Writer::call() {
  auto Passable = [&] {
    Type *T = anyType();
    return T->isBFloatTy() ? B.getInt32Ty() : T;
  };
  SmallVector<Type *> Types = {Passable(), Passable()};
  Type *Result = Passable();
  // SelectionDAG has faults of its own, so its callees only pass values on.
  bool IsOurs = !Rng.oneIn(4);
  Function *Callee = B.addFunction(Result, Types, [&](Function &F) {
    Writer Inner(B, Around, Depth + 1);
    for (Argument &A : drop_begin(F.args(), 4))
      Inner.add(&A);
    Inner.region(IsOurs ? 1 + Rng.below(5) : 0);
    Value *Returned = Inner.pick(Result);
    Inner.observeUnused();
    B.CreateRet(Returned);
  });
  if (!IsOurs)
    Callee->addFnAttr(OnlySelectionDAG);
  Value *First = pick(Types[0], true);
  add(B.callFunction(Callee, {First, pick(Types[1], true)}));
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

void Writer::useStack() {
  if (!Array) {
    Array = B.addStackObject(8 * ArrayLength);
    IRBuilderBase::InsertPointGuard Back(B);
    auto *Object = cast<Instruction>(Array);
    B.SetInsertPoint(Object->getParent(), std::next(Object->getIterator()));
    B.CreateLifetimeStart(Array);
    B.CreateMemSet(Array, B.getInt8(Rng.next()), 8 * ArrayLength, Align(16));
  }
  Type *T = anyInteger();
  Value *Base =
      Rng.oneIn(5) ? B.CreateAddrSpaceCast(Array, B.getPtrTy()) : Array;
  Value *X = pick(T, true);
  B.CreateStore(X, B.CreateInBoundsGEP(T, Base, index(ArrayLength)));
  T = Rng.oneIn(2) ? T : anyInteger();
  add(B.CreateLoad(T, B.CreateInBoundsGEP(T, Base, index(ArrayLength))));
}

Value *Writer::sharedCell(Value *Lane) {
  return B.CreateInBoundsGEP(ArrayType::get(B.getInt8Ty(), 16), Around.Shared,
                             Lane);
}

void Writer::useShared(bool MayExchange) {
  auto Barrier = [&] {
    SyncScope::ID Workgroup =
        B.getContext().getOrInsertSyncScopeID("workgroup");
    B.CreateFence(AtomicOrdering::Release, Workgroup);
    B.CreateIntrinsic(Intrinsic::amdgcn_s_barrier, {});
    B.CreateFence(AtomicOrdering::Acquire, Workgroup);
  };
  Type *T = anyInteger();
  Value *X = pick(T, true);
  B.CreateStore(X, B.CreateInBoundsGEP(T, sharedCell(B.Here.Lane), index(2)));
  Value *Lane = B.Here.Lane;
  if (MayExchange) {
    Lane = B.CreateURem(pick(B.getInt32Ty(), true),
                        B.getInt32(volume(B.Built.GroupSize)));
    Barrier();
  }
  T = anyInteger();
  add(B.CreateLoad(
      T, B.CreateConstInBoundsGEP1_32(T, sharedCell(Lane), Rng.below(2))));
  if (MayExchange)
    Barrier();
}

/// Where lanes contend, each place sees one kind of update, and no old value is
/// used.
void Writer::update() {
  using RMW = AtomicRMWInst;
  Type *T = Rng.oneIn(3) ? B.getInt64Ty() : B.getInt32Ty();
  bool Contends = Rng.oneIn(2),
       InLDS = !Contends && Around.Shared && Rng.oneIn(2);
  Value *Address =
      InLDS ? sharedCell(B.Here.Lane)
            : B.outputCell(8, Contends ? Source::Uniform : Source::Divergent);
  RMW::BinOp Kind = Rng.pick(
      {RMW::Add, RMW::Sub, RMW::And, RMW::Or, RMW::Xor, RMW::Min, RMW::UMax});
  Value *Old = B.CreateAtomicRMW(
      Kind, Address, pick(T, true), Align(8), AtomicOrdering::Monotonic,
      B.getContext().getOrInsertSyncScopeID("agent"));
  if (!Contends)
    add(Old);
}

/// What changes no value: promises, and a trap that no lane reaches.
void Writer::remark() {
  Value *Zero =
      B.operand(B.getInt32Ty(), Rng.pick({Source::Divergent, Source::Uniform}),
                [](const APInt &X) { return X - X; });
  Value *Always = B.CreateIsNull(Zero);
  MDBuilder Notes(B.getContext());
  switch (Rng.below(5)) {
  case 0:
    B.CreateAssumption(Always);
    return;
  case 1:
    B.CreateNoAliasScopeDeclaration(MDNode::get(
        B.getContext(), Notes.createAnonymousAliasScope(
                            Notes.createAnonymousAliasScopeDomain())));
    B.CreateIntrinsic(
        Rng.oneIn(2) ? Intrinsic::donothing : Intrinsic::sideeffect, {});
    return;
  case 2: {
    Value *Object = B.addStackObject(4);
    B.CreateLifetimeStart(Object);
    B.CreateStore(Zero, Object, /*isVolatile=*/true);
    add(B.CreateLoad(B.getInt32Ty(), Object, /*isVolatile=*/true));
    B.CreateLifetimeEnd(Object);
    return;
  }
  default:
    BasicBlock *Never = B.addBlock(), *Next = B.addBlock();
    B.CreateCondBr(Always, Next, Never);
    B.SetInsertPoint(Never);
    Rng.oneIn(2) ? B.CreateIntrinsic(Intrinsic::trap, {})
                 : B.CreateIntrinsic(Intrinsic::ubsantrap, {B.getInt8(1)});
    B.CreateUnreachable();
    B.SetInsertPoint(Next);
  }
}

void Writer::region(unsigned Length, bool AllLanesAreHere) {
  constexpr unsigned MaxDepth = 3;
  for (unsigned I = 0; I != Length; ++I) {
    unsigned Choice = Rng.below(Depth < MaxDepth ? 40 : 31);
    Type *T = anyType();
    SaveAndRestore Inside(Depth, Depth + 1);
    if (Choice < 8 || (Choice < 18 && T->isBFloatTy()))
      add(admittedOperation());
    else if (Choice < 18)
      add(T->isFPOrFPVectorTy() ? floatTree(T, 1 + Rng.below(3))
                                : integerTree(T, 1 + Rng.below(3)));
    else if (Choice < 20)
      add(Rng.oneIn(3) ? mixedPrecision() : clamp());
    else if (Choice < 24)
      add(acrossLanes());
    else if (Choice < 26)
      useStack();
    else if (Choice < 28 && Around.Shared)
      useShared(AllLanesAreHere);
    else if (Choice < 30)
      update();
    else if (Choice < 31)
      Rng.oneIn(2) ? remark() : add(partlyDefined());
    else if (Choice < 35)
      branch(3);
    else if (Choice < 39)
      loop(3);
    else
      call();
  }
}

Case makeProgram(Builder &B) {
  B.begin(CallingConv::AMDGPU_KERNEL,
          {B.Rng.pick({7U, 32U, 40U, 64U, 70U}), 1, 1},
          {1 + B.Rng.below(2), 1, 1});
  Surroundings Around(B);
  if (B.Rng.oneIn(2)) {
    Around.Shared = B.addLDS(16 * volume(B.Built.GroupSize));
    Type *Cell = FixedVectorType::get(B.getInt32Ty(), 4);
    B.CreateStore(B.operand(Cell, Source::Divergent),
                  B.CreateInBoundsGEP(Cell, Around.Shared, B.Here.Lane));
  }
  Writer Body(B, Around, 0);
  Body.region(3 + B.Rng.below(6), /*AllLanesAreHere=*/true);
  Body.observeUnused();
  return B.finish();
}

} // namespace sweep
