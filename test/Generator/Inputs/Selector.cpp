// Usage: selector FILE.mir
// A selector laid out like LLVM's own. Selects the last instruction of each
// function and prints what takes its place.

#include "Functions.h"
#include "WaveselBindings.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/CodeGenCoverage.h"

using namespace llvm;
using TestSubtarget = TargetSubtargetInfo;

namespace {

#define GET_GLOBALISEL_PREDICATE_BITSET
#include "Selector.inc"
#undef GET_GLOBALISEL_PREDICATE_BITSET

class TestInstructionSelector : public InstructionSelector {
public:
  explicit TestInstructionSelector(const TestSubtarget &STI);
  bool select(MachineInstr &I) override { return selectImpl(I, Coverage); }

private:
  bool selectImpl(MachineInstr &I, CodeGenCoverage &CoverageInfo) const;

  static bool show(StringRef Fragment,
                   ArrayRef<const MachineOperand *> Operands) {
    outs() << "  " << Fragment << " sees";
    for (const MachineOperand *MO : Operands) {
      if (MO->isReg())
        outs() << ' ' << printReg(MO->getReg());
      else
        outs() << ' ' << *MO;
    }
    outs() << '\n';
    return true;
  }

  ComplexRendererFns selectNegated(MachineOperand &Root) const {
    MachineInstr *Def = MF->getRegInfo().getVRegDef(Root.getReg());
    bool Negated = Def->getOpcode() == TargetOpcode::G_FNEG;
    if (Def->getOpcode() == TargetOpcode::G_FSQRT)
      outs() << "  the matcher has run\n";
    Register Source = Negated ? Def->getOperand(1).getReg() : Root.getReg();
    return {{[=](MachineInstrBuilder &MIB) { MIB.addReg(Source); },
             [=](MachineInstrBuilder &MIB) { MIB.addImm(Negated); }}};
  }

  void renderNegative(MachineInstrBuilder &MIB, const MachineInstr &MI,
                      int) const {
    MIB.addImm(-MI.getOperand(1).getCImm()->getSExtValue());
  }

  const TargetInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  const RegisterBankInfo &RBI;
  CodeGenCoverage Coverage;

#define GET_GLOBALISEL_PREDICATES_DECL
#include "Selector.inc"
#undef GET_GLOBALISEL_PREDICATES_DECL
#define GET_GLOBALISEL_TEMPORARIES_DECL
#include "Selector.inc"
#undef GET_GLOBALISEL_TEMPORARIES_DECL
};

} // namespace

#define GET_GLOBALISEL_IMPL
#include "Selector.inc"
#undef GET_GLOBALISEL_IMPL

TestInstructionSelector::TestInstructionSelector(const TestSubtarget &STI)
    : TII(*STI.getInstrInfo()), TRI(*STI.getRegisterInfo()),
      RBI(*STI.getRegBankInfo()),
#define GET_GLOBALISEL_PREDICATES_INIT
#include "Selector.inc"
#undef GET_GLOBALISEL_PREDICATES_INIT
#define GET_GLOBALISEL_TEMPORARIES_INIT
#include "Selector.inc"
#undef GET_GLOBALISEL_TEMPORARIES_INIT
{
}

int main(int, char **Argv) {
  return forEachFunction(Argv[1], [](MachineFunction &MF) {
    TestInstructionSelector Selector(MF.getSubtarget());
    Selector.setupMF(MF, nullptr);
    MachineBasicBlock &MBB = MF.back();
    size_t Before = MBB.size() - 1;
    outs() << MF.getName() << '\n';
    if (!Selector.select(MBB.back())) {
      outs() << "  no match\n";
      return;
    }
    for (const MachineInstr &MI : drop_begin(MBB, Before))
      outs() << "  " << MI;
  });
}
