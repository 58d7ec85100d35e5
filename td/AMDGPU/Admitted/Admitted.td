//===- Admitted.td - All that the plugin takes from SelectionDAG ----------===//
//
// `./dev sweep` makes its cases from these lists, so what is added here gets run.
//
//===----------------------------------------------------------------------===//

include "AMDGPU/Admitted/Types.td"
include "AMDGPU/Admitted/Functions.td"
include "AMDGPU/Admitted/Operations.td"
include "AMDGPU/Admitted/Intrinsics.td"
include "AMDGPU/Admitted/Resources.td"
