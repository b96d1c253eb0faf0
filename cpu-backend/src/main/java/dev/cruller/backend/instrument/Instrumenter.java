package dev.cruller.backend.instrument;

import dev.cruller.backend.check.Counters;
import dev.cruller.backend.check.Plan;
import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.backend.launch.Check;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.pass.Instrumentation;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Instruments one kernel for a launch, and for all others that its {@link Plan} suits. */
public final class Instrumenter implements Instrumentation {
    private final Plan plan;
    private final Launch launch;

    public Instrumenter(Plan plan, Launch launch) {
        this.plan = plan;
        this.launch = launch;
    }

    @Override
    public void markSource(Function function) {
        if (plan.counters() instanceof Counters counters) {
            SourceCounts.run(function, counters);
        }
        new SourceMarks(function, plan).run();
    }

    @Override
    public void markUnset(Function function) {
        if (plan.has(Check.UNSET_VALUE)) {
            new UnsetMarks(function, plan).run();
        }
    }

    @Override
    public void watch(Function kernel, List<Function> callees, ObjectTable objects) {
        List<Function> functions = new ArrayList<>(List.of(kernel));
        functions.addAll(callees);
        Survey survey = new Survey(functions, objects, plan, launch);
        if (plan.has(Check.UNSET_VALUE)) {
            Taint taint = new Taint(functions, objects, plan, launch);
            for (Function function : functions) {
                new UnsetFlow(function, plan, objects, taint).run();
            }
        }
        for (Function function : functions) {
            Set<Instruction> harmless = new HashSet<>(OwnReads.of(function, callees, objects));
            if (function == kernel && !survey.copiesAsynchronously()) {
                harmless.addAll(LoneReads.of(kernel, callees, objects));
            }
            new AccessHooks(function, plan, objects, survey, harmless).run();
        }
    }
}
