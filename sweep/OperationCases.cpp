//===- OperationCases.cpp - One operation, on operands of each kind -------===//

#include "Builder.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

namespace sweep {

/// 0 for an intrinsic, or for a name of Admit's own.
static unsigned opcodeOf(StringRef Operation) {
  for (unsigned Opcode = 1; Opcode != Instruction::OtherOpsEnd; ++Opcode)
    if (Operation == Instruction::getOpcodeName(Opcode))
      return Opcode;
  return 0;
}

static Intrinsic::ID intrinsicOf(StringRef Operation) {
  return Operation.starts_with("llvm.")
             ? Intrinsic::lookupIntrinsicID(Operation)
             : 0;
}

/// 0 for a scalar.
static unsigned lengthOf(Type *T) {
  auto *Vector = dyn_cast<FixedVectorType>(T);
  return Vector ? Vector->getNumElements() : 0;
}

bool fitTogether(StringRef Operation, ArrayRef<Type *> Types,
                 const DataLayout &DL) {
  unsigned Opcode = opcodeOf(Operation);
  if (Instruction::isCast(Opcode))
    return Types[0] != Types[1] &&
           CastInst::castIsValid(static_cast<Instruction::CastOps>(Opcode),
                                 Types[1], Types[0]);
  if (Opcode == Instruction::ShuffleVector)
    return Types[0]->getScalarType() == Types[1]->getScalarType();
  switch (intrinsicOf(Operation)) {
  case Intrinsic::bswap:
    return Types[0]->getScalarSizeInBits() % 16 == 0;
  case Intrinsic::ptrmask:
    return DL.getTypeSizeInBits(Types[0]) == DL.getTypeSizeInBits(Types[1]);
  case Intrinsic::vector_extract:
  case Intrinsic::vector_insert:
    return Types[0]->getScalarType() == Types[1]->getScalarType() &&
           (lengthOf(Types[0]) < lengthOf(Types[1])) ==
               Operation.ends_with("extract") &&
           Types[0] != Types[1];
  case Intrinsic::scmp:
  case Intrinsic::ucmp:
  case Intrinsic::ldexp:
  case Intrinsic::frexp:
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return lengthOf(Types[0]) == lengthOf(Types[1]);
  default:
    return true;
  }
}

bool takesFlags(const Signature &S) {
  if (is_contained({"add", "sub", "mul", "shl", "lshr", "ashr", "udiv", "sdiv",
                    "or", "icmp", "fcmp", "zext", "trunc", "uitofp", "load",
                    "store"},
                   S.Operation))
    return true;
  auto IsFloat = [](StringRef Name) {
    return Name.contains("half") || Name.contains("float") ||
           Name.contains("double");
  };
  return !S.Types.empty() && IsFloat(S.Types[0]) &&
         !S.Operation.contains("amdgcn") &&
         (S.Operation.starts_with("llvm.") || S.Operation == "select" ||
          (S.Operation.starts_with("f") && S.Operation != "freeze"));
}

bool runsInShader(const Signature &S) {
  return S.Operation.starts_with("shader ") ||
         S.Entry->Def->getValueAsString("Convention") != "amdgpu_kernel";
}

void addFlags(Value *X, Random &Rng) {
  auto *I = dyn_cast<Instruction>(X);
  if (!I)
    return;
  if (isa<OverflowingBinaryOperator, TruncInst>(I)) {
    unsigned Which = 1 + Rng.below(3);
    I->setHasNoUnsignedWrap(Which & 1);
    I->setHasNoSignedWrap(Which & 2);
  } else if (isa<PossiblyExactOperator>(I)) {
    I->setIsExact();
  } else if (auto *Or = dyn_cast<PossiblyDisjointInst>(I)) {
    Or->setIsDisjoint(true);
  } else if (isa<PossiblyNonNegInst>(I)) {
    I->setNonNeg();
  } else if (auto *Compare = dyn_cast<ICmpInst>(I)) {
    Compare->setSameSign();
  } else if (isa<FPMathOperator>(I)) {
    I->setHasNoNaNs(Rng.oneIn(2));
    I->setHasNoInfs(Rng.oneIn(3));
    I->setHasNoSignedZeros(Rng.oneIn(3));
    I->setHasApproxFunc(Rng.oneIn(2));
    I->setHasAllowReciprocal(Rng.oneIn(3));
    // These two would let an operation merge with those that make its operands.
    bool StandsAlone = none_of(I->operands(), IsaPred<FPMathOperator>);
    I->setHasAllowContract(StandsAlone && Rng.oneIn(2));
    I->setHasAllowReassoc(StandsAlone && Rng.oneIn(3));
    if (I->getOpcode() == Instruction::FDiv && Rng.oneIn(2)) {
      I->copyFastMathFlags(FastMathFlags());
      I->setMetadata(LLVMContext::MD_fpmath,
                     MDBuilder(I->getContext()).createFPMath(2.5));
    }
  }
}

//===----------------------------------------------------------------------===//
// Operations
//===----------------------------------------------------------------------===//

static Shaper below(uint64_t End, uint64_t Step = 1) {
  return [=](const APInt &X) {
    return APInt(X.getBitWidth(), X.urem(End) * Step, false, true);
  };
}

static Value *buildBinary(Builder &B, unsigned Opcode, Type *T,
                          OperandMaker Operand) {
  Shaper Left, Right;
  if (Instruction::isShift(Opcode))
    Right = below(T->getScalarSizeInBits());
  if (Instruction::isIntDivRem(Opcode)) {
    // The least number divided by -1 is undefined, so one of the two stays
    // away.
    bool AvoidsLeast = B.Rng.oneIn(2) || T->getScalarSizeInBits() <= 2;
    Left = [=](const APInt &X) {
      return AvoidsLeast && X.isMinSignedValue() ? X + 1 : X;
    };
    Right = [=](const APInt &X) {
      return X.isZero() || (!AvoidsLeast && X.isAllOnes())
                 ? APInt(X.getBitWidth(), 1)
                 : X;
    };
  }
  Value *First = Operand(T, Left);
  return B.CreateBinOp(static_cast<Instruction::BinaryOps>(Opcode), First,
                       Operand(T, Right));
}

static Value *buildShuffle(Builder &B, Type *To, Type *From,
                           OperandMaker Operand) {
  bool HasTwo = B.Rng.oneIn(2), InOrder = B.Rng.oneIn(3);
  unsigned End = lengthOf(From) * (1 + HasTwo), Next = B.Rng.below(End);
  SmallVector<int> Mask;
  while (Mask.size() != lengthOf(To))
    Mask.push_back(B.Rng.oneIn(10) ? PoisonMaskElem
                   : InOrder       ? Next++ % End
                                   : B.Rng.below(End));
  Value *First = Operand(From, {});
  return B.CreateShuffleVector(
      First, HasTwo ? Operand(From, {}) : PoisonValue::get(From), Mask);
}

static Value *buildPhi(Builder &B, Type *T, OperandMaker Operand) {
  Value *Condition = Operand(B.getInt1Ty(), {}), *Before = Operand(T, {});
  BasicBlock *Start = B.GetInsertBlock(), *Then = B.addBlock(),
             *Join = B.addBlock();
  B.CreateCondBr(Condition, Then, Join);
  B.SetInsertPoint(Then);
  Value *Inside = Operand(T, {});
  B.observe(B.Here.Lane);
  B.CreateBr(Join);
  B.SetInsertPoint(Join);
  PHINode *Phi = B.CreatePHI(T, 2);
  Phi->addIncoming(Before, Start);
  Phi->addIncoming(Inside, Then);
  return Phi;
}

/// A descriptor of new input for a load, and otherwise of new output.
static Value *buildDescriptor(Builder &B, Type *T, StringRef Operation) {
  constexpr unsigned Size = 16 << 10, Stride = 64;
  Value *Base = Operation.contains("load")
                    ? B.inputCell(B.getInt64Ty(), Size, Source::Uniform)
                    : B.outputCell(Size, Source::Uniform);
  bool HasRecords = Operation.contains("struct");
  // One that differs by lane takes a loop.
  if (B.Rng.oneIn(5) && !Operation.contains(".s.buffer"))
    Base = B.CreatePtrAdd(Base, B.CreateAnd(B.CreateShl(B.Here.Lane, 6), 192));
  Value *Descriptor = B.CreateIntrinsic(
      B.getPtrTy(AMDGPUAS::BUFFER_RESOURCE), Intrinsic::amdgcn_make_buffer_rsrc,
      {Base, B.getInt16(HasRecords ? Stride : 0), B.getInt64(Size / 2),
       B.getInt32(0x27000)});
  return T->isPointerTy()
             ? Descriptor
             : B.CreateBitCast(B.CreatePtrToInt(Descriptor, B.getInt128Ty()),
                               T);
}

static Value *buildIntrinsic(Builder &B, const Signature &S,
                             ArrayRef<Type *> Types, OperandMaker Operand) {
  Intrinsic::ID ID = intrinsicOf(S.Operation);
  Function *Callee = Intrinsic::getOrInsertDeclaration(&B.M, ID, Types);
  ArrayRef<const Init *> Immediates =
      S.Entry->Def->getValueAsListInit("Immediates")->getElements();
  bool InBuffer = false;
  SmallVector<Value *> Operands;
  for (const Argument &Formal : Callee->args()) {
    Type *T = Formal.getType();
    unsigned Index = Formal.getArgNo();
    // The data of a store or an update comes before its descriptor.
    unsigned DescriptorIndex = S.Operation.contains(".load")      ? 0
                               : S.Operation.ends_with("cmpswap") ? 2
                                                                  : 1;
    if (Formal.hasAttribute(Attribute::ImmArg)) {
      int64_t Number = B.Rng.below(2);
      if (!Immediates.empty())
        Number =
            cast<IntInit>(
                B.Rng.pick(
                    cast<ListInit>(Immediates.consume_front())->getElements()))
                ->getValue();
      if (ID == Intrinsic::vector_extract || ID == Intrinsic::vector_insert) {
        auto [Part, Whole] =
            std::minmax({lengthOf(Types[0]), lengthOf(Types[1])});
        Number = Part * B.Rng.below(Whole / Part);
      }
      Operands.push_back(ConstantInt::get(T, Number, /*IsSigned=*/Number < 0));
    } else if (S.Operation.contains(".buffer.") &&
               ID != Intrinsic::amdgcn_make_buffer_rsrc &&
               Index == DescriptorIndex) {
      Operands.push_back(buildDescriptor(B, T, S.Operation));
      InBuffer = true;
    } else if (InBuffer) {
      Operands.push_back(
          Operand(T, below(48, S.Operation.contains("struct") &&
                                       Index == DescriptorIndex + 1
                                   ? 1
                                   : 64)));
    } else if (Index == 1 && (ID == Intrinsic::amdgcn_readlane ||
                              ID == Intrinsic::amdgcn_writelane)) {
      Operands.push_back(B.operand(
          T, B.Rng.pick({Source::Uniform, Source::Constant}), below(32)));
    } else if ((Index && (ID == Intrinsic::amdgcn_ubfe ||
                          ID == Intrinsic::amdgcn_sbfe)) ||
               (Index == 2 && ID == Intrinsic::amdgcn_alignbyte)) {
      Operands.push_back(Operand(T, below(32)));
    } else if (Index == 1 &&
               (ID == Intrinsic::sshl_sat || ID == Intrinsic::ushl_sat)) {
      Operands.push_back(Operand(T, below(T->getScalarSizeInBits())));
    } else if (Index == 1 &&
               (ID == Intrinsic::powi || ID == Intrinsic::ldexp)) {
      bool IsSmall = ID == Intrinsic::powi || !B.Rng.oneIn(4);
      Operands.push_back(Operand(T, [=](const APInt &X) {
        return IsSmall ? APInt(32, X.urem(40)) - 20 : X;
      }));
    } else {
      Operands.push_back(Operand(T, {}));
    }
  }
  return B.CreateCall(Callee, Operands);
}

Value *buildOperation(Builder &B, const Signature &S, ArrayRef<Type *> Types,
                      OperandMaker Operand) {
  unsigned Opcode = opcodeOf(S.Operation);
  if (intrinsicOf(S.Operation))
    return buildIntrinsic(B, S, Types, Operand);
  Type *T = Types.front();
  if (Instruction::isBinaryOp(Opcode))
    return buildBinary(B, Opcode, T, Operand);
  if (Instruction::isCast(Opcode))
    return B.CreateCast(static_cast<Instruction::CastOps>(Opcode),
                        Operand(Types[1], {}), T);
  if (Opcode == Instruction::ShuffleVector)
    return buildShuffle(B, T, Types[1], Operand);
  if (Opcode == Instruction::PHI)
    return buildPhi(B, T, Operand);

  Type *Holder = StructType::get(B.getInt8Ty(), T, B.getInt32Ty());
  bool InHolder =
      Opcode == Instruction::ExtractValue || Opcode == Instruction::InsertValue;
  Value *First = Operand(InHolder ? Holder : T, {});
  auto ElementIndex = [&] {
    return Types.size() == 1 ? B.getInt32(B.Rng.below(lengthOf(T)))
                             : Operand(Types[1], below(lengthOf(T)));
  };
  switch (Opcode) {
  case Instruction::FNeg:
    return B.CreateFNeg(First);
  case Instruction::Freeze:
    return B.CreateFreeze(First);
  case Instruction::ICmp:
  case Instruction::FCmp:
    return B.CreateCmp(
        static_cast<CmpInst::Predicate>(Opcode == Instruction::ICmp
                                            ? CmpInst::ICMP_EQ + B.Rng.below(10)
                                            : B.Rng.below(16)),
        First, Operand(T, {}));
  case Instruction::Select: {
    Value *Condition =
        Operand(T->isVectorTy() && lengthOf(T) <= 8 && B.Rng.oneIn(2)
                    ? T->getWithNewType(B.getInt1Ty())
                    : B.getInt1Ty(),
                {});
    return B.CreateSelect(Condition, First, Operand(T, {}));
  }
  case Instruction::ExtractValue:
    return B.CreateExtractValue(First, 1);
  case Instruction::InsertValue:
    return B.CreateInsertValue(First, Operand(T, {}), 1);
  case Instruction::ExtractElement:
    return B.CreateExtractElement(First, ElementIndex());
  case Instruction::InsertElement: {
    Value *Index = ElementIndex();
    return B.CreateInsertElement(First, Operand(T->getScalarType(), {}), Index);
  }
  case Instruction::GetElementPtr: {
    Type *Element =
        ArrayType::get(B.getInt8Ty(), B.Rng.pick({1, 2, 4, 12, 16, 40}));
    return B.CreateGEP(Element, First, Operand(Types[1], {}));
  }
  default:
    reportFatalUsageError("the sweep cannot make a case of '" + S.Operation +
                          "'");
  }
}

//===----------------------------------------------------------------------===//
// Cases
//===----------------------------------------------------------------------===//

/// Sometimes the operand comes from an operation that a selector may fold into
/// its user, or learn something from.
static Value *dressedOperand(Builder &B, Type *T, Source From,
                             const Shaper &Shape) {
  Type *Scalar = T->getScalarType();
  if (Shape || From == Source::Constant || lengthOf(T) > 8 || !B.Rng.oneIn(3))
    return B.operand(T, From, Shape);
  if (Scalar->isIntegerTy(32) || Scalar->isIntegerTy(64) ||
      T->isIntegerTy(128)) {
    Type *Narrow = T->getWithNewBitWidth(Scalar->getIntegerBitWidth() /
                                         B.Rng.pick({2, 4}));
    return B.CreateIntCast(B.operand(Narrow, From), T, B.Rng.oneIn(2));
  }
  if (Scalar->isFloatTy() && B.Rng.oneIn(2))
    return B.CreateFPExt(B.operand(T->getWithNewType(B.getHalfTy()), From), T);
  Value *X = B.operand(T, From);
  if (!Scalar->isFloatingPointTy() || Scalar->isBFloatTy())
    return X;
  if (B.Rng.oneIn(3)) {
    auto *Twice = cast<Instruction>(B.CreateFAdd(X, X));
    Twice->setHasNoNaNs(true);
    return Twice;
  }
  return B.Rng.oneIn(2) ? B.CreateFNeg(X)
                        : B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
}

/// The lanes that such an intrinsic reads must all hold values.
static bool needsWholeWave(StringRef Operation) {
  return any_of(std::array{"readlane", "writelane", "permlane", "wqm", "wwm",
                           "mfma", "wmma", "barrier"},
                [&](StringRef Part) { return Operation.contains(Part); }) &&
         !Operation.ends_with("vote");
}

/// An instruction that has no meaning must stand alone, as it may change places
/// with another.
static bool standsAlone(StringRef Operation) {
  return Operation.contains("amdgcn") &&
         any_of(std::array{"image",     "format", "buffer.atomic", "mfma",
                           "wmma",      "interp", "param",         ".exp",
                           "sched",     "kill",   "demote",        "cube",
                           "pknorm",    "u8",     "sad",           "lerp",
                           "alignbyte", "dot",    "preop",         "cvt.off"},
                [&](StringRef Part) { return Operation.contains(Part); });
}

static void buildInstance(Builder &B, const Signature &S,
                          ArrayRef<Type *> Types, Source First, Source Rest) {
  bool IsOwn = S.Operation.contains("amdgcn"), IsFirst = true;
  Value *Result =
      buildOperation(B, S, Types, [&](Type *T, const Shaper &Shape) {
        Source From = std::exchange(IsFirst, false) ? First
                      : B.Rng.oneIn(6)
                          ? B.Rng.pick({Source::Divergent, Source::Uniform,
                                        Source::Constant})
                          : Rest;
        // What an intrinsic does with an undefined operand is anyone's guess,
        // so only signs change there.
        if (!IsOwn)
          return dressedOperand(B, T, From, Shape);
        if (S.Operation.contains("image") && T->isIntOrIntVectorTy() &&
            T->isVectorTy() && !B.Rng.oneIn(8))
          From = Source::Uniform;
        // SelectionDAG would use one half twice, which has no meaning here, or
        // fold a reciprocal more exactly than the hardware computes it.
        if ((S.Operation.ends_with("dot2") || S.Operation.ends_with("rcp")) &&
            From == Source::Constant)
          From = Source::Uniform;
        Value *X = B.operand(T, From, Shape);
        return T->isFloatingPointTy() && !standsAlone(S.Operation) &&
                       B.Rng.oneIn(4)
                   ? B.CreateFNeg(X)
                   : X;
      });
  if (B.Made.WithFlags)
    addFlags(Result, B.Rng);
  if (S.Operation.ends_with("set.inactive")) {
    Result = B.CreateIntrinsic(Types[0], Intrinsic::amdgcn_readlane,
                               {Result, B.getInt32(B.Rng.below(32))});
    Result = B.CreateUnaryIntrinsic(Intrinsic::amdgcn_strict_wwm, Result);
  }
  // SelectionDAG's negation of these is not exact.
  bool KeepsSign = S.Operation.ends_with("legacy") ||
                   (IsOwn && Result->getType()->isVectorTy());
  if (Result->getType()->isFPOrFPVectorTy() && !KeepsSign && B.Rng.oneIn(5))
    Result = B.CreateFNeg(Result);
  // SelectionDAG's code may give another NaN.
  if (IsOwn && Result->getType()->isFloatingPointTy())
    Result = B.CreateSelect(B.CreateFCmpUNO(Result, Result),
                            ConstantFP::getNaN(Result->getType()), Result);
  B.observe(Result);
}

static Case makeInitExecCase(Builder &B, const Signature &S) {
  B.begin(CallingConv::AMDGPU_CS, {64, 1, 1}, {}, B.getInt32Ty());
  Argument *Count = B.Built.Entry->getArg(3);
  Count->addAttr(Attribute::InReg);
  buildOperation(B, S, {}, [&](Type *, const Shaper &) { return Count; });
  B.observe(B.operand(B.getInt32Ty(), Source::Divergent));
  return B.finish();
}

Case makeOperationCase(Builder &B, const Signature &S) {
  if (S.Operation.contains("init.exec"))
    return makeInitExecCase(B, S);
  SmallVector<Type *> Types;
  unsigned Length = 1;
  for (auto [Name, Choices] : zip(S.Types, S.Entry->Types))
    Length = std::max(Length,
                      lengthOf(Types.emplace_back(B.resolve(Name, Choices))));

  // Few lanes and many workgroups give uniform operands many values.
  bool IsOwn = S.Operation.contains("amdgcn");
  Extent GroupSize = {IsOwn ? 64U : 8U, 1, 1},
         NumGroups = {IsOwn ? 2 : std::max(2U, 16 / Length), 1, 1};
  if (S.Operation.contains(".id."))
    GroupSize = {4, 3, 5}, NumGroups = {2, 3, 2};
  B.begin(parseConvention(S.Entry->Def->getValueAsString("Convention")),
          GroupSize, NumGroups);

  BasicBlock *Start = B.GetInsertBlock();
  bool SomeLanesRest = IsOwn && !needsWholeWave(S.Operation) && B.Rng.oneIn(2);
  Value *TakesPart =
      SomeLanesRest ? B.operand(B.getInt1Ty(), Source::Divergent) : nullptr;
  if (SomeLanesRest)
    B.SetInsertPoint(B.addBlock());

  SmallVector<std::pair<Source, Source>> Mixes = {
      {Source::Divergent, Source::Divergent},
      {Source::Uniform, Source::Uniform},
      {Source::Divergent, Source::Constant},
      {Source::Uniform, Source::Constant},
      {Source::Constant, Source::Divergent},
      {Source::Uniform, Source::Divergent}};
  bool HasOneOperand = Instruction::isCast(opcodeOf(S.Operation));
  if (HasOneOperand)
    Mixes = {Mixes[0], Mixes[1], Mixes[4]};
  // A long vector brings as many operands in one instance.
  bool StandsAlone = standsAlone(S.Operation);
  if (Length > 4 || StandsAlone) {
    B.Rng.shuffle(Mixes);
    Mixes.truncate(StandsAlone ? 1 : 2);
  }
  for (auto [First, Rest] : Mixes)
    buildInstance(B, S, Types, First, Rest);

  if (SomeLanesRest) {
    BasicBlock *Join = B.addBlock();
    B.CreateBr(Join);
    BranchInst::Create(Start->getNextNode(), Join, TakesPart, Start);
    B.SetInsertPoint(Join);
  }
  if (IsOwn)
    B.observe(B.Here.Lane);
  return B.finish();
}

} // namespace sweep
