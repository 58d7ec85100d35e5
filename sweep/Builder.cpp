//===- Builder.cpp - Making the IR of a case ------------------------------===//

#include "Builder.h"
#include "AMDGPU/Constructs.h"
#include "Layout.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace sweep {

/// Where further arguments of the entry function take their bytes from.
static constexpr unsigned ArgumentBytes = 1024;

unsigned parseConvention(StringRef Name) {
  static const auto Numbers = [] {
    StringMap<unsigned> All;
    for (unsigned Number = 0; Number != 128; ++Number)
      All[wavesel::AMDGPU::conventionName(Number)] = Number;
    return All;
  }();
  if (!Numbers.contains(Name))
    reportFatalUsageError("there is no convention '" + Name + "'");
  return Numbers.lookup(Name);
}

Builder::Builder(Module &M, const Catalog &Admitted, const runner::Target &For,
                 const Job &Made)
    : IRBuilder(M.getContext()), M(M), DL(M.getDataLayout()),
      Admitted(Admitted), For(For), Made(Made), Rng(Made.Seed),
      PassesInSGPRs(mayPassInSGPRs() && Rng.oneIn(2)) {
  if (Rng.oneIn(3) && !Admitted.Attributes.empty())
    Mode = Rng.pick(Admitted.Attributes);
  // Programs that flush denormals are common.
  if (Rng.oneIn(10))
    Mode = {"denormal-fp-math-f32", "preserve-sign,preserve-sign"};
}

/// Where SGPRs describe the stack, SelectionDAG's callers and callees disagree
/// on which are left for arguments.
bool Builder::mayPassInSGPRs() const {
  return makesShaders() || !hasStackDescriptor(For);
}

void Builder::setModes(Function &F) {
  auto [Name, Value] = Mode;
  F.setConvergent();
  F.addFnAttr(Attribute::NoInline);
  F.setDoesNotThrow();
  F.setDoesNotRecurse();
  if (Name.empty())
    return;
  if (Attribute::AttrKind Kind = Attribute::getAttrKindFromName(Name))
    F.addFnAttr(Kind);
  else
    F.addFnAttr(Name, Value);
}

void Builder::begin(unsigned Convention, Extent GroupSize, Extent NumGroups,
                    ArrayRef<Type *> MoreArguments, Type *ShaderResult) {
  bool IsKernel = Convention == CallingConv::AMDGPU_KERNEL;
  Type *Global = getPtrTy(AMDGPUAS::GLOBAL_ADDRESS);
  SmallVector<Type *> Arguments = {Global, Global};
  if (!IsKernel)
    Arguments.push_back(getInt32Ty());
  append_range(Arguments, MoreArguments);
  Function *F = Function::Create(
      FunctionType::get(ShaderResult ? ShaderResult : getVoidTy(), Arguments,
                        false),
      Function::ExternalLinkage, "case", M);
  F->setCallingConv(Convention);
  for (unsigned Index : {0, 1}) {
    F->addParamAttr(Index, Attribute::NoAlias);
    if (!IsKernel)
      F->addParamAttr(Index, Attribute::InReg);
  }
  // A shader has no stack here, and its modes are fixed.
  if (!IsKernel)
    Mode = {};
  setModes(*F);
  Built = {F,
           Bytes(ArgumentBytes),
           0,
           0,
           0,
           GroupSize,
           IsKernel ? NumGroups : Extent{1, 1, 1}};
  for (uint8_t &Byte : Built.Input)
    Byte = Rng.next();
  F->addFnAttr("amdgpu-flat-work-group-size", "1," + utostr(volume(GroupSize)));

  SetInsertPoint(BasicBlock::Create(Context, "", F));
  auto Flatten = [&](const Extent &Size, Intrinsic::ID X) {
    Value *Id = CreateIntrinsic(X, {});
    for (unsigned I = 1, Stride = Size[0]; I != 3; Stride *= Size[I++])
      if (Size[I] > 1)
        Id = CreateAdd(Id,
                       CreateMul(CreateIntrinsic(X + I, {}), getInt32(Stride)));
    return Id;
  };
  Here = {F->getArg(0), F->getArg(1),
          IsKernel ? Flatten(GroupSize, Intrinsic::amdgcn_workitem_id_x)
                   : F->getArg(2),
          IsKernel ? Flatten(NumGroups, Intrinsic::amdgcn_workgroup_id_x)
                   : getInt32(0)};
}

Case Builder::finish(Value *Result) {
  Result ? CreateRet(Result) : CreateRetVoid();
  return std::move(Built);
}

