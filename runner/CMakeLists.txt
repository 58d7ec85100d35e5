add_library(WaveselRunner STATIC
  Compile.cpp Decode.cpp Formula.cpp Launch.cpp Layout.cpp Link.cpp Meanings.cpp Memory.cpp
  Options.cpp Registers.cpp Wave.cpp)
target_include_directories(WaveselRunner PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(WaveselRunner PUBLIC WaveselSemantics)
target_compile_definitions(WaveselRunner PRIVATE WAVESEL_LLVM_INCLUDE="${LLVM_INCLUDE_DIR}")

add_executable(wavesel-run Call.cpp Literals.cpp Main.cpp)
target_link_libraries(wavesel-run PRIVATE WaveselRunner)

# The tools find the description where it is once they are installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/wavesel)
file(CREATE_LINK ${Wavesel_TD_DIR} ${PROJECT_BINARY_DIR}/share/wavesel/td SYMBOLIC)
