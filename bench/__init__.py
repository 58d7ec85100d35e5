"""Compares Wavesel with LLVM's two selectors on real kernels: `./dev bench`."""
