//===- Call.cpp - One -call of wavesel-run --------------------------------===//

#include "Call.h"
#include "Literals.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace runner {

static constexpr unsigned RecordAlignment = 256;

/// "i32[4]" is zeros, "i32[4]=1,2" repeats the numbers, and "i32[]=1,2" has
/// just those.
Error Call::parseBuffer(StringRef Text, Argument &Into) {
  const DataLayout &DL = M->getDataLayout();
  auto [Shape, Numbers] = Text.split('=');
  auto [ElementName, Count] = Shape.split('[');
  SMDiagnostic Problem;
  Type *Element = parseType(ElementName, Problem, *M);
  uint64_t Length = Numbers.count(',') + 1;
  if (!Element || !Element->isSized() || !Count.consume_back("]") ||
      (Count.empty() ? Numbers.empty()
                     : Count.getAsInteger(10, Length) || !Length))
    return createStringError("'" + Text +
                             "' is no buffer, such as i32[4] or float[]=1,2.5");
  if (!Into.Type->isPointerTy() || DL.getTypeSizeInBits(Into.Type) != 64)
    return createStringError(
        formatv("{0} cannot point to a buffer", *Into.Type));
  if (Length > Memory::MaxBufferSize /
                   std::max<uint64_t>(DL.getTypeAllocSize(Element), 1))
    return createStringError("a buffer has at most " +
                             Twine(Memory::MaxBufferSize) + " bytes");
  Into.Buffer = ArrayType::get(Element, Length);
  Bytes &Contents = Into.Values.emplace_back(DL.getTypeAllocSize(Into.Buffer));
  return Numbers.empty() ? Error::success()
                         : parseValue(Numbers, Into.Buffer, DL, Contents);
}

Error Call::addArgument(StringRef Text, const llvm::Argument &Formal) {
  const DataLayout &DL = M->getDataLayout();
  bool InKernel =
      Formal.getParent()->getCallingConv() == CallingConv::AMDGPU_KERNEL;
  Type *T = Formal.getType();
  Align Alignment = DL.getABITypeAlign(T);
  if (InKernel && Formal.hasByRefAttr()) {
    T = Formal.getParamByRefType();
    Alignment = DL.getValueOrABITypeAlignment(Formal.getParamAlign(), T);
  }
  Argument &Added =
      Arguments.emplace_back(Argument{T, alignTo(RecordSize, Alignment), {}});
  RecordSize = Added.Offset + DL.getTypeAllocSize(T);
  if (Text.contains('['))
    return parseBuffer(Text, Added);
  for (StringRef Value : split(Text, '/'))
    if (Error Bad = parseValue(
            Value, T, DL, Added.Values.emplace_back(DL.getTypeAllocSize(T))))
      return Bad;
  if (Added.Values.size() > 1 && (InKernel || Formal.hasInRegAttr()))
    return createStringError("'" + Text +
                             "' differs by lane, but the argument is uniform");
  return Error::success();
}

void Call::addCaller(llvm::Function &Callee, const Target &For) {
  Module &Parent = *Callee.getParent();
  IRBuilder<> B(Parent.getContext());
  auto *Caller = llvm::Function::Create(
      FunctionType::get(B.getVoidTy(), B.getPtrTy(AMDGPUAS::GLOBAL_ADDRESS),
                        false),
      GlobalValue::ExternalLinkage, "call." + Name, Parent);
  Caller->setCallingConv(CallingConv::AMDGPU_KERNEL);
  Caller->addFnAttr("wavesel-disable");
  // The kernel sets the modes in which the function runs.
  for (StringRef Shared :
       {"target-cpu", "target-features", "denormal-fp-math",
        "denormal-fp-math-f32", "amdgpu-ieee", "amdgpu-dx10-clamp"})
    if (Callee.hasFnAttribute(Shared))
      Caller->addFnAttr(Callee.getFnAttribute(Shared));
  Kernel = Caller->getName();

  const DataLayout &DL = Parent.getDataLayout();
  if (!Callee.getReturnType()->isVoidTy()) {
    Result = Callee.getReturnType();
    ResultOffset = alignTo(RecordSize, DL.getABITypeAlign(Result));
    RecordSize = ResultOffset + DL.getTypeAllocSize(Result);
  }
  RecordSize = alignTo(RecordSize + 1, RecordAlignment);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Caller));
  Value *Lane = B.CreateIntrinsic(Intrinsic::amdgcn_workitem_id_x, {});
  Value *First = Caller->getArg(0);
  Value *Own = B.CreatePtrAdd(First, B.CreateMul(Lane, B.getInt32(RecordSize)));
  SmallVector<Value *> Actuals;
  SmallVector<AttributeSet> Passing;
  // LLVM's callers put inreg arguments over the stack's descriptor, and its
  // callees look for them after it. So this passes the descriptor first.
  if (hasStackDescriptor(For) &&
      Callee.getCallingConv() != CallingConv::AMDGPU_Gfx &&
      Callee.getAttributes().hasAttrSomewhere(Attribute::InReg)) {
    Actuals = {B.getInt64(StackBase), B.getInt64(StackShape)};
    Passing.assign(
        2, AttributeSet().addAttribute(B.getContext(), Attribute::InReg));
  }
  for (const llvm::Argument &Formal : Callee.args())
    Passing.push_back(Formal.getAttributes());
  for (auto [Given, Formal] : zip(Arguments, Callee.args()))
    Actuals.push_back(B.CreateLoad(
        Given.Type, B.CreatePtrAdd(Formal.hasInRegAttr() ? First : Own,
                                   B.getInt32(Given.Offset))));
  CallInst *Made = B.CreateCall(
      FunctionType::get(Callee.getReturnType(),
                        map_to_vector(Actuals, std::mem_fn(&Value::getType)),
                        false),
      &Callee, Actuals);
  Made->setCallingConv(Callee.getCallingConv());
  Made->setAttributes(AttributeList::get(
      B.getContext(), {}, Callee.getAttributes().getRetAttrs(), Passing));
  Made->setIsNoInline();
  if (Result)
    B.CreateStore(Made, B.CreatePtrAdd(Own, B.getInt32(ResultOffset)));
  B.CreateRetVoid();
}

