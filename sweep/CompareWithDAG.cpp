//===- CompareWithDAG.cpp - SelectionDAG's code as the reference ----------===//
//
// SelectionDAG's code runs twice, with different garbage. Only the bits on
// which those runs agree are certain.
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "Interpreter.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using runner::Event;

namespace sweep {

/// Without what only says where the register allocator put the operands.
static std::string operationOf(const Event &E) {
  static const Regex Placement("_(nsa|vgprcd|mac|twoaddr|threeaddr)");
  std::string Name = E.Name;
  while (Placement.match(Name))
    Name = Placement.sub("", Name);
  return Name;
}

static std::optional<std::string> compareEvents(const Event &Ours,
                                                const Event &DAG,
                                                const Event &Again,
                                                bool ReturnsHalf) {
  if (operationOf(Ours) != operationOf(DAG) ||
      Ours.OutputBits != DAG.OutputBits ||
      Ours.Sources.size() != DAG.Sources.size())
    return formatv("{0} has {1} words of sources and {2} bits of results, and "
                   "SelectionDAG's {3} has {4} and {5}",
                   Ours.Name, Ours.Sources.size(), Ours.OutputBits, DAG.Name,
                   DAG.Sources.size(), DAG.OutputBits);
  if (Ours.Modifiers != DAG.Modifiers)
    return formatv("{0} has the modifiers {1}, and SelectionDAG's {2}",
                   Ours.Name, iterator_range(Ours.Modifiers),
                   iterator_range(DAG.Modifiers));
  if (Ours.ActiveLanes != DAG.ActiveLanes)
    return formatv("{0} runs in lanes {1:x}, and SelectionDAG's in {2:x}",
                   Ours.Name, Ours.ActiveLanes, DAG.ActiveLanes);
  // An export of pairs of halves ignores its last two sources.
  size_t Used = StringRef(Ours.Name).starts_with("EXP") && Ours.Modifiers[2]
                    ? 2
                    : Ours.Sources.size();
  bool HasOneHalf =
      ReturnsHalf || StringRef(Ours.Name).contains("STORE_FORMAT_D16_X_");
  for (auto [Word, Got, Wanted, Repeated] :
       enumerate(Ours.Sources, DAG.Sources, Again.Sources))
    for (auto [A, B, C] : zip(Got, Wanted, Repeated))
      for (uint32_t Half : {0xffffU, 0xffff0000U})
        if (Word < Used && !(HasOneHalf && !Word && Half >> 16) &&
            (A ^ B) & Half && !((B ^ C) & Half))
          return formatv("word {0} of the sources of {1} is {2:x}, and "
                         "SelectionDAG's {3:x}",
                         Word, Ours.Name, A, B);
  return std::nullopt;
}

static std::optional<std::string>
compareDescriptors(const runner::CompiledFunction &Ours,
                   const runner::CompiledFunction &DAG) {
  auto Essentials = [](const amdhsa::kernel_descriptor_t &KD) {
    return std::tuple(KD.kernarg_size, KD.kernarg_preload,
                      KD.group_segment_fixed_size);
  };
  if (Ours.Descriptor &&
      Essentials(*Ours.Descriptor) != Essentials(*DAG.Descriptor))
    return "the kernel descriptor asks for other arguments or LDS than "
           "SelectionDAG's";
  return std::nullopt;
}

std::optional<std::string> compareWithDAG(const Case &C, StringRef Name,
                                          runner::Runner &Ours,
                                          runner::Runner &DAG,
                                          bool OutputIsJudged, bool &Traced) {
  Observation Got = observe(C, Name, Ours, /*Tracing=*/true),
              Wanted = observe(C, Name, DAG, /*Tracing=*/true);
  Observation Again =
      observe(C, Name, DAG, /*Tracing=*/true, /*GarbageSeed=*/2);
  Traced = !Wanted.Events.empty();
  if (!Got.Fault.empty())
    return Got.Fault;
  if (!Wanted.Fault.empty())
    return "in SelectionDAG's code, " + Wanted.Fault;
  if (Got.Events.size() != Wanted.Events.size() ||
      Again.Events.size() != Wanted.Events.size())
    return formatv("it runs {0} instructions that have no meaning, such as "
                   "{1}, and SelectionDAG's code {2}, such as {3}",
                   Got.Events.size(),
                   Got.Events.empty() ? "none" : Got.Events[0].Name,
                   Wanted.Events.size(),
                   Wanted.Events.empty() ? "none" : Wanted.Events[0].Name);
  for (auto [A, B, Repeated] : zip(Got.Events, Wanted.Events, Again.Events))
    if (std::optional<std::string> Difference = compareEvents(
            A, B, Repeated,
            C.Entry->getReturnType()->getPrimitiveSizeInBits() == 16))
      return Difference;
  for (auto [Place, Policy] : Got.Policies)
    if (auto Other = Wanted.Policies.find(Place);
        Other != Wanted.Policies.end() && Other->second &&
        Other->second != Policy)
      return formatv(
          "an access has the cache policy {0}, and SelectionDAG's {1}", Policy,
          Other->second);
  if (std::optional<std::string> Difference =
          compareDescriptors(*Ours.Code.find(Name), *DAG.Code.find(Name)))
    return Difference;
  if (OutputIsJudged)
    return std::nullopt;

  // Garbage may agree in one byte by chance, so a word is certain or not as a
  // whole.
  Shadow Certain(Wanted.Output);
  for (size_t At = 0; At != Wanted.Output.size(); ++At)
    if (Wanted.Output[At] != Again.Output[At])
      fill(MutableArrayRef(Certain.Known)
               .drop_front(alignDown(At, 4))
               .take_front(4),
           0);
  return Certain.compare(Got.Output);
}

} // namespace sweep
