//===- EmitTables.cpp - The bindings header and the runtime's tables ------===//

#include "EmitTables.h"
#include "Checks.h"
#include "EmitTree.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

static StringRef suffixOf(Entity::Kind K) {
  return K == Entity::Kind::RegClass ? "RegClassID"
         : K == Entity::Kind::Bank   ? "ID"
                                     : "";
}

std::string Names::enumerator(const Entity &E) const {
  // The names of anonymous records shift with every edit.
  if (isa<Predicate>(E) && E.Def->isAnonymous())
    return "Unnamed" +
           utostr(find(Bound.Predicates, &E) - Bound.Predicates.begin());
  return (E.Name + suffixOf(E.K)).str();
}

std::string Names::qualified(const Entity &E) const {
  if (isa<Operator>(E))
    return formatv("{0} /*{1}*/", Bound.Numbers.lookup(&E), E.Name);
  if (isa<Instruction>(E) && !Bound.Numbers.contains(&E))
    return "TargetOpcode::" + E.Name.str();
  return (D.Namespace + (isa<Predicate>(E) ? "::Pred::" : "::") + enumerator(E))
      .str();
}

std::string wavesel::emitBindings(const Description &D, const Binding &Bound,
                                  const Names &Spelling) {
  std::string Text = Notice.str();
  raw_string_ostream OS(Text);
  OS << "#ifndef WAVESEL_GENERATED_BINDINGS_H\n#define "
        "WAVESEL_GENERATED_BINDINGS_H\n\n"
     << "#include \"Matcher/Tables.h\"\n\nnamespace wavesel::" << D.Namespace
     << " {\n";
  // With all of LLVM's names here, declaring one more recompiles little.
  auto All = Bound.Installed;
  for (auto [What, Number] : Bound.Numbers)
    All[{What->K, Number}] = What->Name;
  for (Entity::Kind K : {Entity::Kind::Instruction, Entity::Kind::Register,
                         Entity::Kind::RegClass, Entity::Kind::SubRegIndex,
                         Entity::Kind::Bank}) {
    OS << "enum : unsigned {\n";
    for (auto [Key, Name] : All)
      if (Key.first == K)
        OS << "  " << Name << suffixOf(K) << " = " << Key.second << ",\n";
    OS << "};\n";
  }
  OS << "namespace Pred {\nenum : unsigned {\n";
  for (const Predicate *P : Bound.Predicates)
    OS << "  " << Spelling.enumerator(*P) << ",\n";
  OS << "};\n} // namespace Pred\n} // namespace wavesel::" << D.Namespace
     << "\n\n";

  StringRef Host = D.Host;
  Host.consume_front("::");
  auto [Scope, Class] = Host.rsplit("::");
  if (Class.empty())
    OS << "class " << Host << ";\n";
  else
    OS << "namespace " << Scope << " {\nclass " << Class << ";\n}\n";
  StringRef Entries =
      "bool select(Host &, llvm::MachineInstr &, Plan &);\n"
      "bool hasRules(unsigned Opcode);\n"
      "std::vector<Verdict> explain(Host &, llvm::MachineInstr &);\n";
  OS << "\nnamespace wavesel::generated {\nusing Host = ::" << Host << ";\n"
     << "PredicateSet computePredicates(Host &, const llvm::MachineFunction "
        "&);\n"
     << Entries;
  for (const Record *Set : D.all("RewriteSet"))
    OS << "namespace " << Set->getName() << " {\n" << Entries << "}\n";
  OS << "} // namespace wavesel::generated\n\n#endif\n";
  return Text;
}

namespace {

class TableWriter {
public:
  TableWriter(RuleSet &Rules, const Binding &Bound, const Names &Spelling)
      : Rules(Rules), D(Rules.Desc), Bound(Bound), Spelling(Spelling) {}

  std::string rules();
  std::string instructions();
  std::string budget();
  std::string admitted();
  std::string mismatch();

  /// The arrays and functions that the tables point to.
  std::string Support;

  /// An ArrayRef's initialiser. Equal arrays are written once.
  std::string array(StringRef Element, ArrayRef<std::string> Items,
                    StringRef Separator = ", ");

private:
  template <class Range> std::string numbers(const Range &Entities);
  std::string source(const Operand &O);
  std::string operand(const Entity *What);

