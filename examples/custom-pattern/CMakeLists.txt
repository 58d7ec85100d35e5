cmake_minimum_required(VERSION 3.25)
project(CustomPattern CXX)

find_package(Wavesel 0.1 REQUIRED)
wavesel_add_plugin(custom Custom.td)

add_custom_target(check
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -v -Dplugin=$<TARGET_FILE:custom>
          -Drun=$<TARGET_FILE:Wavesel::run> -Dllvm=${LLVM_TOOLS_BINARY_DIR}
          ${PROJECT_SOURCE_DIR}/test
  COMMENT "Running the tests"
  VERBATIM)
add_dependencies(check custom custom-prove)
