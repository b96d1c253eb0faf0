package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.trace.TracePoint;
import dev.cruller.ir.BuiltInLibrary;
import dev.cruller.ir.Function;
import java.util.ArrayList;
import java.util.List;

/** Instruments one kernel for a debugger, and for the checks of its launch. */
public final class TraceInstrumenter extends Instrumenter {
    private final CheckPlan plan;
    private final List<TracePoint> points = new ArrayList<>();

    public TraceInstrumenter(CheckPlan plan, Launch launch, BuiltInLibrary library) {
        super(plan, launch, library);
        this.plan = plan;
    }

    public List<TracePoint> points() {
        return List.copyOf(points);
    }

    @Override
    public void markSource(Function function) {
        super.markSource(function);
        VariableMirrors mirrors = new VariableMirrors(function, plan);
        mirrors.run();
        new StatementHooks(function, plan, points, mirrors.holders()).run();
    }

    @Override
    public void watch(Function kernel, List<Function> callees, ObjectTable objects) {
        FlowRegisters registers = new FlowRegisters(callees);
        new FlowHooks(kernel, plan, points, objects, registers).run();
        for (Function callee : callees) {
            new FlowHooks(callee, plan, points, objects, registers).run();
        }
        super.watch(kernel, callees, objects);
    }
}
