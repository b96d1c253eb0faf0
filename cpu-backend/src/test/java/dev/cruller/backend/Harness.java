package dev.cruller.backend;

import dev.cruller.backend.dispatch.CodeTarget;
import dev.cruller.backend.dispatch.VectorSupport;
import dev.cruller.backend.hotspot.Internals;
import dev.cruller.backend.launch.AddressMap;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Cancellation;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.CodeSettings;
import dev.cruller.backend.launch.CodeUsage;
import dev.cruller.backend.launch.Counts;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.SetBytes;
import dev.cruller.backend.launch.Touched;
import dev.cruller.backend.launch.Violation;
import dev.cruller.backend.pipeline.Pipeline;
import dev.cruller.findings.Check;
import dev.cruller.findings.Place;
import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.InvalidOptionsException;
import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Unit;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.ir.text.IrVerifier;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Builds a source and launches its kernels straight on the back end, with the IR verified after every pass. */
public final class Harness implements AutoCloseable {
    /** A build option that keeps the code to the JDK's public methods, as in a JVM whose internals are closed. */
    public static final String PUBLIC_CALLS = " -DPUBLIC_CALLS";

    private final Unit unit;
    private final CpuProgram program;
    private final AddressMap addresses = new AddressMap();
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    public Harness(String source, String options) {
        this("test.cl", source, options, VectorSupport.preferredBits());
    }

    public Harness(String name, String source, String options, int vectorBits) {
        this(name, source, options, vectorBits, true);
    }

    /** Without specialising, vector code is that which a kernel gets once its launches have differed. */
    public Harness(String name, String source, String options, int vectorBits, boolean specialises) {
        this(name, source, options, vectorBits, specialises, (_, function) -> IrVerifier.verify(function));
    }

    Harness(String source, Pipeline.Observer observer) {
        this("test.cl", source, "", VectorSupport.preferredBits(), true, observer);
    }

    private Harness(
            String name,
            String source,
            String options,
            int vectorBits,
            boolean specialises,
            Pipeline.Observer observer) {
        this(build(name, source, options), options, null, vectorBits, specialises, observer);
    }

    Harness(Unit unit, String options) {
        this(unit, options, null, (_, function) -> IrVerifier.verify(function));
    }

    Harness(Unit unit, String options, ProgramCache cache, Pipeline.Observer observer) {
        this(unit, options, cache, VectorSupport.preferredBits(), true, observer);
    }

    private Harness(
            Unit unit,
            String options,
            ProgramCache cache,
            int vectorBits,
            boolean specialises,
            Pipeline.Observer observer) {
        this.unit = unit;
        program = new CpuProgram(
                unit,
                addresses,
                settings(options),
                cache,
                specialises,
                CodeTarget.of(vectorBits, Internals.areOpen() && !options.contains(PUBLIC_CALLS)),
                observer);
    }

    static Unit build(String name, String source, String options) {
        BuildResult built;
        try {
            built = Frontend.build(
                    SourceFile.of(name, source), CompileOptions.parse(options), Target.FULL, IncludeResolver.none());
        } catch (InvalidOptionsException e) {
            throw new AssertionError(e);
        }
        if (built.unit() == null) {
            throw new AssertionError(built.log());
        }
        return built.unit();
    }

    /** Beside the real options, {@code -DWORST_PRECISION} asks for that setting. */
    private static CodeSettings settings(String options) {
        return new CodeSettings(
                !options.contains("-cl-opt-disable"),
                Set.of(),
                options.contains("-DWORST_PRECISION"),
                Frontend.builtIns());
    }

    public KernelSignature signature(String kernel) {
        return unit.kernels().stream()
                .filter(signature -> signature.name().equals(kernel))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no kernel named " + kernel));
    }

    public CpuKernel kernel(String name) {
        return program.kernel(signature(name));
    }

    public Counts counts() {
        return CpuProgram.countsOf(unit);
    }

    /** Zeroed native memory that a kernel may also reach by address. */
    public MemorySegment allocate(long size) {
        MemorySegment segment = Arena.ofAuto().allocate(size + 128, 128).asSlice(0, size);
        addresses.add(segment);
        return segment;
    }

    /** A range in one dimension. */
    public static NdRange range(long global, long local) {
        return new NdRange(1, Extent.ZERO, new Extent(global, 1, 1), new Extent(local, 1, 1));
    }

    /** A launch on two threads, with sub-groups of the required size or of 8. */
    public Launch launch(String kernel, NdRange range, CodeKind kind, List<Argument> arguments) {
        int required = signature(kernel).requiredSubGroupSize();
        return new Launch(
                range, arguments, required == 0 ? 8 : required, 2, kind, new Cancellation(), printed::writeBytes, null);
    }

    /** All but that of equal writes. */
    public static Set<Check> usualChecks() {
        return EnumSet.complementOf(EnumSet.of(Check.EQUAL_WRITES));
    }

    /** The usual checks, on arguments that are set and may be read and written. */
    public static Launch checked(
            Launch launch, Consumer<Violation> found, Consumer<Counts> counted, Consumer<List<Touched>> touched) {
        List<Checking.Rights> rights = Collections.nCopies(launch.arguments().size(), Checking.Rights.READ_WRITE);
        return launch.checked(new Checking(
                usualChecks(),
                found,
                rights,
                _ -> Checking.Rights.READ_WRITE,
                new SetBytes(),
                counted,
                touched,
                _ -> Place.NOWHERE));
    }

    public CodeUsage run(String kernel, NdRange range, CodeKind kind, List<Argument> arguments) {
        return kernel(kernel).run(launch(kernel, range, kind, arguments));
    }

    /** So that the fault of the first work-item that has one is the one thrown. */
    static Launch onOneThread(Launch launch) {
        return new Launch(
                launch.range(),
                launch.arguments(),
                launch.subGroupSize(),
                1,
                launch.forced(),
                launch.cancellation(),
                launch.printed(),
                launch.tolerated(),
                launch.checking(),
                launch.shuffle(),
                launch.deviceSide());
    }

    /** Runs a kernel whose parameters are all buffers. */
    public CodeUsage run(String kernel, NdRange range, CodeKind kind, MemorySegment... buffers) {
        return run(kernel, range, kind, buffers(buffers));
    }

    public static List<Argument> buffers(MemorySegment... buffers) {
        return Arrays.stream(buffers)
                .<Argument>map(buffer -> new Argument.Memory(buffer, 0))
                .toList();
    }

    /** What was printed since the last call. */
    public String takePrinted() {
        String text = printed.toString(StandardCharsets.UTF_8);
        printed.reset();
        return text;
    }

    @Override
    public void close() {
        program.close();
    }
}
