//===- EmitTree.cpp - Writing questions and branches ----------------------===//

#include "EmitTree.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

std::string wavesel::cxxString(StringRef Text) {
  std::string Literal = "\"";
  raw_string_ostream(Literal).write_escaped(Text);
  return Literal + "\"";
}

std::string wavesel::withoutComments(StringRef Text) {
  std::string Code;
  for (StringRef Line : split(Text, '\n')) {
    if (!Line.ltrim().starts_with("//"))
      Code += Line;
    Code += '\n';
  }
  return Code;
}

/// A string does not know where it was written. It is usually in or after the
/// definition, or else in the class that sets the field.
static SMLoc findCode(const Record *Def, StringRef Field, StringRef Code) {
  SmallVector<SMLoc> Near(reverse(Def->getLoc()));
  Near.push_back(Def->getValue(Field)->getLoc());
  for (bool Forwards : {true, false})
    for (SMLoc Loc : Near) {
      unsigned Buffer = SrcMgr.FindBufferContainingLoc(Loc);
      if (!Buffer)
        continue;
      // The lexer drops nothing from a code block, carriage returns included.
      StringRef Text = SrcMgr.getMemoryBuffer(Buffer)->getBuffer();
      size_t At =
          Text.find(Code, Forwards ? Loc.getPointer() - Text.data() : 0);
      if (At != StringRef::npos)
        return SMLoc::getFromPointer(Text.data() + At);
    }
  return Near.front();
}

std::string wavesel::located(const Record *Def, StringRef Field,
                             StringRef Code) {
  auto [File, Line] = locationOf(findCode(Def, Field, Code));
  return formatv("#line {0} {1}\n{2}\n", std::max(Line, 1U), cxxString(File),
                 Code);
}

std::string wavesel::locatedCode(const Fragment &F, Question::Kind K) {
  if (K == Question::InstrCode)
    return located(F.Def, "GISelPredicateCode", F.InstrCode);
  if (K == Question::LeafCode)
    return located(F.Def, "GISelLeafPredicateCode", F.LeafCode);
  return located(F.Def, "ImmediateCode", F.ImmCode);
}

std::string wavesel::functionName(const RuleGroup &G) {
  std::string Name = G.FormsOf ? "match_" + G.FormsOf->Name.str()
                     : G.RewriteSet
                         ? (G.RewriteSet->getName() + "_" + G.Root->Name).str()
                         : "select_" + G.Root->Name.str();
  std::replace_if(
      Name.begin(), Name.end(), [](char C) { return !isAlnum(C); }, '_');
  return Name;
}

unsigned TreeWriter::cell(const void *Holder) {
  return Holder ? Cells.try_emplace(Holder, Cells.size() + 1).first->second : 0;
}

std::string TreeWriter::operand(Position At) {
  return utostr(cell(At.In)) + ", " + utostr(At.Index);
}

std::string TreeWriter::lookUp(const Place &P) {
  std::string From = operand(P.From);
  return utostr(cell(&P)) + ", " + From;
}

std::string TreeWriter::expression(const Expr &E,
                                   function_ref<Position(StringRef)> Where) {
  auto Number = [&](StringRef Name) {
    return "M.number(" +
           utostr(cell(&*Shared.Places.find({Place::Constant, Where(Name)}))) +
           ")";
  };
  auto Register = [&](StringRef Name) {
    return "M.reg(" + operand(Where(Name)) + ")";
  };
  auto Flag = [&](StringRef Name, StringRef Flag) {
    return "M.hasFlag(" + operand(Where(Name)) +
           ", MachineInstr::" + Flag.str() + ")";
  };
  auto Has = [&](const Record *Def) {
    return "M.has(" + predicateBit(*D.get<Predicate>(Def)) + ")";
  };
  // The checks have written every expression once already.
  return cantFail(toCxx(E, {Number, Register, Flag, Has, "M.Host."}));
}

/// The C++ of a question that is worth remembering the answer to.
std::string TreeWriter::askCode(const Question &Q) {
  if (Q.K == Question::Where)
    return expression(*Q.Condition, [&](StringRef Index) {
      return Q.Operands[std::stoi(Index.str())];
    });
  SmallVector<std::string> Operands;
  for (Position At : Q.Operands)
    Operands.push_back("&M.operand(" + operand(At) + ")");
  std::string Subject = "M.operand(" + operand(Q.At) + ")";
  if (Q.K == Question::InstrCode)
    Subject = "M.instr(" + utostr(cell(Q.At.In)) + ")";
  else if (Q.At.In && Q.At.In->K == Place::Constant)
    Subject = "M.number(" + utostr(cell(Q.At.In)) + ")";
  return callCode(Q, Subject, "{" + join(Operands, ", ") + "}");
}

