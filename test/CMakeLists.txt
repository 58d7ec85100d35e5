file(GENERATE OUTPUT site.json CONTENT "{
  \"llvm_tools\": \"${LLVM_TOOLS_BINARY_DIR}\",
  \"llvm_include\": \"${LLVM_INCLUDE_DIR}\",
  \"llvm_library\": \"$<TARGET_FILE:LLVM>\",
  \"cxx\": \"${CMAKE_CXX_COMPILER}\",
  \"cmake\": \"${CMAKE_COMMAND}\"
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
add_dependencies(check-wavesel unittests)
