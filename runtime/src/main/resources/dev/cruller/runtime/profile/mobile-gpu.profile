cruller-profile 1
# A made-up GPU of a phone: small work-groups, halves but no doubles.
type = gpu
name = Cruller mobile GPU
max-compute-units = 4
max-work-group-size = 256
sub-group-size = 16
global-mem-size = 1 GiB
max-mem-alloc-size = 256 MiB
local-mem-size = 32 KiB
max-private-mem-size = 512 KiB
printf-buffer-size = 1 MiB
max-parameter-size = 1024
max-constant-buffer-size = 64 KiB
max-constant-args = 8
max-read-image-args = 128
max-write-image-args = 64
max-samplers = 16
fine-grain-svm = false
extensions = cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics cl_khr_fp16 cl_khr_3d_image_writes cl_khr_depth_images cl_khr_image2d_from_buffer cl_khr_subgroups cl_khr_create_command_queue
features = __opencl_c_images __opencl_c_3d_image_writes __opencl_c_read_write_images __opencl_c_subgroups __opencl_c_generic_address_space
