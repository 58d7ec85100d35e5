// Usage: plans select|explain|rewrite FILE.mir
// Prints what a Bound matcher offers for the last instruction of each function.

#include "Functions.h"
#include "TestHost.h"
#include "WaveselBindings.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
namespace generated = wavesel::generated;

static void print(const wavesel::Value &V, const TargetRegisterInfo *TRI) {
  if (V.K == wavesel::Value::Reg)
    outs() << printReg(V.Id, TRI);
  else if (V.K == wavesel::Value::Temp)
    outs() << 't' << V.Id;
  else if (V.K == wavesel::Value::Imm)
    outs() << V.Number << ":i" << unsigned(V.Bits);
  else
    outs() << *V.MO;
  if (V.SubReg)
    outs() << '.' << TRI->getSubRegIndexName(V.SubReg);
}

bool TestHost::commit(wavesel::Plan &P) {
  const TargetSubtargetInfo &STI = P.Root->getMF()->getSubtarget();
  outs() << "  " << generated::Rules[P.Rule].Name << ':';
  for (const wavesel::Step &S : P.Steps) {
    outs() << ' ' << STI.getInstrInfo()->getName(S.Opcode);
    for (const wavesel::Value &V : P.operands(S)) {
      outs() << ' ';
      print(V, STI.getRegisterInfo());
    }
    outs() << ';';
  }
  outs() << " covers " << P.Covered.size() << '+' << P.Absorbed.size() << '\n';
  return false;
}

int main(int, char **Argv) {
  StringRef Mode = Argv[1];
  wavesel::Plan P;
  return forEachFunction(Argv[2], [&](MachineFunction &MF) {
    TestHost Host(MF);
    Host.Available = generated::computePredicates(Host, MF);
    MachineInstr &Root = MF.back().back();
    outs() << MF.getName() << '\n';
    if (Mode == "select")
      generated::select(Host, Root, P);
    if (Mode == "rewrite")
      generated::Simplify::select(Host, Root, P);
    if (Mode == "explain")
      for (const wavesel::Verdict &V : generated::explain(Host, Root))
        outs() << "  " << generated::Rules[V.Rule].Name << ": "
               << (V.Failure.empty() ? "matches" : V.Failure)
               << (V.Fits ? "\n" : " (no rival)\n");
  });
}
