//===- EmitRecipe.cpp - Writing a rule's steps as a table -----------------===//

#include "EmitTree.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;

/// The type's usual name, and C++ for it.
static std::pair<std::string, std::string> spellType(int64_t Packed) {
  auto T = bit_cast<PackedType>(Packed);
  std::string Name = "s" + utostr(T.ScalarBits);
  std::string Code = "LLT::scalar(" + utostr(T.ScalarBits) + ")";
  if (T.AddrSpace >= 0) {
    Name = formatv("p{0}s{1}", T.AddrSpace, T.ScalarBits);
    Code = formatv("LLT::pointer({0}, {1})", T.AddrSpace, T.ScalarBits);
  }
  if (!T.Elements)
    return {Name, Code};
  return {formatv("{0}{1}{2}", T.Scalable ? "nxv" : "v", T.Elements, Name),
          formatv("LLT::{0}_vector({1}, {2})",
                  T.Scalable ? "scalable" : "fixed", T.Elements, Code)};
}

std::string TreeWriter::typeName(int64_t Packed) {
  auto [Name, Code] = spellType(Packed);
  Declarations[Name] =
      "constexpr uint64_t " + Name + " = typeKey(" + Code + ");\n";
  return Name;
}

static std::string entry(StringRef Kind, const Twine &Arguments) {
  return ("{A::" + Kind + ", " + Arguments + "}, ").str();
}

/// The complex pattern that the argument passes all the operands of, if any.
static const Complex *wholeComplex(const Rule &R, const Argument &A) {
  if (A.K != Argument::Matched)
    return nullptr;
  const Rule::Binding &B = R.binding(A.Name);
  return B.Operands && B.At->Children.empty() ? B.Operands->By : nullptr;
}

/// Leaves out what C++ patterns render as a whole, which varies.
static unsigned countOperands(const Rule &R, const Step &S) {
  unsigned Count = 0;
  for (const Argument &A : S.Args) {
    const Complex *C = wholeComplex(R, A);
    Count += !C ? 1 : C->HasForms ? C->NumOperands : 0;
  }
  return Count;
}

/// How many leading arguments one action can add: defaults come in runs.
static unsigned runLength(ArrayRef<Argument> Args) {
  auto Repeats = [&](const Argument &A) {
    return A.K == Argument::Number && isInt<33>(A.Literal) && !A.Part &&
           A.Literal == Args[0].Literal && A.Bits == Args[0].Bits;
  };
  return std::max<size_t>(1, Args.take_while(Repeats).size());
}

