package dev.cruller.backend.pass;

import dev.cruller.backend.flow.Graph;
import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Linkage;
import dev.cruller.frontend.ir.Op;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The functions of a program, each cleaned up once and then copied wherever it is needed. Safe for several threads. */
public final class Templates {
    /**
     * A function in canonical SSA form, which nothing may change.
     *
     * @param size its own instructions
     * @param fullSize those of all that it calls too, as if inlined, up to a cap
     * @param synchronises whether it or a callee has a barrier
     * @param observesOthers whether it or a callee reads an atomic or volatile value
     */
    record Template(Graph graph, int size, int fullSize, boolean synchronises, boolean observesOthers) {}

    private static final int SIZE_CAP = 1 << 28;
    private static final Map<Function, Template> BUILT_IN = new ConcurrentHashMap<>();

    private final Map<Function, Template> own = new ConcurrentHashMap<>();

    /** False under {@code -cl-opt-disable}: only the passes that the emitters need then run. */
    final boolean optimises;

    final Instrumentation instrumentation;

    public Templates(boolean optimises) {
        this(optimises, Instrumentation.NONE);
    }

    /** Templates of the same program with checks in them. */
    public Templates with(Instrumentation checks) {
        return new Templates(optimises, checks);
    }

    private Templates(boolean optimises, Instrumentation instrumentation) {
        this.optimises = optimises;
        this.instrumentation = instrumentation;
    }

    Template of(Function function) {
        Map<Function, Template> cache = function.linkage() == Linkage.BUILT_IN ? BUILT_IN : own;
        Template template = cache.get(function);
        if (template == null) {
            template = make(function);
            cache.put(function, template);
        }
        return template;
    }

    private Template make(Function source) {
        Function copy = Clone.of(source);
        if (source.linkage() != Linkage.BUILT_IN) {
            instrumentation.markSource(copy);
        }
        Graph graph = Canonicalize.run(Promote.run(MakeReducible.run(copy)));
        int size = 0;
        long calleeSize = 0;
        boolean synchronises = false;
        boolean observesOthers = false;
        for (Block block : graph.order()) {
            size += block.instructions().size();
            for (Instruction instruction : block.instructions()) {
                synchronises |= instruction.op() == Op.BARRIER;
                observesOthers |= instruction.observesOthers();
                if (instruction.detail() instanceof Detail.Callee callee) {
                    Template inner = of(callee.function());
                    calleeSize += inner.fullSize();
                    synchronises |= inner.synchronises();
                    observesOthers |= inner.observesOthers();
                }
            }
        }
        return new Template(graph, size, (int) Math.min(SIZE_CAP, size + calleeSize), synchronises, observesOthers);
    }
}
