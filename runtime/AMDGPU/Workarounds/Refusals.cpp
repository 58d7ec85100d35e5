//===- Refusals.cpp - What only SelectionDAG gets right -------------------===//
//
// No list of operations and types can say these.
//
//===----------------------------------------------------------------------===//

#include "AMDGPU/Admission.h"
#include "AMDGPU/Constructs.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace wavesel::AMDGPU {

static const char *faultInKernel(const Function &F, const TargetMachine &TM) {
  for (const Argument &A : F.args()) {
    if (A.hasInRegAttr())
      return "a preloaded kernel argument";
    // The translator then misplaces the arguments that follow.
    if (F.getDataLayout()
            .getTypeAllocSize(A.hasByRefAttr() ? A.getParamByRefType()
                                               : A.getType())
            .isZero())
      return "a kernel argument of no size";
  }
  // It would take two SGPRs that PAL does not set.
  if (TM.getTargetTriple().getOS() == Triple::AMDPAL &&
      TM.getSubtargetImpl(F)->checkFeatures("+enable-flat-scratch"))
    return "a kernel with flat scratch for PAL";
  return nullptr;
}

const char *findKnownFault(const Function &F, const TargetMachine &TM) {
  if (F.isVarArg())
    return "a variadic function";
  if (F.hasGC())
    return "a garbage collector";
  // SelectionDAG reports this as an error.
  if ((isShader(F.getCallingConv()) ||
       F.getCallingConv() == CallingConv::AMDGPU_Gfx) &&
      TM.getTargetTriple().getOS() == Triple::AMDHSA)
    return "a shader for HSA";
  return F.getCallingConv() == CallingConv::AMDGPU_KERNEL ? faultInKernel(F, TM)
                                                          : nullptr;
}

/// At least as many as the registers that \p T is passed in.
static uint64_t mostRegisters(Type *T, const DataLayout &DL) {
  if (auto *Array = dyn_cast<ArrayType>(T))
    return Array->getNumElements() * mostRegisters(Array->getElementType(), DL);
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return Vector->getNumElements() *
           mostRegisters(Vector->getElementType(), DL);
  uint64_t Sum = T->isStructTy() || T->isVoidTy()
                     ? 0
                     : divideCeil(DL.getTypeSizeInBits(T), 32);
  for (Type *Member : T->subtypes())
    Sum += mostRegisters(Member, DL);
  return Sum;
}

/// SelectionDAG returns in memory what does not fit the function's VGPRs, and
/// the translator does not.
static bool outgrowsRegisters(Type *Result, const Function &F) {
  constexpr uint64_t AtFullOccupancy = 24;
  uint64_t Limit =
      F.getFnAttributeAsParsedInteger("amdgpu-num-vgpr", UINT64_MAX);
  if (F.hasFnAttribute("amdgpu-waves-per-eu"))
    Limit = std::min(Limit, AtFullOccupancy);
  return mostRegisters(Result, F.getDataLayout()) > Limit;
}

static const char *faultInCall(const CallInst &Call, const TargetMachine &TM) {
  const Function *Callee = Call.getCalledFunction();
  if (Callee && Callee->isIntrinsic())
    return "an intrinsic that this LLVM does not know";
  if (Call.getFunctionType()->isVarArg())
    return "a variadic call";
  if (Call.isMustTailCall() ||
      (Call.isTailCall() && TM.Options.GuaranteedTailCallOpt))
    return "a required tail call";
  if (outgrowsRegisters(Call.getType(), *Call.getFunction()))
    return "a result that may not fit the function's registers";
  return nullptr;
}

static const char *faultInIntrinsic(const IntrinsicInst &Call,
                                    const TargetMachine &TM) {
  Triple::OSType OS = TM.getTargetTriple().getOS();
  switch (Call.getIntrinsicID()) {
  case Intrinsic::amdgcn_lds_kernel_id:
    if (Call.getFunction()->getCallingConv() == CallingConv::AMDGPU_KERNEL)
      return "llvm.amdgcn.lds.kernel.id in a kernel";
    return nullptr;
  case Intrinsic::amdgcn_dispatch_ptr:
  case Intrinsic::amdgcn_queue_ptr:
    return OS == Triple::AMDHSA || OS == Triple::Mesa3D
               ? nullptr
               : "an HSA intrinsic without HSA";
  case Intrinsic::amdgcn_s_buffer_load:
    return cast<Constant>(Call.getArgOperand(2))->isNullValue()
               ? nullptr
               : "llvm.amdgcn.s.buffer.load with a cache policy";
  default:
    return nullptr;
  }
}

/// On gfx10.1, LDS mishandles several words that are not aligned to their size,
/// and a flat address may point there.
static bool isMisalignedFlatAccess(const Instruction &I) {
  auto IsFlat = [](const Value *X) {
    return X->getType()->isPointerTy() &&
           X->getType()->getPointerAddressSpace() == AMDGPUAS::FLAT_ADDRESS;
  };
  if (const auto *Block = dyn_cast<MemIntrinsic>(&I))
    return any_of(Block->args(), IsFlat);
  if (!isa<LoadInst, StoreInst>(I) || !IsFlat(getLoadStorePointerOperand(&I)))
    return false;
  uint64_t Size = I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I));
  return Size > 4 && getLoadStoreAlignment(&I) < std::min<uint64_t>(Size, 16);
}

const char *findKnownFault(const Instruction &I, const TargetMachine &TM,
                           const TargetSubtargetInfo &Subtarget) {
  if (isMisalignedFlatAccess(I) &&
      Subtarget.checkFeatures("+lds-misaligned-bug,-cumode"))
    return "a misaligned flat access on gfx10.1";
  if (isa<ReturnInst>(I) &&
      outgrowsRegisters(I.getFunction()->getReturnType(), *I.getFunction()))
    return "a result that may not fit the function's registers";
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return nullptr;
  // The operands of these two only tell the optimiser what is in use or true.
  if (Call->hasOperandBundles() &&
      !is_contained({Intrinsic::assume, Intrinsic::donothing},
                    Call->getIntrinsicID()))
    return "an operand bundle";
  if (Call->getIntrinsicID())
    return faultInIntrinsic(cast<IntrinsicInst>(*Call), TM);
  return faultInCall(*Call, TM);
}

} // namespace wavesel::AMDGPU
