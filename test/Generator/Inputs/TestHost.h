// A host that looks through copies, and prints each plan and turns it down, so
// that a test sees every rule that matches, in order.

#ifndef WAVESEL_TEST_TESTHOST_H
#define WAVESEL_TEST_TESTHOST_H

#include "Matcher/Plan.h"
#include "Matcher/Tables.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterBank.h"

class TestHost {
public:
  using Register = llvm::Register;

  explicit TestHost(llvm::MachineFunction &MF) : MRI(MF.getRegInfo()) {}

  llvm::LLT typeOf(Register R) const {
    llvm::LLT Type = MRI.getType(R);
    return Type.isPointer() ? llvm::LLT::scalar(Type.getSizeInBits()) : Type;
  }
  unsigned bankOf(Register R) const { return MRI.getRegBank(R)->getID(); }
  llvm::MachineInstr *defOf(Register R) const {
    return llvm::getDefIgnoringCopies(R, MRI);
  }
  std::optional<int64_t> constantOf(Register R) const {
    auto Constant = llvm::getAnyConstantVRegValWithLookThrough(R, MRI);
    return Constant ? Constant->Value.trySExtValue() : std::nullopt;
  }
  bool sameValue(Register A, Register B) const { return defOf(A) == defOf(B); }
  bool canFold(llvm::MachineInstr &Inner, llvm::MachineInstr &) const {
    return !Inner.hasOrderedMemoryRef();
  }
  const wavesel::PredicateSet &predicates() const { return Available; }
  bool commit(wavesel::Plan &P);

  /// A Fact.
  bool isNumbered(Register R, uint64_t Number) {
    llvm::outs() << "  asked about %" << R.virtRegIndex() << '\n';
    return R.virtRegIndex() == Number;
  }

  wavesel::PredicateSet Available;

private:
  llvm::MachineRegisterInfo &MRI;
};

#endif
