; out[id] = mix(in[id], key). The key is uniform, so it arrives in a scalar register.
define amdgpu_kernel void @demo(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %key) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %from

  %scaled = shl i32 %key, 7
  %sum = add i32 %scaled, %x
  %turned = call i32 @llvm.fshl.i32(i32 %sum, i32 %sum, i32 13)
  %mixed = xor i32 %turned, %key
  %hash = xor i32 %mixed, %x
  %low = call i32 @llvm.umax.i32(i32 %hash, i32 16)
  %result = call i32 @llvm.umin.i32(i32 %low, i32 1000)

  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %to
  ret void
}

attributes #0 = { "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr"
                  "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" }
