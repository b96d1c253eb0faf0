cruller-profile 1
# A made-up discrete GPU: wide sub-groups, little constant memory, doubles, and few of the options of OpenCL 3.0.
type = gpu
name = Cruller desktop GPU
max-compute-units = 32
max-work-group-size = 1024
max-work-item-sizes = 1024, 1024, 64
preferred-work-group-size-multiple = 32
sub-group-size = 32
global-mem-size = 8 GiB
max-mem-alloc-size = 2 GiB
mem-base-addr-align = 4096
local-mem-size = 48 KiB
max-private-mem-size = 512 KiB
printf-buffer-size = 1 MiB
max-parameter-size = 4096
max-constant-buffer-size = 64 KiB
max-constant-args = 8
max-read-image-args = 128
max-write-image-args = 64
max-samplers = 16
fine-grain-svm = false
non-uniform-work-groups = false
extensions = cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics cl_khr_int64_base_atomics cl_khr_int64_extended_atomics cl_khr_fp64 cl_khr_3d_image_writes cl_khr_subgroups cl_khr_device_uuid
features = __opencl_c_fp64 __opencl_c_images __opencl_c_3d_image_writes __opencl_c_subgroups
