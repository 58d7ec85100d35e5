# One wavesel_add_unittest for each program.
if(TARGET WaveselProver)
  wavesel_add_unittest(Prover SOURCES ProverTest.cpp LIBRARIES WaveselProver)
  add_executable(WriteExprChecks EXCLUDE_FROM_ALL WriteExprChecks.cpp)
  target_link_libraries(WriteExprChecks PRIVATE WaveselProver)
  add_custom_command(OUTPUT ExprChecks.inc
    COMMAND WriteExprChecks > ExprChecks.inc DEPENDS WriteExprChecks)
  wavesel_add_unittest(ExprCxx SOURCES ExprCxxTest.cpp ExprChecks.inc)
  target_include_directories(ExprCxxTests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endif()