std::string TreeWriter::ask(const Question &Q) {
  auto OfOperand = [&](StringRef Method, const Twine &More = "") {
    return ("M." + Method + "(" + operand(Q.At) + More + ")").str();
  };
  auto OfCell = [&](StringRef Method, const Twine &More = "") {
    return ("M." + Method + "(" + Twine(cell(Q.At.In)) + More + ")").str();
  };
  std::string Detail = ", " + itostr(Q.Detail);
  switch (Q.K) {
  case Question::Opcode:
  case Question::HasDefinition:
    return (Q.At.In->K == Place::PastCopies ? "M.opcodePastCopies("
                                            : "M.opcode(") +
           lookUp(*Q.At.In) + ")";
  case Question::NumOperands:
    return OfCell("numOperands");
  case Question::Type:
    return OfOperand("type");
  case Question::PointerBits:
    return OfOperand("pointerBits");
  case Question::Bank:
    return OfOperand("bank");
  case Question::Symbol:
    return OfOperand("symbol");
  case Question::Number:
    return OfCell("number");
  case Question::MemoryBytes:
    return OfCell("memoryBytes");
  case Question::MemoryScalarBits:
    return OfCell("memoryScalarBits");
  case Question::Holds:
    return "M.has(" + predicateBit(*cast<Predicate>(Q.What)) + ")";
  case Question::InClass:
    return OfOperand("inClass", ", " + Twine(classNumber(*Q.Class)));
  case Question::IsPointer:
  case Question::IsPointerSized:
    return OfOperand("isPointerSized",
                     Q.K == Question::IsPointer ? ", true" : ", false");
  case Question::IsImmediate:
    return OfOperand("operand") + ".isImm()";
  case Question::IsRegister:
    return OfOperand("value") + ".isValid()";
  case Question::IsBlock:
    return OfOperand("operand") + ".isMBB()";
  case Question::IsConstant:
    return "M.isConstant(" + lookUp(*Q.At.In) + ")";
  case Question::IsRendered:
    return "M.rendered(" + lookUp(*Q.At.In) + ")";
  case Question::IsSplat:
    return OfOperand("isSplat", Detail);
  case Question::Same:
    return OfOperand("same", ", " + operand(Q.Operands[0]) +
                                 (Q.Detail ? ", true" : ""));
  case Question::HasUses:
    return OfOperand("hasUses", Detail);
  case Question::MemoryIsWhole:
    return OfCell("memoryIsWhole");
  case Question::MemoryIsNarrow:
    return OfCell("memoryIsNarrow");
  case Question::MemoryAligned:
    return OfCell("memoryAligned", Detail);
  case Question::MemoryOrdering:
    return OfCell("memoryOrdering", ", 0x" + utohexstr(Q.Detail, true));
  case Question::MemorySpace:
    return OfCell("memorySpace",
                  formatv(", {{{0}}", iterator_range(Q.Spaces)).str());
  case Question::CanFold:
    return OfCell("canFold");
  case Question::Matches: {
    const Complex &C = *Q.At.In->By;
    std::string Name = functionName({nullptr, &C, nullptr, {}});
    Declarations[Name] =
        C.HasForms ? "Matcher::Forms " + Name + ";\n"
                   : "static std::optional<Matcher::RendererList> " + Name +
                         "(Host &H, MachineOperand &MO) {\n  return " +
                         callMatcher(C) + ";\n}\n";
    return "M.matches(" + lookUp(*Q.At.In) + ", " + Name + ")";
  }
  default:
    unsigned Number = Predicates(askCode(Q));
    return formatv("M.once({0}, test{1})", cell(&Q), Number);
  }
}

std::string TreeWriter::answer(const Question &Q, const Answer &A) {
  if (A.What)
    return spell(*A.What);
  if (!A.Name.empty())
    return "CmpInst::" + A.Name.str();
  if (Q.K == Question::Type)
    return typeName(A.Number);
  return A.Number == INT64_MIN ? "INT64_MIN" : itostr(A.Number);
}

std::string TreeWriter::test(const Question &Q, const Answer &A) {
  if (!Asked.contains(&Q))
    Asked[&Q] = ask(Q);
  if (Q.isYesOrNo())
    return Asked[&Q];
  return Asked[&Q] + " == " + answer(Q, A);
}

