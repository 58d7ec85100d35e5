//===- AMDGPU.td - The AMDGPU description ---------------------------------===//

include "Wavesel.td"

def AMDGPUInstrInfo : InstrInfo;
def AMDGPU : Target,
             Bound<"amdgcn--", "wavesel::AMDGPU::Host", "AMDGPU/Host.h"> {
  let InstructionSet = AMDGPUInstrInfo;
}

// What all families share.
include "AMDGPU/Subtargets.td"
include "AMDGPU/Registers.td"
include "AMDGPU/ConstantBus.td"
include "AMDGPU/Formats.td"
include "AMDGPU/Nodes.td"
include "AMDGPU/FloatFormats.td"

// The families.
include "AMDGPU/Moves.td"
include "AMDGPU/Logic.td"
include "AMDGPU/BitOp3.td"
include "AMDGPU/Shifts.td"
include "AMDGPU/Extensions.td"
include "AMDGPU/Arithmetic.td"
include "AMDGPU/Bits.td"
include "AMDGPU/Multiply.td"
include "AMDGPU/Uniform.td"
include "AMDGPU/Booleans.td"
include "AMDGPU/ControlFlow.td"
include "AMDGPU/FloatArithmetic.td"
include "AMDGPU/FloatSigns.td"
include "AMDGPU/FloatMinMax.td"
include "AMDGPU/FloatCompares.td"
include "AMDGPU/FloatConversions.td"
include "AMDGPU/FloatFunctions.td"
include "AMDGPU/FloatMixed.td"
include "AMDGPU/Integers16.td"
include "AMDGPU/Packed.td"
include "AMDGPU/Pairs.td"
include "AMDGPU/FloatRewrites.td"
include "AMDGPU/Accesses.td"
include "AMDGPU/Addresses.td"
include "AMDGPU/Indexing.td"
include "AMDGPU/WideMultiply.td"
include "AMDGPU/Narrowing.td"
include "AMDGPU/ScalarMemory.td"
include "AMDGPU/VectorMemory.td"
include "AMDGPU/Buffers.td"
include "AMDGPU/LocalMemory.td"
include "AMDGPU/Atomics.td"
include "AMDGPU/Lanes.td"
include "AMDGPU/Graphics.td"
include "AMDGPU/Calls.td"

include "AMDGPU/Admitted/Admitted.td"