Function *Builder::addFunction(Type *Result, ArrayRef<Type *> More,
                               function_ref<void(Function &)> Body) {
  SmallVector<Type *> Arguments = {Here.Input->getType(),
                                   Here.Output->getType(), getInt32Ty(),
                                   getInt32Ty()};
  append_range(Arguments, More);
  Function *F = Function::Create(FunctionType::get(Result, Arguments, false),
                                 Rng.oneIn(2) ? Function::InternalLinkage
                                              : Function::ExternalLinkage,
                                 "callee", M);
  // A shader calls by the convention for graphics, and a kernel by any other.
  do
    F->setCallingConv(parseConvention(Rng.pick(Admitted.Callable)));
  while ((F->getCallingConv() == CallingConv::AMDGPU_Gfx) != makesShaders());
  setModes(*F);
  if (PassesInSGPRs)
    for (unsigned Index : {0, 3})
      F->addParamAttr(Index, Attribute::InReg);
  InsertPointGuard Caller(*this);
  SaveAndRestore Outer(
      Here, {F->getArg(0), F->getArg(1), F->getArg(2), F->getArg(3)});
  SetInsertPoint(BasicBlock::Create(Context, "", F));
  Body(*F);
  return F;
}

CallInst *Builder::callFunction(Function *Callee, ArrayRef<Value *> More) {
  SmallVector<Value *> Arguments = {Here.Input, Here.Output, Here.Lane,
                                    Here.Group};
  append_range(Arguments, More);
  CallInst *Call = CreateCall(Callee, Arguments);
  Call->setCallingConv(Callee->getCallingConv());
  Call->setAttributes(Callee->getAttributes().removeFnAttributes(Context));
  Call->setConvergent();
  return Call;
}

BasicBlock *Builder::addBlock() {
  return BasicBlock::Create(Context, "", GetInsertBlock()->getParent());
}

GlobalVariable *Builder::addLDS(unsigned Size) {
  Type *T = ArrayType::get(getInt8Ty(), Size);
  auto *Variable = new GlobalVariable(
      M, T, false, GlobalValue::InternalLinkage, PoisonValue::get(T), "shared",
      nullptr, GlobalValue::NotThreadLocal, AMDGPUAS::LOCAL_ADDRESS);
  Variable->setAlignment(Align(16));
  return Variable;
}

