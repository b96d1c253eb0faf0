package dev.cruller.junit.bindings;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.javacpp.SizeTPointer;
import org.bytedeco.opencl._cl_command_queue;
import org.bytedeco.opencl._cl_context;
import org.bytedeco.opencl._cl_device_id;
import org.bytedeco.opencl._cl_event;
import org.bytedeco.opencl._cl_kernel;
import org.bytedeco.opencl._cl_mem;
import org.bytedeco.opencl._cl_platform_id;
import org.bytedeco.opencl._cl_program;
import org.bytedeco.opencl.global.OpenCL;

public final class OnJavaCpp implements Host {
    private final _cl_device_id device = new _cl_device_id(null);

    @Override
    public String findDevice() {
        _cl_platform_id platform = new _cl_platform_id(null);
        if (OpenCL.clGetPlatformIDs(1, platform, (IntPointer) null) != OpenCL.CL_SUCCESS) {
            return "";
        }
        OpenCL.clGetDeviceIDs(platform, OpenCL.CL_DEVICE_TYPE_ALL, 1, device, (IntPointer) null);
        BytePointer name = new BytePointer(100L);
        OpenCL.clGetPlatformInfo(platform, OpenCL.CL_PLATFORM_NAME, 100, name, null);
        return name.limit(0).getString();
    }

    @Override
    public long largestGroup() {
        SizeTPointer size = new SizeTPointer(1L);
        OpenCL.clGetDeviceInfo(device, OpenCL.CL_DEVICE_MAX_WORK_GROUP_SIZE, Long.BYTES, size, null);
        return size.get();
    }

    @Override
    @SuppressWarnings("deprecation") // A profile of OpenCL 1.2 has no other way to a queue.
    public int run(String name) {
        IntPointer noStatus = null;
        _cl_event noEvent = null;
        _cl_context context = OpenCL.clCreateContext(null, 1, device, null, null, noStatus);
        _cl_command_queue queue = OpenCL.clCreateCommandQueue(context, device, 0, noStatus);
        IntPointer values = new IntPointer(new int[ITEMS]);
        long bytes = (long) Integer.BYTES * ITEMS;
        _cl_mem buffer = OpenCL.clCreateBuffer(context, OpenCL.CL_MEM_COPY_HOST_PTR, bytes, values, noStatus);
        _cl_program program =
                OpenCL.clCreateProgramWithSource(context, 1, new PointerPointer<>(SOURCE), null, noStatus);
        OpenCL.clBuildProgram(program, 1, device, (String) null, null, null);
        _cl_kernel kernel = OpenCL.clCreateKernel(program, name, noStatus);
        OpenCL.clSetKernelArg(kernel, 0, Long.BYTES, new PointerPointer<>(1L).put(buffer));
        OpenCL.clEnqueueNDRangeKernel(
                queue, kernel, 1, null, new SizeTPointer(1L).put(ITEMS), null, 0, noEvent, noEvent);
        OpenCL.clEnqueueReadBuffer(queue, buffer, OpenCL.CL_TRUE, 0, bytes, values, 0, noEvent, noEvent);
        OpenCL.clReleaseKernel(kernel);
        OpenCL.clReleaseProgram(program);
        OpenCL.clReleaseMemObject(buffer);
        OpenCL.clReleaseCommandQueue(queue);
        OpenCL.clReleaseContext(context);
        return values.get(ITEMS - 1);
    }
}
