package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.opencl.Cl;
import dev.cruller.conformance.opencl.ErrorNames;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Programs: building, binaries, compiling and linking. */
final class ProgramChecks {
    private static final String ANSWER = "kernel void test(global int *out) { *out = ANSWER; }";

    private ProgramChecks() {}

    static List<BuiltInCase> all() {
        return List.of(
                new BuiltInCase("source", ProgramChecks::source),
                new BuiltInCase("build", ProgramChecks::build),
                new BuiltInCase("build-failure", ProgramChecks::buildFailure),
                new BuiltInCase("build-callback", ProgramChecks::buildCallback),
                new BuiltInCase("binary", ProgramChecks::binary),
                new BuiltInCase("compile-and-link", ProgramChecks::compileAndLink),
                new BuiltInCase("built-in-kernels", ProgramChecks::builtInKernels),
                new BuiltInCase("intermediate-language", ProgramChecks::intermediateLanguage),
                new BuiltInCase("release-callback", ProgramChecks::releaseCallback),
                new BuiltInCase("unload-compiler", ProgramChecks::unloadCompiler));
    }

    private static void expectAnswer(Session s, long program, int answer) {
        long out = s.buffer(0);
        long kernel = s.kernel(program);
        s.bind(kernel, out);
        s.launch(kernel, 1);
        Expect.ints("the kernel's result", s.read(out), answer);
    }

    private static long buildInfo(Session s, long program, int query) {
        return s.number("clGetProgramBuildInfo", program, s.device, query);
    }

    private static void source(Session s) {
        String[] pieces = {"kernel void test(global int *out) ", "{ *out = 5; } cut off", "\n"};
        long program = s.own(
                "clReleaseProgram",
                s.call("clCreateProgramWithSource", s.context(), 3, s.strings(pieces), new long[] {0, 13, 0}));
        Expect.equal(
                "CL_PROGRAM_SOURCE",
                s.text("clGetProgramInfo", program, Cl.PROGRAM_SOURCE),
                pieces[0] + "{ *out = 5; }\n");
        Expect.equal("the status before a build", buildInfo(s, program, Cl.PROGRAM_BUILD_STATUS), Cl.BUILD_NONE);
        ContextChecks.countsReferences(s, "Program", "clGetProgramInfo", Cl.PROGRAM_REFERENCE_COUNT, program);
        s.refuses(Cl.INVALID_PROGRAM_EXECUTABLE, "clCreateKernel", program, "test");
        s.refuses(Cl.INVALID_VALUE, "clCreateProgramWithSource", s.context(), 0, s.strings(pieces), null);
    }

    private static void build(Session s) {
        long program = s.build(s.program(ANSWER), "-DANSWER=1");
        s.build(program, "-D ANSWER=42");
        Expect.equal("the status", buildInfo(s, program, Cl.PROGRAM_BUILD_STATUS), Cl.BUILD_SUCCESS);
        Expect.equal(
                "the binary type", buildInfo(s, program, Cl.PROGRAM_BINARY_TYPE), Cl.PROGRAM_BINARY_TYPE_EXECUTABLE);
        Expect.equal(
                "the options",
                s.text("clGetProgramBuildInfo", program, s.device, Cl.PROGRAM_BUILD_OPTIONS),
                "-D ANSWER=42");
        Expect.equal("the kernels' names", s.text("clGetProgramInfo", program, Cl.PROGRAM_KERNEL_NAMES), "test");
        expectAnswer(s, program, 42);
        s.refuses(Cl.INVALID_OPERATION, "clBuildProgram", program, 0, null, "-DANSWER=2", null, null);
    }

    private static void buildFailure(Session s) {
        long program = s.program(ANSWER);
        s.refuses(Cl.BUILD_PROGRAM_FAILURE, "clBuildProgram", program, 0, null, null, null, null);
        Expect.equal("the status", buildInfo(s, program, Cl.PROGRAM_BUILD_STATUS), Cl.BUILD_ERROR);
        Expect.that(!s.buildLog(program).isBlank(), "a failed build left no log");
        s.refuses(
                Cl.INVALID_BUILD_OPTIONS,
                "clBuildProgram",
                program,
                0,
                null,
                "-DANSWER=1 -cl-no-such-option",
                null,
                null);
        s.refuses(Cl.INVALID_VALUE, "clBuildProgram", program, 1, null, null, null, null);
    }

    private static void buildCallback(Session s) {
        long program = s.program(ANSWER);
        RecordingCallback callback = RecordingCallback.ofObject();
        s.call(
                "clBuildProgram",
                program,
                1,
                new long[] {s.device},
                "-DANSWER=1",
                callback.function,
                RecordingCallback.TOKEN);
        callback.expect(program, RecordingCallback.TOKEN);
        Expect.equal("the status", buildInfo(s, program, Cl.PROGRAM_BUILD_STATUS), Cl.BUILD_SUCCESS);
    }

