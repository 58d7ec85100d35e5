//===- Main.cpp - wavesel-run ---------------------------------------------===//

#include "Call.h"
#include "Options.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"
#include "llvm/TargetParser/Triple.h"
#include <future>

using namespace llvm;
using namespace runner;

static cl::opt<std::string> InputFile(cl::Positional, cl::Required,
                                      cl::cat(toolOptions()),
                                      cl::desc("<LLVM IR or bitcode>"));
static cl::list<std::string>
    Calls("call", cl::OneOrMore, cl::cat(toolOptions()),
          cl::value_desc("name argument..."),
          cl::desc("Run this kernel or function; may be repeated"));
static cl::opt<std::string> CPU("mcpu", cl::cat(toolOptions()),
                                cl::value_desc("processor"),
                                cl::desc("As for llc"));
static cl::list<std::string> Features("mattr", cl::CommaSeparated,
                                      cl::cat(toolOptions()),
                                      cl::value_desc("+a,-b"),
                                      cl::desc("As for llc"));
static cl::opt<unsigned> OptLevel("O", cl::Prefix, cl::init(2),
                                  cl::cat(toolOptions()),
                                  cl::desc("As for llc: 0 to 3, by default 2"));
static cl::list<unsigned> GroupSize("lanes", cl::CommaSeparated,
                                    cl::cat(toolOptions()),
                                    cl::value_desc("x,y,z"),
                                    cl::desc("The size of a workgroup"));
static cl::list<unsigned> NumGroups("groups", cl::CommaSeparated,
                                    cl::cat(toolOptions()),
                                    cl::value_desc("x,y,z"),
                                    cl::desc("The number of workgroups"));
static cl::opt<unsigned>
    DynamicLDS("dynamic-lds", cl::cat(toolOptions()), cl::value_desc("bytes"),
               cl::desc("LDS for the kernel's unsized arrays"));
static cl::opt<bool> AsBits("hex", cl::cat(toolOptions()),
                            cl::desc("Print the bits of each number"));
static cl::opt<uint64_t> Seed("garbage", cl::init(1), cl::cat(toolOptions()),
                              cl::value_desc("seed"),
                              cl::desc("Choose what unset registers hold"));
static cl::opt<uint64_t>
    MaxSteps("max-steps", cl::init(Launch().MaxSteps), cl::cat(toolOptions()),
             cl::value_desc("count"),
             cl::desc("Give up after this many instructions"));

static Expected<Launch> describeLaunch() {
  constexpr unsigned MaxGroupSize = 1024, MaxGroups = 65535, MaxLDS = 160 << 10;
  Launch How;
  How.GroupSize[0] = 0;
  auto Read = [](const cl::list<unsigned> &Given, unsigned Limit,
                 std::array<unsigned, 3> &Into) -> Error {
    uint64_t Product = 1;
    for (auto [To, Size] : zip(Into, Given))
      Product = SaturatingMultiply<uint64_t>(Product, To = Size);
    if (Given.size() <= 3 && Product && Product <= Limit)
      return Error::success();
    return createStringError(
        "-" + Given.ArgStr +
        " takes up to three numbers, with a product from 1 to " + Twine(Limit));
  };
  if (Error Bad = Read(GroupSize, MaxGroupSize, How.GroupSize))
    return Bad;
  if (Error Bad = Read(NumGroups, MaxGroups, How.NumGroups))
    return Bad;
  if (DynamicLDS > MaxLDS)
    return createStringError("-dynamic-lds takes at most " + Twine(MaxLDS));
  if (OptLevel > 3)
    return createStringError("-O takes 0 to 3");
  How.DynamicLDS = DynamicLDS;
  How.GarbageSeed = Seed;
  How.MaxSteps = MaxSteps;
  return How;
}

static Error runCalls(const char *Argv0) {
  Expected<Launch> How = describeLaunch();
  if (!How)
    return How.takeError();
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(InputFile, Problem, Context);
  if (!M) {
    Problem.print("wavesel-run", errs());
    exit(1);
  }
  if (verifyModule(*M, &errs()))
    return createFileError(InputFile, createStringError("the IR is not valid"));
  const Triple &Stated = M->getTargetTriple();
  Target For{Stated.empty() || Stated.isAMDGCN() ? "amdgcn-amd-amdhsa"
                                                 : Stated.str(),
             CPU, join(Features, ","), OptLevel};
  if (Error Bad = prepare(*M, For))
    return Bad;
  std::vector<Call> Parsed;
  for (const std::string &Text : Calls) {
    Expected<Call> Next = Call::parse(Text, *M, For);
    if (!Next)
      return createStringError("-call='" + Text +
                               "': " + toString(Next.takeError()));
    Parsed.push_back(std::move(*Next));
  }

  auto Reading = std::async(std::launch::async, readMeanings, Argv0);
  Expected<Program> Code = compile(*M, For);
  Expected<std::unique_ptr<Meanings>> Library = Reading.get();
  if (!Code || !Library)
    return joinErrors(Code.takeError(), Library.takeError());
  Runner R(*Code, **Library);
  // Freeing the records would take longer than most runs.
  std::ignore = Library->release();
  for (const Call &Each : Parsed)
    if (Error Fault = Each.run(R, *How, AsBits, outs()))
      return Fault;
  return Error::success();
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  parseCommandLine(
      Argc, Argv,
      "Compiles IR for AMDGPU, and runs the machine code with no GPU\n");
  Error Failure = runCalls(Argv[0]);
  if (!Failure)
    return 0;
  outs().flush();
  WithColor::error(errs(), "wavesel-run")
      << toString(std::move(Failure)) << '\n';
  return 1;
}
