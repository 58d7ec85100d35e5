//===- Decode.cpp - What one instruction does -----------------------------===//
//
// A description gives the meaning of a vector instruction's long form. The
// other encodings leave operands out or add some, so decoding first puts their
// operands in the long form's order.
//
//===----------------------------------------------------------------------===//

#include "Decode.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace runner {
namespace {

using Declaration = wavesel::Instruction;

enum class Encoding : uint8_t { Long, Short, SDWA, ShortDPP, LongDPP };

/// An operand of the long form, with its parts flattened.
struct Part {
  StringRef Name; ///< Of the operand that it is, or is a part of.
  const wavesel::Entity *Kind;
  std::optional<NodeId> Value;

  bool isMask() const { return isLaneMask(classOf(Kind)); }
  bool isRegister() const { return classOf(Kind); }
};

/// Decodes one instruction, or one half of a V_DUAL.
class Decoder {
public:
  Decoder(Step &S, FormulaBuilder &B, const Declaration &Long);

  size_t numShortInputs() const;
  void decode(Encoding Form, ArrayRef<Operand> Outputs,
              ArrayRef<Operand> Inputs);

private:
  NodeId valueOf(const Operand &Given);
  NodeId field(const Operand &Given) { return B.number(Given.Number, 32); }
  SmallVector<Part *, 3> sources();
  void bindLong(ArrayRef<Operand> Inputs);
  void bindShort(ArrayRef<Operand> Inputs, ArrayRef<Operand> Selectors = {});
  void bindDPP(Encoding Form, ArrayRef<Operand> Inputs);
  void bindSDWA(ArrayRef<Operand> Inputs);
  NodeId readPart(const Part &P, unsigned Width);
  std::optional<NodeId> readOperand(StringRef Name, unsigned Width);
  NodeId expand(const Init *Dag, unsigned Width);
  void write(Location To, NodeId Value, bool IsMask);
  void checkUnmentioned();

  Step &S;
  FormulaBuilder &B;
  const Declaration &Long;
  SmallVector<Part, 12> Parts;
  StringSet<> Mentioned;
  /// From DPP: whether a lane takes part. From SDWA: where the result goes.
  std::optional<NodeId> Enabled;
  ArrayRef<Operand> ResultFields;
};

} // namespace

static constexpr Location VCCRegister = {Location::Scalar, false, VCC, 64};

Decoder::Decoder(Step &S, FormulaBuilder &B, const Declaration &Long)
    : S(S), B(B), Long(Long) {
  for (const Declaration::Slot &Slot :
       drop_begin(Long.Operands, Long.NumOutputs))
    for (const wavesel::Entity *Kind : partsOf(Slot.What))
      Parts.push_back({Slot.Name, Kind, std::nullopt});
}

SmallVector<Part *, 3> Decoder::sources() {
  SmallVector<Part *, 3> Found;
  for (Part &P : Parts)
    if (P.isRegister() && !P.isMask())
      Found.push_back(&P);
  return Found;
}

size_t Decoder::numShortInputs() const {
  return count_if(Parts,
                  [](const Part &P) { return P.isRegister() && !P.isMask(); });
}

NodeId Decoder::valueOf(const Operand &Given) {
  return Given.Register ? B.read(*Given.Register) : B.number(Given.Number, 64);
}

void Decoder::bindLong(ArrayRef<Operand> Inputs) {
  if (Inputs.size() != Parts.size())
    B.fail("it has " + Twine(Inputs.size()) + " inputs, and its meaning " +
           Twine(Parts.size()));
  for (auto [P, Given] : zip(Parts, Inputs))
    P.Value = valueOf(Given);
}

