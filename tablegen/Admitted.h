//===- Admitted.h - What a description admits -------------------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_ADMITTED_H
#define WAVESEL_TABLEGEN_ADMITTED_H

#include "llvm/TableGen/Record.h"

namespace wavesel {

/// An Admit of Wavesel.td.
struct Admitted {
  const llvm::Record *Def;
  std::vector<llvm::StringRef> Operations;
  std::vector<std::vector<llvm::StringRef>> Types;
  llvm::StringRef Features;
};

/// In the order in which they were written.
std::vector<Admitted> readAdmitted(const llvm::RecordKeeper &Records);

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_ADMITTED_H
