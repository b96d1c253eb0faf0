package dev.cruller.backend.opt;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.ssa.Canonicalize;
import dev.cruller.backend.ssa.Clone;
import dev.cruller.ir.Block;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Op;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** The functions of a program, each cleaned up once and then copied wherever it is needed. Safe for several threads. */
public final class Templates {
    /**
     * A function in canonical SSA form, which nothing may change.
     *
     * @param size its own instructions
     * @param fullSize those of all that it calls too, as if inlined, up to a cap
     * @param synchronises whether it or a callee has a barrier
     * @param observesOthers whether it or a callee reads an atomic or volatile value
     * @param hasNotes whether it or a callee still has a note
     */
    record Template(
            Graph graph, int size, int fullSize, boolean synchronises, boolean observesOthers, boolean hasNotes) {}

    private static final int SIZE_CAP = 1 << 28;
    private static final Map<Function, Template> BUILT_IN = new ConcurrentHashMap<>();

    private static final Map<Function, Template> BUILT_IN_WITH_NOTES = new ConcurrentHashMap<>();

    private final Map<Function, Template> builtIn;
    private final Map<Function, Template> own = new ConcurrentHashMap<>();

    /** False under {@code -cl-opt-disable}: only the passes that the emitters need then run. */
    final boolean optimises;

    private final UnaryOperator<Function> toSsa;

    /** Takes what makes a reducible copy of a function in SSA form. For a built-in one, it must always make the same, but for keeping its notes or not. */
    public Templates(boolean optimises, boolean keepsNotes, UnaryOperator<Function> toSsa) {
        this.optimises = optimises;
        this.toSsa = toSsa;
        builtIn = keepsNotes ? BUILT_IN_WITH_NOTES : BUILT_IN;
    }

    /** A copy in SSA form, which passes may change. */
    public Function copyOf(Function source) {
        return Clone.of(of(source).graph().order().getFirst().function());
    }

    Template of(Function function) {
        Map<Function, Template> cache = function.linkage() == Linkage.BUILT_IN ? builtIn : own;
        Template template = cache.get(function);
        if (template == null) {
            template = make(function);
            cache.put(function, template);
        }
        return template;
    }

    private Template make(Function source) {
        Graph graph = Canonicalize.run(toSsa.apply(source));
        int size = 0;
        long calleeSize = 0;
        boolean synchronises = false;
        boolean observesOthers = false;
        boolean hasNotes = false;
        for (Block block : graph.order()) {
            size += block.instructions().size();
            for (Instruction instruction : block.instructions()) {
                synchronises |= instruction.op() == Op.BARRIER;
                observesOthers |= instruction.observesOthers();
                hasNotes |= instruction.op().isNote();
                if (instruction.detail() instanceof Detail.Callee callee) {
                    Template inner = of(callee.function());
                    calleeSize += inner.fullSize();
                    synchronises |= inner.synchronises();
                    observesOthers |= inner.observesOthers();
                    hasNotes |= inner.hasNotes();
                }
            }
        }
        return new Template(
                graph, size, (int) Math.min(SIZE_CAP, size + calleeSize), synchronises, observesOthers, hasNotes);
    }
}
