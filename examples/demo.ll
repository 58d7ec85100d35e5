; One round of a hash. Kernel arguments are uniform, so they arrive in scalar registers.
define amdgpu_kernel void @demo(ptr addrspace(1) %data, i32 %key, i32 %round) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %x = load i32, ptr addrspace(1) %at

  %scaled = shl i32 %key, 7
  %sum = add i32 %scaled, %x
  %turned = call i32 @llvm.fshl.i32(i32 %sum, i32 %sum, i32 13)
  %early = icmp ult i32 %round, 16
  %chosen = select i1 %early, i32 %turned, i32 %sum
  %keyed = xor i32 %chosen, %key
  %mixed = xor i32 %keyed, %x
  %result = xor i32 %mixed, %round

  store i32 %result, ptr addrspace(1) %at
  ret void
}

attributes #0 = { "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr"
                  "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" }