/// Each source may follow its modifiers, and a clamp and an output modifier may
/// end the list. VCC stands for any lane mask.
void Decoder::bindShort(ArrayRef<Operand> Inputs, ArrayRef<Operand> Selectors) {
  constexpr int64_t SignExtends = 16;
  for (auto [Index, Source] : enumerate(sources())) {
    int64_t Modifiers = 0;
    if (!Inputs.empty() && !Inputs.front().IsSource)
      Modifiers = Inputs.consume_front().Number;
    if (Inputs.empty())
      return (void)B.fail("it has fewer sources than its long form");
    Source->Value = valueOf(Inputs.consume_front());
    if (Index < Selectors.size()) {
      Source->Value = B.call(
          "sdwaSource", {B.resize(*Source->Value, 32), field(Selectors[Index]),
                         B.number(Modifiers & SignExtends ? 1 : 0, 1)});
      Modifiers &= ~SignExtends;
    }
    if (Source != Parts.begin() && !Source[-1].isRegister())
      Source[-1].Value = B.number(Modifiers, 32);
    else if (Modifiers)
      B.fail("its long form has no source modifiers");
  }
  for (auto [Given, Name] : zip(Inputs, std::array{"clamp", "omod"})) {
    Part *Named = find_if(
        Parts, [&, Name = Name](const Part &P) { return P.Name == Name; });
    if (Named != Parts.end())
      Named->Value = field(Given);
    else if (Given.Number)
      B.fail("its long form has no $" + Twine(Name));
  }
  for (Part &P : Parts)
    if (!P.Value)
      P.Value = P.isMask() ? B.read(VCCRegister)
                           : B.number(defaultOf(P.Kind).value_or(0), 32);
}

void Decoder::bindSDWA(ArrayRef<Operand> Inputs) {
  size_t NumSelectors = std::min<size_t>(numShortInputs(), 2);
  ArrayRef<Operand> Selectors = Inputs.take_back(NumSelectors);
  Inputs = Inputs.drop_back(NumSelectors);
  if (!isLaneMask(classOf(Long.Operands[0].What))) {
    ResultFields = Inputs.take_back(2);
    Inputs = Inputs.drop_back(2);
  }
  bindShort(Inputs, Selectors);
}

void Decoder::bindDPP(Encoding Form, ArrayRef<Operand> Inputs) {
  SmallVector<NodeId> Fields = map_to_vector(
      Inputs.take_back(4), [&](const Operand &Given) { return field(Given); });
  Inputs = Inputs.drop_back(4);
  // The old value is in the register of the result.
  if (Form == Encoding::LongDPP) {
    bindLong(Inputs.take_back(Parts.size()));
  } else {
    size_t Given = count_if(Inputs, std::mem_fn(&Operand::IsSource));
    bindShort(Inputs.drop_front(Given > numShortInputs()));
  }
  if (!B.Error.empty())
    return;
  Part &First = *sources().front();
  First.Value = B.call("dppSource", {*First.Value, Fields[0]});
  Enabled = B.call("dppEnables", Fields);
}

NodeId Decoder::readPart(const Part &P, unsigned Width) {
  return P.isMask() && Width == 1 ? B.laneBit(*P.Value)
                                  : B.resize(*P.Value, Width);
}

std::optional<NodeId> Decoder::readOperand(StringRef Name, unsigned Width) {
  const Part *First =
      find_if(Parts, [&](const Part &P) { return P.Name == Name; });
  if (First == Parts.end())
    return std::nullopt;
  const Record *Def =
      find_if(Long.Operands, [&](const Declaration::Slot &Slot) {
        return Slot.Name == Name && &Slot >= &Long.Operands[Long.NumOutputs];
      })->What->Def;
  if (!Def->getValue("Value"))
    return readPart(*First, Width);

  const DagInit *Names = Def->getValueAsDag("MIOperandInfo");
  auto Find = [&](StringRef PartName) -> const Part * {
    std::optional<unsigned> Index = Names->getArgNo(PartName);
    return Index ? First + *Index : nullptr;
  };
  auto Expand = [&](StringRef Field, unsigned Result,
                    FormulaBuilder::NameValues ValueOf) {
    auto WidthOf = [&](StringRef PartName) {
      return Find(PartName) ? seenWidth(Find(PartName)->Kind) : 0;
    };
    return B.expand(
        B.Library.typed(Def->getValueAsDag(Field), Def, WidthOf, Result),
        ValueOf);
  };
  auto AsGiven = [&](StringRef PartName,
                     unsigned Bits) -> std::optional<NodeId> {
    if (const Part *P = Find(PartName))
      return readPart(*P, Bits);
    return std::nullopt;
  };
  return Expand(
      "Value", Width,
      [&](StringRef PartName, unsigned Bits) -> std::optional<NodeId> {
        const Part *P = Find(PartName);
        if (P && P->isRegister() && B.constant(*P->Value) &&
            Def->getValue("ConstantValue"))
          return Expand("ConstantValue", Bits, AsGiven);
        return AsGiven(PartName, Bits);
      });
}

