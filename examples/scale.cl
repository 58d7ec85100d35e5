kernel void scale(global int *out, int key) {
  out[__builtin_amdgcn_workitem_id_x()] += key << 7;
}
