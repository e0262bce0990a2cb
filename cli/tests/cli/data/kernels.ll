; llc -march=r600 -mcpu=cypress -filetype=obj kernels.ll -o kernels.o

define amdgpu_kernel void @scale(float addrspace(1)* %out, float %a) {
  %b = fmul float %a, 2.5
  store float %b, float addrspace(1)* %out
  ret void
}

define amdgpu_kernel void @copy(i32 addrspace(1)* %out, i32 addrspace(1)* %in) {
  %a = load i32, i32 addrspace(1)* %in
  store i32 %a, i32 addrspace(1)* %out
  ret void
}
