//===- Options.h - What the tools that run code share -----------*- C++ -*-===//

#ifndef WAVESEL_RUNNER_OPTIONS_H
#define WAVESEL_RUNNER_OPTIONS_H

#include "Meanings.h"
#include "llvm/Support/CommandLine.h"

namespace runner {

/// The options that -help lists. -load, -description and -I are among them.
llvm::cl::OptionCategory &toolOptions();

/// Makes the AMDGPU target known, and then reads the command line.
void parseCommandLine(int Argc, char **Argv, llvm::StringRef Overview);

/// Reads the description that the options name.
llvm::Expected<std::unique_ptr<Meanings>> readMeanings(const char *Argv0);

} // namespace runner

#endif // WAVESEL_RUNNER_OPTIONS_H