static std::string indentBy(unsigned Depth) {
  return std::string(2 * Depth, ' ');
}

void TreeWriter::writeLeaf(const Rule &R, std::string Conditions,
                           unsigned Depth) {
  auto [File, Line] = locationOf(R.pattern().Def);
  raw_string_ostream OS(Body);
  OS << indentBy(Depth) << "// ";
  OS.write_escaped(sys::path::filename(File)) << ':' << Line << ": ";
  OS.write_escaped(textOf(R.pattern(), *R.Source)) << '\n';
  std::string Recipe = recipe(R);
  OS << indentBy(Depth) << "if (" << Conditions
     << (R.Root ? "M.emit(" + Recipe + ")" : "M.yield(" + Recipe + ", Out)")
     << ")\n"
     << indentBy(Depth + 1) << "return true;\n";
}

/// How many tests and rules the branches hold.
static size_t sizeOf(ArrayRef<Branch> Branches) {
  size_t Size = 0;
  for (const Branch &B : Branches) {
    Size += B.Matched != nullptr;
    for (const Tree &Inner : make_second_range(B.Cases))
      Size += 1 + sizeOf(Inner);
  }
  return Size;
}

/// A compiler's time grows faster than the size of a function.
constexpr size_t MaxFunctionSize = 400;

void TreeWriter::writePart(ArrayRef<Branch> Branches, unsigned Depth) {
  std::string Outer = std::exchange(Body, "");
  writeTree(Branches, 1);
  auto [Known, New] = PartsByCode.try_emplace(
      withoutComments(Body), "part" + utostr(PartsByCode.size()));
  if (New)
    Trees += "\nLLVM_ATTRIBUTE_NOINLINE static bool " + Known->second +
             "(Matcher &M) {\n" + Body + "  return false;\n}\n";
  Body = std::move(Outer);
  Body += indentBy(Depth) + "if (" + Known->second + "(M))\n" +
          indentBy(Depth + 1) + "return true;\n";
}

void TreeWriter::writeBranch(const Branch &B, unsigned Depth, bool Split) {
  std::string Indent = indentBy(Depth), And = " &&\n" + indentBy(Depth + 2);
  auto WriteInner = [&](const Tree &Inner) {
    if (Split)
      writePart(Inner, Depth + 1);
    else
      for (const Branch &Next : Inner)
        writeBranch(Next, Depth + 1, false);
  };
  if (B.Cases.size() > 1 && !B.Ask->isYesOrNo()) {
    Body += Indent + "switch (" + ask(*B.Ask) + ") {\n";
    for (const auto &[Expect, Inner] : B.Cases) {
      Body += Indent + "case " + answer(*B.Ask, Expect) + ":\n";
      WriteInner(Inner);
      Body += Indent + "  break;\n";
    }
    Body += Indent + "}\n";
    return;
  }
  if (B.Matched)
    writeLeaf(*B.Matched, "", Depth);
  for (const auto &[Expect, Below] : B.Cases) {
    // Tests with nothing between them make one condition.
    std::string Conditions = test(*B.Ask, Expect);
    const Tree *Inner = &Below;
    while (Inner->size() == 1 && Inner->front().Cases.size() == 1) {
      const Branch &Only = Inner->front();
      Conditions += And + test(*Only.Ask, Only.Cases[0].first);
      Inner = &Only.Cases[0].second;
    }
    if (Inner->size() == 1 && Inner->front().Matched) {
      writeLeaf(*Inner->front().Matched, Conditions + And, Depth);
      continue;
    }
    Body += Indent + "if (" + Conditions + ") {\n";
    WriteInner(*Inner);
    Body += Indent + "}\n";
  }
}

/// Writes what fits in this function, and calls others for the rest.
void TreeWriter::writeTree(ArrayRef<Branch> Branches, unsigned Depth) {
  for (bool First = true; !Branches.empty(); First = false) {
    size_t Count = 1, Size = sizeOf(Branches[0]);
    bool TooLarge = Size > MaxFunctionSize;
    while (Count != Branches.size() &&
           (Size += sizeOf(Branches[Count])) <= MaxFunctionSize)
      ++Count;
    if (First || TooLarge)
      for (const Branch &B : Branches.take_front(Count))
        writeBranch(B, Depth, TooLarge);
    else
      writePart(Branches.take_front(Count), Depth);
    Branches = Branches.drop_front(Count);
  }
}