  RuleSet &Rules;
  Description &D;
  const Binding &Bound;
  const Names &Spelling;
  Numbering<std::string> Arrays;
  std::set<std::string> Defined;
};

} // namespace

std::string TableWriter::array(StringRef Element, ArrayRef<std::string> Items,
                               StringRef Separator) {
  if (Items.empty())
    return "{}";
  std::string List = join(Items, Separator);
  std::string Name = "List" + utostr(Arrays(Element.str() + List));
  if (Defined.insert(Name).second)
    Support +=
        formatv("static constexpr {0} {1}[] = {{{2}};\n", Element, Name, List);
  return Name;
}

template <class Range> std::string TableWriter::numbers(const Range &Entities) {
  SmallVector<std::string> Items;
  for (const Entity *E : Entities)
    Items.push_back(Spelling.qualified(*E));
  return array("uint16_t", Items);
}

std::string TableWriter::source(const Operand &O) {
  SmallVector<std::string, 2> Names;
  for (const Record *Function : {O.Free, O.Literal}) {
    auto Has = [&](const Record *Def) {
      return "Available[" + Spelling.qualified(*D.get(Def)) + "]";
    };
    std::string Code = cantFail(sourceTest(Function, Has));
    std::string &Name = Names.emplace_back("accepts" + utostr(Arrays(Code)));
    if (Defined.insert(Name).second)
      Support += formatv("static bool {0}(int64_t Value, const PredicateSet "
                         "&Available) {{\n  return {1};\n}\n",
                         Name, Code);
  }
  return array("SourceInfo", {"{" + join(Names, ", ") + "}"});
}

std::string TableWriter::operand(const Entity *What) {
  const RegClass *Class = classOf(What);
  if (!Class)
    return "{nullptr, -1, -1, 0}";
  const auto *O = dyn_cast<Operand>(What);
  return formatv("{{{0}, {1}, {2}, {3}}", O && O->Free ? source(*O) : "nullptr",
                 Class->HostChosen ? "-1" : Spelling.qualified(*Class),
                 Class->InBank ? Spelling.qualified(*Class->InBank) : "-1",
                 Class->Bits);
}

std::string TableWriter::instructions() {
  std::map<unsigned, std::string> ByOpcode;
  DenseMap<const Entity *, std::string> Known;
  for (auto [What, Opcode] : Bound.Numbers) {
    const auto *I = dyn_cast<Instruction>(What);
    if (!I || I->Generic)
      continue;
    SmallVector<std::string> Operands;
    for (const Entity *O : I->flatOperands()) {
      if (!Known.contains(O))
        Known[O] = operand(O);
      Operands.push_back(Known[O]);
    }
    std::string Predicates = numbers(I->Predicates);
    ByOpcode[Opcode] =
        formatv("{{{0}, {1}, {2}, {3}}", Spelling.qualified(*I),
                cxxString(I->Name), Predicates, array("OperandInfo", Operands));
  }
  return array("InstructionInfo",
               SmallVector<std::string>(make_second_range(ByOpcode)),
               ",\n    ");
}

std::string TableWriter::rules() {
  std::vector<std::string> Items;
  for (const Recipe *R : Rules.ById) {
    auto [File, Line] = locationOf(R->From->Def);
    Items.push_back(formatv("{{{0}, {1}, {2}, {3}}", cxxString(R->Name),
                            cxxString(textOf(*R->From, R->From->Sources[0])),
                            cxxString(File), Line));
  }
  return array("RuleInfo", Items, ",\n    ");
}

std::string TableWriter::budget() {
  if (!D.TheBudget)
    return "{0, 0, {}, {}}";
  const Budget &B = *D.TheBudget;
  std::string Scarce = "0U";
  for (const Bank *One : B.Scarce)
    Scarce += " | 1U << " + Spelling.qualified(*One);
  SmallVector<std::string> Limits;
  for (const Budget::Limit &L : B.Limits)
    Limits.push_back(formatv("{{{0}, {1}, {2}, {3}}", cxxString(L.Glob),
                             numbers(L.When), L.Reads, L.Literals));
  std::string Implicit = numbers(B.ImplicitReads);
  return formatv("{{{0}, {1}, {2}, {3}}", Scarce,
                 Spelling.qualified(*B.Plentiful), Implicit,
                 array("LimitInfo", Limits, ",\n    "));
}