    private static void binary(Session s) {
        long original = s.build(s.program(ANSWER), "-DANSWER=17");
        MemorySegment sizes = s.query("clGetProgramInfo", original, Cl.PROGRAM_BINARY_SIZES);
        MemorySegment binaries = s.longs(s.allocate(sizes.get(JAVA_LONG, 0)).address());
        s.call("clGetProgramInfo", original, Cl.PROGRAM_BINARIES, 8, binaries, null);
        MemorySegment status = s.ints(1);
        long[] devices = {s.device};
        long copy = s.own(
                "clReleaseProgram",
                s.call("clCreateProgramWithBinary", s.context(), 1, devices, sizes, binaries, status));
        Expect.ints("the binary's status", status, Cl.SUCCESS);
        expectAnswer(s, s.build(copy, ""), 17);
        String text = "This text is certainly not the binary of any program at all.";
        s.refuses(
                Cl.INVALID_BINARY,
                "clCreateProgramWithBinary",
                s.context(),
                1,
                devices,
                new long[] {text.length()},
                s.strings(text),
                status);
    }

    private static void compileAndLink(Session s) {
        long header = s.program("int twice(int x);\n#define ANSWER twice(21)\n");
        long caller = s.program("#include \"lib/twice.h\"\n" + ANSWER);
        s.call("clCompileProgram", caller, 0, null, null, 1, new long[] {header}, s.strings("lib/twice.h"), null, null);
        Expect.equal(
                "the binary type",
                buildInfo(s, caller, Cl.PROGRAM_BINARY_TYPE),
                Cl.PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
        long callee = s.program("int twice(int x) { return 2 * x; }");
        s.call("clCompileProgram", callee, 0, null, null, 0, null, null, null, null);
        long library = link(s, "-create-library", callee);
        Expect.equal("the binary type", buildInfo(s, library, Cl.PROGRAM_BINARY_TYPE), Cl.PROGRAM_BINARY_TYPE_LIBRARY);
        expectAnswer(s, link(s, "", caller, library), 42);
        s.refuses(
                Cl.COMPILE_PROGRAM_FAILURE,
                "clCompileProgram",
                s.program(ANSWER),
                0,
                null,
                null,
                0,
                null,
                null,
                null,
                null);
    }

    private static long link(Session s, String options, long... inputs) {
        return s.own(
                "clReleaseProgram",
                s.call("clLinkProgram", s.context(), 0, null, options, inputs.length, inputs, null, null));
    }

    private static void builtInKernels(Session s) {
        long[] devices = {s.device};
        s.refuses(Cl.INVALID_VALUE, "clCreateProgramWithBuiltInKernels", s.context(), 1, devices, "no_such_kernel");
        String name =
                s.text("clGetDeviceInfo", s.device, Cl.DEVICE_BUILT_IN_KERNELS).split(";", -1)[0];
        if (!name.isEmpty()) {
            long program = s.own(
                    "clReleaseProgram", s.call("clCreateProgramWithBuiltInKernels", s.context(), 1, devices, name));
            Expect.equal("CL_PROGRAM_CONTEXT", s.number("clGetProgramInfo", program, Cl.PROGRAM_CONTEXT), s.context());
        }
    }

    private static void intermediateLanguage(Session s) {
        s.needs("2.2");
        boolean supported =
                !s.text("clGetDeviceInfo", s.device, Cl.DEVICE_IL_VERSION).isEmpty();
        s.refuses(
                supported ? Cl.INVALID_VALUE : Cl.INVALID_OPERATION,
                "clCreateProgramWithIL",
                s.context(),
                s.allocate(32),
                32);
        int error = s.attempt("clSetProgramSpecializationConstant", s.program(ANSWER), 1, 4, s.ints(0))
                .error();
        Expect.that(
                error == Cl.INVALID_PROGRAM || (!supported && error == Cl.INVALID_OPERATION),
                "clSetProgramSpecializationConstant gave " + ErrorNames.of(error) + " for a program from source");
    }

    /** Optional since OpenCL 3.0, and no query tells whether it is there. */
    private static void releaseCallback(Session s) {
        s.needs("2.2");
        long program = s.call("clCreateProgramWithSource", s.context(), 1, s.strings(ANSWER), null);
        RecordingCallback callback = RecordingCallback.ofObject();
        int error = s.attempt("clSetProgramReleaseCallback", program, callback.function, RecordingCallback.TOKEN)
                .error();
        s.call("clReleaseProgram", program);
        if (error == Cl.SUCCESS) {
            callback.expect(program, RecordingCallback.TOKEN);
        } else {
            Expect.equal(
                    "clSetProgramReleaseCallback's result", ErrorNames.of(error), ErrorNames.of(Cl.INVALID_OPERATION));
        }
    }

    private static void unloadCompiler(Session s) {
        s.call("clUnloadCompiler");
        s.call("clUnloadPlatformCompiler", s.platform);
        expectAnswer(s, s.build(s.program(ANSWER), "-DANSWER=3"), 3);
    }
}