void TreeWriter::addTree(const RuleGroup &G, const Tree &T, StringRef Linkage) {
  Cells.clear();
  Asked.clear();
  Body.clear();
  if (G.Root)
    writeTree(T, 1);
  else
    for (const Branch &B : T)
      writeBranch(B, 1, false);
  Trees += formatv(
      "\n{0}bool {1}(Host &H, Plan &P, {2}) {{\n", Linkage, functionName(G),
      G.Root ? "MachineInstr &Subject" : "MachineOperand &Subject, Cell &Out");
  // The alternatives of a fragment often give several opcodes the same tree.
  auto [Twin, New] =
      TreesByCode.try_emplace(withoutComments(Body), functionName(G));
  if (!New && G.Root) {
    Trees += "  return " + Twin->second + "(H, P, Subject);\n}\n";
    return;
  }
  Trees += "  Frame<" + utostr(Cells.size() + 1) +
           "> F;\n  [[maybe_unused]] Matcher M(H, P, ThisFile, F, Subject);\n";
  Trees += Body + "  return false;\n}\n";
}

/// Whether the test is of the subtarget, or of the root's intrinsic, types or
/// banks.
static bool isBasic(const Rule &R, const Test &T) {
  const Question &Q = *T.Ask;
  if (Q.K == Question::Holds)
    return true;
  if (Q.At.In || (T.After >= 0 && !isBasic(R, R.Tests[T.After])))
    return false;
  return Q.K == Question::NumOperands ||
         (Q.K == Question::Symbol && T.Expect.What) ||
         ((Q.K == Question::Type || Q.K == Question::Bank) &&
          Q.At.Index < R.Source->Types.size());
}

void TreeWriter::addExplanation(const RuleGroup &G) {
  Numbering<std::string> Checks;
  std::string Script;
  for (const Rule &R : G.Rules) {
    std::string Lines = "\nrule " + utostr(ruleNumber(*R.Emits));
    for (bool Basic : {true, false}) {
      for (const Test &T : R.Tests)
        if (isBasic(R, T) == Basic)
          Lines += "\n" + utostr(Checks(test(*T.Ask, T.Expect))) + " " +
                   describeFailure(R, T);
      Lines += Basic ? "\nfits" : "";
    }
    Script += "\n      " + cxxString(Lines);
  }
  raw_string_ostream OS(Trees);
  OS << "\n[[gnu::cold]] std::vector<Verdict> explain_" << functionName(G)
     << "(Host &H, MachineInstr &Subject) {\n"
     << "  Plan P;\n  Frame<" << Cells.size() + 1 << "> F;\n"
     << "  Matcher M(H, P, ThisFile, F, Subject);\n"
     << "  auto Passes = [&](unsigned Check) -> bool {\n    switch (Check) {\n";
  for (auto [Number, Check] : enumerate(Checks.keys()))
    OS << "    case " << Number << ": return " << Check << ";\n";
  OS << "    }\n    return false;\n  };\n  return explainRules(" << Script
     << ",\n      ThisFile.Rules, Passes);\n}\n";
}

std::string TreeWriter::finish(StringRef Rules) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (const std::string &Declaration : make_second_range(Declarations))
    OS << Declaration;
  for (auto [Number, Code] : enumerate(Predicates.keys()))
    OS << "static bool test" << Number << "(Matcher &M) { return " << Code
       << "; }\n";
  for (auto [Number, Code] : enumerate(Functions.keys()))
    OS << "static int64_t compute" << Number << "(Matcher &M) { return " << Code
       << "; }\n";
  OS << "static constexpr Matcher::Function *Functions[] = {\n";
  for (size_t Number = 0; Number != Functions.size(); ++Number)
    OS << "    compute" << Number << ",\n";
  OS << "    nullptr};\nstatic constexpr Temporary Temporaries[] = {\n";
  for (const std::string &Temporary : Temporaries.keys())
    OS << "    {" << Temporary << "},\n";
  OS << "    {LLT()}};\n[[maybe_unused]] static constexpr Matcher::Program "
        "ThisFile "
        "= {Temporaries, Functions, "
     << Rules << "};\n\n"
     << "using A = Action;\n";
  for (auto [Number, Entries] : enumerate(Recipes.keys()))
    OS << "static constexpr Action Recipe" << Number << "[] = {\n    "
       << Entries << "{A::End}};\n";
  OS << Trees;
  return Text;
}
