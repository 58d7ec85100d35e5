//===- EmitSelector.cpp - The sections that LLVM's selectors include ------===//
//
// The trees are free functions, like those of a Bound description. The user's
// C++ runs in three member functions of the selector, where it sees the same
// names as under llvm-tblgen, and the trees reach those through their host.
//
//===----------------------------------------------------------------------===//

#include "EmitTree.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

/// The headers of runtime/Matcher, so that the output needs no include path.
static constexpr StringLiteral Runtime =
#include "Runtime.inc"
    ;

namespace {

class SelectorWriter final : public TreeWriter {
public:
  explicit SelectorWriter(RuleSet &Rules)
      : TreeWriter(Rules), Class(D.Name.str() + "InstructionSelector") {}
  std::string run(ArrayRef<RuleGroup> Groups, ArrayRef<Tree> Trees,
                  bool Coverage);

private:
  std::string spell(const Entity &E) override;
  std::string predicateBit(const Predicate &P) override;
  unsigned ruleNumber(const Recipe &R) override { return R.Id; }
  std::string callCode(const Question &Q, const std::string &Subject,
                       const std::string &Operands) override;
  std::string callMatcher(const Complex &C) override {
    return formatv("H.match({0} /*{1}*/, MO)", Matchers(C.Matcher), C.Matcher);
  }
  std::string callRenderer(const Transform &T, int Index) override {
    return formatv("M.Host.render({0} /*{1}*/, MIB, MI, {2})",
                   Renderers(T.Renderer), T.Renderer, Index);
  }
  unsigned classNumber(const ClassRef &C) override;

  void writeDeclarations(raw_ostream &OS);
  void writeSelect(raw_ostream &OS, bool Coverage);
  void writePredicates(raw_ostream &OS, bool PerFunction);
  void writeUserCode(raw_ostream &OS);

  std::string Class;
  Numbering<const Predicate *> Predicates;
  Numbering<std::pair<const Fragment *, Question::Kind>> Snippets;
  Numbering<StringRef> Matchers, Renderers;
  Numbering<std::string> Classes;
};

} // namespace

std::string SelectorWriter::spell(const Entity &E) {
  if (isa<Operator>(E))
    return "Intrinsic::" + E.Name.substr(strlen("int_")).str();
  return (E.Namespace + (E.Namespace.empty() ? "" : "::") + E.Name +
          (isa<RegClass>(E) ? "RegClassID" : ""))
      .str();
}

std::string SelectorWriter::predicateBit(const Predicate &P) {
  return formatv("{0} /*{1}*/", Predicates(&P), P.Name);
}

std::string SelectorWriter::callCode(const Question &Q,
                                     const std::string &Subject,
                                     const std::string &Operands) {
  return formatv("M.Host.test({0} /*{1}*/, {2}, {3})",
                 Snippets({cast<Fragment>(Q.What), Q.K}), Q.What->Name,
                 Q.K == Question::InstrCode ? Subject + ", nullptr"
                                            : "*M.P.Root, &" + Subject,
                 Operands);
}

unsigned SelectorWriter::classNumber(const ClassRef &C) {
  const char *Kinds[] = {"Named",  "WithPart", "Part",  "Holding",
                         "InBank", "Smallest", "CopyOf"};
  std::string Of = C.Class ? spell(*C.Class)
                   : C.Of  ? utostr(classNumber(*C.Of))
                           : "MVT::" + C.VT->Enumerator.str();
  return Classes(formatv("{{ClassRule::{0}, {1}, {2}}", Kinds[C.K], Of,
                         C.Index    ? spell(*C.Index)
                         : C.Member ? spell(*C.Member)
                                    : "0"));
}

