package dev.cruller.backend;

import dev.cruller.backend.analysis.Facts;
import dev.cruller.backend.cache.CacheEntry;
import dev.cruller.backend.cache.PendingWrites;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.CheckedLaunch;
import dev.cruller.backend.dispatch.Dispatch;
import dev.cruller.backend.dispatch.KernelCode;
import dev.cruller.backend.dispatch.MadeCode;
import dev.cruller.backend.dispatch.Threads;
import dev.cruller.backend.exec.Invocation;
import dev.cruller.backend.instrument.Instrumenter;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Cancellation;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.CodeUsage;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.opt.Variant;
import dev.cruller.backend.pipeline.Pass;
import dev.cruller.backend.pipeline.Pipeline;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A kernel that can run, from several threads at once. */
public final class CpuKernel {
    private static final int MOST_VARIANTS = 16;

    private record Specialised(Variant variant, @Nullable CheckPlan plan, KernelCode compiled) {}

    /** The numbers in checked code are those of its plan, so the two are stored as one. */
    private record Stored(@Nullable CheckPlan plan, MadeCode code) {}

    private final CpuProgram program;
    private final KernelSignature signature;
    private final Deque<Specialised> variants = new ConcurrentLinkedDeque<>();
    private volatile long localMemorySize = -1;
    private volatile @Nullable List<Variable> variables;

    CpuKernel(CpuProgram program, KernelSignature signature, @Nullable List<Variable> variables) {
        this.variables = variables;
        this.program = program;
        this.signature = signature;
    }

    /** The names that {@link #dump} takes, in the order in which the passes run. */
    public static List<String> passes() {
        return Pass.labels();
    }

    /**
     * The kernel's IR as text, after the named pass. A pass that adds checks is shown with all of them.
     *
     * @throws IllegalArgumentException with a message for the user, if there is no such pass
     */
    public String dump(String pass) {
        return KernelDump.after(Pass.labelled(pass), signature, program.pipeline);
    }

    public KernelSignature signature() {
        return signature;
    }

    /** Whether its program has any block that a kernel enqueues. */
    public boolean mayEnqueue() {
        return program.hasBlocks;
    }

    /** The kernel that runs one of those blocks. */
    public CpuKernel block(Function function) {
        return program.kernel(function);
    }

    /** The bytes of the local variables that the source declares. */
    public long localMemorySize() {
        if (localMemorySize < 0) {
            localMemorySize = declaredSize(Space.LOCAL);
        }
        return localMemorySize;
    }

    /** The bytes of private memory that a work-item needs. */
    public long privateMemorySize() {
        return declaredSize(Space.PRIVATE);
    }

    /** The variables that the kernel, the functions that it calls and their initialisers name. */
    public List<Variable> variables() {
        List<Variable> known = variables;
        if (known == null) {
            known = KernelVariables.of(signature);
            variables = known;
        }
        return known;
    }

    private long declaredSize(Space space) {
        return variables().stream()
                .filter(variable -> variable.space() == space)
                .mapToLong(Variable::size)
                .sum();
    }

    /**
     * Runs every work-item, on this thread and on a shared ForkJoin pool, and returns when all have ended.
     *
     * @throws FaultException if a work-item fails or the launch is cancelled
     */
    public CodeUsage run(Launch launch) {
        Specialised known = find(launch);
        try {
            return run(known != null ? known : specialise(launch), launch);
        } finally {
            PendingWrites.flush();
        }
    }

    private CodeUsage run(Specialised code, Launch launch) {
        if (!(code.plan() instanceof CheckPlan plan)) {
            return Dispatch.run(code.compiled(), new Invocation(signature, launch, program.memory, null));
        }
        try (CheckedLaunch checked = new CheckedLaunch(plan, signature, launch, null)) {
            return Dispatch.run(code.compiled(), new Invocation(signature, launch, program.memory, checked));
        } catch (OutOfMemoryError e) {
            throw new OutOfMemoryError("the checks of kernel " + signature.name()
                    + " need more memory; give the JVM a larger heap with -Xmx, or the kernel less data");
        }
    }

    /**
     * Starts making the scalar code of an unchecked launch on another thread, unless that depends on arguments such as
     * images. If it fails, a launch tries again and reports why.
     */
    public CompletableFuture<?> anticipate() {
        List<Argument> arguments = new ArrayList<>();
        for (KernelParameter parameter : signature.parameters()) {
            if (parameter.kind() == KernelParameter.Kind.VALUE) {
                arguments.add(new Argument.Bytes(MemorySegment.NULL));
            } else if (parameter.kind() == KernelParameter.Kind.POINTER) {
                arguments.add(parameter.space() == Space.LOCAL ? new Argument.Local(1) : Argument.Memory.NULL);
            } else {
                return CompletableFuture.completedFuture(null);
            }
        }
        NdRange one = new NdRange(1, Extent.ZERO, Extent.ONE, Extent.ONE);
        Launch likely = new Launch(one, arguments, 1, 1, null, new Cancellation(), _ -> {}, null);
        return Threads.startCompiling(() -> specialise(likely).compiled().scalar());
    }

    /** Makes the code with which a debugger runs a launch, which must have the check of unset values. */
    public TracedKernel traced(Launch launch) {
        return new TracedKernel(program, signature, launch);
    }

    private @Nullable Specialised find(Launch launch) {
        for (Specialised known : variants) {
            if (known.variant().covers(launch.arguments()) && suits(known.plan(), launch)) {
                return known;
            }
        }
        return null;
    }

    private synchronized Specialised specialise(Launch launch) {
        if (find(launch) instanceof Specialised madeMeanwhile) {
            return madeMeanwhile;
        }
        Variant variant = new Variant(launch.arguments());
        Specialised code = Threads.compile(() -> make(variant, launch));
        variants.addFirst(code);
        if (variants.size() > MOST_VARIANTS) {
            variants.removeLast();
        }
        return code;
    }

    private Specialised make(Variant variant, Launch launch) {
        CacheEntry<Stored> entry = program.find(
                List.of(program.numberOf(signature), variant.fixedParts(), checksOf(launch)),
                Stored.class,
                stored -> suits(stored.plan(), launch));
        Stored found = entry == null ? null : entry.found();
        CheckPlan plan = found != null
                ? found.plan()
                : launch.checking() instanceof Checking checking ? new CheckPlan(signature, checking) : null;
        Pipeline pipeline = plan == null
                ? program.pipeline
                : program.pipeline.with(new Instrumenter(plan, launch, program.pipeline.library()));
        MadeCode start = found != null ? found.code() : MadeCode.of(pipeline.lower(signature, variant, Facts.NONE));
        Consumer<MadeCode> keeper = made -> {
            if (entry != null) {
                entry.save(() -> new Stored(plan, made));
            }
        };
        boolean specialises = plan == null && program.specialises;
        return new Specialised(
                variant, plan, new KernelCode(pipeline, start, variant, specialises, program.target, keeper));
    }

    /** Other checks get other entries, so that they do not crowd each other out. */
    private static List<?> checksOf(Launch launch) {
        return launch.checking() instanceof Checking checking
                ? List.of(
                        checking.checks().stream().sorted().toList(),
                        checking.counted() == null ? 0 : 1,
                        checking.touched() == null ? 0 : 1)
                : List.of();
    }

    private static boolean suits(@Nullable CheckPlan plan, Launch launch) {
        return plan != null ? plan.suits(launch) : launch.checking() == null;
    }
}
