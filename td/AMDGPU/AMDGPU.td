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

// The families.
include "AMDGPU/Moves.td"
