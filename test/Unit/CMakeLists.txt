# One wavesel_add_unittest for each program.
if(TARGET WaveselProver)
  wavesel_add_unittest(Prover SOURCES ProverTest.cpp LIBRARIES WaveselProver)
endif()
