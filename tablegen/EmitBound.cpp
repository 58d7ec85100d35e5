//===- EmitBound.cpp - The sources of a Bound description -----------------===//
//
// The files are split so that an edit recompiles little. The trees are spread
// over a fixed number of files by their names, and refer to rules by numbers of
// their own, which only the tables translate.
//
//===----------------------------------------------------------------------===//

#include "EmitTables.h"
#include "EmitTree.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

/// generated/AddPlugin.cmake lists as many.
constexpr unsigned NumTreeFiles = 12;

namespace {

class BoundTreeWriter final : public TreeWriter {
public:
  BoundTreeWriter(RuleSet &Rules, const Names &Spelling)
      : TreeWriter(Rules), Spelling(Spelling) {}

  Numbering<unsigned> RuleIds;
  /// The user's C++ comes last in the file, where #line disturbs nothing.
  std::string Prototypes, Definitions;

private:
  std::string spell(const Entity &E) override { return Spelling.qualified(E); }
  std::string predicateBit(const Predicate &P) override {
    return Spelling.qualified(P);
  }
  unsigned ruleNumber(const Recipe &R) override { return RuleIds(R.Id); }
  std::string callMatcher(const Complex &C) override {
    return "H." + C.Matcher.str() + "(MO)";
  }
  std::string callRenderer(const Transform &T, int Index) override {
    return formatv("M.Host.{0}(MIB, MI, {1})", T.Renderer, Index);
  }
  std::string callCode(const Question &Q, const std::string &Subject,
                       const std::string &Operands) override;

  const Names &Spelling;
  Numbering<std::pair<const Entity *, Question::Kind>> Snippets;
};

} // namespace

std::string BoundTreeWriter::callCode(const Question &Q,
                                      const std::string &Subject,
                                      const std::string &Operands) {
  const auto &F = *cast<Fragment>(Q.What);
  std::string Parameter, Argument = Subject;
  if (Q.K == Question::InstrCode) {
    Parameter = "const MachineInstr &MI";
  } else if (Q.K == Question::LeafCode) {
    Parameter = "const MachineOperand &MO";
  } else if (F.ImmKind == Fragment::Int64) {
    Parameter = "int64_t Imm";
  } else {
    const ValueType &VT = D.ValueTypes[Q.Detail];
    Parameter = "const APInt &Imm";
    Argument = formatv("APInt({0}, {1}, true)", VT.Bits, Subject);
    if (F.ImmKind == Fragment::APFloat) {
      Parameter = "const APFloat &Imm";
      StringRef Format = VT.Name == "bf16" ? "BFloat"
                         : VT.Bits == 16   ? "IEEEhalf"
                         : VT.Bits == 32   ? "IEEEsingle"
                                           : "IEEEdouble";
      Argument = formatv("APFloat(APFloat::{0}(), {1})", Format, Argument);
    }
  }

  size_t Known = Snippets.size();
  std::string Name = "code" + utostr(Snippets({&F, Q.K}));
  if (Snippets.size() != Known) {
    std::string Head = "static bool " + Name +
                       "(Host &Host, const MachineFunction &MF, " + Parameter +
                       ", ArrayRef<const MachineOperand *> Operands)";
    Prototypes += Head + ";\n";
    Definitions += Head + " {\n  [[maybe_unused]] const MachineRegisterInfo "
                          "&MRI = MF.getRegInfo();\n";
    if (Q.K == Question::LeafCode)
      Definitions += "  [[maybe_unused]] Register Reg = MO.getReg();\n";
    Definitions += locatedCode(F, Q.K) + "}\n";
  }
  return formatv("{0}(M.Host, *M.P.Root->getMF(), {1}, {2})", Name, Argument,
                 Operands);
}

static std::string predicateTest(const Predicate &P, const Binding &Bound) {
  SmallVector<std::string> Terms, Any;
  auto Has = [&](StringRef Name) {
    return formatv("Subtarget->hasFeature({0} /*{1}*/)",
                   Bound.Features.lookup(Name), Name)
        .str();
  };
  for (StringRef Name : P.All)
    Terms.push_back(Has(Name));
  for (StringRef Name : P.None)
    Terms.push_back("!" + Has(Name));
  for (StringRef Name : P.Any)
    Any.push_back(Has(Name));
  if (!Any.empty())
    Terms.push_back("(" + join(Any, " || ") + ")");
  if (!P.Code.empty())
    Terms.push_back("(\n" + located(P.Def, "CondString", P.Code) + ")");
  return Terms.empty() ? "true" : join(Terms, " && ");
}

