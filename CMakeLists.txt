cmake_minimum_required(VERSION 3.25)
project(Wavesel VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Generated, proved instruction selection for LLVM's AMDGPU backend")

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22 GLOBAL)

if(NOT CMAKE_BUILD_TYPE)
  # This reaches no project that fetches ours.
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
add_compile_options(-Wall -fno-exceptions)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

# A project that fetches ours sees the same names as one that finds it installed.
set(Wavesel_TD_DIR ${PROJECT_SOURCE_DIR}/td CACHE INTERNAL "")
set(LLVM_INCLUDE_DIRS ${LLVM_INCLUDE_DIRS} CACHE INTERNAL "")
set(LLVM_TOOLS_BINARY_DIR ${LLVM_TOOLS_BINARY_DIR} CACHE INTERNAL "")

add_subdirectory(tablegen)
add_subdirectory(semantics)
add_subdirectory(prover)
add_subdirectory(runner)
add_subdirectory(generated)
add_subdirectory(runtime)

target_compile_features(wavesel-runtime PUBLIC cxx_std_17)
if(NOT LLVM_ENABLE_ASSERTIONS)
  # Otherwise LLVM's headers would name members that its library lacks.
  target_compile_definitions(wavesel-runtime PUBLIC NDEBUG)
endif()
add_executable(Wavesel::tblgen ALIAS wavesel-tblgen)
add_executable(Wavesel::run ALIAS wavesel-run)
add_library(Wavesel::runtime ALIAS wavesel-runtime)
if(TARGET wavesel-prove)
  add_executable(Wavesel::prove ALIAS wavesel-prove)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(sweep)
  add_subdirectory(test)
  include(cmake/Package.cmake)
else()
  # The fetching project builds only what its own plugin needs.
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
endif()
