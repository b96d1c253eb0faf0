package dev.cruller.backend.opt;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Type;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides which calls to inline into the functions of one kernel. */
public final class Inlining {
    private static final int ALWAYS = 40;
    private static final int BUDGET = 20_000;
    /** What may be inlined into all functions of a kernel together, so that its code stays in step with its source. */
    private static final int KERNEL_BUDGET = 60_000;

    /** What all copies of one built-in function may take together: past that, JIT time outweighs a call. */
    private static final int BUILT_IN_BUDGET = 1200;

    private static final int LIMIT = 4_000_000;

    private final Templates templates;
    private final Map<Function, Integer> spent = new HashMap<>();

    private int added;
    private boolean hasKernel;

    public Inlining(Templates templates) {
        this.templates = templates;
    }

    /** Starts on the next function of the same kernel. */
    public Inlining next() {
        spent.clear();
        return this;
    }

    public boolean optimises() {
        return templates.optimises;
    }

    /** The body to put in place of a call, or null to keep the call. */
    @Nullable
    Graph choose(Instruction call, Graph caller, Function target) {
        if (target.valueCount() > LIMIT) {
            throw new NoCodeException("after inlining, it passes the limit of " + LIMIT + " instructions");
        }
        Function callee = ((Detail.Callee) call.detail()).function();
        Templates.Template template = templates.of(callee);
        boolean builtIn = callee.linkage() == Linkage.BUILT_IN;
        // A fault inside a built-in function is reported where the user called it.
        if (template.synchronises()
                || (template.fullSize() <= ALWAYS && (builtIn || optimises()))
                || (builtIn && (template.hasNotes() || callee.parameters().contains(Type.POINTER)))) {
            return template.graph();
        }
        if (!builtIn) {
            // The first is the kernel itself, which has no other copy.
            boolean first = !hasKernel;
            hasKernel = true;
            return first || template.observesOthers() || (optimises() && affords(target, template))
                    ? template.graph()
                    : null;
        }
        return isRarePath(call, caller) || spent.merge(callee, template.size(), Integer::sum) > BUILT_IN_BUDGET
                ? null
                : template.graph();
    }

    private boolean affords(Function target, Templates.Template callee) {
        boolean fits = target.valueCount() + callee.size() <= BUDGET && added + callee.size() <= KERNEL_BUDGET;
        added += fits ? callee.size() : 0;
        return fits;
    }

    /** The math library keeps its slow cases in helpers, which it calls behind a branch. */
    private static boolean isRarePath(Instruction call, Graph caller) {
        Function function = call.block().function();
        return function.linkage() == Linkage.BUILT_IN
                && !function.parameters().contains(Type.POINTER)
                && !caller.dominates(call.block(), caller.order().getLast());
    }
}
