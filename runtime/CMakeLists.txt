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
  AMDGPU/Workarounds/Optimisers.cpp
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

# A release build of LLVM knows a combine only by its place among all of them.
execute_process(
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen -null-backend -I ${LLVM_INCLUDE_DIR}
          ${CMAKE_CURRENT_SOURCE_DIR}/AMDGPU/Workarounds/Combines.td
  ERROR_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "note: <[^>]*" combines "${printed}")
list(REMOVE_DUPLICATES combines)
# In turn, these take a vector's truncated elements to be in their first order, change
# the NaN that a select picks, and drop what quiets a NaN for a minimum (the rest).
foreach(name combine_use_vector_truncate select_to_minmax right_identity_neg_zero_fp
             right_identity_neg_zero_fp_nsz right_identity_one_fp right_identity_neg_one_fp)
  list(FIND combines ${name} place)
  if(place LESS 1)
    message(FATAL_ERROR "This LLVM has no combine '${name}'")
  endif()
  string(APPEND faulty ${place},)
endforeach()
set_source_files_properties(AMDGPU/Workarounds/Combiners.cpp PROPERTIES
  COMPILE_DEFINITIONS WAVESEL_FAULTY_COMBINES=${faulty})

target_precompile_headers(wavesel-runtime PRIVATE
  <llvm/CodeGen/GlobalISel/GenericMachineInstrs.h>
  <llvm/CodeGen/GlobalISel/MachineIRBuilder.h>
  <llvm/CodeGen/GlobalISel/Utils.h>
  <llvm/CodeGen/MachineFunctionPass.h>
  <llvm/CodeGen/RegisterBankInfo.h>
  <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/CodeGen/TargetSubtargetInfo.h>
  <llvm/Support/CommandLine.h>)
