package dev.cruller.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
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
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What a test suite feels: a new process builds many different kernels and runs each once. It goes through the system's
 * loader, so {@code OCL_ICD_VENDORS} chooses between Cruller and a peer.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(value = 1, jvmArgsAppend = "--enable-native-access=ALL-UNNAMED")
public class SuiteBenchmark {
    private static final int ITEMS = 1000;

    @Param("1000")
    public int kernels;

    @Benchmark
    public void buildAndRunEach() throws IOException {
        String source;
        try (InputStream in = Objects.requireNonNull(SuiteBenchmark.class.getResourceAsStream("fresh.cl"))) {
            source = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        CL.setExceptionsEnabled(true);
        cl_platform_id[] platform = new cl_platform_id[1];
        cl_device_id[] device = new cl_device_id[1];
        CL.clGetPlatformIDs(1, platform, null);
        CL.clGetDeviceIDs(platform[0], CL.CL_DEVICE_TYPE_ALL, 1, device, null);
        cl_context context = CL.clCreateContext(null, 1, device, null, null, null);
        cl_command_queue queue = CL.clCreateCommandQueueWithProperties(context, device[0], null, null);
        cl_mem data = CL.clCreateBuffer(
                context, CL.CL_MEM_COPY_HOST_PTR, Sizeof.cl_float * (long) ITEMS, Pointer.to(new float[ITEMS]), null);
        for (int seed = 0; seed < kernels; seed++) {
            cl_program program = CL.clCreateProgramWithSource(context, 1, new String[] {source}, null, null);
            CL.clBuildProgram(program, 0, null, "-DSEED=" + seed, null, null);
            cl_kernel kernel = CL.clCreateKernel(program, "smooth", null);
            CL.clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(data));
            CL.clSetKernelArg(kernel, 1, Sizeof.cl_int, Pointer.to(new int[] {ITEMS}));
            CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, new long[] {ITEMS}, null, 0, null, null);
            CL.clFinish(queue);
            CL.clReleaseKernel(kernel);
            CL.clReleaseProgram(program);
        }
    }
}
