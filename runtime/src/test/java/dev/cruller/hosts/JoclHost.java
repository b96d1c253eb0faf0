package dev.cruller.hosts;

import static org.jocl.CL.CL_DEVICE_TYPE_ALL;
import static org.jocl.CL.CL_MEM_COPY_HOST_PTR;

import java.util.Arrays;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/** An ordinary JOCL program. Each kernel is compiled and run while a read into an array holds a critical region. */
public final class JoclHost {
    private static final int ITEMS = 1000;
    private static final int ROUNDS = 20;

    private JoclHost() {}

    /** Prints 999 + (1 + 2 + ... + 20). */
    public static void main(String[] arguments) {
        CL.setExceptionsEnabled(true);
        cl_platform_id[] platforms = new cl_platform_id[1];
        CL.clGetPlatformIDs(1, platforms, null);
        cl_device_id[] devices = new cl_device_id[1];
        CL.clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, devices, null);
        cl_context context = CL.clCreateContext(null, 1, devices, null, null, null);
        cl_command_queue queue = CL.clCreateCommandQueueWithProperties(context, devices[0], null, null);
        int[] values = new int[ITEMS];
        Arrays.setAll(values, i -> i);
        long bytes = (long) Sizeof.cl_int * ITEMS;
        cl_mem buffer = CL.clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, Pointer.to(values), null);
        for (int round = 1; round <= ROUNDS; round++) {
            String source = "kernel void k(global int *v, int one) { v[get_global_id(0)] += one * " + round + "; }";
            cl_program program = CL.clCreateProgramWithSource(context, 1, new String[] {source}, null, null);
            CL.clBuildProgram(program, 0, null, null, null, null);
            cl_kernel kernel = CL.clCreateKernel(program, "k", null);
            CL.clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(buffer));
            CL.clSetKernelArg(kernel, 1, Sizeof.cl_int, Pointer.to(new int[] {1}));
            CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, new long[] {ITEMS}, null, 0, null, null);
            CL.clEnqueueReadBuffer(queue, buffer, true, 0, bytes, Pointer.to(values), 0, null, null);
            CL.clReleaseKernel(kernel);
            CL.clReleaseProgram(program);
        }
        System.out.println(values[ITEMS - 1]);
    }
}
