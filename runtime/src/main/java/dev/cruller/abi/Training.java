package dev.cruller.abi;

import static dev.cruller.runtime.Cl.CL_DEVICE_PIPE_SUPPORT;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_ALL;
import static dev.cruller.runtime.Cl.CL_FALSE;
import static dev.cruller.runtime.Cl.CL_MAP_READ;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_PLATFORM_EXTENSIONS;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BUILD_LOG;
import static dev.cruller.runtime.Cl.CL_QUEUE_PROFILING_ENABLE;
import static dev.cruller.runtime.Cl.CL_TRUE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.runtime.ClPlatform;
import dev.cruller.runtime.ErrorNames;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * A host program in miniature, from which the JDK learns what to put in its ahead-of-time cache. It goes through the C
 * calls as a host does, with kernels that touch the common parts of the compiler.
 */
final class Training {
    private static final int ITEMS = 256;
    private static final int GROUP = 64;

    private static final String SOURCE = """
            #define MIX(a, b) ((a) * 31u + ((b) >> 3 ^ (b) << 5))
            #ifndef STEPS
            #define STEPS 4
            #endif
            typedef struct { float4 at; int tag; } point;
            constant int table[] = {3, 1, 4, 1};

            static inline float falloff(float4 d) { return rsqrt(dot(d, d) + 1e-3f); }

            kernel void arithmetic(global float *restrict data, local float *shared, const int n) {
                size_t i = get_global_id(0);
                if (i >= n) return;
                point p = {(float4)(data[i], 1.0f, 2.0f, 3.0f), table[i & 3]};
                float sum = 0, window[2] = {0.5f, 0.25f};
                for (int step = 0; step < STEPS && sum < 9.0f; ++step) {
                    sum += falloff(p.at) * window[step % 2] + fabs(p.at.x);
                    p.at.xy -= 1.0f;
                }
                data[i] = sum > 1 ? exp(-sum) + log(sum) : sqrt(sum) + pow(sum, 0.3f) + sin(sum) * (double)p.tag;
            }

            __kernel void cooperation(__global uint *data, __local uint *shared, int n) {
                __local int total;
                const int id = get_local_id(0);
                uint value = MIX(data[get_global_id(0)], (uint)n);
                while (value > 1000) value /= 7;
                switch (id) { case 0: total = 0; break; default: value = min(rotate(value, 3u), 99u); }
                shared[id] = clamp(convert_uint(as_float(value)), 0u, 9u) + (uchar)value;
                barrier(CLK_LOCAL_MEM_FENCE);
                for (int half_way = get_local_size(0) / 2; half_way > 0; half_way >>= 1) {
                    if (id < half_way) shared[id] += shared[id + half_way];
                    barrier(CLK_LOCAL_MEM_FENCE);
                }
                atomic_inc(&total);
                if (id == 0) atomic_add(data + get_group_id(0) * get_local_size(0), vload2(0, shared).x);
            }
            """;

    private final Dispatcher dispatcher;
    private final Arena arena;
    private final long out;

    private Training(Dispatcher dispatcher, Arena arena) {
        this.dispatcher = dispatcher;
        this.arena = arena;
        this.out = arena.allocate(1 << 16, Long.BYTES).address();
    }

