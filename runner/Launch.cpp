//===- Launch.cpp - Running a kernel or a shader --------------------------===//
//
// A kernel starts with exactly the registers that its descriptor asks for.
//
//===----------------------------------------------------------------------===//

#include "Wave.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace llvm::support::endian;

namespace runner {
namespace {

using Extent = std::array<unsigned, 3>;

/// The memory that a kernel learns of its launch from.
struct Packets {
  uint64_t Arguments, Dispatch, Queue;
};

} // namespace

static unsigned volume(const Extent &Size) {
  return Size[0] * Size[1] * Size[2];
}

static Extent position(unsigned Index, const Extent &Size) {
  return {Index % Size[0], Index / Size[0] % Size[1],
          Index / Size[0] / Size[1]};
}

/// The hidden arguments are those of code object version 5.
static Packets writePackets(const Launch &How, Memory &Global) {
  constexpr unsigned HiddenSize = 256, PacketSize = 64;
  Bytes Arguments = How.Arguments, Dispatch(PacketSize);
  Arguments.resize(alignTo(Arguments.size(), 8) + HiddenSize);
  uint8_t *Hidden = &Arguments[Arguments.size() - HiddenSize];
  unsigned Dimensions = 1;
  for (unsigned I : {0, 1, 2}) {
    write32le(Hidden + 4 * I, How.NumGroups[I]);
    write16le(Hidden + 12 + 2 * I, How.GroupSize[I]);
    write16le(&Dispatch[4 + 2 * I], How.GroupSize[I]);
    write32le(&Dispatch[12 + 4 * I], How.GroupSize[I] * How.NumGroups[I]);
    if (How.GroupSize[I] * How.NumGroups[I] > 1)
      Dimensions = I + 1;
  }
  write16le(Hidden + 64, Dimensions);
  write32le(Hidden + 120, How.DynamicLDS);
  write16le(&Dispatch[2], Dimensions);
  return {Global.allocate(Arguments), Global.allocate(Dispatch),
          Global.allocate(Bytes(HiddenSize))};
}

static void setUserRegisters(Wave &W, const kernel_descriptor_t &KD,
                             const Packets &At) {
  unsigned Next = 0;
  auto Give = [&](unsigned Property, std::initializer_list<uint64_t> Values) {
    if (KD.kernel_code_properties & Property)
      for (uint64_t Value : Values) {
        W.scalar(Next++) = Lo_32(Value);
        W.scalar(Next++) = Hi_32(Value);
      }
  };
  Give(KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER,
       {StackBase, StackShape});
  Give(KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR, {At.Dispatch});
  Give(KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR, {At.Queue});
  Give(KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR, {At.Arguments});
  Give(KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID, {0});
  Give(KERNEL_CODE_PROPERTY_ENABLE_SGPR_FLAT_SCRATCH_INIT, {0});
  if (KD.kernel_code_properties &
      KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_SIZE)
    W.scalar(Next) = KD.private_segment_fixed_size;
}

static void setSystemRegisters(Wave &W, const CompiledFunction &Kernel,
                               const Extent &Group, unsigned WaveIndex) {
  const kernel_descriptor_t &KD = *Kernel.Descriptor;
  uint32_t Wanted = KD.compute_pgm_rsrc2;
  unsigned Next =
      AMDHSA_BITS_GET(Wanted, COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
  if (Kernel.has("architected-sgprs")) {
    W.scalar(FirstTTMP + 9) = Group[0];
    W.scalar(FirstTTMP + 7) = Group[1] | Group[2] << 16;
    W.scalar(FirstTTMP + 8) = WaveIndex << 25;
  } else {
    for (unsigned I : {0, 1, 2})
      if (Wanted & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X << I)
        W.scalar(Next++) = Group[I];
  }
  Next += (Wanted & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO) != 0;
  // Each wave has a stack of its own, so its offset is 0.
  if (Wanted & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT &&
      !Kernel.has("architected-flat-scratch"))
    W.scalar(Next) = 0;
  uint32_t Modes = KD.compute_pgm_rsrc1;
  W.scalar(MODE) =
      (Modes >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT & 0xff) |
      AMDHSA_BITS_GET(Modes, COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP)
          << 8 |
      AMDHSA_BITS_GET(Modes, COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE)
          << 9;
}

static void setWorkItem(Wave &W, const CompiledFunction &Kernel, unsigned Lane,
                        Extent Id) {
  unsigned Last = AMDHSA_BITS_GET(Kernel.Descriptor->compute_pgm_rsrc2,
                                  COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID);
  bool IsPacked = Kernel.has("packed-tid");
  W.vector(0, Lane) = Id[0];
  for (unsigned I = 1; I <= std::min(Last, 2U); ++I)
    if (IsPacked)
      W.vector(0, Lane) |= Id[I] << 10 * I;
    else
      W.vector(I, Lane) = Id[I];
}

/// A shader keeps denormals and clamps NaNs, outside IEEE mode.
static void setShaderRegisters(Wave &W, const Launch &How, unsigned FirstLane,
                               unsigned NumLanes) {
  W.scalar(MODE) = 0x1f0;
  for (unsigned I = 0; I != How.Arguments.size() / 4; ++I)
    W.scalar(I) = read32le(&How.Arguments[4 * I]);
  for (unsigned I = 0; I != How.ShaderVGPRs; ++I)
    for (unsigned Lane = 0; Lane != NumLanes; ++Lane)
      W.vector(I, Lane) = FirstLane + Lane + I * 0x01234567;
}

const Step &Runner::stepFor(const CompiledInstr &I, const CompiledFunction &In,
                            uint32_t Mode) {
  std::unique_ptr<Step> &Known = Steps[{&I, Mode}];
  if (!Known)
    Known = std::make_unique<Step>(decode(I, *In.Features, Mode, Library));
  return *Known;
}

Error Runner::run(const CompiledFunction &Entry, const Launch &How,
                  Memory &Global) {
  constexpr unsigned DynamicStack = 16 << 10, ShaderStack = 4 << 10,
                     ShaderLDS = 64 << 10;
  if (!Entry.has("gfx9-insts") || Entry.has("gfx1250-insts"))
    return createStringError("only code for gfx9 to gfx1201 can be run");
  const std::optional<kernel_descriptor_t> &KD = Entry.Descriptor;
  unsigned StackSize = ShaderStack;
  if (KD)
    StackSize =
        KD->private_segment_fixed_size +
        (KD->kernel_code_properties & KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK
             ? DynamicStack
             : 0);
  Packets At = writePackets(How, Global);
  Workgroup Group{*this, How,          Global, Garbage(How.GarbageSeed),
                  {},    How.MaxSteps, {},     {}};
  // The hardware allocates whole blocks, and LLVM widens loads.
  Group.Shared.resize(alignTo(
      KD ? KD->group_segment_fixed_size + How.DynamicLDS : ShaderLDS, 16));

  unsigned Size = volume(How.GroupSize), Lanes = Entry.waveSize();
  for (unsigned Index = 0; Index != volume(How.NumGroups); ++Index) {
    Garbage(Group.Noise.next()).fill(Group.Shared.data(), Group.Shared.size());
    std::deque<Wave> Waves;
    for (unsigned First = 0; First < Size; First += Lanes) {
      unsigned Active = std::min(Lanes, Size - First);
      Wave &W =
          Waves.emplace_back(Group, Entry, Active, alignTo(StackSize, 16));
      if (!KD) {
        setShaderRegisters(W, How, First, Lanes);
        continue;
      }
      setUserRegisters(W, *KD, At);
      setSystemRegisters(W, Entry, position(Index, How.NumGroups),
                         First / Lanes);
      for (unsigned Lane = 0; Lane != Active; ++Lane)
        setWorkItem(W, Entry, Lane, position(First + Lane, How.GroupSize));
    }
    while (!all_of(Waves, std::mem_fn(&Wave::hasEnded)))
      for (Wave &W : Waves)
        if (Error Fault = W.run())
          return Fault;
  }
  return Error::success();
}

} // namespace runner
