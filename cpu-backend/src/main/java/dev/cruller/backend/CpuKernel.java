package dev.cruller.backend;

import dev.cruller.backend.check.Plan;
import dev.cruller.backend.check.Watch;
import dev.cruller.backend.dispatch.Dispatch;
import dev.cruller.backend.dispatch.Threads;
import dev.cruller.backend.dispatch.Versions;
import dev.cruller.backend.exec.Invocation;
import dev.cruller.backend.flow.Facts;
import dev.cruller.backend.flow.Limits;
import dev.cruller.backend.instrument.Instrumenter;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.Outcome;
import dev.cruller.backend.pass.LoweredKernel;
import dev.cruller.backend.pass.Pipeline;
import dev.cruller.backend.pass.Templates;
import dev.cruller.backend.pass.Variant;
import dev.cruller.frontend.ir.Address;
import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Edge;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.KernelSignature;
import dev.cruller.frontend.ir.Linkage;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Value;
import dev.cruller.frontend.ir.Variable;
import dev.cruller.frontend.irtext.IrPrinter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** A kernel that can run, from several threads at once. */
public final class CpuKernel {
    private static final int MOST_VARIANTS = 16;

    private record Specialised(Variant variant, @Nullable Plan plan, Versions versions) {}

    private final CpuProgram program;
    private final KernelSignature signature;
    private final Deque<Specialised> variants = new ConcurrentLinkedDeque<>();
    private volatile long localMemorySize = -1;

    CpuKernel(CpuProgram program, KernelSignature signature) {
        this.program = program;
        this.signature = signature;
    }

    /** The names that {@link #dump} takes, in the order in which the passes run. */
    public static List<String> passes() {
        return Pipeline.PASSES;
    }

    /** The kernel's IR as text, after the named pass. */
    public String dump(String pass) {
        StringBuilder text = new StringBuilder();
        Pipeline.Observer printer = (name, function) -> {
            if (name.equals(pass)) {
                text.append(IrPrinter.print(function));
            }
        };
        return Threads.compile(() -> {
            LoweredKernel kernel =
                    Pipeline.lower(signature, Variant.open(signature), Facts.NONE, program.templates, printer);
            Limits limits = Facts.NONE.limits(Pipeline.ID_LIMIT);
            for (Function region : kernel.regions().functions()) {
                Pipeline.forVectorCode(region, List.of(), kernel, limits, 16, printer);
            }
            return text.toString();
        });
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

    private long declaredSize(Space space) {
        Set<Variable> variables = new HashSet<>();
        Set<Function> seen = new HashSet<>();
        Deque<Function> pending = new ArrayDeque<>(List.of(signature.function()));
        long size = 0;
        while (!pending.isEmpty()) {
            for (Block block : pending.pop().blocks()) {
                List<Value> used = new ArrayList<>();
                for (Instruction instruction : block.instructions()) {
                    used.addAll(instruction.operands());
                    if (instruction.detail() instanceof Detail.Callee callee
                            && callee.function().linkage() != Linkage.BUILT_IN
                            && seen.add(callee.function())) {
                        pending.push(callee.function());
                    }
                }
                for (Edge edge : block.terminator().edges()) {
                    used.addAll(edge.arguments());
                }
                for (Value value : used) {
                    if (value instanceof Address address
                            && address.variable().space() == space
                            && variables.add(address.variable())) {
                        size += address.variable().size();
                    }
                }
            }
        }
        return size;
    }

    /**
     * Runs every work-item, on this thread and on a shared ForkJoin pool, and returns when all have ended.
     *
     * @throws FaultException if a work-item fails or the launch is cancelled
     */
    public Outcome run(Launch launch) {
        Specialised known = find(launch);
        Specialised code = known != null ? known : specialise(launch);
        if (!(code.plan() instanceof Plan plan)) {
            return Dispatch.run(code.versions(), new Invocation(signature, launch, program.memory, null));
        }
        try (Watch watch = new Watch(plan, signature, launch)) {
            return Dispatch.run(code.versions(), new Invocation(signature, launch, program.memory, watch));
        } catch (OutOfMemoryError e) {
            throw new OutOfMemoryError("the checks of kernel " + signature.name()
                    + " need more memory; give the JVM a larger heap with -Xmx, or the kernel less data");
        }
    }

    private @Nullable Specialised find(Launch launch) {
        for (Specialised known : variants) {
            if (known.variant().covers(launch.arguments())
                    && (known.plan() instanceof Plan plan ? plan.suits(launch) : launch.checking() == null)) {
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
        Plan plan = launch.checking() instanceof Checking checking ? new Plan(checking) : null;
        Templates templates = plan == null ? program.templates : program.templates.with(new Instrumenter(plan, launch));
        Versions.Lowering lowering = facts -> Pipeline.lower(signature, variant, facts, templates, program.observer);
        boolean specialises = plan == null && program.specialises;
        Specialised code = new Specialised(
                variant, plan, new Versions(lowering, specialises, program.vectorBits, program.observer));
        variants.addFirst(code);
        if (variants.size() > MOST_VARIANTS) {
            variants.removeLast();
        }
        return code;
    }
}
