package dev.cruller.abi;

import static dev.cruller.runtime.Cl.CL_DEVICE_PIPE_SUPPORT;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_ALL;
import static dev.cruller.runtime.Cl.CL_KERNEL_WORK_GROUP_SIZE;
import static dev.cruller.runtime.Cl.CL_MAP_READ;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_PLATFORM_EXTENSIONS;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARIES;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_SIZES;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BUILD_LOG;
import static dev.cruller.runtime.Cl.CL_QUEUE_PROFILING_ENABLE;
import static dev.cruller.runtime.Cl.CL_RGBA;
import static dev.cruller.runtime.Cl.CL_SUCCESS;
import static dev.cruller.runtime.Cl.CL_TRUE;
import static dev.cruller.runtime.Cl.CL_UNORM_INT8;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.abi.call.Dispatcher;
import dev.cruller.abi.host.HostMemory;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.backend.cache.PendingWrites;
import dev.cruller.runtime.ErrorNames;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.settings.SettingValues;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * A host program in miniature, from which the JDK learns what to put in its ahead-of-time cache. It goes through the C
 * calls as a host does, with kernels that touch the common parts of the compiler.
 */
final class Training {
    private static final int ITEMS = 256;
    private static final int GROUP = 64;

    private static final int SIDE = 8;

    /** Large enough to be put in huge pages. */
    private static final long LARGE_BYTES = 16 << 20;

    private static final String OPTIONS = "-D STEPS=3 -I include -cl-mad-enable -w";
    private static final List<String> KERNELS = List.of("arithmetic", "cooperation", "pixels", "records");

    private final Dispatcher dispatcher;
    private final Arena arena;
    private final long out;

    private Training(Dispatcher dispatcher, Arena arena) {
        this.dispatcher = dispatcher;
        this.arena = arena;
        this.out = arena.allocate(1 << 16, Long.BYTES).address();
    }

    /** Needs java.base to export jdk.internal.module. */
    public static void main(String[] arguments) throws IOException {
        NativeEntry.start(0);
        SettingValues forcing = SettingValues.defaults().with("code", "vector");
        // Each run after the first finds the program in the cache on disk, and the second finds its code there too.
        for (ClPlatform platform : List.of(
                ClPlatform.shared(),
                new ClPlatform(SettingValues.defaults()),
                new ClPlatform(forcing),
                new ClPlatform(SettingValues.defaults().with("check", "all")),
                new ClPlatform(forcing.with("check", "all")))) {
            rehearse(platform);
            PendingWrites.finish();
        }
        NativeEntry.end();
        load("dev.cruller.abi.host.MappedFile");
        for (String jar : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
            loadBackEnd(jar);
        }
    }

    /** Throws if a kernel cannot be built or run. */
    static void rehearse(ClPlatform platform) throws IOException {
        try (InputStream in = Objects.requireNonNull(Training.class.getResourceAsStream("training.cl"));
                Arena arena = Arena.ofConfined()) {
            new Training(new Dispatcher(platform, 0, entry -> 0), arena)
                    .run(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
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

    private void run(String source) {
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
        long image = call(
                EntryPoint.clCreateImage2D,
                context,
                CL_MEM_COPY_HOST_PTR,
                arena.allocateFrom(JAVA_INT, CL_RGBA, CL_UNORM_INT8).address(),
                SIDE,
                SIDE,
                0,
                host,
                out);
        long large = call(EntryPoint.clCreateBuffer, context, 0, LARGE_BYTES, 0, out);
        call(EntryPoint.clEnqueueFillBuffer, queue, large, host, Integer.BYTES, 0, bytes, 0, 0, 0);
        call(EntryPoint.clEnqueueCopyBuffer, queue, large, buffer, 0, 0, bytes, 0, 0, 0);
        long program = build(context, device, source);
        for (String name : KERNELS) {
            call(EntryPoint.clEnqueueWriteBuffer, queue, buffer, CL_TRUE, 0, bytes, host, 0, 0, 0);
            launch(queue, device, call(EntryPoint.clCreateKernel, program, text(name), out), buffer, image);
        }
        call(EntryPoint.clEnqueueReadBuffer, queue, buffer, CL_TRUE, 0, bytes, host, 0, 0, 0);
        long mapped = call(EntryPoint.clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_READ, 0, bytes, 0, 0, 0, out);
        call(EntryPoint.clEnqueueUnmapMemObject, queue, buffer, mapped, 0, 0, 0);
        call(EntryPoint.clFinish, queue);
        for (long memory : List.of(buffer, image, large)) {
            call(EntryPoint.clReleaseMemObject, memory);
        }
        call(EntryPoint.clReleaseProgram, program);
        call(EntryPoint.clReleaseCommandQueue, queue);
        call(EntryPoint.clReleaseContext, context);
    }

    /** Goes the long way round, by a compile, a link and a binary. */
    private long build(long context, long device, String source) {
        long part = call(EntryPoint.clCreateProgramWithSource, context, 1, pointerTo(text(source)), 0, out);
        call(EntryPoint.clCompileProgram, part, 0, 0, text(OPTIONS), 0, 0, 0, 0, 0);
        call(EntryPoint.clGetProgramBuildInfo, part, device, CL_PROGRAM_BUILD_LOG, 1 << 16, out, 0);
        String log = HostMemory.readString(out);
        long linked = call(EntryPoint.clLinkProgram, context, 0, 0, 0, 1, pointerTo(part), 0, 0, out);
        require(call(EntryPoint.clGetProgramInfo, linked, CL_PROGRAM_BINARY_SIZES, Long.BYTES, out, 0), log);
        long size = HostMemory.readLong(out);
        long binaries = pointerTo(arena.allocate(size).address());
        call(EntryPoint.clGetProgramInfo, linked, CL_PROGRAM_BINARIES, Long.BYTES, binaries, 0);
        call(EntryPoint.clReleaseProgram, part);
        call(EntryPoint.clReleaseProgram, linked);
        long program = call(
                EntryPoint.clCreateProgramWithBinary, context, 1, pointerTo(device), pointerTo(size), binaries, 0, out);
        call(EntryPoint.clBuildProgram, program, 0, 0, text(OPTIONS), 0, 0);
        return program;
    }

    private void launch(long queue, long device, long kernel, long buffer, long image) {
        call(EntryPoint.clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE, Long.BYTES, out, 0);
        call(EntryPoint.clSetKernelArg, kernel, 3, Long.BYTES, pointerTo(image));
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
        require(call(EntryPoint.clWaitForEvents, 1, event), "a launch failed");
        call(EntryPoint.clReleaseEvent, HostMemory.readLong(event));
        call(EntryPoint.clReleaseKernel, kernel);
    }

    private static void require(long status, String explanation) {
        if ((int) status != CL_SUCCESS) {
            throw new IllegalStateException(ErrorNames.of((int) status) + ": " + explanation);
        }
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
