//===- EmitRuleList.cpp - The rules as JSON, for other tools --------------===//

#include "Emit.h"
#include "llvm/Support/JSON.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

/// A path or a name need not be UTF-8.
static json::Value text(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

template <class Range, class Fn>
static json::Array listOf(const Range &Items, Fn Convert) {
  json::Array List;
  for (const auto &Item : Items)
    List.push_back(Convert(Item));
  return List;
}

static json::Value toJSON(const Predicate *P) {
  return json::Object{{"name", text(P->Name)},
                      {"code", text(P->Code)},
                      {"all", listOf(P->All, text)},
                      {"none", listOf(P->None, text)},
                      {"any", listOf(P->Any, text)}};
}

static json::Value bankName(const Bank *B) {
  return B ? text(B->Def->getValueAsString("Name")) : nullptr;
}

static void addMemory(const MemoryFacts &M, json::Object &O) {
  if (!M.AddressSpaces.empty())
    O["addressSpaces"] = M.AddressSpaces;
  if (M.VT)
    O["memoryBits"] = M.VT->Bits;
  if (M.MinAlignment)
    O["minAlignment"] = M.MinAlignment;
  if (M.Size != MemoryFacts::Unsaid)
    O["extends"] = M.Size != MemoryFacts::Whole;
}

static json::Value treeOf(const Node &N) {
  const char *Kinds[] = {"value", "number",   "constant", "immediate", "block",
                         "splat", "physical", "symbol",   "operation", "form"};
  json::Object O{{"kind", Kinds[N.K]}, {"types", listOf(N.Types, [](Type T) {
                                          return T.VT ? text(T.VT->Name)
                                                      : nullptr;
                                        })}};
  if (!N.Name.empty())
    O["name"] = text(N.Name);
  if (N.What)
    O["record"] = text(N.What->Name);
  if (N.K == Node::Number || N.K == Node::Splat)
    O["value"] = N.Literal;
  if (const auto *Class = N.as<RegClass>())
    O["bank"] = bankName(Class->InBank);
  if (const auto *CC = N.as<CondCode>()) {
    O["integerPredicate"] = CC->Integer;
    O["floatPredicate"] = CC->Float;
  }
  if (N.K == Node::Operation) {
    const Operator &Op = *N.as<Operator>();
    O["opcode"] = text(N.opcode()->Name);
    if (Op.Intrinsic)
      O["intrinsic"] = text(Op.IntrinsicName);
    if (Op.Atomic || Op.NonAtomic)
      O["atomic"] = Op.Atomic;
  }
  if (!N.Guards.empty())
    O["fragments"] =
        listOf(N.Guards, [](const Guard &G) { return text(G.Of->Name); });
  for (const Guard &G : N.Guards)
    if (G.Of->Memory)
      addMemory(*G.Of->Memory, O);
  if (!N.Children.empty())
    O["children"] = listOf(N.Children, treeOf);
  return O;
}

static json::Value unprovedReason(const Recipe &R) {
  SmallVector<const Record *> Owners{R.From->Def};
  for (const Step &S : R.Steps)
    if (S.Inst)
      Owners.push_back(S.Inst->Def);
  for (const Record *Owner : Owners)
    if (Owner->getValue("UnprovedReason"))
      return text(Owner->getValueAsString("UnprovedReason"));
  return nullptr;
}

static json::Value entryOf(const Rule &R) {
  const Pattern &P = R.pattern();
  auto [File, Line] = locationOf(P.Def);
  std::string Both = textOf(P, *R.Source);
  auto [Source, Result] = StringRef(Both).split(" => ");
  json::Object O{{"name", text(R.Emits->Name)},
                 {"file", text(File)},
                 {"line", Line},
                 {"pattern", text(Source)},
                 {"result", text(Result)},
                 {"source", treeOf(*R.Source)},
                 {"commuted", R.Source != P.Sources.data()},
                 {"condition", P.Where ? text(asWritten(P.Where)) : nullptr},
                 {"predicates", listOf(R.Emits->Predicates, toJSON)},
                 {"unproved", unprovedReason(*R.Emits)}};
  if (!R.Root) {
    O["formOf"] = text(P.FormOf->Name);
    return O;
  }
  O["opcode"] = text(R.Root->Name);
  O["complexity"] = R.Complexity;
  O["rewriteSet"] = P.RewriteSet ? text(P.RewriteSet->getName()) : nullptr;
  O["resultBanks"] = listOf(R.Emits->ResultHomes, [](const auto &Home) {
    return bankName(Home.second);
  });
  O["emits"] =
      listOf(R.Emits->Steps, [](const Step &S) { return text(S.Inst->Name); });
  return O;
}

static json::Value instructionOf(const Instruction &I) {
  auto OperandOf = [](const Instruction::Slot &S) {
    const RegClass *Class = classOf(S.What);
    const auto *O = dyn_cast<Operand>(S.What);
    return json::Object{{"name", text(S.Name)},
                        {"record", text(S.What->Name)},
                        {"class", Class ? text(Class->Name) : nullptr},
                        {"source", O && O->Free}};
  };
  return json::Object{{"name", text(I.Name)},
                      {"outputs", I.NumOutputs},
                      {"operands", listOf(I.Operands, OperandOf)},
                      {"predicates", listOf(I.Predicates, toJSON)}};
}

std::string wavesel::emitRuleList(RuleSet &Rules) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream J(OS, 1);
  J.object([&] {
    for (bool Forms : {false, true})
      J.attributeArray(Forms ? "forms" : "rules", [&] {
        for (const RuleGroup &G : Rules.Groups)
          if (Forms == !G.Root)
            for (const Rule &R : G.Rules)
              J.value(entryOf(R));
      });
    J.attributeArray("instructions", [&] {
      for (const Record *Def : Rules.Desc.all("Instruction"))
        if (Def->getValueAsString("Namespace") != "TargetOpcode")
          J.value(instructionOf(*Rules.Desc.get<Instruction>(Def)));
    });
  });
  OS << '\n';
  return Text;
}
