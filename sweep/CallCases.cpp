//===- CallCases.cpp - Values that cross between functions ----------------===//
//
// SelectionDAG compiles the other side of each call, so the two selectors must
// agree on where each value goes.
//
//===----------------------------------------------------------------------===//

#include "Builder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace sweep {

static constexpr unsigned FirstOwnArgument = 4;

static void maybeExtend(Random &Rng, Type *T,
                        function_ref<void(Attribute::AttrKind)> Add) {
  if (T->isIntegerTy() && T->getIntegerBitWidth() < 32 && !Rng.oneIn(3))
    Add(Rng.oneIn(2) ? Attribute::SExt : Attribute::ZExt);
}

/// Passes a value of type \p T between two others, perhaps after so many that
/// it goes on the stack. Returns the callee.
static Function *buildPassing(Builder &B, Type *T, bool OnlyCalleeIsOurs) {
  SmallVector<Type *> Arguments;
  if (B.Rng.oneIn(3))
    Arguments.push_back(ArrayType::get(B.getInt32Ty(), 20 + B.Rng.below(8)));
  Arguments.append({T, B.getInt16Ty()});
  unsigned Index = Arguments.size() - 2;
  bool InMemory = T->isAggregateType() && B.Rng.oneIn(2);
  bool InSGPRs = !InMemory && B.mayPassInSGPRs() &&
                 B.DL.getTypeAllocSize(T) <= 16 && B.Rng.oneIn(4);
  if (InMemory)
    Arguments[Index] = B.getPtrTy(AMDGPUAS::PRIVATE_ADDRESS);
  Function *Callee = B.addFunction(B.getVoidTy(), Arguments, [&](Function &F) {
    Argument *Own = F.getArg(FirstOwnArgument + Index);
    if (InMemory)
      Own->addAttr(B.Rng.oneIn(2)
                       ? Attribute::getWithByValType(B.getContext(), T)
                       : Attribute::getWithByRefType(B.getContext(), T));
    if (InSGPRs)
      Own->addAttr(Attribute::InReg);
    maybeExtend(B.Rng, T,
                [&](Attribute::AttrKind Kind) { Own->addAttr(Kind); });
    B.observe(InMemory ? static_cast<Value *>(B.CreateLoad(T, Own)) : Own);
    B.observe(F.getArg(F.arg_size() - 1));
    B.CreateRetVoid();
  });
  SmallVector<Value *> Values;
  if (Index)
    Values.push_back(B.constant(Arguments[0]));
  Values.push_back(
      B.operand(T, B.Rng.pick({InSGPRs ? Source::Uniform : Source::Divergent,
                               Source::Uniform, Source::Constant})));
  if (InMemory) {
    Value *Object = B.addStackObject(B.DL.getTypeAllocSize(T));
    B.CreateStore(std::exchange(Values.back(), Object), Object);
  }
  Values.push_back(B.operand(B.getInt16Ty(), Source::Divergent));
  CallInst *Call = B.callFunction(Callee, Values);
  // Through a pointer, which may differ by lane.
  if (!OnlyCalleeIsOurs && B.Rng.oneIn(5)) {
    IRBuilderBase::InsertPointGuard After(B);
    B.SetInsertPoint(Call);
    Value *Offset = B.operand(B.getInt64Ty(),
                              B.Rng.pick({Source::Divergent, Source::Uniform}),
                              [](const APInt &X) { return X - X; });
    Call->setCalledOperand(B.CreatePtrAdd(Callee, Offset));
  }
  return Callee;
}

static Function *buildReturning(Builder &B, Type *T) {
  Source From = B.Rng.pick({Source::Divergent, Source::Divergent,
                            Source::Uniform, Source::Constant});
  Function *Callee = B.addFunction(T, {}, [&](Function &F) {
    maybeExtend(B.Rng, T,
                [&](Attribute::AttrKind Kind) { F.addRetAttr(Kind); });
    B.CreateRet(B.operand(T, From));
  });
  B.observe(B.callFunction(Callee, {}));
  return Callee;
}

/// A function of ours that ends in a call, and so may jump.
static Function *buildTailCall(Builder &B, Type *T) {
  Function *Last = B.addFunction(
      T, T, [&](Function &F) { B.CreateRet(F.getArg(FirstOwnArgument)); });
  Function *Middle = B.addFunction(T, {}, [&](Function &F) {
    F.setCallingConv(Last->getCallingConv());
    CallInst *Call = B.callFunction(Last, B.operand(T, Source::Divergent));
    Call->setTailCall();
    B.CreateRet(Call);
  });
  B.observe(B.callFunction(Middle, {}));
  return Last;
}

static Case makeKernelArgumentCase(Builder &B, Type *T) {
  bool ByReference = B.Rng.oneIn(4);
  Type *Before = B.getIntNTy(B.Rng.pick({8, 16, 32}));
  B.begin(CallingConv::AMDGPU_KERNEL, {2, 1, 1}, {1, 1, 1},
          {Before, ByReference ? B.getPtrTy(AMDGPUAS::CONSTANT_ADDRESS) : T,
           B.getInt8Ty()});
  Function &F = *B.Built.Entry;
  if (ByReference)
    F.getArg(3)->addAttr(Attribute::getWithByRefType(B.getContext(), T));
  // The padding of an odd type is zero.
  if (B.DL.getTypeSizeInBits(T) % 8 || T->isAggregateType())
    for (uint8_t &Byte : B.Built.Input)
      Byte &= 1;
  for (Argument &A : drop_begin(F.args(), 2))
    B.observe(A.hasByRefAttr() ? static_cast<Value *>(B.CreateLoad(T, &A))
                               : &A);
  return B.finish();
}

