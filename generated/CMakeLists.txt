include(AddPlugin.cmake)
wavesel_add_plugin(wavesel ${PROJECT_SOURCE_DIR}/td/AMDGPU/AMDGPU.td)
set(wavesel_INCLUDE_DIR ${wavesel_INCLUDE_DIR} PARENT_SCOPE)
