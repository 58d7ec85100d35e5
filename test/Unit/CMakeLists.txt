# One wavesel_add_unittest for each program.
