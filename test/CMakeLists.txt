file(GENERATE OUTPUT site.json CONTENT "{
  \"llvm_tools\": \"${LLVM_TOOLS_BINARY_DIR}\",
  \"llvm_include\": \"${LLVM_INCLUDE_DIR}\",
  \"llvm_library\": \"$<TARGET_FILE:LLVM>\",
  \"cxx\": \"${CMAKE_CXX_COMPILER}\",
  \"cmake\": \"${CMAKE_COMMAND}\",
  \"cpack\": \"${CMAKE_CPACK_COMMAND}\"
}
")

# wavesel_add_unittest(<name> SOURCES <file>... [LIBRARIES <target>...])
# A GoogleTest program that lit runs with the other tests.
add_custom_target(unittests)
function(wavesel_add_unittest name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}Tests EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(${name}Tests PRIVATE ${arg_LIBRARIES} GTest::gtest_main LLVM)
  set_target_properties(${name}Tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unittests)
  add_dependencies(unittests ${name}Tests)
endfunction()

find_package(GTest)
if(GTest_FOUND)
  add_subdirectory(Unit)
endif()

add_custom_target(check-wavesel
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv -Dbuild=${PROJECT_BINARY_DIR}
          ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/Unit
  USES_TERMINAL)

# What test/Generated needs.
add_executable(wavesel-features EXCLUDE_FROM_ALL Generated/Inputs/features.cpp)
target_link_libraries(wavesel-features PRIVATE LLVM)

add_executable(wavesel-tblgen-sanitized EXCLUDE_FROM_ALL)
foreach(part WaveselRules wavesel-tblgen)
  get_target_property(sources ${part} SOURCES)
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/tablegen/)
  target_sources(wavesel-tblgen-sanitized PRIVATE ${sources})
endforeach()
target_include_directories(wavesel-tblgen-sanitized PRIVATE
  $<TARGET_PROPERTY:wavesel-tblgen,INCLUDE_DIRECTORIES>)
target_compile_options(wavesel-tblgen-sanitized PRIVATE
  -O0 -UNDEBUG -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize=vptr)
target_link_options(wavesel-tblgen-sanitized PRIVATE -fsanitize=address,undefined)
target_link_libraries(wavesel-tblgen-sanitized PRIVATE $<TARGET_FILE:LLVMTableGen> LLVM)
target_precompile_headers(wavesel-tblgen-sanitized PRIVATE <llvm/TableGen/Record.h>)
# clang-tidy sees these sources once already.
set_target_properties(wavesel-tblgen-sanitized PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_custom_target(test-depends)
add_dependencies(test-depends
  unittests wavesel wavesel-features wavesel-rules wavesel-run wavesel-sweep
  wavesel-tblgen-sanitized)
if(TARGET wavesel-prove)
  add_dependencies(test-depends wavesel-prove)
endif()
add_dependencies(check-wavesel test-depends)
