//===- Batch.cpp - From jobs to verdicts, and to files --------------------===//

#include "Batch.h"
#include "Builder.h"
#include "Interpreter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace sweep {

static Case makeCase(Module &M, const Job &Made, const runner::Target &For,
                     const Catalog &Admitted) {
  Builder B(M, Admitted, For, Made);
  if (!Made.What)
    return makeProgram(B);
  for (auto *Make : {makeMemoryCase, makeCallCase})
    if (std::optional<Case> Own = Make(B, *Made.What))
      return std::move(*Own);
  return makeOperationCase(B, *Made.What);
}

static void setVerifying(bool On) {
  *static_cast<cl::opt<cl::boolOrDefault> *>(
      cl::getRegisteredOptions()["verify-machineinstrs"]) =
      On ? cl::BOU_TRUE : cl::BOU_FALSE;
}

std::vector<Verdict> runBatch(const Batch &Jobs, const Catalog &Admitted,
                              MeaningSource Library) {
  LLVMContext Context;
  Module M("batch", Context);
  cantFail(runner::prepare(M, Jobs.For));
  std::vector<Case> Cases;
  for (const Job &Made : Jobs.Jobs)
    Cases.push_back(makeCase(M, Made, Jobs.For, Admitted));
  if (verifyModule(M, &errs()))
    return std::vector<Verdict>(
        Cases.size(), {Verdict::Failed,
                       "the sweep made IR that is not valid in this batch",
                       {}});
  setVerifying(Jobs.Verify);
  if (Jobs.Died.empty())
    return check(M, Cases, Jobs.For, Library);
  compile(M, Jobs.For, /*WithPlugin=*/false);
  return {{Verdict::Failed, Jobs.Died, {}}};
}

/// The launch is a string of words: processor, features, level, the size of the
/// output, of a workgroup and of the grid.
Error saveCase(const Job &Made, const runner::Target &For,
               const Catalog &Admitted, StringRef Path) {
  LLVMContext Context;
  Module M(Made.What ? Made.What->str() : "a random program", Context);
  cantFail(runner::prepare(M, For));
  Case C = makeCase(M, Made, For, Admitted);
  std::string Launch = formatv(
      "{0} {1} {2} {3} {4:$[ ]} {5:$[ ]}", For.CPU, For.Features, For.OptLevel,
      C.OutputSize, iterator_range(C.GroupSize), iterator_range(C.NumGroups));
  Shadow Wanted =
      interpret(C, hasFeatures(For, "+wavefrontsize32") ? 32 : 64).Output;
  for (const auto &[Name, Text] :
       {std::pair("launch", Launch), std::pair("input", toHex(C.Input)),
        std::pair("output", toHex(Wanted.Values)),
        std::pair("certain", toHex(Wanted.Known))})
    M.getOrInsertNamedMetadata(Name)->addOperand(
        MDNode::get(Context, MDString::get(Context, Text)));
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << M;
    return Error::success();
  });
}

Verdict runSavedCase(StringRef Path, MeaningSource Library) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Path, Problem, Context);
  if (!M)
    return {Verdict::Dropped, Problem.getMessage().str(), {}};
  auto Text = [&](StringRef Name) -> StringRef {
    const NamedMDNode *Named = M->getNamedMetadata(Name);
    if (!Named || !Named->getNumOperands() ||
        !Named->getOperand(0)->getNumOperands())
      return "";
    const auto *String =
        dyn_cast_or_null<MDString>(Named->getOperand(0)->getOperand(0));
    return String ? String->getString() : "";
  };
  SmallVector<StringRef> Words(split(Text("launch"), ' '));
  Case C;
  C.Entry = M->getFunction("case");
  if (Words.size() != 10 || Text("input").empty() || !C.Entry ||
      C.Entry->isDeclaration() || C.Entry->arg_size() < 2 ||
      !C.Entry->getArg(0)->getType()->isPointerTy() ||
      !C.Entry->getArg(1)->getType()->isPointerTy())
    return {Verdict::Dropped, "it is no saved case", {}};
  runner::Target For{M->getTargetTriple().str(), Words[0].str(),
                     Words[1].str()};
  for (auto [Word, Number] :
       zip(drop_begin(Words, 2),
           std::array{&For.OptLevel, &C.OutputSize, &C.GroupSize[0],
                      &C.GroupSize[1], &C.GroupSize[2], &C.NumGroups[0],
                      &C.NumGroups[1], &C.NumGroups[2]}))
    Word.getAsInteger(10, *Number);
  C.Input = arrayRefFromStringRef(fromHex(Text("input")));
  setVerifying(true);
  return std::move(check(*M, C, For, Library).front());
}

} // namespace sweep
