package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.SourceCounters;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.pipeline.Instrumentation;
import dev.cruller.findings.Check;
import dev.cruller.ir.BuiltInLibrary;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Instruments one kernel for a launch, and for all others that its {@link CheckPlan} suits. */
public sealed class Instrumenter implements Instrumentation permits TraceInstrumenter {
    private final CheckPlan plan;
    private final Launch launch;
    private final BuiltInLibrary library;

    public Instrumenter(CheckPlan plan, Launch launch, BuiltInLibrary library) {
        this.library = library;
        this.plan = plan;
        this.launch = launch;
    }

    @Override
    public void markSource(Function function) {
        if (plan.counters() instanceof SourceCounters counters) {
            SourceCounts.run(function, counters);
        }
        if (plan.findsUndefined()) {
            new HazardMarks(function, plan, library).run();
        } else {
            function.blocks().forEach(block -> block.instructions().forEach(Instruction::dropHazard));
        }
        if (plan.followsTaint()) {
            new SourceMarks(function, plan).run();
        }
    }

    @Override
    public void markUnset(Function function) {
        if (plan.has(Check.UNSET)) {
            new UnsetMarks(function, plan).run();
        }
    }

    @Override
    public void watch(Function kernel, List<Function> callees, ObjectTable objects) {
        List<Function> functions = new ArrayList<>(List.of(kernel));
        functions.addAll(callees);
        MemorySurvey survey = new MemorySurvey(functions, objects, plan, launch);
        RacingAccesses racing = new RacingAccesses(functions, objects, plan, survey, launch);
        if (plan.followsTaint()) {
            Taint taint = new Taint(functions, objects, plan, launch);
            for (Function function : functions) {
                new TaintFlow(function, plan, objects, taint).run();
            }
        }
        BitSet sharing = plan.takeSharing(launch);
        ImageHooks.KernelUse images = new ImageHooks.KernelUse(functions, objects);
        for (Function function : functions) {
            new AccessHooks(function, plan, objects, survey, racing).run();
            new PlacementHooks(function, plan, objects, survey, sharing).run();
            if (plan.has(Check.INNER_BOUNDS)) {
                IndexHooks.run(function, plan, launch);
            }
            if (plan.has(Check.IMAGES) && !images.isEmpty()) {
                new ImageHooks(function, plan, objects, launch, images).run();
            }
            new NoteHooks(function, plan, callees).run();
        }
    }
}