    /** Needs java.base to export jdk.internal.module. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        NativeEntry.start(0);
        try (Arena arena = Arena.ofConfined()) {
            new Training(new Dispatcher(ClPlatform.shared(), 0, entry -> 0), arena).run();
        }
        // The JDK cannot cache the vector module's classes, so no kernel here ran on vector code.
        for (String jar : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
            loadBackEnd(jar);
        }
        Class.forName("jdk.internal.module.Modules")
                .getMethod("loadModule", String.class)
                .invoke(null, "jdk.incubator.vector");
    }

    private static void loadBackEnd(String path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName().replace('/', '.');
                if (name.startsWith("dev.cruller.backend.") && name.endsWith(".class")) {
                    load(name.substring(0, name.length() - ".class".length()));
                }
            }
        }
    }

    private static void load(String name) {
        try {
            Class.forName(name, false, Training.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            System.out.println("left out of the cache: " + name + ": " + e);
        }
    }

    private void run() {
        call(EntryPoint.clGetPlatformInfo, 0, CL_PLATFORM_EXTENSIONS, 1 << 16, out, 0);
        call(EntryPoint.clGetDeviceIDs, 0, CL_DEVICE_TYPE_ALL, 1, out, 0);
        long device = HostMemory.readLong(out);
        for (int name = CL_DEVICE_TYPE; name <= CL_DEVICE_PIPE_SUPPORT; name++) {
            call(EntryPoint.clGetDeviceInfo, device, name, 1 << 16, out, 0);
        }
        long context = call(EntryPoint.clCreateContext, 0, 1, pointerTo(device), 0, 0, out);
        long queue = call(EntryPoint.clCreateCommandQueue, context, device, CL_QUEUE_PROFILING_ENABLE, out);
        long bytes = ITEMS * (long) Integer.BYTES;
        long host = arena.allocate(bytes).address();
        long buffer = call(EntryPoint.clCreateBuffer, context, CL_MEM_COPY_HOST_PTR, bytes, host, out);
        long program = call(EntryPoint.clCreateProgramWithSource, context, 1, pointerTo(text(SOURCE)), 0, out);
        call(EntryPoint.clBuildProgram, program, 0, 0, text("-D STEPS=3 -cl-mad-enable"), 0, 0);
        call(EntryPoint.clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG, 1 << 16, out, 0);
        System.out.println(HostMemory.readString(out));
        for (String name : List.of("arithmetic", "cooperation")) {
            call(EntryPoint.clEnqueueWriteBuffer, queue, buffer, CL_FALSE, 0, bytes, host, 0, 0, 0);
            launch(queue, call(EntryPoint.clCreateKernel, program, text(name), out), buffer);
        }
        call(EntryPoint.clEnqueueReadBuffer, queue, buffer, CL_TRUE, 0, bytes, host, 0, 0, 0);
        long mapped = call(EntryPoint.clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_READ, 0, bytes, 0, 0, 0, out);
        call(EntryPoint.clEnqueueUnmapMemObject, queue, buffer, mapped, 0, 0, 0);
        call(EntryPoint.clFinish, queue);
        call(EntryPoint.clReleaseMemObject, buffer);
        call(EntryPoint.clReleaseProgram, program);
        call(EntryPoint.clReleaseCommandQueue, queue);
        call(EntryPoint.clReleaseContext, context);
    }

    private void launch(long queue, long kernel, long buffer) {
        call(EntryPoint.clSetKernelArg, kernel, 0, Long.BYTES, pointerTo(buffer));
        call(EntryPoint.clSetKernelArg, kernel, 1, GROUP * (long) Integer.BYTES, 0);
        call(
                EntryPoint.clSetKernelArg,
                kernel,
                2,
                Integer.BYTES,
                arena.allocateFrom(JAVA_INT, ITEMS).address());
        long event = pointerTo(0);
        call(EntryPoint.clEnqueueNDRangeKernel, queue, kernel, 1, 0, pointerTo(ITEMS), pointerTo(GROUP), 0, 0, event);
        System.out.println(ErrorNames.of((int) call(EntryPoint.clWaitForEvents, 1, event)));
        call(EntryPoint.clReleaseEvent, HostMemory.readLong(event));
        call(EntryPoint.clReleaseKernel, kernel);
    }

    private long call(EntryPoint entry, long... words) {
        return dispatcher.call(entry, words);
    }

    private long pointerTo(long word) {
        return arena.allocateFrom(JAVA_LONG, word).address();
    }

    private long text(String text) {
        return arena.allocateFrom(text).address();
    }
}
