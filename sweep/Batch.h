//===- Batch.h - From jobs to verdicts, and to files ------------*- C++ -*-===//

#ifndef WAVESEL_SWEEP_BATCH_H
#define WAVESEL_SWEEP_BATCH_H

#include "Check.h"
#include "Plan.h"

namespace sweep {

using MeaningSource = llvm::function_ref<runner::Meanings &()>;

std::vector<Verdict> runBatch(const Batch &Jobs, const Catalog &Admitted,
                              MeaningSource Library);

/// Writes a case as a module that holds its input and its launch too.
llvm::Error saveCase(const Job &Made, const runner::Target &For,
                     const Catalog &Admitted, llvm::StringRef Path);
Verdict runSavedCase(llvm::StringRef Path, MeaningSource Library);

} // namespace sweep

#endif // WAVESEL_SWEEP_BATCH_H
