package dev.cruller.abi.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every C function: its family, its symbol version in the ICD loader (empty if the loader does not export it), its
 * result and its parameters. The order is that of the ICD dispatch table. {@code callback} is any function pointer.
 */
public enum EntryPoint {
    clGetPlatformIDs(
            Family.PLATFORM, "1.0", "cl_int", "cl_uint num_entries, cl_platform_id* platforms, cl_uint* num_platforms"),
    clGetPlatformInfo(
            Family.PLATFORM,
            "1.0",
            "cl_int",
            "cl_platform_id platform, cl_platform_info param_name, size_t param_value_size, "
                    + "void* param_value, size_t* param_value_size_ret"),
    clGetDeviceIDs(
            Family.PLATFORM,
            "1.0",
            "cl_int",
            "cl_platform_id platform, cl_device_type device_type, cl_uint num_entries, "
                    + "cl_device_id* devices, cl_uint* num_devices"),
    clGetDeviceInfo(
            Family.PLATFORM,
            "1.0",
            "cl_int",
            "cl_device_id device, cl_device_info param_name, size_t param_value_size, void* param_value, "
                    + "size_t* param_value_size_ret"),
    clCreateContext(
            Family.PLATFORM,
            "1.0",
            "cl_context",
            "const cl_context_properties* properties, cl_uint num_devices, const cl_device_id* devices, "
                    + "callback pfn_notify, void* user_data, cl_int* errcode_ret"),
    clCreateContextFromType(
            Family.PLATFORM,
            "1.0",
            "cl_context",
            "const cl_context_properties* properties, cl_device_type device_type, callback pfn_notify, "
                    + "void* user_data, cl_int* errcode_ret"),
    clRetainContext(Family.PLATFORM, "1.0", "cl_int", "cl_context context"),
    clReleaseContext(Family.PLATFORM, "1.0", "cl_int", "cl_context context"),
    clGetContextInfo(
            Family.PLATFORM,
            "1.0",
            "cl_int",
            "cl_context context, cl_context_info param_name, size_t param_value_size, void* param_value, "
                    + "size_t* param_value_size_ret"),
    clCreateCommandQueue(
            Family.QUEUE,
            "1.0",
            "cl_command_queue",
            "cl_context context, cl_device_id device, cl_command_queue_properties properties, "
                    + "cl_int* errcode_ret"),
    clRetainCommandQueue(Family.QUEUE, "1.0", "cl_int", "cl_command_queue command_queue"),
    clReleaseCommandQueue(Family.QUEUE, "1.0", "cl_int", "cl_command_queue command_queue"),
    clGetCommandQueueInfo(
            Family.QUEUE,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_command_queue_info param_name, size_t param_value_size, "
                    + "void* param_value, size_t* param_value_size_ret"),
    clSetCommandQueueProperty(
            Family.QUEUE,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_command_queue_properties properties, cl_bool enable, "
                    + "cl_command_queue_properties* old_properties"),
    clCreateBuffer(
            Family.MEMORY,
            "1.0",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, size_t size, void* host_ptr, cl_int* errcode_ret"),
    clCreateImage2D(
            Family.MEMORY,
            "1.0",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, const cl_image_format* image_format, "
                    + "size_t image_width, size_t image_height, size_t image_row_pitch, void* host_ptr, "
                    + "cl_int* errcode_ret"),
    clCreateImage3D(
            Family.MEMORY,
            "1.0",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, const cl_image_format* image_format, "
                    + "size_t image_width, size_t image_height, size_t image_depth, size_t image_row_pitch, "
                    + "size_t image_slice_pitch, void* host_ptr, cl_int* errcode_ret"),
    clRetainMemObject(Family.MEMORY, "1.0", "cl_int", "cl_mem memobj"),
    clReleaseMemObject(Family.MEMORY, "1.0", "cl_int", "cl_mem memobj"),
    clGetSupportedImageFormats(
            Family.MEMORY,
            "1.0",
            "cl_int",
            "cl_context context, cl_mem_flags flags, cl_mem_object_type image_type, cl_uint num_entries, "
                    + "cl_image_format* image_formats, cl_uint* num_image_formats"),
    clGetMemObjectInfo(
            Family.MEMORY,
            "1.0",
            "cl_int",
            "cl_mem memobj, cl_mem_info param_name, size_t param_value_size, void* param_value, "
                    + "size_t* param_value_size_ret"),
    clGetImageInfo(
            Family.MEMORY,
            "1.0",
            "cl_int",
            "cl_mem image, cl_image_info param_name, size_t param_value_size, void* param_value, "
                    + "size_t* param_value_size_ret"),
    clCreateSampler(
            Family.MEMORY,
            "1.0",
            "cl_sampler",
            "cl_context context, cl_bool normalized_coords, cl_addressing_mode addressing_mode, "
                    + "cl_filter_mode filter_mode, cl_int* errcode_ret"),
    clRetainSampler(Family.MEMORY, "1.0", "cl_int", "cl_sampler sampler"),
    clReleaseSampler(Family.MEMORY, "1.0", "cl_int", "cl_sampler sampler"),
    clGetSamplerInfo(
            Family.MEMORY,
            "1.0",
            "cl_int",
            "cl_sampler sampler, cl_sampler_info param_name, size_t param_value_size, void* param_value, "
                    + "size_t* param_value_size_ret"),
    clCreateProgramWithSource(
            Family.PROGRAM,
            "1.0",
            "cl_program",
            "cl_context context, cl_uint count, const char** strings, const size_t* lengths, " + "cl_int* errcode_ret"),
    clCreateProgramWithBinary(
            Family.PROGRAM,
            "1.0",
            "cl_program",
            "cl_context context, cl_uint num_devices, const cl_device_id* device_list, "
                    + "const size_t* lengths, const unsigned char** binaries, cl_int* binary_status, "
                    + "cl_int* errcode_ret"),
    clRetainProgram(Family.PROGRAM, "1.0", "cl_int", "cl_program program"),
    clReleaseProgram(Family.PROGRAM, "1.0", "cl_int", "cl_program program"),
    clBuildProgram(
            Family.PROGRAM,
            "1.0",
            "cl_int",
            "cl_program program, cl_uint num_devices, const cl_device_id* device_list, "
                    + "const char* options, callback pfn_notify, void* user_data"),
    clUnloadCompiler(Family.PROGRAM, "1.0", "cl_int", ""),
    clGetProgramInfo(
            Family.PROGRAM,
            "1.0",
            "cl_int",
            "cl_program program, cl_program_info param_name, size_t param_value_size, void* param_value, "
                    + "size_t* param_value_size_ret"),
    clGetProgramBuildInfo(
            Family.PROGRAM,
            "1.0",
            "cl_int",
            "cl_program program, cl_device_id device, cl_program_build_info param_name, "
                    + "size_t param_value_size, void* param_value, size_t* param_value_size_ret"),
    clCreateKernel(
            Family.KERNEL, "1.0", "cl_kernel", "cl_program program, const char* kernel_name, cl_int* errcode_ret"),
    clCreateKernelsInProgram(
            Family.PROGRAM,
            "1.0",
            "cl_int",
            "cl_program program, cl_uint num_kernels, cl_kernel* kernels, cl_uint* num_kernels_ret"),
    clRetainKernel(Family.KERNEL, "1.0", "cl_int", "cl_kernel kernel"),
    clReleaseKernel(Family.KERNEL, "1.0", "cl_int", "cl_kernel kernel"),
    clSetKernelArg(
            Family.KERNEL,
            "1.0",
            "cl_int",
            "cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void* arg_value"),
    clGetKernelInfo(
            Family.KERNEL,
            "1.0",
            "cl_int",
            "cl_kernel kernel, cl_kernel_info param_name, size_t param_value_size, void* param_value, "
                    + "size_t* param_value_size_ret"),
    clGetKernelWorkGroupInfo(
            Family.KERNEL,
            "1.0",
            "cl_int",
            "cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info param_name, "
                    + "size_t param_value_size, void* param_value, size_t* param_value_size_ret"),
    clWaitForEvents(Family.QUEUE, "1.0", "cl_int", "cl_uint num_events, const cl_event* event_list"),
    clGetEventInfo(
            Family.QUEUE,
            "1.0",
            "cl_int",
            "cl_event event, cl_event_info param_name, size_t param_value_size, void* param_value, "
                    + "size_t* param_value_size_ret"),
    clRetainEvent(Family.QUEUE, "1.0", "cl_int", "cl_event event"),
    clReleaseEvent(Family.QUEUE, "1.0", "cl_int", "cl_event event"),
    clGetEventProfilingInfo(
            Family.QUEUE,
            "1.0",
            "cl_int",
            "cl_event event, cl_profiling_info param_name, size_t param_value_size, void* param_value, "
                    + "size_t* param_value_size_ret"),
    clFlush(Family.QUEUE, "1.0", "cl_int", "cl_command_queue command_queue"),
    clFinish(Family.QUEUE, "1.0", "cl_int", "cl_command_queue command_queue"),
    clEnqueueReadBuffer(
            Family.TRANSFER,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read, size_t offset, "
                    + "size_t size, void* ptr, cl_uint num_events_in_wait_list, const cl_event* event_wait_list, "
                    + "cl_event* event"),
    clEnqueueWriteBuffer(
            Family.TRANSFER,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write, size_t offset, "
                    + "size_t size, const void* ptr, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clEnqueueCopyBuffer(
            Family.TRANSFER,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer, size_t src_offset, "
                    + "size_t dst_offset, size_t size, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clEnqueueReadImage(
            Family.TRANSFER,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_mem image, cl_bool blocking_read, const size_t* origin, "
                    + "const size_t* region, size_t row_pitch, size_t slice_pitch, void* ptr, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clEnqueueWriteImage(
            Family.TRANSFER,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_mem image, cl_bool blocking_write, const size_t* origin, "
                    + "const size_t* region, size_t input_row_pitch, size_t input_slice_pitch, const void* ptr, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clEnqueueCopyImage(
            Family.TRANSFER,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_mem src_image, cl_mem dst_image, const size_t* src_origin, "
                    + "const size_t* dst_origin, const size_t* region, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clEnqueueCopyImageToBuffer(
            Family.TRANSFER,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_mem src_image, cl_mem dst_buffer, "
                    + "const size_t* src_origin, const size_t* region, size_t dst_offset, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clEnqueueCopyBufferToImage(
            Family.TRANSFER,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_image, size_t src_offset, "
                    + "const size_t* dst_origin, const size_t* region, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clEnqueueMapBuffer(
            Family.TRANSFER,
            "1.0",
            "void*",
            "cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_map, cl_map_flags map_flags, "
                    + "size_t offset, size_t size, cl_uint num_events_in_wait_list, const cl_event* event_wait_list, "
                    + "cl_event* event, cl_int* errcode_ret"),
    clEnqueueMapImage(
            Family.TRANSFER,
            "1.0",
            "void*",
            "cl_command_queue command_queue, cl_mem image, cl_bool blocking_map, cl_map_flags map_flags, "
                    + "const size_t* origin, const size_t* region, size_t* image_row_pitch, "
                    + "size_t* image_slice_pitch, cl_uint num_events_in_wait_list, const cl_event* event_wait_list, "
                    + "cl_event* event, cl_int* errcode_ret"),
    clEnqueueUnmapMemObject(
            Family.TRANSFER,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_mem memobj, void* mapped_ptr, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clEnqueueNDRangeKernel(
            Family.KERNEL,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim, "
                    + "const size_t* global_work_offset, const size_t* global_work_size, "
                    + "const size_t* local_work_size, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clEnqueueTask(
            Family.KERNEL,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_kernel kernel, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clEnqueueNativeKernel(
            Family.KERNEL,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, callback user_func, void* args, size_t cb_args, "
                    + "cl_uint num_mem_objects, const cl_mem* mem_list, const void** args_mem_loc, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clEnqueueMarker(Family.QUEUE, "1.0", "cl_int", "cl_command_queue command_queue, cl_event* event"),
    clEnqueueWaitForEvents(
            Family.QUEUE,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_events, const cl_event* event_list"),
    clEnqueueBarrier(Family.QUEUE, "1.0", "cl_int", "cl_command_queue command_queue"),
    clGetExtensionFunctionAddress(Family.PLATFORM, "1.0", "void*", "const char* func_name"),
    clCreateFromGLBuffer(
            Family.SHARING,
            "1.0",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, cl_GLuint bufobj, cl_int* errcode_ret"),
    clCreateFromGLTexture2D(
            Family.SHARING,
            "1.0",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint miplevel, "
                    + "cl_GLuint texture, cl_int* errcode_ret"),
    clCreateFromGLTexture3D(
            Family.SHARING,
            "1.0",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint miplevel, "
                    + "cl_GLuint texture, cl_int* errcode_ret"),
    clCreateFromGLRenderbuffer(
            Family.SHARING,
            "1.0",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, cl_GLuint renderbuffer, cl_int* errcode_ret"),
    clGetGLObjectInfo(
            Family.SHARING,
            "1.0",
            "cl_int",
            "cl_mem memobj, cl_gl_object_type* gl_object_type, cl_GLuint* gl_object_name"),
    clGetGLTextureInfo(
            Family.SHARING,
            "1.0",
            "cl_int",
            "cl_mem memobj, cl_gl_texture_info param_name, size_t param_value_size, void* param_value, "
                    + "size_t* param_value_size_ret"),
    clEnqueueAcquireGLObjects(
            Family.SHARING,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_objects, const cl_mem* mem_objects, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clEnqueueReleaseGLObjects(
            Family.SHARING,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_objects, const cl_mem* mem_objects, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clGetGLContextInfoKHR(
            Family.SHARING,
            "1.0",
            "cl_int",
            "const cl_context_properties* properties, cl_gl_context_info param_name, "
                    + "size_t param_value_size, void* param_value, size_t* param_value_size_ret"),
    clGetDeviceIDsFromD3D10KHR(
            Family.SHARING,
            "",
            "cl_int",
            "cl_platform_id platform, cl_uint d3d_device_source, void* d3d_object, "
                    + "cl_uint d3d_device_set, cl_uint num_entries, cl_device_id* devices, "
                    + "cl_uint* num_devices"),
    clCreateFromD3D10BufferKHR(
            Family.SHARING,
            "",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, void* resource, cl_int* errcode_ret"),
    clCreateFromD3D10Texture2DKHR(
            Family.SHARING,
            "",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, void* resource, cl_uint subresource, " + "cl_int* errcode_ret"),
    clCreateFromD3D10Texture3DKHR(
            Family.SHARING,
            "",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, void* resource, cl_uint subresource, " + "cl_int* errcode_ret"),
    clEnqueueAcquireD3D10ObjectsKHR(
            Family.SHARING,
            "",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_objects, const cl_mem* mem_objects, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clEnqueueReleaseD3D10ObjectsKHR(
            Family.SHARING,
            "",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_objects, const cl_mem* mem_objects, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clSetEventCallback(
            Family.QUEUE,
            "1.1",
            "cl_int",
            "cl_event event, cl_int command_exec_callback_type, callback pfn_notify, void* user_data"),
    clCreateSubBuffer(
            Family.MEMORY,
            "1.1",
            "cl_mem",
            "cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type buffer_create_type, "
                    + "const void* buffer_create_info, cl_int* errcode_ret"),
    clSetMemObjectDestructorCallback(
            Family.MEMORY, "1.1", "cl_int", "cl_mem memobj, callback pfn_notify, void* user_data"),
    clCreateUserEvent(Family.QUEUE, "1.1", "cl_event", "cl_context context, cl_int* errcode_ret"),
    clSetUserEventStatus(Family.QUEUE, "1.1", "cl_int", "cl_event event, cl_int execution_status"),
    clEnqueueReadBufferRect(
            Family.TRANSFER,
            "1.1",
            "cl_int",
            "cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read, "
                    + "const size_t* buffer_origin, const size_t* host_origin, const size_t* region, "
                    + "size_t buffer_row_pitch, size_t buffer_slice_pitch, size_t host_row_pitch, "
                    + "size_t host_slice_pitch, void* ptr, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clEnqueueWriteBufferRect(
            Family.TRANSFER,
            "1.1",
            "cl_int",
            "cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write, "
                    + "const size_t* buffer_origin, const size_t* host_origin, const size_t* region, "
                    + "size_t buffer_row_pitch, size_t buffer_slice_pitch, size_t host_row_pitch, "
                    + "size_t host_slice_pitch, const void* ptr, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clEnqueueCopyBufferRect(
            Family.TRANSFER,
            "1.1",
            "cl_int",
            "cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer, "
                    + "const size_t* src_origin, const size_t* dst_origin, const size_t* region, "
                    + "size_t src_row_pitch, size_t src_slice_pitch, size_t dst_row_pitch, size_t dst_slice_pitch, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clCreateSubDevicesEXT(
            Family.PLATFORM,
            "1.1",
            "cl_int",
            "cl_device_id in_device, const cl_device_partition_property_ext* properties, "
                    + "cl_uint num_entries, cl_device_id* out_devices, cl_uint* num_devices"),
    clRetainDeviceEXT(Family.PLATFORM, "1.1", "cl_int", "cl_device_id device"),
    clReleaseDeviceEXT(Family.PLATFORM, "1.1", "cl_int", "cl_device_id device"),
    clCreateEventFromGLsyncKHR(
            Family.SHARING, "1.1", "cl_event", "cl_context context, cl_GLsync sync, cl_int* errcode_ret"),
    clCreateSubDevices(
            Family.PLATFORM,
            "1.2",
            "cl_int",
            "cl_device_id in_device, const cl_device_partition_property* properties, cl_uint num_devices, "
                    + "cl_device_id* out_devices, cl_uint* num_devices_ret"),
    clRetainDevice(Family.PLATFORM, "1.2", "cl_int", "cl_device_id device"),
    clReleaseDevice(Family.PLATFORM, "1.2", "cl_int", "cl_device_id device"),
    clCreateImage(
            Family.MEMORY,
            "1.2",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, const cl_image_format* image_format, "
                    + "const cl_image_desc* image_desc, void* host_ptr, cl_int* errcode_ret"),
    clCreateProgramWithBuiltInKernels(
            Family.PROGRAM,
            "1.2",
            "cl_program",
            "cl_context context, cl_uint num_devices, const cl_device_id* device_list, "
                    + "const char* kernel_names, cl_int* errcode_ret"),
    clCompileProgram(
            Family.PROGRAM,
            "1.2",
            "cl_int",
            "cl_program program, cl_uint num_devices, const cl_device_id* device_list, "
                    + "const char* options, cl_uint num_input_headers, const cl_program* input_headers, "
                    + "const char** header_include_names, callback pfn_notify, void* user_data"),
    clLinkProgram(
            Family.PROGRAM,
            "1.2",
            "cl_program",
            "cl_context context, cl_uint num_devices, const cl_device_id* device_list, "
                    + "const char* options, cl_uint num_input_programs, const cl_program* input_programs, "
                    + "callback pfn_notify, void* user_data, cl_int* errcode_ret"),
    clUnloadPlatformCompiler(Family.PROGRAM, "1.2", "cl_int", "cl_platform_id platform"),
    clGetKernelArgInfo(
            Family.KERNEL,
            "1.2",
            "cl_int",
            "cl_kernel kernel, cl_uint arg_index, cl_kernel_arg_info param_name, size_t param_value_size, "
                    + "void* param_value, size_t* param_value_size_ret"),
    clEnqueueFillBuffer(
            Family.TRANSFER,
            "1.2",
            "cl_int",
            "cl_command_queue command_queue, cl_mem buffer, const void* pattern, size_t pattern_size, "
                    + "size_t offset, size_t size, cl_uint num_events_in_wait_list, const cl_event* event_wait_list, "
                    + "cl_event* event"),
    clEnqueueFillImage(
            Family.TRANSFER,
            "1.2",
            "cl_int",
            "cl_command_queue command_queue, cl_mem image, const void* fill_color, const size_t* origin, "
                    + "const size_t* region, cl_uint num_events_in_wait_list, const cl_event* event_wait_list, "
                    + "cl_event* event"),
    clEnqueueMigrateMemObjects(
            Family.TRANSFER,
            "1.2",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_mem_objects, const cl_mem* mem_objects, "
                    + "cl_mem_migration_flags flags, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clEnqueueMarkerWithWaitList(
            Family.QUEUE,
            "1.2",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clEnqueueBarrierWithWaitList(
            Family.QUEUE,
            "1.2",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clGetExtensionFunctionAddressForPlatform(
            Family.PLATFORM, "1.2", "void*", "cl_platform_id platform, const char* func_name"),
    clCreateFromGLTexture(
            Family.SHARING,
            "1.2",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint miplevel, "
                    + "cl_GLuint texture, cl_int* errcode_ret"),
    clGetDeviceIDsFromD3D11KHR(
            Family.SHARING,
            "",
            "cl_int",
            "cl_platform_id platform, cl_uint d3d_device_source, void* d3d_object, "
                    + "cl_uint d3d_device_set, cl_uint num_entries, cl_device_id* devices, "
                    + "cl_uint* num_devices"),
    clCreateFromD3D11BufferKHR(
            Family.SHARING,
            "",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, void* resource, cl_int* errcode_ret"),
    clCreateFromD3D11Texture2DKHR(
            Family.SHARING,
            "",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, void* resource, cl_uint subresource, " + "cl_int* errcode_ret"),
    clCreateFromD3D11Texture3DKHR(
            Family.SHARING,
            "",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, void* resource, cl_uint subresource, " + "cl_int* errcode_ret"),
    clCreateFromDX9MediaSurfaceKHR(
            Family.SHARING,
            "",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, cl_uint adapter_type, "
                    + "void* surface_info, cl_uint plane, cl_int* errcode_ret"),
    clEnqueueAcquireD3D11ObjectsKHR(
            Family.SHARING,
            "",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_objects, const cl_mem* mem_objects, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clEnqueueReleaseD3D11ObjectsKHR(
            Family.SHARING,
            "",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_objects, const cl_mem* mem_objects, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clGetDeviceIDsFromDX9MediaAdapterKHR(
            Family.SHARING,
            "",
            "cl_int",
            "cl_platform_id platform, cl_uint num_media_adapters, "
                    + "cl_uint* media_adapter_type, void* media_adapters, "
                    + "cl_uint media_adapter_set, cl_uint num_entries, cl_device_id* devices, "
                    + "cl_uint* num_devices"),
    clEnqueueAcquireDX9MediaSurfacesKHR(
            Family.SHARING,
            "",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_objects, const cl_mem* mem_objects, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clEnqueueReleaseDX9MediaSurfacesKHR(
            Family.SHARING,
            "",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_objects, const cl_mem* mem_objects, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clCreateFromEGLImageKHR(
            Family.SHARING,
            "1.0",
            "cl_mem",
            "cl_context context, CLeglDisplayKHR egldisplay, CLeglImageKHR eglimage, cl_mem_flags flags, "
                    + "const cl_egl_image_properties_khr* properties, cl_int* errcode_ret"),
    clEnqueueAcquireEGLObjectsKHR(
            Family.SHARING,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_objects, const cl_mem* mem_objects, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clEnqueueReleaseEGLObjectsKHR(
            Family.SHARING,
            "1.0",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_objects, const cl_mem* mem_objects, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clCreateEventFromEGLSyncKHR(
            Family.SHARING,
            "1.0",
            "cl_event",
            "cl_context context, CLeglSyncKHR sync, CLeglDisplayKHR display, cl_int* errcode_ret"),
    clCreateCommandQueueWithProperties(
            Family.QUEUE,
            "2.0",
            "cl_command_queue",
            "cl_context context, cl_device_id device, const cl_queue_properties* properties, " + "cl_int* errcode_ret"),
    clCreatePipe(
            Family.MEMORY,
            "2.0",
            "cl_mem",
            "cl_context context, cl_mem_flags flags, cl_uint pipe_packet_size, cl_uint pipe_max_packets, "
                    + "const cl_pipe_properties* properties, cl_int* errcode_ret"),
    clGetPipeInfo(
            Family.MEMORY,
            "2.0",
            "cl_int",
            "cl_mem pipe, cl_pipe_info param_name, size_t param_value_size, void* param_value, "
                    + "size_t* param_value_size_ret"),
    clSVMAlloc(
            Family.SVM, "2.0", "void*", "cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment"),
    clSVMFree(Family.SVM, "2.0", "void", "cl_context context, void* svm_pointer"),
    clEnqueueSVMFree(
            Family.SVM,
            "2.0",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_svm_pointers, void** svm_pointers, "
                    + "callback pfn_free_func, void* user_data, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clEnqueueSVMMemcpy(
            Family.SVM,
            "2.0",
            "cl_int",
            "cl_command_queue command_queue, cl_bool blocking_copy, void* dst_ptr, const void* src_ptr, "
                    + "size_t size, cl_uint num_events_in_wait_list, const cl_event* event_wait_list, "
                    + "cl_event* event"),
    clEnqueueSVMMemFill(
            Family.SVM,
            "2.0",
            "cl_int",
            "cl_command_queue command_queue, void* svm_ptr, const void* pattern, size_t pattern_size, "
                    + "size_t size, cl_uint num_events_in_wait_list, const cl_event* event_wait_list, "
                    + "cl_event* event"),
    clEnqueueSVMMap(
            Family.SVM,
            "2.0",
            "cl_int",
            "cl_command_queue command_queue, cl_bool blocking_map, cl_map_flags flags, void* svm_ptr, "
                    + "size_t size, cl_uint num_events_in_wait_list, const cl_event* event_wait_list, "
                    + "cl_event* event"),
    clEnqueueSVMUnmap(
            Family.SVM,
            "2.0",
            "cl_int",
            "cl_command_queue command_queue, void* svm_ptr, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clCreateSamplerWithProperties(
            Family.MEMORY,
            "2.0",
            "cl_sampler",
            "cl_context context, const cl_sampler_properties* sampler_properties, cl_int* errcode_ret"),
    clSetKernelArgSVMPointer(
            Family.KERNEL, "2.0", "cl_int", "cl_kernel kernel, cl_uint arg_index, const void* arg_value"),
    clSetKernelExecInfo(
            Family.KERNEL,
            "2.0",
            "cl_int",
            "cl_kernel kernel, cl_kernel_exec_info param_name, size_t param_value_size, " + "const void* param_value"),
    clGetKernelSubGroupInfoKHR(
            Family.KERNEL,
            "2.0",
            "cl_int",
            "cl_kernel in_kernel, cl_device_id in_device, cl_kernel_sub_group_info param_name, "
                    + "size_t input_value_size, const void* input_value, size_t param_value_size, void* param_value, "
                    + "size_t* param_value_size_ret"),
    clCloneKernel(Family.KERNEL, "2.1", "cl_kernel", "cl_kernel source_kernel, cl_int* errcode_ret"),
    clCreateProgramWithIL(
            Family.PROGRAM,
            "2.1",
            "cl_program",
            "cl_context context, const void* il, size_t length, cl_int* errcode_ret"),
    clEnqueueSVMMigrateMem(
            Family.SVM,
            "2.1",
            "cl_int",
            "cl_command_queue command_queue, cl_uint num_svm_pointers, const void** svm_pointers, "
                    + "const size_t* sizes, cl_mem_migration_flags flags, cl_uint num_events_in_wait_list, "
                    + "const cl_event* event_wait_list, cl_event* event"),
    clGetDeviceAndHostTimer(
            Family.PLATFORM,
            "2.1",
            "cl_int",
            "cl_device_id device, cl_ulong* device_timestamp, cl_ulong* host_timestamp"),
    clGetHostTimer(Family.PLATFORM, "2.1", "cl_int", "cl_device_id device, cl_ulong* host_timestamp"),
    clGetKernelSubGroupInfo(
            Family.KERNEL,
            "2.1",
            "cl_int",
            "cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info param_name, "
                    + "size_t input_value_size, const void* input_value, size_t param_value_size, void* param_value, "
                    + "size_t* param_value_size_ret"),
    clSetDefaultDeviceCommandQueue(
            Family.QUEUE, "2.1", "cl_int", "cl_context context, cl_device_id device, cl_command_queue command_queue"),
    clSetProgramReleaseCallback(
            Family.PROGRAM, "2.2", "cl_int", "cl_program program, callback pfn_notify, void* user_data"),
    clSetProgramSpecializationConstant(
            Family.PROGRAM,
            "2.2",
            "cl_int",
            "cl_program program, cl_uint spec_id, size_t spec_size, const void* spec_value"),
    clCreateBufferWithProperties(
            Family.MEMORY,
            "3.0",
            "cl_mem",
            "cl_context context, const cl_mem_properties* properties, cl_mem_flags flags, size_t size, "
                    + "void* host_ptr, cl_int* errcode_ret"),
    clCreateImageWithProperties(
            Family.MEMORY,
            "3.0",
            "cl_mem",
            "cl_context context, const cl_mem_properties* properties, cl_mem_flags flags, "
                    + "const cl_image_format* image_format, const cl_image_desc* image_desc, void* host_ptr, "
                    + "cl_int* errcode_ret"),
    clSetContextDestructorCallback(
            Family.PLATFORM, "3.0", "cl_int", "cl_context context, callback pfn_notify, void* user_data"),
    clGetKernelSuggestedLocalWorkSize(
            Family.KERNEL,
            "3.1",
            "cl_int",
            "cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim, "
                    + "const size_t* global_work_offset, const size_t* global_work_size, "
                    + "size_t* suggested_local_work_size"),

    // Extension functions, which have no slot in the dispatch table.
    clIcdGetPlatformIDsKHR(
            Family.PLATFORM, "", "cl_int", "cl_uint num_entries, cl_platform_id* platforms, cl_uint* num_platforms"),
    clCreateCommandQueueWithPropertiesKHR(
            Family.QUEUE,
            "",
            "cl_command_queue",
            "cl_context context, cl_device_id device, const cl_queue_properties_khr* properties, "
                    + "cl_int* errcode_ret"),
    clCreateProgramWithILKHR(
            Family.PROGRAM, "", "cl_program", "cl_context context, const void* il, size_t length, cl_int* errcode_ret"),
    clGetKernelSuggestedLocalWorkSizeKHR(
            Family.KERNEL,
            "",
            "cl_int",
            "cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim, "
                    + "const size_t* global_work_offset, const size_t* global_work_size, "
                    + "size_t* suggested_local_work_size"),
    clCreateCommandBufferKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_command_buffer_khr",
            "cl_uint num_queues, const cl_command_queue* queues, "
                    + "const cl_command_buffer_properties_khr* properties, cl_int* errcode_ret"),
    clFinalizeCommandBufferKHR(Family.COMMAND_BUFFER, "", "cl_int", "cl_command_buffer_khr command_buffer"),
    clRetainCommandBufferKHR(Family.COMMAND_BUFFER, "", "cl_int", "cl_command_buffer_khr command_buffer"),
    clReleaseCommandBufferKHR(Family.COMMAND_BUFFER, "", "cl_int", "cl_command_buffer_khr command_buffer"),
    clEnqueueCommandBufferKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_uint num_queues, cl_command_queue* queues, cl_command_buffer_khr command_buffer, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clCommandBarrierWithWaitListKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_command_buffer_khr command_buffer, cl_command_queue command_queue, "
                    + "const cl_command_properties_khr* properties, cl_uint num_sync_points_in_wait_list, "
                    + "const cl_sync_point_khr* sync_point_wait_list, cl_sync_point_khr* sync_point, "
                    + "cl_mutable_command_khr* mutable_handle"),
    clCommandCopyBufferKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_command_buffer_khr command_buffer, cl_command_queue command_queue, "
                    + "const cl_command_properties_khr* properties, cl_mem src_buffer, cl_mem dst_buffer, "
                    + "size_t src_offset, size_t dst_offset, size_t size, cl_uint num_sync_points_in_wait_list, "
                    + "const cl_sync_point_khr* sync_point_wait_list, cl_sync_point_khr* sync_point, "
                    + "cl_mutable_command_khr* mutable_handle"),
    clCommandCopyBufferRectKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_command_buffer_khr command_buffer, cl_command_queue command_queue, "
                    + "const cl_command_properties_khr* properties, cl_mem src_buffer, cl_mem dst_buffer, "
                    + "const size_t* src_origin, const size_t* dst_origin, const size_t* region, "
                    + "size_t src_row_pitch, size_t src_slice_pitch, size_t dst_row_pitch, size_t dst_slice_pitch, "
                    + "cl_uint num_sync_points_in_wait_list, const cl_sync_point_khr* sync_point_wait_list, "
                    + "cl_sync_point_khr* sync_point, cl_mutable_command_khr* mutable_handle"),
    clCommandCopyBufferToImageKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_command_buffer_khr command_buffer, cl_command_queue command_queue, "
                    + "const cl_command_properties_khr* properties, cl_mem src_buffer, cl_mem dst_image, "
                    + "size_t src_offset, const size_t* dst_origin, const size_t* region, "
                    + "cl_uint num_sync_points_in_wait_list, const cl_sync_point_khr* sync_point_wait_list, "
                    + "cl_sync_point_khr* sync_point, cl_mutable_command_khr* mutable_handle"),
    clCommandCopyImageKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_command_buffer_khr command_buffer, cl_command_queue command_queue, "
                    + "const cl_command_properties_khr* properties, cl_mem src_image, cl_mem dst_image, "
                    + "const size_t* src_origin, const size_t* dst_origin, const size_t* region, "
                    + "cl_uint num_sync_points_in_wait_list, const cl_sync_point_khr* sync_point_wait_list, "
                    + "cl_sync_point_khr* sync_point, cl_mutable_command_khr* mutable_handle"),
    clCommandCopyImageToBufferKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_command_buffer_khr command_buffer, cl_command_queue command_queue, "
                    + "const cl_command_properties_khr* properties, cl_mem src_image, cl_mem dst_buffer, "
                    + "const size_t* src_origin, const size_t* region, size_t dst_offset, "
                    + "cl_uint num_sync_points_in_wait_list, const cl_sync_point_khr* sync_point_wait_list, "
                    + "cl_sync_point_khr* sync_point, cl_mutable_command_khr* mutable_handle"),
    clCommandFillBufferKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_command_buffer_khr command_buffer, cl_command_queue command_queue, "
                    + "const cl_command_properties_khr* properties, cl_mem buffer, const void* pattern, "
                    + "size_t pattern_size, size_t offset, size_t size, cl_uint num_sync_points_in_wait_list, "
                    + "const cl_sync_point_khr* sync_point_wait_list, cl_sync_point_khr* sync_point, "
                    + "cl_mutable_command_khr* mutable_handle"),
    clCommandFillImageKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_command_buffer_khr command_buffer, cl_command_queue command_queue, "
                    + "const cl_command_properties_khr* properties, cl_mem image, const void* fill_color, "
                    + "const size_t* origin, const size_t* region, cl_uint num_sync_points_in_wait_list, "
                    + "const cl_sync_point_khr* sync_point_wait_list, cl_sync_point_khr* sync_point, "
                    + "cl_mutable_command_khr* mutable_handle"),
    clCommandNDRangeKernelKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_command_buffer_khr command_buffer, cl_command_queue command_queue, "
                    + "const cl_command_properties_khr* properties, cl_kernel kernel, cl_uint work_dim, "
                    + "const size_t* global_work_offset, const size_t* global_work_size, "
                    + "const size_t* local_work_size, cl_uint num_sync_points_in_wait_list, "
                    + "const cl_sync_point_khr* sync_point_wait_list, cl_sync_point_khr* sync_point, "
                    + "cl_mutable_command_khr* mutable_handle"),
    clGetCommandBufferInfoKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_command_buffer_khr command_buffer, cl_command_buffer_info_khr param_name, "
                    + "size_t param_value_size, void* param_value, size_t* param_value_size_ret"),
    clCommandSVMMemcpyKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_command_buffer_khr command_buffer, cl_command_queue command_queue, "
                    + "const cl_command_properties_khr* properties, void* dst_ptr, const void* src_ptr, "
                    + "size_t size, cl_uint num_sync_points_in_wait_list, "
                    + "const cl_sync_point_khr* sync_point_wait_list, cl_sync_point_khr* sync_point, "
                    + "cl_mutable_command_khr* mutable_handle"),
    clCommandSVMMemFillKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_command_buffer_khr command_buffer, cl_command_queue command_queue, "
                    + "const cl_command_properties_khr* properties, void* svm_ptr, const void* pattern, "
                    + "size_t pattern_size, size_t size, cl_uint num_sync_points_in_wait_list, "
                    + "const cl_sync_point_khr* sync_point_wait_list, cl_sync_point_khr* sync_point, "
                    + "cl_mutable_command_khr* mutable_handle"),
    clUpdateMutableCommandsKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_command_buffer_khr command_buffer, cl_uint num_configs, "
                    + "const cl_command_buffer_update_type_khr* config_types, const void** configs"),
    clGetMutableCommandInfoKHR(
            Family.COMMAND_BUFFER,
            "",
            "cl_int",
            "cl_mutable_command_khr command, cl_mutable_command_info_khr param_name, "
                    + "size_t param_value_size, void* param_value, size_t* param_value_size_ret"),
    clSetKernelArgDevicePointerEXT(
            Family.KERNEL, "", "cl_int", "cl_kernel kernel, cl_uint arg_index, cl_mem_device_address_ext arg_value"),
    clHostMemAllocINTEL(
            Family.UNIFIED,
            "",
            "void*",
            "cl_context context, "
                    + "const cl_mem_properties_intel* properties, size_t size, cl_uint alignment, cl_int* errcode_ret"),
    clDeviceMemAllocINTEL(
            Family.UNIFIED,
            "",
            "void*",
            "cl_context context, cl_device_id device, "
                    + "const cl_mem_properties_intel* properties, size_t size, cl_uint alignment, cl_int* errcode_ret"),
    clSharedMemAllocINTEL(
            Family.UNIFIED,
            "",
            "void*",
            "cl_context context, cl_device_id device, "
                    + "const cl_mem_properties_intel* properties, size_t size, cl_uint alignment, cl_int* errcode_ret"),
    clMemFreeINTEL(Family.UNIFIED, "", "cl_int", "cl_context context, void* ptr"),
    clMemBlockingFreeINTEL(Family.UNIFIED, "", "cl_int", "cl_context context, void* ptr"),
    clGetMemAllocInfoINTEL(
            Family.UNIFIED,
            "",
            "cl_int",
            "cl_context context, const void* ptr, cl_mem_info_intel param_name, "
                    + "size_t param_value_size, void* param_value, size_t* param_value_size_ret"),
    clSetKernelArgMemPointerINTEL(
            Family.UNIFIED, "", "cl_int", "cl_kernel kernel, cl_uint arg_index, const void* arg_value"),
    clEnqueueMemFillINTEL(
            Family.UNIFIED,
            "",
            "cl_int",
            "cl_command_queue command_queue, void* dst_ptr, const void* pattern, size_t pattern_size, size_t size, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clEnqueueMemcpyINTEL(
            Family.UNIFIED,
            "",
            "cl_int",
            "cl_command_queue command_queue, cl_bool blocking, void* dst_ptr, const void* src_ptr, size_t size, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clEnqueueMigrateMemINTEL(
            Family.UNIFIED,
            "",
            "cl_int",
            "cl_command_queue command_queue, const void* ptr, size_t size, cl_mem_migration_flags flags, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clEnqueueMemAdviseINTEL(
            Family.UNIFIED,
            "",
            "cl_int",
            "cl_command_queue command_queue, const void* ptr, size_t size, cl_mem_advice_intel advice, "
                    + "cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event"),
    clCreateAcceleratorINTEL(
            Family.BEIGNET,
            "",
            "cl_accelerator_intel",
            "cl_context context, cl_accelerator_type_intel accelerator_type, size_t descriptor_size, "
                    + "const void* descriptor, cl_int* errcode_ret"),
    clGetAcceleratorInfoINTEL(
            Family.BEIGNET,
            "",
            "cl_int",
            "cl_accelerator_intel accelerator, cl_accelerator_info_intel param_name, "
                    + "size_t param_value_size, void* param_value, size_t* param_value_size_ret"),
    clRetainAcceleratorINTEL(Family.BEIGNET, "", "cl_int", "cl_accelerator_intel accelerator"),
    clReleaseAcceleratorINTEL(Family.BEIGNET, "", "cl_int", "cl_accelerator_intel accelerator"),
    clReportUnfreedIntel(Family.BEIGNET, "", "cl_int", ""),
    clMapBufferIntel(Family.BEIGNET, "", "void*", "cl_mem buffer, cl_int* errcode_ret"),
    clUnmapBufferIntel(Family.BEIGNET, "", "cl_int", "cl_mem buffer"),
    clMapBufferGTTIntel(Family.BEIGNET, "", "void*", "cl_mem buffer, cl_int* errcode_ret"),
    clUnmapBufferGTTIntel(Family.BEIGNET, "", "cl_int", "cl_mem buffer"),
    clPinBufferIntel(Family.BEIGNET, "", "cl_int", "cl_mem buffer"),
    clUnpinBufferIntel(Family.BEIGNET, "", "cl_int", "cl_mem buffer"),
    clGetGenVersionIntel(Family.BEIGNET, "", "cl_int", "cl_device_id device, cl_int* version"),
    clCreateProgramWithLLVMIntel(
            Family.BEIGNET,
            "",
            "cl_program",
            "cl_context context, cl_uint num_devices, const cl_device_id* device_list, const char* file, "
                    + "cl_int* errcode_ret"),
    clCreateBufferFromLibvaIntel(
            Family.BEIGNET, "", "cl_mem", "cl_context context, cl_uint bo_name, cl_int* errcode_ret"),
    clCreateImageFromLibvaIntel(
            Family.BEIGNET, "", "cl_mem", "cl_context context, const void* info, cl_int* errcode_ret"),
    clGetMemObjectFdIntel(Family.BEIGNET, "", "cl_int", "cl_context context, cl_mem memobj, cl_int* fd"),
    clCreateBufferFromFdINTEL(
            Family.BEIGNET, "", "cl_mem", "cl_context context, const void* info, cl_int* errcode_ret"),
    clCreateImageFromFdINTEL(Family.BEIGNET, "", "cl_mem", "cl_context context, const void* info, cl_int* errcode_ret");

    /** Which class serves a call. */
    public enum Family {
        PLATFORM,
        QUEUE,
        MEMORY,
        TRANSFER,
        SVM,
        UNIFIED,
        PROGRAM,
        KERNEL,
        COMMAND_BUFFER,
        SHARING,
        BEIGNET
    }

    /** The length of the dispatch table. A loader for a later OpenCL calls slots that we know nothing of. */
    public static final int DISPATCH_SLOTS = 256;

    private final Family family;
    private final String symbolVersion;
    private final String result;
    private final String parameters;
    private final boolean returnsStatus;
    private final boolean storesStatus;
    private final int since;

    EntryPoint(Family family, String symbolVersion, String result, String parameters) {
        this.family = family;
        this.symbolVersion = symbolVersion;
        this.result = result;
        this.parameters = parameters;
        this.returnsStatus = result.equals("cl_int");
        this.storesStatus = parameters.endsWith("errcode_ret");
        this.since = symbolVersion.isEmpty() || name().endsWith("KHR")
                ? 0
                : (symbolVersion.charAt(0) - '0') * 100 + (symbolVersion.charAt(2) - '0') * 10;
    }

    public static @Nullable EntryPoint named(String name) {
        for (EntryPoint entry : values()) {
            if (entry.name().equals(name)) {
                return entry;
            }
        }
        return null;
    }

    /** Differs between releases that number the entry points differently. */
    public static int fingerprint() {
        return Arrays.toString(values()).hashCode();
    }

    /** Whether a loader finds it in the dispatch table. */
    public boolean isDispatched() {
        return compareTo(clIcdGetPlatformIDsKHR) < 0;
    }

    /** Its place in the table of all functions, where the extension functions follow the padded dispatch table. */
    public int slot() {
        return isDispatched() ? ordinal() : DISPATCH_SLOTS + ordinal() - clIcdGetPlatformIDsKHR.ordinal();
    }

    public Family family() {
        return family;
    }

    public String symbolVersion() {
        return symbolVersion;
    }

    /** The OpenCL that brought it, such as 210. An extension's function has zero, even if the loader exports it under a version. */
    public int since() {
        return since;
    }

    /** The C type of the result. */
    public String result() {
        return result;
    }

    /** Whether the result is an error code. */
    public boolean returnsStatus() {
        return returnsStatus;
    }

    /** Whether the last parameter points to where the error code goes. */
    public boolean storesStatus() {
        return storesStatus;
    }

    public List<CParameter> parameters() {
        List<CParameter> list = new ArrayList<>();
        for (String declaration : parameters.split(",", -1)) {
            int space = declaration.lastIndexOf(' ');
            if (space > 0) {
                list.add(new CParameter(declaration.substring(0, space).strip(), declaration.substring(space + 1)));
            }
        }
        return list;
    }
}
