package dev.cruller.backend.pass;

import dev.cruller.backend.flow.Graph;
import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Linkage;
import dev.cruller.frontend.ir.Type;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides which calls to inline into one function. */
final class Inlining {
    private static final int ALWAYS = 40;
    private static final int BUDGET = 20_000;
    /** What all copies of one built-in function may take together: past that, JIT time outweighs a call. */
    private static final int BUILT_IN_BUDGET = 1200;

    private static final int LIMIT = 2_000_000;

    private final Templates templates;
    private final Map<Function, Integer> spent = new HashMap<>();

    Inlining(Templates templates) {
        this.templates = templates;
    }

    boolean optimises() {
        return templates.optimises;
    }

    /** The body to put in place of a call, or null to keep the call. */
    @Nullable
    Graph choose(Instruction call, Graph caller, Function target) {
        if (target.valueCount() > LIMIT) {
            throw new NoCodeException(
                    "functions with barriers must be inlined, and that takes more than " + LIMIT + " instructions");
        }
        Function callee = ((Detail.Callee) call.detail()).function();
        Templates.Template template = templates.of(callee);
        boolean builtIn = callee.linkage() == Linkage.BUILT_IN;
        // A fault inside a built-in function is reported where the user called it.
        if (template.synchronises()
                || (template.fullSize() <= ALWAYS && (builtIn || optimises()))
                || (builtIn && callee.parameters().contains(Type.POINTER))) {
            return template.graph();
        }
        if (!builtIn) {
            // The first may be the kernel itself, which has no other copy.
            boolean first = spent.isEmpty();
            spent.put(callee, 0);
            return first
                            || template.observesOthers()
                            || (optimises() && target.valueCount() + template.size() <= BUDGET)
                    ? template.graph()
                    : null;
        }
        return isRarePath(call, caller) || spent.merge(callee, template.size(), Integer::sum) > BUILT_IN_BUDGET
                ? null
                : template.graph();
    }

    /** The math library keeps its slow cases in helpers, which it calls behind a branch. */
    private static boolean isRarePath(Instruction call, Graph caller) {
        Function function = call.block().function();
        return function.linkage() == Linkage.BUILT_IN
                && !function.parameters().contains(Type.POINTER)
                && !caller.dominates(call.block(), caller.order().getLast());
    }
}
