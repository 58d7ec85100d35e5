//===- Constructs.cpp - A function in the words of Admit ------------------===//

#include "AMDGPU/Constructs.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace wavesel::AMDGPU {

bool isShader(unsigned Convention) {
  using namespace CallingConv;
  return is_contained<unsigned>({AMDGPU_VS, AMDGPU_LS, AMDGPU_HS, AMDGPU_ES,
                                 AMDGPU_GS, AMDGPU_PS, AMDGPU_CS},
                                Convention);
}

/// LLVM names a convention only when it prints a function.
std::string conventionName(unsigned Convention) {
  if (Convention == CallingConv::C)
    return "ccc";
  if (Convention == CallingConv::AMDGPU_KERNEL)
    return "amdgpu_kernel";
  LLVMContext Context;
  Module M("", Context);
  Function *F =
      Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                       Function::ExternalLinkage, "f", M);
  F->setCallingConv(Convention);
  std::string Text;
  raw_string_ostream(Text) << *F;
  return StringRef(Text).split("declare ").second.split(" void").first.str();
}

static StringRef updateName(AtomicRMWInst::BinOp Operation) {
  static const auto Names = [] {
    std::array<std::string, AtomicRMWInst::BAD_BINOP> All;
    for (AtomicRMWInst::BinOp Each :
         enum_seq(AtomicRMWInst::FIRST_BINOP, AtomicRMWInst::BAD_BINOP,
                  force_iteration_on_noniterable_enum))
      All[Each] = "atomicrmw " + AtomicRMWInst::getOperationName(Each).str();
    return All;
  }();
  return Names[Operation];
}

/// An input that is tied to an output counts as that output.
static bool visitAssembly(const CallBase &Call, ConstructVisitor Visit) {
  auto Constraints =
      cast<InlineAsm>(Call.getCalledOperand())->ParseConstraints();
  auto *Results = dyn_cast<StructType>(Call.getType());
  unsigned Outputs = 0, Inputs = 0;
  for (const InlineAsm::ConstraintInfo &Constraint : Constraints) {
    if (Constraint.Type == InlineAsm::isClobber)
      continue;
    StringRef Code = Constraint.Codes.size() == 1 && !Constraint.isIndirect
                         ? StringRef(Constraint.Codes[0])
                         : "";
    if (unsigned Tied; !Code.getAsInteger(10, Tied))
      Code = Constraints[Tied].Codes[0];
    if (Code != "v" && Code != "s")
      return Visit("asm with a constraint other than v or s", {});
    Type *T = Constraint.Type == InlineAsm::isInput
                  ? Call.getArgOperand(Inputs++)->getType()
              : Results ? Results->getElementType(Outputs++)
                        : Call.getType();
    if (!Visit(Code == "v" ? "asm v" : "asm s", T))
      return false;
  }
  return Visit("asm", {});
}

static bool visitCall(const CallInst &Call, ConstructVisitor Visit) {
  if (Call.isInlineAsm())
    return visitAssembly(Call, Visit);
  if (Intrinsic::ID ID = Call.getIntrinsicID()) {
    SmallVector<Type *, 4> Overloads;
    Intrinsic::getIntrinsicSignature(ID, Call.getFunctionType(), Overloads);
    return Visit(Intrinsic::getBaseName(ID), Overloads);
  }
  return all_of(Call.args(),
                [&](const Value *X) { return Visit("call", X->getType()); }) &&
         (Call.getType()->isVoidTy() || Visit("call", Call.getType()));
}

bool forEachConstruct(const Instruction &I, ConstructVisitor Visit) {
  StringRef Name = I.getOpcodeName();
  auto TypeOf = [&](unsigned Index) { return I.getOperand(Index)->getType(); };
  switch (I.getOpcode()) {
  case Instruction::Call:
    return visitCall(cast<CallInst>(I), Visit);
  case Instruction::Ret:
    return !I.getNumOperands() ||
           Visit(isShader(I.getFunction()->getCallingConv()) ? "shader ret"
                                                             : Name,
                 TypeOf(0));
  case Instruction::ICmp:
  case Instruction::FCmp:
    return Visit(Name, TypeOf(0));
  case Instruction::InsertValue:
    return Visit(Name, TypeOf(1));
  case Instruction::ExtractElement:
  case Instruction::InsertElement: {
    const Value *Index = I.getOperand(I.getNumOperands() - 1);
    return isa<ConstantInt>(Index) ? Visit(Name, TypeOf(0))
                                   : Visit(Name, {TypeOf(0), Index->getType()});
  }
  case Instruction::ShuffleVector:
    return Visit(Name, {I.getType(), TypeOf(0)});
  case Instruction::GetElementPtr:
    return all_of(drop_begin(I.operands()), [&](const Value *Index) {
      return Visit(Name, {I.getType(), isa<ConstantInt>(Index)
                                           ? Type::getInt32Ty(I.getContext())
                                           : Index->getType()});
    });
  case Instruction::Load:
    return Visit(I.isAtomic() ? "load atomic" : Name, {I.getType(), TypeOf(0)});
  case Instruction::Store:
    return Visit(I.isAtomic() ? "store atomic" : Name, {TypeOf(0), TypeOf(1)});
  case Instruction::AtomicRMW:
    return Visit(updateName(cast<AtomicRMWInst>(I).getOperation()),
                 {TypeOf(1), TypeOf(0)});
  case Instruction::AtomicCmpXchg:
    return Visit(Name, {TypeOf(1), TypeOf(0)});
  case Instruction::Alloca:
    return Visit(cast<AllocaInst>(I).isStaticAlloca() ? Name : "dynamic alloca",
                 I.getType());
  default:
    if (I.isCast())
      return Visit(Name, {I.getType(), TypeOf(0)});
    return I.getType()->isVoidTy() ? Visit(Name, {}) : Visit(Name, I.getType());
  }
}

bool forEachArgument(const Function &F, ConstructVisitor Visit) {
  StringRef Name = F.getCallingConv() == CallingConv::AMDGPU_KERNEL
                       ? "kernel argument"
                   : isShader(F.getCallingConv()) ? "shader argument"
                                                  : "argument";
  return all_of(F.args(),
                [&](const Argument &A) { return Visit(Name, A.getType()); });
}

} // namespace wavesel::AMDGPU
