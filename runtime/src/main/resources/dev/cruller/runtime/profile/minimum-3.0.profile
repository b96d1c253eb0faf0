cruller-profile 1
# The least that the full profile of OpenCL 3.0 promises. The specification allows work-groups of a single work-item,
# on which few programs run, so this has 64.
type = gpu
name = Cruller minimum 3.0
version = 3.0
max-compute-units = 1
max-work-group-size = 64
global-mem-size = 512 MiB
max-mem-alloc-size = 128 MiB
local-mem-size = 32 KiB
max-private-mem-size = 512 KiB
printf-buffer-size = 1 MiB
max-parameter-size = 1024
max-constant-buffer-size = 64 KiB
max-constant-args = 8
svm = false
non-uniform-work-groups = false
out-of-order-queues = false
extensions = cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics
features =
