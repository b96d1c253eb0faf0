package dev.cruller;

import dev.cruller.ir.DataLayout;
import dev.cruller.runtime.Cl;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.api.Kernels;
import dev.cruller.runtime.api.Programs;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.Info;
import java.lang.foreign.ValueLayout;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** OpenCL C or SPIR-V that has been built, or compiled for linking. */
public final class Program implements AutoCloseable {
    private final Owned<ClProgram> program;
    private final Map<String, Kernel> kernels = new HashMap<>();

    private Program(Context context, ClProgram program) {
        this.program = context.own("program", program);
    }

    static Program build(Context context, Source source, String... options) {
        ClProgram program = create(context, source);
        return finish(context, program, () -> Programs.build(program, List.of(), source.optionsWith(options)));
    }

    static Program compile(Context context, Source source, String... options) {
        ClProgram program = create(context, source);
        return finish(
                context,
                program,
                () -> Programs.compile(program, List.of(), source.optionsWith(options), List.of(), List.of()));
    }

    static Program link(Context context, List<Program> programs, String... options) {
        List<ClProgram> inputs =
                programs.stream().map(input -> input.program.get()).toList();
        Programs.Linked linked =
                Calls.get(() -> Programs.link(context.unwrap(), List.of(), String.join(" ", options), inputs));
        ClException failure = linked.failure();
        if (failure != null) {
            throw abandon(linked.program(), failure);
        }
        return new Program(context, linked.program());
    }

    static Program load(Context context, byte[] binary) {
        List<ClDevice> devices = context.unwrap().devices();
        ClProgram program = Calls.get(() ->
                Programs.createWithBinary(context.unwrap(), devices, Collections.nCopies(devices.size(), binary)));
        return finish(context, program, () -> {
            long type = Calls.number(() -> Programs.buildInfo(program, devices.getFirst(), Cl.CL_PROGRAM_BINARY_TYPE));
            if (type == Cl.CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
                Programs.build(program, List.of(), "");
            }
        });
    }

    static Program builtIn(Context context, String name) {
        ClContext owner = context.unwrap();
        return new Program(context, Calls.get(() -> Programs.createWithBuiltInKernels(owner, owner.devices(), name)));
    }

    /** The names of the kernels, in the order of the source. */
    public List<String> kernelNames() {
        return List.copyOf(Calls.get(() -> Kernels.names(program.get())));
    }

    /** The kernel with this name. It lives until this program is closed. */
    public synchronized Kernel kernel(String name) {
        ClProgram built = program.get();
        Kernel kernel = kernels.get(name);
        if (kernel == null) {
            kernel = new Kernel(program.context().own("kernel", Calls.get(() -> Kernels.create(built, name))));
            kernels.put(name, kernel);
        }
        return kernel;
    }

    /** The warnings of the build, with their source lines; empty if there were none. */
    public String log() {
        return program.get().log();
    }

    /** The warnings of the build, and their notes. */
    public List<Diagnostic> diagnostics() {
        return diagnosticsOf(program.get());
    }

    /** The program in a form that {@link Context#load} takes, in this release or a later one. */
    public byte[] binary() {
        Info.Binaries binaries = (Info.Binaries) Calls.get(() -> Programs.info(program.get(), Cl.CL_PROGRAM_BINARIES));
        return binaries.values().getFirst().toArray(ValueLayout.JAVA_BYTE);
    }

    /** Frees the program and its kernels, once their launches have ended. */
    @Override
    public synchronized void close() {
        kernels.values().forEach(Kernel::release);
        program.close();
    }

    private static ClProgram create(Context context, Source source) {
        ClProgram program = Calls.get(() -> source.isModule()
                ? Programs.createWithIl(context.unwrap(), source.contents())
                : Programs.createWithSource(context.unwrap(), source.contents(), source.includes()));
        try {
            source.constants().forEach((id, value) -> Calls.run(() -> setConstant(program, id, value)));
        } catch (RuntimeException e) {
            program.release();
            throw e;
        }
        return program;
    }

    /** A caller may not know the width of a constant, so a double is rounded to fit. */
    private static void setConstant(ClProgram program, int id, Object value) {
        DataLayout.Scalar type = Programs.constantType(program, id);
        boolean isNarrowReal = type == DataLayout.Scalar.FLOAT || type == DataLayout.Scalar.HALF;
        Object fitted = isNarrowReal && value instanceof Double real ? (Object) real.floatValue() : value;
        Programs.setSpecializationConstant(program, id, Values.encode(fitted, type));
    }

    private static Program finish(Context context, ClProgram program, Runnable build) {
        try {
            build.run();
        } catch (ClException e) {
            throw abandon(program, e);
        }
        return new Program(context, program);
    }

    private static OpenClException abandon(ClProgram program, ClException failure) {
        OpenClException thrown =
                switch (failure.code()) {
                    case Cl.CL_BUILD_PROGRAM_FAILURE, Cl.CL_COMPILE_PROGRAM_FAILURE, Cl.CL_LINK_PROGRAM_FAILURE ->
                        new BuildException(failure.code(), program.log().stripTrailing(), diagnosticsOf(program));
                    default -> Calls.translate(failure);
                };
        program.release();
        return thrown;
    }

    private static List<Diagnostic> diagnosticsOf(ClProgram program) {
        return program.diagnostics().stream()
                .map(found -> new Diagnostic(
                        Diagnostic.Severity.valueOf(found.severity().name()),
                        SourceLocation.of(found.location()),
                        found.message()))
                .toList();
    }
}
