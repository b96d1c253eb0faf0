package dev.cruller.conformance.builtin;

import dev.cruller.conformance.TextFiles;
import dev.cruller.conformance.opencl.Cl;
import java.util.List;

/** Pipes, on the host and in kernels. */
final class PipeChecks {
    private PipeChecks() {}

    static List<BuiltInCase> all() {
        return List.of(new BuiltInCase("create", PipeChecks::create), new BuiltInCase("packets", PipeChecks::packets));
    }

    private static void create(Session s) {
        if (s.has("3.0") && s.deviceInfo(Cl.DEVICE_PIPE_SUPPORT) == 0) {
            s.refuses(Cl.INVALID_OPERATION, "clCreatePipe", s.context(), 0, 4, 8, null);
            return;
        }
        long pipe = s.memory("clCreatePipe", 0, 4, 8, null);
        Expect.equal("CL_MEM_TYPE", s.number("clGetMemObjectInfo", pipe, Cl.MEM_TYPE), Cl.MEM_OBJECT_PIPE);
        Expect.equal("CL_PIPE_PACKET_SIZE", s.number("clGetPipeInfo", pipe, Cl.PIPE_PACKET_SIZE), 4);
        Expect.equal("CL_PIPE_MAX_PACKETS", s.number("clGetPipeInfo", pipe, Cl.PIPE_MAX_PACKETS), 8);
        s.refuses(Cl.INVALID_PIPE_SIZE, "clCreatePipe", s.context(), 0, 0, 8, null);
    }

    private static void packets(Session s) {
        s.needs("__opencl_c_pipes");
        long program = s.build(s.program(TextFiles.resource(PipeChecks.class, "library/pipe.cl")), "-cl-std=CL3.0");
        long pipe = s.memory("clCreatePipe", 0, 4, 8, null);
        long producer = s.own("clReleaseKernel", s.call("clCreateKernel", program, "produce"));
        s.bind(producer, pipe);
        s.launch(producer, 1);
        long out = s.buffer(new int[7]);
        long consumer = s.kernel(program);
        s.bind(consumer, pipe, out);
        s.launch(consumer, 1);
        Expect.ints("what the consumer saw", s.read(out), 4, 8, 10, 21, 20, 30, 1);
    }
}
