package dev.cruller.junit.bindings;

import static java.nio.charset.StandardCharsets.US_ASCII;

import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

public final class OnJocl implements Host {
    private final cl_platform_id[] platform = new cl_platform_id[1];
    private final cl_device_id[] device = new cl_device_id[1];

    @Override
    public String findDevice() {
        if (CL.clGetPlatformIDs(1, platform, null) != CL.CL_SUCCESS) {
            return "";
        }
        CL.clGetDeviceIDs(platform[0], CL.CL_DEVICE_TYPE_ALL, 1, device, null);
        byte[] name = new byte[100];
        CL.clGetPlatformInfo(platform[0], CL.CL_PLATFORM_NAME, name.length, Pointer.to(name), null);
        return new String(name, US_ASCII).trim();
    }

    @Override
    public long largestGroup() {
        long[] size = new long[1];
        CL.clGetDeviceInfo(device[0], CL.CL_DEVICE_MAX_WORK_GROUP_SIZE, Sizeof.size_t, Pointer.to(size), null);
        return size[0];
    }

    @Override
    @SuppressWarnings("deprecation") // A profile of OpenCL 1.2 has no other way to a queue.
    public int run(String name) {
        cl_context_properties properties = new cl_context_properties();
        properties.addProperty(CL.CL_CONTEXT_PLATFORM, platform[0]);
        cl_context context = CL.clCreateContext(properties, 1, device, null, null, null);
        cl_command_queue queue = CL.clCreateCommandQueue(context, device[0], 0, null);
        int[] values = new int[ITEMS];
        long bytes = (long) Sizeof.cl_int * ITEMS;
        cl_mem buffer = CL.clCreateBuffer(context, CL.CL_MEM_COPY_HOST_PTR, bytes, Pointer.to(values), null);
        cl_program program = CL.clCreateProgramWithSource(context, 1, new String[] {SOURCE}, null, null);
        CL.clBuildProgram(program, 1, device, null, null, null);
        cl_kernel kernel = CL.clCreateKernel(program, name, null);
        CL.clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(buffer));
        CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, new long[] {ITEMS}, null, 0, null, null);
        long[] origin = new long[3];
        CL.clEnqueueReadBufferRect(
                queue,
                buffer,
                true,
                origin,
                origin,
                new long[] {bytes, 1, 1},
                0,
                0,
                0,
                0,
                Pointer.to(values),
                0,
                null,
                null);
        CL.clReleaseKernel(kernel);
        CL.clReleaseProgram(program);
        CL.clReleaseMemObject(buffer);
        CL.clReleaseCommandQueue(queue);
        CL.clReleaseContext(context);
        return values[ITEMS - 1];
    }
}