std::string TreeWriter::action(const Rule &R, const Argument &A,
                               unsigned Times) {
  // LLVM's selectors have no use for the width of a number.
  std::string Bits = D.isBound() ? ", " + utostr(A.Bits) : "";
  std::string Count = ", " + utostr(Times) + Bits;
  switch (A.K) {
  case Argument::Temp:
    return entry("Temp", Twine(A.Literal));
  case Argument::Result:
    return entry("Use", "0, " + Twine(A.Literal));
  case Argument::Physical:
    return entry("Physical", A.What ? spell(*A.What) : "0");
  case Argument::Symbol:
    return entry(
        "Number",
        (A.Name.empty() ? spell(*A.What) : "CmpInst::" + A.Name.str()) + Count);
  case Argument::Number:
    if (isInt<33>(A.Literal))
      return entry("Number", itostr(A.Literal) + Count);
    return entry("Number", utostr(Lo_32(A.Literal)) + Count) +
           entry("High", Twine(Hi_32(A.Literal)));
  case Argument::Calc: {
    std::string Code = expression(
        *A.Value, [&](StringRef Name) { return R.binding(Name).Where; });
    return entry("Calc", Twine(Functions(Code)) + ", 0, " + Twine(A.Bits));
  }
  case Argument::Rendered:
    if (!A.Name.empty())
      break;
    return entry(
        "Transform",
        Twine(Functions(formatv("M.addRenderer([&M](MachineInstrBuilder &MIB) "
                                "{{ M.withConstant({0}ULL, {1}, [&](const "
                                "MachineInstr &MI) {{ {2}; }); })",
                                uint64_t(A.Literal), A.Bits,
                                callRenderer(*cast<Transform>(A.What), -1)))));
  default:
    break;
  }

  const Rule::Binding &B = R.binding(A.Name);
  if (A.K == Argument::Constant)
    return entry("Constant", Twine(cell(B.Constant)) + Count);
  if (A.K == Argument::Payload)
    return entry("Use", operand({B.Definition, 1}) + Bits);
  if (A.K == Argument::Rendered) {
    const auto &T = *cast<Transform>(A.What);
    bool OfOperand = T.OfOperand || B.At->K == Node::Immediate;
    return entry("Transform",
                 Twine(Functions(formatv(
                     "M.addRenderer([&M](MachineInstrBuilder &MIB) {{ const "
                     "MachineInstr &MI = M.instr({0}); {1}; })",
                     cell(OfOperand ? B.Where.In : B.Definition),
                     callRenderer(T, OfOperand ? int(B.Where.Index) : -1)))));
  }
  if (const Complex *C = wholeComplex(R, A))
    return C->HasForms ? entry("UseAll", operand({B.Operands, C->NumOperands}))
                       : entry("RenderAll", Twine(cell(B.Operands)));
  if (B.Where.In && B.Where.In->K == Place::Rendered)
    return entry("Render", operand(B.Where.In->From));
  if (const Place *In = B.Where.In;
      In && In->K == Place::Operands && !In->By->HasForms)
    return entry("Render", operand(B.Where));
  return entry("Use", operand(B.Where) + Bits) +
         (A.What ? entry("OrZero", spell(*A.What)) : "");
}

std::string TreeWriter::recipe(const Rule &R) {
  unsigned Total = 0;
  for (const Step &S : R.Emits->Steps)
    Total += countOperands(R, S);
  std::string Entries = entry(
      "Start", Twine(R.Root ? ruleNumber(*R.Emits) : 0) + ", " + Twine(Total));
  for (const Place *Inner : R.Covered)
    Entries += entry("Cover", Twine(cell(Inner)));
  for (const Place *Form : R.Forms)
    Entries += entry("Absorb", Twine(cell(Form)));
  for (const Temporary &T : R.Emits->Temps) {
    bool Said = D.isBound() && !R.pattern().RewriteSet;
    std::string Class =
        Said && T.Class && !T.Class->HostChosen ? spell(*T.Class) : "-1";
    std::string InBank = Said && T.InBank ? spell(*T.InBank) : "-1";
    Entries +=
        entry("Make", Twine(Temporaries(spellType(packType(T.Ty)).second +
                                        ", " + Class + ", " + InBank +
                                        (T.Read ? "" : ", true"))));
  }
  for (const Step &S : R.Emits->Steps) {
    Entries.replace(Entries.size() - 1, 1, "\n    ");
    if (S.Inst)
      Entries +=
          entry("Begin", spell(*S.Inst) + ", " + Twine(countOperands(R, S)));
    for (ArrayRef<Argument> Left = S.Args; !Left.empty();) {
      const Argument &A = Left.front();
      unsigned Times = runLength(Left);
      Left = Left.drop_front(Times);
      Entries += action(R, A, Times);
      if (A.Part)
        Entries += entry("Part", formatv("{0}, {1}, {2}", spell(*A.Part),
                                         std::max(A.Part->Offset, 0),
                                         std::clamp(A.Part->Bits, 1, 64))
                                     .str());
    }
    for (auto [Index, Class] : S.Classes)
      Entries +=
          entry("Class", Twine(classNumber(*Class)) + ", " + Twine(Index));
  }
  return "Recipe" + utostr(Recipes(Entries));
}