NodeId Decoder::expand(const Init *Dag, unsigned Width) {
  auto WidthOf = [&](StringRef Name) -> unsigned {
    for (const Declaration::Slot &Slot :
         drop_begin(Long.Operands, Long.NumOutputs))
      if (Slot.Name == Name)
        return seenWidth(Slot.What);
    for (const wavesel::Register *Use : Long.ImplicitUses)
      if (Use->Name == Name)
        return seenWidth(Use);
    return 0;
  };
  Expected<const Expr *> E = B.Library.typed(Dag, Long.Def, WidthOf, Width);
  if (E)
    for (const Expr::Node &N : (*E)->Nodes)
      if (N.Kind == Op::Name)
        Mentioned.insert(N.Text);
  return B.expand(std::move(E), [&](StringRef Name, unsigned Bits) {
    return readOperand(Name, Bits);
  });
}

void Decoder::write(Location To, NodeId Value, bool IsMask) {
  if (IsMask) {
    if (Enabled)
      Value = B.select(*Enabled, Value, B.number(0, 1));
  } else if (To.File == Location::Vector && !ResultFields.empty()) {
    Value = B.call("sdwaResult", {Value, B.read(To), field(ResultFields[0]),
                                  field(ResultFields[1])});
  } else if (To.File == Location::Vector && B.width(Value) == 16 &&
             To.Bits == 32) {
    bool NamesHalves =
        any_of(Parts, [](const Part &P) { return P.Name == "op_sel"; });
    Value = B.call("resultInWholeRegister", {Value, B.number(NamesHalves, 1)});
  } else if (To.File == Location::Scalar && To.Word == EXEC) {
    To.Bits = B.width(Value);
  }
  if (!IsMask) {
    Value = B.resize(Value, To.Bits);
    if (Enabled)
      Value = B.select(*Enabled, Value, B.read(To));
  }
  S.Outputs.push_back({To, Value, IsMask});
}

/// A meaning speaks only for the defaults of the operands that it ignores.
void Decoder::checkUnmentioned() {
  for (const Part &P : Parts) {
    const APInt *Given = B.constant(*P.Value);
    if (!Given || P.isRegister() || Mentioned.contains(P.Name))
      continue;
    if (P.Name == "cache")
      S.CachePolicy = Given->getZExtValue();
    if (!P.Kind->Def->isSubClassOf("ChangesNoValue") &&
        Given->getSExtValue() != defaultOf(P.Kind).value_or(0))
      B.fail("its meaning does not cover $" + P.Name + " = " +
             Twine(Given->getSExtValue()));
  }
}

void Decoder::decode(Encoding Form, ArrayRef<Operand> Outputs,
                     ArrayRef<Operand> Inputs) {
  if (Form == Encoding::Long)
    bindLong(Inputs);
  else if (Form == Encoding::Short)
    bindShort(Inputs);
  else if (Form == Encoding::SDWA)
    bindSDWA(Inputs);
  else
    bindDPP(Form, Inputs);
  if (!B.Error.empty())
    return;

  const Record *Def = Long.Def;
  ArrayRef<const Init *> Values;
  if (Def->getValue("Outputs"))
    Values = Def->getValueAsListInit("Outputs")->getElements();
  if (Values.size() < Long.NumOutputs ||
      Values.size() > Long.NumOutputs + Long.ImplicitDefs.size())
    return (void)B.fail("Computes needs one expression for each output");
  bool WritesLanes = false;
  for (auto [Index, Slot] :
       enumerate(ArrayRef(Long.Operands).take_front(Long.NumOutputs))) {
    Location To =
        Index < Outputs.size() ? *Outputs[Index].Register : VCCRegister;
    bool IsMask = isLaneMask(classOf(Slot.What));
    WritesLanes |= IsMask || To.File == Location::Vector;
    write(To, expand(Values[Index], seenWidth(Slot.What)), IsMask);
  }
  for (auto [Index, Written] : enumerate(Long.ImplicitDefs)) {
    std::optional<Location> To = locate(Written->Name);
    if (!To)
      return (void)B.fail("there is no register " + Written->Name);
    size_t Position = Long.NumOutputs + Index;
    write(*To,
          Position < Values.size() ? expand(Values[Position], To->Bits)
                                   : B.garbage(To->Bits),
          /*IsMask=*/false);
  }
  if (Def->getValue("Effect"))
    S.Effect = expand(Def->getValueAsDag("Effect"), 1);
  checkUnmentioned();

  bool ReadsLanes = any_of(Inputs, [](const Operand &Given) {
    return Given.Register && Given.Register->File == Location::Vector;
  });
  if (WritesLanes || (ReadsLanes && !Long.NumOutputs))
    S.Runs = Def->isSubClassOf("WritesAllLanes") ? Step::AllLanes
                                                 : Step::ActiveLanes;
}

