# What the prover and the runner share.
add_library(WaveselSemantics STATIC Evaluate.cpp Operands.cpp)
target_include_directories(WaveselSemantics PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(WaveselSemantics PUBLIC WaveselRules)