Value *Builder::addStackObject(unsigned Size) {
  BasicBlock &First = GetInsertBlock()->getParent()->getEntryBlock();
  return new AllocaInst(ArrayType::get(getInt32Ty(), divideCeil(Size, 4)),
                        AMDGPUAS::PRIVATE_ADDRESS, nullptr, Align(16), "",
                        First.begin());
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

Type *Builder::resolve(StringRef Name, ArrayRef<StringRef> Choices) {
  if (Name != "{}")
    return parseType(Name, M);
  SmallVector<Type *> Members;
  while (Members.size() < 2 || (Members.size() < 4 && Rng.oneIn(2))) {
    Type *Member = parseType(Rng.pick(Choices), M);
    if (!Member->isStructTy() && DL.getTypeAllocSize(Member) <= 16)
      Members.push_back(Rng.oneIn(4) ? ArrayType::get(Member, 2) : Member);
  }
  return StructType::get(Context, Members);
}

Constant *Builder::constant(Type *T, const Shaper &Shape) {
  if (T->isAggregateType() || T->isVectorTy()) {
    bool IsSplat = T->isVectorTy() && Rng.oneIn(3);
    SmallVector<Constant *> Parts;
    for (unsigned I = 0;
         Constant *Part = PoisonValue::get(T)->getAggregateElement(I); ++I)
      Parts.push_back(IsSplat && I ? Parts[0]
                                   : constant(Part->getType(), Shape));
    return T->isVectorTy()  ? ConstantVector::get(Parts)
           : T->isArrayTy() ? ConstantArray::get(cast<ArrayType>(T), Parts)
                            : ConstantStruct::get(cast<StructType>(T), Parts);
  }
  APInt Bits = Rng.edgeValue(T, DL.getTypeSizeInBits(T));
  if (Shape)
    Bits = Shape(Bits);
  if (!T->isFloatingPointTy())
    return Constant::getIntegerValue(T, Bits);
  // LLVM's passes over the IR, which both selectors share, fold a signaling NaN
  // as the language allows, and not as the hardware does.
  APFloat Float(T->getFltSemantics(), Bits);
  return ConstantFP::get(T, Float.isSignaling() ? Float.makeQuiet() : Float);
}

unsigned Builder::numCells(Source From) const {
  return volume(Built.NumGroups) *
         (From == Source::Divergent ? volume(Built.GroupSize) : 1);
}

Value *Builder::cellAt(Value *Base, unsigned Start, unsigned Size,
                       Source From) {
  Value *Index = Here.Group;
  if (From == Source::Divergent)
    Index = CreateAdd(CreateMul(Index, getInt32(volume(Built.GroupSize))),
                      Here.Lane);
  if (Rng.oneIn(2))
    Index = CreateZExt(Index, getInt64Ty());
  return CreateConstInBoundsGEP1_32(
      getInt8Ty(),
      CreateInBoundsGEP(ArrayType::get(getInt8Ty(), Size), Base, Index), Start);
}

Value *Builder::inputCell(Type *Contents, unsigned Size, Source From,
                          const Shaper &Shape) {
  unsigned Start = alignTo(Built.Input.size(), 128),
           Stride = DL.getTypeAllocSize(Contents);
  Built.Input.resize(Start + Size * numCells(From));
  for (size_t At = Start; At + Stride <= Built.Input.size(); At += Stride)
    runner::forEachNumber(
        Contents, At * 8, DL, [&](Type *Scalar, uint64_t Position) {
          APInt Bits = Rng.edgeValue(Scalar, DL.getTypeSizeInBits(Scalar));
          runner::insertBits(Shape ? Shape(Bits) : Bits, Built.Input, Position);
        });
  return cellAt(Here.Input, Start, Size, From);
}

Value *Builder::outputCell(unsigned Size, Source From) {
  unsigned Start = alignTo(Built.OutputSize, 128);
  Built.OutputSize = Start + Size * numCells(From);
  return cellAt(Here.Output, Start, Size, From);
}

/// Not every such type is admitted in memory.
static bool staysInRegisters(Type *T) {
  unsigned Bits = T->getPrimitiveSizeInBits();
  return T->isIntOrIntVectorTy() &&
         (T->isVectorTy() ? Bits > 1 && Bits < 8 : Bits > 32 && Bits < 64);
}

Value *Builder::operand(Type *T, Source From, const Shaper &Shape) {
  if (From == Source::Constant)
    return constant(T, Shape);
  // The bits above a narrow integer are then not zero.
  if (unsigned Bits = T->getScalarSizeInBits();
      T->isIntOrIntVectorTy() && Bits < 64 &&
      (staysInRegisters(T) || Rng.oneIn(2))) {
    unsigned Wide = Bits < 32 ? 32 : 64;
    Type *WideType = T->getWithNewBitWidth(Wide);
    auto Fill = [&](APInt Above) {
      APInt Low = Rng.edgeValue(T->getScalarType(), Bits);
      Above.insertBits(Shape ? Shape(Low) : Low, 0);
      return Above;
    };
    if (unsigned Total = DL.getTypeSizeInBits(WideType);
        Total <= 256 || (Total == 512 && isPowerOf2_32(Bits)))
      return CreateTrunc(
          CreateLoad(
              WideType,
              inputCell(WideType, DL.getTypeAllocSize(WideType), From, Fill)),
          T);
  }
  return CreateLoad(T, inputCell(T, DL.getTypeAllocSize(T), From, Shape));
}

void Builder::observe(Value *X) {
  Type *T = X->getType();
  if (T->isVoidTy())
    return;
  if (T->isStructTy() && Rng.oneIn(2)) {
    for (unsigned I = 0; I != T->getStructNumElements(); ++I)
      observe(CreateExtractValue(X, I));
    return;
  }
  // Some vectors are admitted only to be loaded and taken apart.
  if (auto *Vector = dyn_cast<FixedVectorType>(T);
      Vector && Vector->getNumElements() > 4 &&
      (T->isPtrOrPtrVectorTy() ||
       (DL.getTypeSizeInBits(T) > 256 && DL.getTypeSizeInBits(T) < 512 &&
        Vector->getNumElements() / 4 != 2))) {
    for (unsigned I = 0; I != Vector->getNumElements(); ++I)
      observe(CreateExtractElement(X, I));
    return;
  }
  // A negated condition shows whether a boolean's register holds just 0 or 1.
  if (T->isIntegerTy(1) && Rng.oneIn(3))
    return observe(CreateSelect(CreateNot(X), Here.Group, getInt32(9)));
  // An extension shows what the bits above a narrow result hold.
  if (unsigned Bits = T->getScalarSizeInBits();
      staysInRegisters(T) ||
      (T->isIntOrIntVectorTy() && Bits < 32 && Rng.oneIn(2)))
    X = CreateIntCast(X, T->getWithNewBitWidth(alignTo(Bits, 32)),
                      Rng.oneIn(2));
  CreateStore(X, outputCell(DL.getTypeAllocSize(X->getType())));
}

} // namespace sweep