std::string TableWriter::admitted() {
  auto List = [](ArrayRef<StringRef> Items) {
    return cxxString(";" + join(Items, ";") + ";");
  };
  SmallVector<std::string> Entries;
  StringSet<> Named;
  for (const Admitted &Entry : Bound.Admissions) {
    Named.insert_range(Entry.Operations);
    SmallVector<std::string> Types;
    for (const std::vector<StringRef> &Choices : Entry.Types)
      Types.push_back(List(Choices));
    Entries.push_back(formatv("{{{0}, {1}, {2}, false}", List(Entry.Operations),
                              array("const char *", Types),
                              cxxString(Entry.Features)));
  }
  for (auto [What, Number] : Bound.Numbers)
    if (const auto *Op = dyn_cast<Operator>(What);
        Op && !Named.contains(Op->IntrinsicName))
      Entries.push_back("{" + List({Op->IntrinsicName}) +
                        ", {}, \"\", true /*only a rule names it*/}");
  return array("AdmissionInfo", Entries, ",\n    ");
}

std::string TableWriter::mismatch() {
  return formatv(R"(
std::string describeMismatch(const llvm::MCInstrInfo &Instrs, const llvm::MCRegisterInfo &Regs) {{
  unsigned Major, Minor, Patch;
  LLVMGetVersion(&Major, &Minor, &Patch);
  std::string Version = std::to_string(Major) + "." + std::to_string(Minor) + "." + std::to_string(Patch);
  if (Version != "{0}.{1}.{2}")
    return "it was built for LLVM {0}.{1}.{2}, and this is LLVM " + Version;
  if (Instrs.getNumOpcodes() != {3} || Regs.getNumRegs() != {4} || Regs.getNumRegClasses() != {5})
    return "it was built for an LLVM with other instructions or registers";
  for (const InstructionInfo &I : Instructions)
    if (Instrs.getName(I.Opcode) != I.Name || Instrs.get(I.Opcode).getNumOperands() != I.Operands.size())
      return std::string("it was built for an LLVM with another ") + I.Name;
  return "";
}
)",
                 LLVM_VERSION_MAJOR, LLVM_VERSION_MINOR, LLVM_VERSION_PATCH,
                 Bound.NumOpcodes, Bound.NumRegisters, Bound.NumClasses);
}

std::string wavesel::emitTables(RuleSet &Rules, const Binding &Bound,
                                const Names &Spelling,
                                ArrayRef<std::vector<unsigned>> RuleIds) {
  TableWriter W(Rules, Bound, Spelling);
  SmallVector<std::string> Predicates;
  for (const Predicate *P : Bound.Predicates)
    Predicates.push_back(cxxString(Spelling.enumerator(*P)));
  std::string Tables =
      "const llvm::ArrayRef<RuleInfo> Rules = " + W.rules() + ";\n";
  Tables += "const llvm::ArrayRef<InstructionInfo> Instructions = " +
            W.instructions() + ";\n";
  Tables += "const BudgetInfo Budget = " + W.budget() + ";\n";
  Tables +=
      "const llvm::ArrayRef<AdmissionInfo> Admitted = " + W.admitted() + ";\n";
  Tables += "const llvm::ArrayRef<const char *> PredicateNames = " +
            W.array("const char *", Predicates) + ";\n";
  for (auto [Index, Ids] : enumerate(RuleIds))
    Tables +=
        formatv("extern const unsigned RulesOfFile{0}[] = {{{1}};\n", Index,
                Ids.empty() ? "0" : formatv("{0}", iterator_range(Ids)).str());
  return "#include \"llvm-c/Core.h\"\n#include "
         "\"llvm/MC/MCInstrInfo.h\"\n#include \"llvm/MC/MCRegisterInfo.h\"\n"
         "#include \"llvm/Support/MathExtras.h\"\n\nnamespace "
         "wavesel::generated {\n\n" +
         W.Support + "\n" + Tables + W.mismatch() +
         "\n} // namespace wavesel::generated\n";
}
