package dev.cruller.conformance.random;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.cruller.conformance.opencl.Calls;
import dev.cruller.conformance.opencl.ChosenDevice;
import dev.cruller.conformance.opencl.Cl;
import dev.cruller.conformance.opencl.NativeLibrary;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** The process behind a {@link Peer}. It reads arrays of samples, and prints a line for each sample. */
final class PeerMain {
    static final String MARK = "result ";

    private final Calls calls;
    private final long context;
    private final long queue;

    private PeerMain(Calls calls, long context, long queue) {
        this.calls = calls;
        this.context = context;
        this.queue = queue;
    }

    static void main(String[] arguments) throws IOException, ClassNotFoundException {
        ChosenDevice chosen = ChosenDevice.find(NativeLibrary.load("libOpenCL.so.1"), "0", "0");
        Calls lasting = new Calls(chosen.library(), Arena.global());
        long context = lasting.call("clCreateContext", null, 1, new long[] {chosen.device()}, null, null);
        long queue = lasting.call("clCreateCommandQueue", context, chosen.device(), 0);
        try (ObjectInputStream requests = new ObjectInputStream(System.in)) {
            while (true) {
                try (Arena arena = Arena.ofConfined()) {
                    new PeerMain(new Calls(chosen.library(), arena), context, queue)
                            .serve(List.of((Sample[]) requests.readObject()));
                }
            }
        } catch (EOFException _) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** Without its optimiser, a peer is quicker to build and more often right. */
    private void serve(List<Sample> samples) {
        long program =
                calls.call("clCreateProgramWithSource", context, 1, calls.strings(Sample.program(samples)), null);
        calls.call("clBuildProgram", program, 0, null, Sample.OPTIONS + " -cl-opt-disable", null, null);
        for (Sample sample : samples) {
            System.out.println(MARK + run(program, sample));
        }
        calls.call("clReleaseProgram", program);
    }

    /** A call that fails ends the process, as a crash does. */
    private String run(long program, Sample sample) {
        long kernel = calls.call("clCreateKernel", program, sample.name());
        List<Long> buffers = new ArrayList<>();
        for (byte[] contents : Buffers.CONTENTS) {
            MemorySegment copy = calls.allocate(contents.length).copyFrom(MemorySegment.ofArray(contents));
            buffers.add(calls.call("clCreateBuffer", context, Cl.MEM_COPY_HOST_PTR, contents.length, copy));
        }
        int parameter = 0;
        for (int buffer : Buffers.PARAMETERS) {
            calls.call("clSetKernelArg", kernel, parameter++, 8, new long[] {buffers.get(buffer)});
        }
        calls.call("clSetKernelArg", kernel, parameter++, Buffers.SCRATCH_BYTES, null);
        for (Launch launch : sample.launches()) {
            calls.call("clSetKernelArg", kernel, parameter, 4, new int[] {launch.count()});
            calls.call(
                    "clEnqueueNDRangeKernel",
                    queue,
                    kernel,
                    launch.dimensions(),
                    launch.offset(),
                    launch.global(),
                    launch.local(),
                    0,
                    null,
                    null);
        }
        List<byte[]> results = new ArrayList<>();
        for (long buffer : buffers) {
            MemorySegment copy = calls.allocate(Buffers.CONTENTS.get(results.size()).length);
            calls.call("clEnqueueReadBuffer", queue, buffer, true, 0, copy.byteSize(), copy, 0, null, null);
            calls.call("clReleaseMemObject", buffer);
            results.add(copy.toArray(JAVA_BYTE));
        }
        calls.call("clReleaseKernel", kernel);
        return Buffers.digest(results);
    }
}
