add_executable(wavesel-sweep EXCLUDE_FROM_ALL
  Batch.cpp Builder.cpp CallCases.cpp Check.cpp CompareWithDAG.cpp EdgeValues.cpp
  FloatReference.cpp Interpreter.cpp Main.cpp MemoryCases.cpp OperationCases.cpp Plan.cpp
  Programs.cpp Reference.cpp Shadow.cpp Workers.cpp
  ${PROJECT_SOURCE_DIR}/runtime/AMDGPU/Constructs.cpp)
target_include_directories(wavesel-sweep PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(wavesel-sweep PRIVATE WaveselRunner)
target_compile_definitions(wavesel-sweep PRIVATE WAVESEL_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
target_precompile_headers(wavesel-sweep PRIVATE
  <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/IntrinsicsAMDGPU.h> <llvm/IR/Module.h>
  <llvm/TableGen/Record.h>)
