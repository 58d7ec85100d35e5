//===- Diagnostics.h - Telling the author what is wrong ---------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_DIAGNOSTICS_H
#define WAVESEL_TABLEGEN_DIAGNOSTICS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <set>

namespace llvm {
class Record;
} // namespace llvm

namespace wavesel {

/// Collects the reasons why patterns do not become rules.
class Diagnostics {
public:
  explicit Diagnostics(bool Strict) : Strict(Strict) {}

  /// Takes a malformed() or an unsupported(). If Strict, both are errors.
  void report(const llvm::Record *Def, llvm::Error E);

  struct Skip {
    const llvm::Record *Def;
    llvm::StringRef Reason;
    std::string Detail;
  };
  std::vector<Skip> Skips;

private:
  bool Strict;
  std::set<std::pair<const llvm::Record *, std::string>> Reported;
};

/// The pattern is wrong.
llvm::Error malformed(const llvm::Twine &Message);
/// The pattern is fine for SelectionDAG. \p Reason must be a literal.
llvm::Error unsupported(llvm::StringRef Reason, const llvm::Twine &Detail = "");
/// "; did you mean ...?" for the nearest of \p Names, or nothing.
std::string suggest(llvm::StringRef Name, llvm::ArrayRef<llvm::StringRef> Names,
                    llvm::StringRef Prefix = "");
/// "'Name' takes 2 operands, not 1".
std::string wrongCount(llvm::StringRef Name, size_t Wanted, size_t Given);

/// Makes TableGen's parser suggest a name for each that it does not know.
void addParserSuggestions();

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_DIAGNOSTICS_H
