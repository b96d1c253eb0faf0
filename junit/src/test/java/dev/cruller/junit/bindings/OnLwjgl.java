package dev.cruller.junit.bindings;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL;
import org.lwjgl.opencl.CL10;
import org.lwjgl.system.MemoryUtil;

public final class OnLwjgl implements Host {
    private final PointerBuffer word = PointerBuffer.allocateDirect(1);
    private long platform;
    private long device;

    @Override
    public String findDevice() {
        if (CL10.clGetPlatformIDs(word, (IntBuffer) null) != CL10.CL_SUCCESS) {
            return "";
        }
        platform = word.get(0);
        CL10.clGetDeviceIDs(platform, CL10.CL_DEVICE_TYPE_ALL, word, (IntBuffer) null);
        device = word.get(0);
        ByteBuffer name = BufferUtils.createByteBuffer(100);
        CL10.clGetPlatformInfo(platform, CL10.CL_PLATFORM_NAME, name, null);
        return CL.createPlatformCapabilities(platform).OpenCL12
                ? MemoryUtil.memASCII(name).trim()
                : "too old";
    }

    @Override
    public long largestGroup() {
        CL10.clGetDeviceInfo(device, CL10.CL_DEVICE_MAX_WORK_GROUP_SIZE, word, null);
        return word.get(0);
    }

    @Override
    public int run(String name) {
        IntBuffer noStatus = null;
        PointerBuffer properties =
                PointerBuffer.allocateDirect(3).put(0, CL10.CL_CONTEXT_PLATFORM).put(1, platform);
        long context = CL10.clCreateContext(properties, device, null, 0, noStatus);
        long queue = CL10.clCreateCommandQueue(context, device, 0, noStatus);
        int[] values = new int[ITEMS];
        long buffer = CL10.clCreateBuffer(context, CL10.CL_MEM_COPY_HOST_PTR, values, null);
        long program = CL10.clCreateProgramWithSource(context, SOURCE, noStatus);
        CL10.clBuildProgram(program, device, "", null, 0);
        long kernel = CL10.clCreateKernel(program, name, noStatus);
        CL10.clSetKernelArg1p(kernel, 0, buffer);
        CL10.clEnqueueNDRangeKernel(queue, kernel, 1, null, word.put(0, ITEMS), null, null, null);
        CL10.clEnqueueReadBuffer(queue, buffer, true, 0, values, null, null);
        CL10.clReleaseKernel(kernel);
        CL10.clReleaseProgram(program);
        CL10.clReleaseMemObject(buffer);
        CL10.clReleaseCommandQueue(queue);
        CL10.clReleaseContext(context);
        return values[ITEMS - 1];
    }
}
