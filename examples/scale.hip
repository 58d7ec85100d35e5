// This needs no ROCm headers: the attribute is what they call __global__.
__attribute__((global)) void scale(int *out, int key) {
  out[__builtin_amdgcn_workitem_id_x()] += key << 7;
}
