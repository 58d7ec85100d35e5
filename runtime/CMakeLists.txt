add_library(wavesel-runtime STATIC
  AMDGPU/Admission.cpp
  AMDGPU/Banks.cpp
  AMDGPU/BFloat.cpp
  AMDGPU/Booleans.cpp
  AMDGPU/Bus.cpp
  AMDGPU/ByHand.cpp
  AMDGPU/Constructs.cpp
  AMDGPU/Cost.cpp
  AMDGPU/Delegate.cpp
  AMDGPU/Emitter.cpp
  AMDGPU/Expansions.cpp
  AMDGPU/FloatFacts.cpp
  AMDGPU/Host.cpp
  AMDGPU/Lowering.cpp
  AMDGPU/Machine.cpp
  AMDGPU/MaskMerges.cpp
  AMDGPU/Memory.cpp
  AMDGPU/Moves.cpp
  AMDGPU/NewPassManager.cpp
  AMDGPU/Pipeline.cpp
  AMDGPU/Prepare.cpp
  AMDGPU/Reciprocals.cpp
  AMDGPU/Remarks.cpp
  AMDGPU/Rewriter.cpp
  AMDGPU/Scalarize.cpp
  AMDGPU/Select.cpp
  AMDGPU/Statistics.cpp
  AMDGPU/Uniformity.cpp
  AMDGPU/Values.cpp
  AMDGPU/Vectors.cpp
  AMDGPU/Workarounds/Combiners.cpp
  AMDGPU/Workarounds/Functions.cpp
  AMDGPU/Workarounds/Legalizer.cpp
  AMDGPU/Workarounds/MachinePasses.cpp
  AMDGPU/Workarounds/Refusals.cpp
)
add_dependencies(wavesel-runtime wavesel-sources)
set_target_properties(wavesel-runtime PROPERTIES POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(wavesel-runtime
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
  PRIVATE ${wavesel_INCLUDE_DIR})
# Building an instruction is a dozen calls into libLLVM.
target_compile_options(wavesel-runtime PRIVATE -fno-plt)
target_compile_definitions(wavesel-runtime PRIVATE WAVESEL_VERSION="${PROJECT_VERSION}")
target_precompile_headers(wavesel-runtime PRIVATE
  <llvm/CodeGen/GlobalISel/GenericMachineInstrs.h>
  <llvm/CodeGen/GlobalISel/MachineIRBuilder.h>
  <llvm/CodeGen/GlobalISel/Utils.h>
  <llvm/CodeGen/MachineFunctionPass.h>
  <llvm/CodeGen/RegisterBankInfo.h>
  <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/CodeGen/TargetSubtargetInfo.h>
  <llvm/Support/CommandLine.h>)
