//===- PatternNodes.cpp - Searching and printing pattern trees ------------===//

#include "Patterns.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

const Node *Node::find(function_ref<bool(const Node &)> Test) const {
  if (Test(*this))
    return this;
  for (const Node &Child : Children)
    if (const Node *Found = Child.find(Test))
      return Found;
  return nullptr;
}

const Node *Node::findName(StringRef Wanted) const {
  return find([&](const Node &N) { return N.Name == Wanted; });
}

SmallVector<StringRef> Node::names() const {
  SmallVector<StringRef> Names;
  find([&](const Node &N) {
    if (!N.Name.empty())
      Names.push_back(N.Name);
    return false;
  });
  return Names;
}

const Node *Node::findArgument(const Guard &G, StringRef Parameter) const {
  auto Found = llvm::find(G.Of->Parameters, Parameter);
  if (Found == G.Of->Parameters.end())
    return Parameter == "value" ? this : nullptr;
  unsigned Label = G.FirstLabel + (Found - G.Of->Parameters.begin());
  return find([&](const Node &N) { return is_contained(N.Labels, Label); });
}

const Instruction *Node::opcode() const {
  const auto *Op = as<Operator>();
  if (!Op)
    return nullptr;
  if (Op->IfFloat && !Children.empty() && Children[0].type().VT->Float)
    return Op->IfFloat;
  for (const Guard &G : Guards) {
    MemoryFacts::Extension Size =
        G.Of->Memory ? G.Of->Memory->Size : MemoryFacts::Unsaid;
    if (Size == MemoryFacts::Sign && Op->IfSignExtend)
      return Op->IfSignExtend;
    if (Size == MemoryFacts::Zero && Op->IfZeroExtend)
      return Op->IfZeroExtend;
  }
  return Op->Opcode;
}

std::string wavesel::asWritten(const Init *Expression) {
  // A dag prints a bare name as ?:$name.
  std::string Text = Expression->getAsString();
  return join(split(Text, "?:"), "");
}

static void print(const Node &N, std::string &Text) {
  if (N.K == Node::Calc) {
    Text += asWritten(N.Dag);
    return;
  }
  if (N.K == Node::Output) {
    Text += ("(Output $" + N.Name + ", " + Twine(N.Literal) + ")").str();
    return;
  }
  bool Applied = !N.Children.empty() || N.K == Node::Emit;
  if (Applied)
    Text += '(';
  size_t Start = Text.size();
  if (N.K == Node::Number)
    Text += itostr(N.Literal);
  else if (N.K == Node::Splat)
    Text += N.Literal ? "immAllOnesV" : "immAllZerosV";
  else if (N.What)
    Text += N.What->Name;
  else if (N.K != Node::Value)
    Text += N.K == Node::Physical ? "zero_reg" : "undef_tied_input";
  else if (N.Name.empty())
    Text += "srcvalue";
  if (!N.Guards.empty())
    Text += ("<" + N.Guards.back().Of->Name + ">").str();
  if ((N.K == Node::Operation || N.K == Node::Constant) && N.type().VT)
    Text += ("." + N.type().VT->Name).str();
  if (!N.Name.empty())
    Text += ((Text.size() == Start ? "$" : ":$") + N.Name).str();
  ListSeparator Comma(",");
  for (const Node &Child : N.Children) {
    if (Child.IsDefault)
      continue;
    Text += Comma;
    Text += ' ';
    print(Child, Text);
  }
  if (Applied)
    Text += ')';
}

std::string Node::str() const {
  std::string Text;
  print(*this, Text);
  return Text;
}
