find_path(Z3_INCLUDE_DIR z3++.h)
find_library(Z3_LIBRARY z3)
if(NOT Z3_INCLUDE_DIR OR NOT Z3_LIBRARY)
  message(STATUS "Z3 (libz3-dev) is missing, so wavesel-prove will not be built")
  return()
endif()

add_library(WaveselProver STATIC
  Abstract.cpp Decide.cpp Evaluate.cpp Interpret.cpp Mutate.cpp Operators.cpp
  Prove.cpp RefinementResult.cpp RefinementSource.cpp Semantics.cpp Solve.cpp
  Terms.cpp)
target_include_directories(WaveselProver PUBLIC .)
target_include_directories(WaveselProver SYSTEM PRIVATE ${Z3_INCLUDE_DIR})
target_link_libraries(WaveselProver PUBLIC WaveselSemantics PRIVATE ${Z3_LIBRARY})
# The time goes into Z3, so optimising harder only slows the build, and
# assertions cost nothing.
target_compile_options(WaveselProver PRIVATE -O1 -UNDEBUG)

add_executable(wavesel-prove Main.cpp)
target_link_libraries(wavesel-prove PRIVATE WaveselProver)
