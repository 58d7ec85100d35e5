//===- Run.td - What only wavesel-run needs -------------------------------===//
//
// wavesel-run reads this after the description. It gives a meaning to what no
// rule emits, but LLVM's later passes or SelectionDAG do.
//
//===----------------------------------------------------------------------===//

include "AMDGPU/Run/Encodings.td"
include "AMDGPU/Run/Approximations.td"
include "AMDGPU/Run/Control.td"
include "AMDGPU/Run/Scalar.td"
include "AMDGPU/Run/Vector.td"
include "AMDGPU/Run/Dots.td"
include "AMDGPU/Run/Memory.td"
