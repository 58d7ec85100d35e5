//===- Call.h - One -call of wavesel-run ------------------------*- C++ -*-===//

#ifndef WAVESEL_RUNNER_CALL_H
#define WAVESEL_RUNNER_CALL_H

#include "Launch.h"
#include "llvm/IR/Module.h"

namespace runner {

/// A function that is no kernel is called from a kernel that SelectionDAG
/// compiles, so the call also checks that the two agree on the convention.
class Call {
public:
  /// Reads "name argument...", and adds to \p M the kernel that it needs.
  static llvm::Expected<Call> parse(llvm::StringRef Text, llvm::Module &M,
                                    const Target &For);

  /// Prints the result and the buffers. Sizes that \p How leaves at 0 get their
  /// defaults.
  llvm::Error run(Runner &R, Launch How, bool AsBits,
                  llvm::raw_ostream &OS) const;

private:
  struct Argument {
    llvm::Type *Type;
    uint64_t Offset;
    /// Its value in each lane, or else the buffer that it points to.
    std::vector<Bytes> Values;
    llvm::Type *Buffer = nullptr;
  };

  explicit Call(const llvm::Module &M) : M(&M) {}
  llvm::Error addArgument(llvm::StringRef Text, const llvm::Argument &Formal);
  llvm::Error parseBuffer(llvm::StringRef Text, Argument &Into);
  void addCaller(llvm::Function &Callee, const Target &For);

  const llvm::Module *M;
  std::string Name, Kernel;
  std::vector<Argument> Arguments;
  /// A kernel's arguments, or one lane's arguments and result, lie side by
  /// side.
  uint64_t RecordSize = 0, ResultOffset = 0;
  llvm::Type *Result = nullptr;
};

} // namespace runner

#endif // WAVESEL_RUNNER_CALL_H