void SelectorWriter::writeDeclarations(raw_ostream &OS) {
  OS << formatv(R"(#ifdef GET_GLOBALISEL_PREDICATE_BITSET
const unsigned MAX_SUBTARGET_PREDICATES = {1};
using PredicateBitset = llvm::Bitset<MAX_SUBTARGET_PREDICATES>;
#endif

#ifdef GET_GLOBALISEL_PREDICATES_DECL
PredicateBitset AvailableModuleFeatures;
PredicateBitset AvailableFeatures;
PredicateBitset getAvailableFeatures() const {{ return AvailableFeatures; }
PredicateBitset computeAvailableModuleFeatures(const {0}Subtarget *Subtarget) const;
PredicateBitset computeAvailableFunctionFeatures(const {0}Subtarget *Subtarget, const MachineFunction *MF) const;
void setupGeneratedPerFunctionState(MachineFunction &MF) override;
#endif

#ifdef GET_GLOBALISEL_PREDICATES_INIT
AvailableModuleFeatures(computeAvailableModuleFeatures(&STI)),
AvailableFeatures(AvailableModuleFeatures)
#endif

#ifdef GET_GLOBALISEL_TEMPORARIES_DECL
mutable std::shared_ptr<void> WaveselHost;
bool waveselTest(unsigned, const MachineInstr &, const MachineOperand *, ArrayRef<const MachineOperand *>) const;
ComplexRendererFns waveselMatch(unsigned, MachineOperand &) const;
void waveselRender(unsigned, MachineInstrBuilder &, const MachineInstr &, int) const;
#endif

#ifdef GET_GLOBALISEL_TEMPORARIES_INIT
, WaveselHost()
#endif

)",
                D.Name, std::max<size_t>(Predicates.size(), 1));
}

