package dev.cruller.conformance.random;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.cruller.conformance.opencl.CallsByName;
import dev.cruller.conformance.opencl.ChosenDevice;
import dev.cruller.conformance.opencl.Cl;
import dev.cruller.conformance.opencl.NativeLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The main class of a {@link ChildJvm} that runs jobs on another OpenCL implementation. */
final class PeerMain {
    private final CallsByName calls;
    private final long context;
    private final long queue;

    private PeerMain(CallsByName calls, long context, long queue) {
        this.calls = calls;
        this.context = context;
        this.queue = queue;
    }

    static void main(String[] arguments) throws IOException, ClassNotFoundException {
        ChosenDevice chosen = ChosenDevice.find(NativeLibrary.load("libOpenCL.so.1"), "0", "0");
        CallsByName lasting = new CallsByName(chosen.library(), Arena.global());
        long context = lasting.call("clCreateContext", null, 1, new long[] {chosen.device()}, null, null);
        long queue = lasting.call("clCreateCommandQueue", context, chosen.device(), 0);
        String mended;
        try (InputStream text = PeerMain.class.getResourceAsStream("peer.cl")) {
            mended = new String(text.readAllBytes(), StandardCharsets.UTF_8);
        }
        ChildJvm.serve(job -> {
            try (Arena arena = Arena.ofConfined()) {
                new PeerMain(new CallsByName(chosen.library(), arena), context, queue).run(job, mended);
            }
        });
    }

    private void run(Job job, String mended) {
        String source = Sample.program(job.samples());
        long program = calls.call("clCreateProgramWithSource", context, 2, calls.strings(mended, source), null);
        String options = Sample.OPTIONS + (job.way().input() == Way.Input.SOURCE_UNOPTIMISED ? " -cl-opt-disable" : "");
        calls.call("clBuildProgram", program, 0, null, options, null, null);
        ChildJvm.built();
        for (Sample sample : job.samples()) {
            ChildJvm.answer(new Answer(Answer.Reach.RAN, run(program, sample)));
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
        calls.call("clSetKernelArg", kernel, parameter++, 4 * Buffers.GIVEN.length, Buffers.GIVEN);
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
        return Buffers.digest(results.subList(1, results.size()));
    }
}