Expected<Call> Call::parse(StringRef Text, Module &M, const Target &For) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  Call Parsed(M);
  Parsed.Name = Parsed.Kernel = Words.empty() ? "" : Words.front().ltrim('@');
  llvm::Function *F = M.getFunction(Parsed.Name);
  if (!F || F->isDeclaration())
    return createStringError("the module defines no function '" + Parsed.Name +
                             "'");
  if (Words.size() - 1 != F->arg_size())
    return createStringError(formatv("'{0}' takes {1} arguments, not {2}",
                                     Parsed.Name, F->arg_size(),
                                     Words.size() - 1));
  for (auto [Word, Formal] : zip(drop_begin(Words), F->args()))
    if (Error Bad = Parsed.addArgument(Word, Formal))
      return Bad;
  if (F->getCallingConv() == CallingConv::AMDGPU_KERNEL)
    return Parsed;
  if (!isCallableCC(F->getCallingConv()))
    return createStringError(
        "'" + Parsed.Name +
        "' is neither a kernel nor a function that one can call");
  Parsed.addCaller(*F, For);
  return Parsed;
}

Error Call::run(Runner &R, Launch How, bool AsBits, raw_ostream &OS) const {
  const DataLayout &DL = M->getDataLayout();
  const CompiledFunction *Entry = R.Code.find(Kernel);
  if (!Entry || !Entry->Descriptor)
    return createStringError("LLVM made no kernel descriptor for '" + Kernel +
                             "'");
  bool IsKernel = Kernel == Name;
  if (!How.GroupSize[0]) {
    How.GroupSize[0] = IsKernel ? Entry->waveSize() : 1;
    for (const Argument &Given : Arguments)
      How.GroupSize[0] =
          std::max<unsigned>(How.GroupSize[0], Given.Values.size());
  }

  Memory Global = R.Code.Variables;
  unsigned NumRecords = IsKernel ? 1 : How.GroupSize[0];
  Bytes Records(RecordSize * NumRecords);
  SmallVector<uint64_t> Buffers;
  for (const Argument &Given : Arguments) {
    Buffers.push_back(Given.Buffer ? Global.allocate(Given.Values[0]) : 0);
    for (unsigned Lane = 0; Lane != NumRecords; ++Lane) {
      uint8_t *To = Records.data() + Lane * RecordSize + Given.Offset;
      if (Given.Buffer)
        support::endian::write64le(To, Buffers.back());
      else
        copy(Given.Values[Lane % Given.Values.size()], To);
    }
  }
  uint64_t First = Global.allocate(Records);
  How.Arguments = Records;
  if (!IsKernel) {
    How.Arguments.resize(sizeof(First));
    support::endian::write64le(How.Arguments.data(), First);
  }
  if (Error Fault = R.run(*Entry, How, Global))
    return Fault;

  auto Show = [&](uint64_t Address, Type *T) {
    return formatValue(Global.at(Address, DL.getTypeAllocSize(T)), T, DL,
                       AsBits);
  };
  if (Result) {
    OS << Name << " returns ";
    ListSeparator Between("/");
    for (unsigned Lane = 0; Lane != NumRecords; ++Lane)
      OS << Between << Show(First + Lane * RecordSize + ResultOffset, Result);
    OS << '\n';
  }
  for (auto [Index, Given, Address] : enumerate(Arguments, Buffers))
    if (Given.Buffer)
      OS << Name << " argument " << Index << " holds "
         << Show(Address, Given.Buffer) << '\n';
  return Error::success();
}

} // namespace runner
