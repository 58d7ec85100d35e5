//===- Builder.h - Making the IR of a case ----------------------*- C++ -*-===//

#ifndef WAVESEL_SWEEP_BUILDER_H
#define WAVESEL_SWEEP_BUILDER_H

#include "Case.h"
#include "Plan.h"
#include "Random.h"
#include "llvm/IR/IRBuilder.h"

namespace sweep {

/// Where an operand comes from.
enum class Source : uint8_t { Divergent, Uniform, Constant };

/// Changes a value that would make an operation undefined or dull.
using Shaper = std::function<llvm::APInt(llvm::APInt)>;

class Builder : public llvm::IRBuilder<> {
public:
  Builder(llvm::Module &M, const Catalog &Admitted, const runner::Target &For,
          const Job &Made);

  bool makesShaders() const { return For.Triple == ShaderTriple; }
  bool mayPassInSGPRs() const;
  /// Starts the case's entry function.
  void begin(unsigned Convention, Extent GroupSize, Extent NumGroups,
             llvm::ArrayRef<llvm::Type *> MoreArguments = {},
             llvm::Type *ShaderResult = nullptr);
  /// Ends it. Nothing may be added afterwards.
  Case finish(llvm::Value *Result = nullptr);

  /// Makes a function with the case's modes and the arguments (input, output,
  /// lane, group, More...). While \p Body runs, building goes on in it.
  llvm::Function *addFunction(llvm::Type *Result,
                              llvm::ArrayRef<llvm::Type *> More,
                              llvm::function_ref<void(llvm::Function &)> Body);
  llvm::CallInst *callFunction(llvm::Function *Callee,
                               llvm::ArrayRef<llvm::Value *> More);

  /// A type of a signature, where "{}" becomes some aggregate of \p Choices.
  llvm::Type *resolve(llvm::StringRef Name,
                      llvm::ArrayRef<llvm::StringRef> Choices);
  llvm::Constant *constant(llvm::Type *T, const Shaper &Shape = {});
  /// A value that is loaded from new input, or a constant.
  llvm::Value *operand(llvm::Type *T, Source From, const Shaper &Shape = {});
  /// Stores a value to new output.
  void observe(llvm::Value *X);

  /// A pointer to \p Size new bytes for each lane, or for each workgroup.
  llvm::Value *inputCell(llvm::Type *Contents, unsigned Size, Source From,
                         const Shaper &Shape = {});
  llvm::Value *outputCell(unsigned Size, Source From = Source::Divergent);
  llvm::GlobalVariable *addLDS(unsigned Size);
  llvm::Value *addStackObject(unsigned Size);
  llvm::BasicBlock *addBlock();

  /// What the function that is being built knows of its launch.
  struct {
    llvm::Value *Input, *Output, *Lane, *Group;
  } Here = {};
  llvm::Module &M;
  const llvm::DataLayout &DL;
  const Catalog &Admitted;
  const runner::Target &For;
  const Job &Made;
  Random Rng;
  Case Built;

private:
  llvm::Value *cellAt(llvm::Value *Base, unsigned Start, unsigned Size,
                      Source From);
  unsigned numCells(Source From) const;
  void setModes(llvm::Function &F);

  std::pair<llvm::StringRef, llvm::StringRef> Mode;
  bool PassesInSGPRs;
};

unsigned parseConvention(llvm::StringRef Name);

// OperationCases.cpp
/// Whether IR has the operation on these types.
bool fitTogether(llvm::StringRef Operation, llvm::ArrayRef<llvm::Type *> Types,
                 const llvm::DataLayout &DL);
bool takesFlags(const Signature &S);
bool runsInShader(const Signature &S);
bool crossesCall(const Signature &S);
using OperandMaker =
    llvm::function_ref<llvm::Value *(llvm::Type *, const Shaper &)>;
/// Builds an operation that has no operand in memory.
llvm::Value *buildOperation(Builder &B, const Signature &S,
                            llvm::ArrayRef<llvm::Type *> Types,
                            OperandMaker Operand);
void addFlags(llvm::Value *X, Random &Rng);
Case makeOperationCase(Builder &B, const Signature &S);

// These return nothing for an operation that is not of their kind.
std::optional<Case> makeMemoryCase(Builder &B, const Signature &S);
std::optional<Case> makeCallCase(Builder &B, const Signature &S);
Case makeProgram(Builder &B);

} // namespace sweep

#endif // WAVESEL_SWEEP_BUILDER_H