/// The declaration that gives \p Name its meaning, and how the two differ.
static std::pair<const Declaration *, Encoding>
findLongForm(StringRef Name, Meanings &Library) {
  static constexpr std::pair<StringLiteral, Encoding> Suffixes[] = {
      {"_e64_dpp", Encoding::LongDPP}, {"_e32_dpp", Encoding::ShortDPP},
      {"_dpp", Encoding::ShortDPP},    {"_sdwa", Encoding::SDWA},
      {"_e32", Encoding::Short},       {"_e64", Encoding::Long}};
  if (const Declaration *Own = Library.instruction(Name))
    return {Own, Encoding::Long};
  for (auto [Suffix, Form] : Suffixes) {
    StringRef Stem = Name;
    if (!Stem.consume_back(Suffix))
      continue;
    for (StringRef Ending : {"_e64", "_e32"})
      if (const Declaration *Long = Library.instruction((Stem + Ending).str()))
        return {Long, Form};
    // Packed instructions have only a long form, and no suffix.
    return {Library.instruction(Stem), Encoding::LongDPP};
  }
  return {};
}

/// V_DUAL_X_X_Y_gfx11 has the outputs of X and Y, and then their inputs.
static void decodeDual(const CompiledInstr &I, Step &S, FormulaBuilder &B) {
  auto [X, Y] =
      I.Name.drop_front(strlen("V_DUAL_")).rsplit("_gfx").first.split("_X_");
  ArrayRef<Operand> Outputs = ArrayRef(I.Operands).take_front(2);
  ArrayRef<Operand> Inputs = ArrayRef(I.Operands).drop_front(2);
  for (StringRef Half : {X, Y}) {
    auto [Long, Form] = findLongForm(("V_" + Half).str(), B.Library);
    if (!Long)
      return (void)B.fail("the description does not say what V_" + Half +
                          " does");
    Decoder D(S, B, *Long);
    size_t Count = Form == Encoding::Short
                       ? D.numShortInputs()
                       : Long->flatOperands().size() - Long->NumOutputs;
    D.decode(Form, Outputs.consume_front(), Inputs.take_front(Count));
    Inputs = Inputs.drop_front(std::min(Count, Inputs.size()));
  }
}

static void decodeSingle(const CompiledInstr &I, Step &S, FormulaBuilder &B) {
  ArrayRef<Operand> Outputs = ArrayRef(I.Operands).take_front(I.NumOutputs);
  // A V_CMPX with no output is the V_CMP that writes EXEC.
  const Operand Exec{locate("EXEC"), 0, true};
  std::string Name = I.Name.str();
  if (auto [Front, Back] = I.Name.split("_nosdst");
      Front.consume_front("V_CMPX_") && !Back.empty()) {
    Name = ("V_CMP_" + Front + Back).str();
    Outputs = Exec;
  }
  auto [Long, Form] = findLongForm(Name, B.Library);
  if (!Long)
    return (void)B.fail("the description does not say what it does");
  Decoder(S, B, *Long)
      .decode(Form, Outputs, ArrayRef(I.Operands).drop_front(I.NumOutputs));
}

Step decode(const CompiledInstr &I, const FeatureSet &Features, uint32_t Mode,
            Meanings &Library) {
  Step S;
  S.Mode = Mode;
  FormulaBuilder B(S.Nodes, Library, Features, Mode);
  if (!I.Obstacle.empty())
    B.fail("its operand " + I.Obstacle + " has no value");
  else if (I.Name.starts_with("V_DUAL_"))
    decodeDual(I, S, B);
  else
    decodeSingle(I, S, B);
  S.Obstacle = std::move(B.Error);
  return S;
}

} // namespace runner