/// The functions of one RewriteSet, or of selection if \p Set is null.
static void emitEntries(raw_ostream &OS, const RuleSet &Rules,
                        const Record *Set, const Names &Spelling) {
  auto Groups = make_filter_range(Rules.Groups, [&](const RuleGroup &G) {
    return G.Root && G.RewriteSet == Set;
  });
  for (const RuleGroup &G : Groups)
    OS << formatv("bool {0}(Host &, Plan &, MachineInstr &);\n"
                  "std::vector<Verdict> explain_{0}(Host &, MachineInstr &);\n",
                  functionName(G));
  std::string Scope = Set ? Set->getName().str() + "::" : "";
  auto Switch = [&](StringRef Head, StringRef Opcode, StringRef Found,
                    StringRef Missing) {
    OS << '\n'
       << formatv(Head.data(), Scope) << " {\n  switch (" << Opcode << ") {\n";
    for (const RuleGroup &G : Groups)
      OS << "  case " << Spelling.qualified(*G.Root) << ":\n    return "
         << formatv(false, Found.data(), functionName(G)) << ";\n";
    OS << "  default:\n    return " << Missing << ";\n  }\n}\n";
  };
  Switch("bool {0}select(Host &H, MachineInstr &MI, Plan &P)", "MI.getOpcode()",
         "{0}(H, P, MI)", "false");
  Switch("bool {0}hasRules(unsigned Opcode)", "Opcode", "true", "false");
  Switch("std::vector<Verdict> {0}explain(Host &H, MachineInstr &MI)",
         "MI.getOpcode()", "explain_{0}(H, MI)", "{}");
  OS << '\n';
}

static std::string emitMain(const RuleSet &Rules, const Binding &Bound,
                            const Names &Spelling, StringRef Start) {
  const Description &D = Rules.Desc;
  std::string Text = Start.str();
  raw_string_ostream OS(Text);
  OS << "#include \"Matcher/MatcherImpl.h\"\n#include "
        "\"llvm/CodeGen/TargetSubtargetInfo.h\"\n"
        "#include \"llvm/Target/TargetMachine.h\"\n\n"
     << "template class "
        "wavesel::Matcher<wavesel::generated::Host>;\n\nnamespace "
        "wavesel::generated {\n\n";
  emitEntries(OS, Rules, nullptr, Spelling);
  for (const Record *Set : D.all("RewriteSet"))
    emitEntries(OS, Rules, Set, Spelling);
  OS << "PredicateSet computePredicates(Host &Host, const MachineFunction &MF) "
        "{\n"
        "  [[maybe_unused]] const TargetSubtargetInfo *Subtarget = "
        "&MF.getSubtarget();\n"
        "  [[maybe_unused]] const TargetMachine &TM = MF.getTarget();\n"
        "  PredicateSet Available;\n";
  for (const Predicate *P : Bound.Predicates)
    OS << "  Available[" << Spelling.qualified(*P)
       << "] = " << predicateTest(*P, Bound) << ";\n";
  OS << "  return Available;\n}\n\n} // namespace wavesel::generated\n";
  return Text;
}

TableGenOutputFiles wavesel::emitBound(RuleSet &Rules, ArrayRef<Tree> Trees,
                                       const Binding &Bound, StringRef Stem) {
  static const std::vector<std::string> Suffixes = [] {
    std::vector<std::string> All;
    for (unsigned I = 0; I != NumTreeFiles; ++I)
      All.push_back("Rules" + utostr(I) + ".cpp");
    return All;
  }();
  Description &D = Rules.Desc;
  Names Spelling(D, Bound);
  auto Include = [](const Twine &File) {
    return ("#include \"" + File + "\"\n").str();
  };
  std::string Start = Notice.str() + Include(Stem + "Prefix.h");

  std::deque<BoundTreeWriter> Writers;
  for (unsigned I = 0; I != NumTreeFiles; ++I)
    Writers.emplace_back(Rules, Spelling);
  for (auto [G, T] : zip(Rules.Groups, Trees)) {
    BoundTreeWriter &W = Writers[xxh3_64bits(functionName(G)) % NumTreeFiles];
    W.addTree(G, T, "");
    if (G.Root)
      W.addExplanation(G);
  }

  TableGenOutputFiles Files;
  std::vector<std::vector<unsigned>> RuleIds;
  for (auto [Index, W] : enumerate(Writers)) {
    std::string Table = "RulesOfFile" + utostr(Index);
    RuleIds.emplace_back(W.RuleIds.keys().begin(), W.RuleIds.keys().end());
    Files.AdditionalFiles[Suffixes[Index]] =
        Start + "\nnamespace wavesel::generated {\n\nextern const unsigned " +
        Table + "[];\n" + W.Prototypes + W.finish(Table) + "\n" +
        W.Definitions + "} // namespace wavesel::generated\n";
  }
  Files.MainFile = emitMain(Rules, Bound, Spelling, Start);
  Files.AdditionalFiles["Bindings.h"] = emitBindings(D, Bound, Spelling);
  Files.AdditionalFiles["Tables.cpp"] =
      Notice.str() + Include(Stem + "Bindings.h") +
      emitTables(Rules, Bound, Spelling, RuleIds);
  Files.AdditionalFiles["Prefix.h"] =
      Notice.str() +
      "#ifndef WAVESEL_GENERATED_PREFIX_H\n#define "
      "WAVESEL_GENERATED_PREFIX_H\n\n" +
      Include(Stem + "Bindings.h") + Include(D.HostHeader) +
      Include("Matcher/Explain.h") + Include("Matcher/Matcher.h") +
      "\nextern template class wavesel::Matcher<wavesel::generated::Host>;\n\n"
      "namespace wavesel::generated {\nusing namespace llvm;\nusing Matcher = "
      "wavesel::Matcher<Host>;\n}\n\n#endif\n";
  return Files;
}