void SelectorWriter::writeSelect(raw_ostream &OS, bool Coverage) {
  OS << formatv(R"(
bool {0}::selectImpl(MachineInstr &I, CodeGenCoverage &CoverageInfo) const {{
  struct Host final : wavesel::{1}Rules::Host {{
    const {0} &S;
    Host(const {0} &S)
        : SelectorHost(S.AvailableFeatures, wavesel::{1}Rules::Classes, S.TII, S.TRI, S.RBI), S(S) {{}
    bool test(unsigned Id, const MachineInstr &MI, const MachineOperand *MO,
              ArrayRef<const MachineOperand *> Operands) override {{
      return S.waveselTest(Id, MI, MO, Operands);
    }
    ComplexRendererFns match(unsigned Id, MachineOperand &MO) override {{ return S.waveselMatch(Id, MO); }
    void render(unsigned Id, MachineInstrBuilder &MIB, const MachineInstr &MI, int Index) override {{
      S.waveselRender(Id, MIB, MI, Index);
    }
    bool canFold(MachineInstr &Inner, MachineInstr &Root) override {{
      return S.isObviouslySafeToFold(Inner, Root);
    }
  };
  if (!WaveselHost)
    WaveselHost = std::make_shared<Host>(*this);
  Host &H = *static_cast<Host *>(WaveselHost.get());
  H.MRI = &I.getMF()->getRegInfo();
  if (!wavesel::{1}Rules::select(H, H.Scratch, I))
    return false;
{2}  return true;
}

void {0}::setupGeneratedPerFunctionState(MachineFunction &MF) {{
  AvailableFeatures = AvailableModuleFeatures |
      computeAvailableFunctionFeatures((const {1}Subtarget *)&MF.getSubtarget(), &MF);
}
)",
                Class, D.Name,
                Coverage ? "  CoverageInfo.setCovered(H.Scratch.Rule);\n" : "");

  OS << "\nInstructionSelector::ComplexRendererFns " << Class
     << "::waveselMatch(unsigned Id, MachineOperand &MO) const {\n  switch "
        "(Id) {\n";
  for (auto [Number, Name] : enumerate(Matchers.keys()))
    OS << "  case " << Number << ": return " << Name << "(MO);\n";
  OS << "  }\n  return std::nullopt;\n}\n\nvoid " << Class
     << "::waveselRender(unsigned Id, MachineInstrBuilder &MIB, const "
        "MachineInstr &MI, int Index) const {\n  switch (Id) {\n";
  for (auto [Number, Name] : enumerate(Renderers.keys()))
    OS << "  case " << Number << ": return " << Name << "(MIB, MI, Index);\n";
  OS << "  }\n}\n";
}

void SelectorWriter::writePredicates(raw_ostream &OS, bool PerFunction) {
  OS << formatv("\nPredicateBitset {0}::computeAvailable{1}Features(const "
                "{2}Subtarget *Subtarget{3}) const {{\n"
                "  PredicateBitset Features{{};\n",
                Class, PerFunction ? "Function" : "Module", D.Name,
                PerFunction ? ", const MachineFunction *MF" : "");
  for (auto [Bit, P] : enumerate(Predicates.keys()))
    if (P->PerFunction == PerFunction)
      OS << "  if (\n"
         << (P->Def ? located(P->Def, "CondString", P->Code) : P->Code)
         << "  )\n    Features.set(" << Bit << ");\n";
  OS << "  return Features;\n}\n";
}

static StringRef namesInScope(const Fragment &F, Question::Kind K) {
  if (K == Question::InstrCode)
    return "    [[maybe_unused]] const MachineInstr &MI = WaveselMI;\n"
           "    [[maybe_unused]] const MachineFunction &MF = *MI.getMF();\n"
           "    [[maybe_unused]] const MachineRegisterInfo &MRI = "
           "MF.getRegInfo();\n";
  if (K == Question::LeafCode)
    return "    const MachineOperand &MO = *WaveselMO;\n"
           "    [[maybe_unused]] Register Reg = MO.getReg();\n";
  if (F.ImmKind == Fragment::APFloat)
    return "    [[maybe_unused]] const APFloat &Imm = "
           "WaveselMO->getFPImm()->getValueAPF();\n";
  if (F.ImmKind == Fragment::APInt)
    return "    [[maybe_unused]] const APInt &Imm = "
           "WaveselMO->getCImm()->getValue();\n";
  return "    [[maybe_unused]] int64_t Imm = wavesel::valueOf(*WaveselMO, "
         "64).Number;\n";
}

void SelectorWriter::writeUserCode(raw_ostream &OS) {
  writePredicates(OS, false);
  writePredicates(OS, true);
  OS << "\nbool " << Class
     << "::waveselTest(unsigned WaveselId, const MachineInstr &WaveselMI, "
        "const MachineOperand *WaveselMO, "
        "ArrayRef<const MachineOperand *> Operands) const {\n  switch "
        "(WaveselId) {\n";
  for (auto [Number, Snippet] : enumerate(Snippets.keys())) {
    auto [F, K] = Snippet;
    OS << "  case " << Number << ": {\n"
       << namesInScope(*F, K) << "    {\n"
       << locatedCode(*F, K) << "    }\n    break;\n  }\n";
  }
  OS << "  }\n  llvm_unreachable(\"a predicate did not return\");\n}\n";
}

std::string SelectorWriter::run(ArrayRef<RuleGroup> Groups,
                                ArrayRef<Tree> Trees, bool Coverage) {
  for (auto [G, T] : zip(Groups, Trees))
    addTree(G, T, "LLVM_ATTRIBUTE_NOINLINE static ");
  std::string Text = Notice.str();
  raw_string_ostream OS(Text);
  writeDeclarations(OS);
  OS << "#ifdef GET_GLOBALISEL_IMPL\n";
  for (StringRef Line : split(Runtime, '\n'))
    if (!Line.starts_with("#include \"Matcher/"))
      OS << Line << '\n';
  OS << "namespace wavesel::" << D.Name << "Rules {\n\n"
     << "using Host = SelectorHost<PredicateBitset>;\nusing Matcher = "
        "wavesel::Matcher<Host>;\n\n"
     << "static constexpr ClassRule Classes[] = {\n";
  for (auto [Number, Rule] : enumerate(Classes.keys()))
    OS << "    /*" << Number << "*/ " << Rule << ",\n";
  OS << "    {}};\n\n"
     << finish("nullptr")
     << "\nstatic bool select(Host &H, Plan &P, MachineInstr &MI) {\n  switch "
        "(MI.getOpcode()) {\n";
  for (const RuleGroup &G : Groups)
    OS << "  case " << spell(*G.Root) << ":\n    return " << functionName(G)
       << "(H, P, MI);\n";
  OS << "  }\n  return false;\n}\n\n} // namespace wavesel::" << D.Name
     << "Rules\n";
  writeSelect(OS, Coverage);
  writeUserCode(OS);
  OS << "#endif // GET_GLOBALISEL_IMPL\n";
  return Text;
}

std::string wavesel::emitSelector(RuleSet &Rules, ArrayRef<Tree> Trees,
                                  bool Coverage) {
  return SelectorWriter(Rules).run(Rules.Groups, Trees, Coverage);
}
