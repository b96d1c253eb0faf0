package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.opencl.CallFailure;
import dev.cruller.conformance.opencl.CallsByName;
import dev.cruller.conformance.opencl.ChosenDevice;
import dev.cruller.conformance.opencl.Cl;
import dev.cruller.conformance.opencl.ErrorNames;
import dev.cruller.conformance.opencl.NativeLibrary;
import dev.cruller.conformance.opencl.Signature;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What one check works with: a device, a context and a queue made on demand, and the objects to release afterwards. */
public final class Session extends CallsByName {
    private static final int NAME_VERSION_BYTES = 68;

    private record Owned(String release, long handle) {}

    final long platform;
    final long device;
    private final String version;
    private final CallsByName extensions;
    private final Deque<Owned> owned = new ArrayDeque<>();
    private long context;
    private long queue;

    Session(ChosenDevice chosen) {
        // Never freed: commands and callbacks may outlive a check, and the whole suite needs a few megabytes.
        super(chosen.library(), Arena.global());
        platform = chosen.platform();
        device = chosen.device();
        extensions = new CallsByName(
                NativeLibrary.ofExtensions(name -> call("clGetExtensionFunctionAddressForPlatform", platform, name)),
                Arena.global());
        version = chosen.description().version().replaceFirst("OpenCL (\\d\\.\\d).*", "$1");
    }

    /** Skips the check at a function that is newer than the device, or of an extension that it lacks. */
    @Override
    public Reply attempt(String function, @Nullable Object... arguments) {
        String since = Signature.of(function).since();
        needs(since);
        return since.startsWith("cl_") ? extensions.attempt(function, arguments) : super.attempt(function, arguments);
    }

    /** @param feature a version of OpenCL, an extension, or an OpenCL C feature macro */
    boolean has(String feature) {
        if (Character.isDigit(feature.charAt(0))) {
            return version.compareTo(feature) >= 0;
        }
        if (feature.startsWith("__opencl_c_")) {
            return has("3.0")
                    && namesOf(query("clGetDeviceInfo", device, Cl.DEVICE_OPENCL_C_FEATURES))
                            .contains(feature);
        }
        return (" " + text("clGetDeviceInfo", device, Cl.DEVICE_EXTENSIONS) + " ").contains(" " + feature + " ");
    }

    /** The names in an array of {@code cl_name_version}. */
    static List<String> namesOf(MemorySegment array) {
        return LongStream.range(0, array.byteSize() / NAME_VERSION_BYTES)
                .mapToObj(i -> array.getString(i * NAME_VERSION_BYTES + 4))
                .toList();
    }

    /** The {@code cl_version} of an extension of an OpenCL 3.0 device; zero if it lacks that. */
    int extensionVersion(String extension) {
        MemorySegment array = query("clGetDeviceInfo", device, Cl.DEVICE_EXTENSIONS_WITH_VERSION);
        int index = namesOf(array).indexOf(extension);
        return index < 0 ? 0 : array.get(JAVA_INT, (long) index * NAME_VERSION_BYTES);
    }

    void needs(String feature) {
        needs(has(feature), Character.isDigit(feature.charAt(0)) ? "OpenCL " + feature : feature);
    }

    void needs(boolean present, String feature) {
        if (!present) {
            throw new Unsupported(feature);
        }
    }

    long deviceInfo(int query) {
        return number("clGetDeviceInfo", device, query);
    }

    /** Has {@code handle} released when the check has passed. */
    long own(String release, long handle) {
        Expect.that(handle != 0, "a call succeeded but gave no object for " + release);
        owned.push(new Owned(release, handle));
        return handle;
    }

    long context() {
        if (context == 0) {
            context = own("clReleaseContext", call("clCreateContext", null, 1, new long[] {device}, null, null));
        }
        return context;
    }

    long queue() {
        if (queue == 0) {
            queue = newQueue(0);
        }
        return queue;
    }

    long newQueue(long properties) {
        return own("clReleaseCommandQueue", call("clCreateCommandQueue", context(), device, properties));
    }

    /** Calls a function that makes a memory object; the context is supplied. */
    long memory(String function, @Nullable Object... arguments) {
        return own("clReleaseMemObject", call(function, surround(context(), arguments)));
    }

    long buffer(MemorySegment contents) {
        return memory("clCreateBuffer", Cl.MEM_COPY_HOST_PTR, contents.byteSize(), contents);
    }

    long buffer(int... contents) {
        return buffer(ints(contents));
    }

    /** Random bytes, which are the same for the same seed. */
    MemorySegment noise(int size, long seed) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return allocate(size).copyFrom(MemorySegment.ofArray(bytes));
    }

    MemorySegment read(long buffer) {
        MemorySegment contents = allocate(number("clGetMemObjectInfo", buffer, Cl.MEM_SIZE));
        enqueue("clEnqueueReadBuffer", buffer, true, 0, contents.byteSize(), contents);
        return contents;
    }

    /** Enqueues on the check's queue, with no wait list and no event. */
    long enqueue(String function, @Nullable Object... arguments) {
        return call(function, surround(queue(), arguments, 0, null, null));
    }

    void refusesToEnqueue(int error, String function, @Nullable Object... arguments) {
        refuses(error, function, surround(queue(), arguments, 0, null, null));
    }

    /** Enqueues a command that waits for {@code events}, and gives its event. */
    long enqueueAfter(long[] events, long on, String function, @Nullable Object... arguments) {
        MemorySegment event = longs(0);
        call(function, surround(on, arguments, events.length, events.length == 0 ? null : events, event));
        return own("clReleaseEvent", event.get(JAVA_LONG, 0));
    }

    void finish() {
        call("clFinish", queue());
    }

    long program(String source) {
        return own("clReleaseProgram", call("clCreateProgramWithSource", context(), 1, strings(source), null));
    }

    long build(long program, String options) {
        int error =
                attempt("clBuildProgram", program, 0, null, options, null, null).error();
        if (error != Cl.SUCCESS) {
            throw new CallFailure("clBuildProgram gave " + ErrorNames.of(error) + "\n" + buildLog(program));
        }
        return program;
    }

    String buildLog(long program) {
        return text("clGetProgramBuildInfo", program, device, Cl.PROGRAM_BUILD_LOG);
    }

    /** The kernel named {@code test}. */
    long kernel(long program) {
        return own("clReleaseKernel", call("clCreateKernel", program, "test"));
    }

    long kernel(String source, String options) {
        return kernel(build(program(source), options));
    }

    /** Sets the first arguments to memory objects or samplers. */
    void bind(long kernel, long... handles) {
        for (int i = 0; i < handles.length; i++) {
            call("clSetKernelArg", kernel, i, 8, new long[] {handles[i]});
        }
    }

    void launch(long kernel, long... global) {
        enqueue("clEnqueueNDRangeKernel", kernel, global.length, null, global, null);
    }

    void releaseAll() {
        if (queue != 0) {
            finish();
        }
        owned.forEach(object -> call(object.release(), object.handle()));
    }

    private static @Nullable Object[] surround(Object first, @Nullable Object[] middle, @Nullable Object... last) {
        @Nullable Object[] all = new Object[1 + middle.length + last.length];
        all[0] = first;
        System.arraycopy(middle, 0, all, 1, middle.length);
        System.arraycopy(last, 0, all, 1 + middle.length, last.length);
        return all;
    }
}
