// Reads the functions of a MIR file for gfx900.

#ifndef WAVESEL_TEST_FUNCTIONS_H
#define WAVESEL_TEST_FUNCTIONS_H

#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

inline int
forEachFunction(const char *Path,
                llvm::function_ref<void(llvm::MachineFunction &)> Visit) {
  using namespace llvm;
  InitializeAllTargets();
  InitializeAllTargetMCs();
  Triple TT("amdgcn--");
  std::string Message;
  std::unique_ptr<TargetMachine> TM(
      TargetRegistry::lookupTarget(TT, Message)
          ->createTargetMachine(TT, "gfx900", "", {}, std::nullopt));
  LLVMContext Context;
  SMDiagnostic Diagnostic;
  std::unique_ptr<MIRParser> Parser =
      createMIRParserFromFile(Path, Diagnostic, Context);
  std::unique_ptr<Module> M = Parser->parseIRModule();
  M->setDataLayout(TM->createDataLayout());
  MachineModuleInfo MMI(TM.get());
  if (Parser->parseMachineFunctions(*M, MMI))
    return 1;
  for (Function &F : *M)
    Visit(*MMI.getMachineFunction(F));
  return 0;
}

#endif
