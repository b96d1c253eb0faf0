package dev.cruller.hosts;

import static org.lwjgl.opencl.CL10.CL_COMPLETE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_ALL;
import static org.lwjgl.opencl.CL10.CL_MEM_COPY_HOST_PTR;

import dev.cruller.lwjgl.CrullerLwjgl;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL11;
import org.lwjgl.opencl.CLCapabilities;
import org.lwjgl.system.MemoryStack;

/** An ordinary LWJGL program, which makes the one call of set-up if it is given the argument {@code install}. */
public final class LwjglHost {
    private LwjglHost() {}

    /** Prints the device's capabilities, a callback's status, and 1 to 4 tripled. */
    public static void main(String[] arguments) {
        if (List.of(arguments).contains("install")) {
            CrullerLwjgl.install();
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            IntBuffer error = stack.mallocInt(1);
            PointerBuffer handle = stack.mallocPointer(1);
            check(CL10.clGetPlatformIDs(handle, (IntBuffer) null));
            long platform = handle.get(0);
            check(CL10.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, handle, (IntBuffer) null));
            long device = handle.get(0);
            CLCapabilities can = CL.createDeviceCapabilities(device, CL.createPlatformCapabilities(platform));
            System.out.println("3.0 " + can.OpenCL30 + ", fp64 " + can.cl_khr_fp64 + ", GL " + can.cl_khr_gl_sharing);

            long context = CL10.clCreateContext(null, device, null, 0, error);
            long queue = CL10.clCreateCommandQueue(context, device, 0, error);
            int[] values = {1, 2, 3, 4};
            long buffer = CL10.clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, values, null);
            String source = "kernel void k(global int *v, int by) { v[get_global_id(0)] *= by; }";
            long program = CL10.clCreateProgramWithSource(context, source, error);
            check(CL10.clBuildProgram(program, device, "", null, 0));
            long kernel = CL10.clCreateKernel(program, "k", error);
            check(CL10.clSetKernelArg1p(kernel, 0, buffer));
            check(CL10.clSetKernelArg1i(kernel, 1, 3));
            check(CL10.clEnqueueNDRangeKernel(queue, kernel, 1, null, stack.pointers(4), null, null, handle));
            CompletableFuture<Integer> status = new CompletableFuture<>();
            check(CL11.clSetEventCallback(handle.get(0), CL_COMPLETE, (_, code, _) -> status.complete(code), 0));
            check(CL10.clEnqueueReadBuffer(queue, buffer, true, 0, values, null, null));
            System.out.println(status.join() + " " + Arrays.toString(values));
        }
    }

    private static void check(int status) {
        if (status != CL10.CL_SUCCESS) {
            throw new AssertionError("OpenCL error " + status);
        }
    }
}