static Case makeShaderCase(Builder &B, Type *T, bool Returns) {
  unsigned Convention = parseConvention(B.Rng.pick(B.Admitted.Shaders));
  if (Returns) {
    B.begin(Convention, {64, 1, 1}, {}, {}, T);
    // Integers are returned in SGPRs.
    bool AllFloats = T->isFPOrFPVectorTy();
    return B.finish(B.operand(
        T, B.Rng.pick({AllFloats ? Source::Divergent : Source::Uniform,
                       Source::Uniform, Source::Constant})));
  }
  B.begin(Convention, {64, 1, 1}, {}, {T, B.getFloatTy(), B.getInt32Ty()});
  Function &F = *B.Built.Entry;
  F.getArg(5)->addAttr(Attribute::InReg);
  if (B.Rng.oneIn(2))
    F.getArg(3)->addAttr(Attribute::InReg);
  for (Argument &A : drop_begin(F.args(), 3))
    if (!B.Rng.oneIn(6))
      B.observe(&A);
  B.observe(B.Here.Lane);
  return B.finish();
}

static Case makeAssemblyCase(Builder &B, StringRef Constraint, Type *T) {
  B.begin(CallingConv::AMDGPU_KERNEL, {4, 1, 1}, {1, 1, 1});
  if (!T) {
    B.CreateCall(InlineAsm::get(
        FunctionType::get(B.getVoidTy(), false), "s_nop 0", "~{memory}",
        /*hasSideEffects=*/true, /*isAlignStack=*/!B.Rng.oneIn(4)));
    B.observe(B.Here.Lane);
    return B.finish();
  }
  std::string Constraints =
      ("=" + Constraint + "," + (B.Rng.oneIn(2) ? "0" : Constraint)).str();
  Value *X = B.operand(
      T, B.Rng.pick({Constraint == "v" ? Source::Divergent : Source::Uniform,
                     Source::Uniform, Source::Constant}));
  B.observe(B.CreateCall(InlineAsm::get(FunctionType::get(T, T, false),
                                        "s_nop 0", Constraints, B.Rng.oneIn(2)),
                         X));
  return B.finish();
}

/// A callee finds its LDS through a table if several kernels share it, and
/// still more of them share another variable.
static Case makeSharedLDSCase(Builder &B) {
  auto MakeKernels = [&](unsigned Count) {
    B.begin(CallingConv::AMDGPU_KERNEL, {4, 1, 1}, {1, 1, 1});
    GlobalVariable *Shared = B.addLDS(16);
    Function *Callee = B.addFunction(B.getVoidTy(), {}, [&](Function &) {
      Value *Cell = B.CreateGEP(B.getInt32Ty(), Shared, B.Here.Lane);
      B.CreateStore(B.operand(B.getInt32Ty(), Source::Divergent), Cell,
                    /*isVolatile=*/true);
      B.observe(B.CreateLoad(B.getInt32Ty(), Cell, /*isVolatile=*/true));
      B.CreateRetVoid();
    });
    B.callFunction(Callee, {});
    Case Made = B.finish();
    while (--Count) {
      ValueToValueMapTy Copies;
      CloneFunction(Made.Entry, Copies);
    }
    return Made;
  };
  Case Made = MakeKernels(2);
  MakeKernels(3);
  return Made;
}

bool crossesCall(const Signature &S) {
  return is_contained({"argument", "ret", "call"}, S.Operation);
}

std::optional<Case> makeCallCase(Builder &B, const Signature &S) {
  StringRef Name = S.Operation;
  if (Name.ends_with("lds.kernel.id"))
    return makeSharedLDSCase(B);
  if (!Name.ends_with("argument") && !Name.ends_with("ret") && Name != "call" &&
      !Name.starts_with("asm"))
    return std::nullopt;
  Type *T =
      S.Types.empty() ? nullptr : B.resolve(S.Types[0], S.Entry->Types[0]);
  if (Name.starts_with("asm"))
    return makeAssemblyCase(B, Name.split(' ').second, T);
  if (Name == "kernel argument")
    return makeKernelArgumentCase(B, T);
  if (Name.starts_with("shader "))
    return makeShaderCase(B, T, Name.ends_with("ret"));

  B.begin(B.makesShaders() ? CallingConv::AMDGPU_CS
                           : CallingConv::AMDGPU_KERNEL,
          {4, 1, 1}, {2, 1, 1});
  if (Name == "call") {
    for (Function *Callee : {buildPassing(B, T, /*OnlyCalleeIsOurs=*/false),
                             buildReturning(B, T), buildTailCall(B, T)})
      Callee->addFnAttr(OnlySelectionDAG);
  } else {
    B.Built.Entry->addFnAttr(OnlySelectionDAG);
    for (unsigned I = 0; I != 2; ++I)
      Name == "ret" ? buildReturning(B, T)
                    : buildPassing(B, T, /*OnlyCalleeIsOurs=*/true);
  }
  return B.finish();
}

} // namespace sweep
