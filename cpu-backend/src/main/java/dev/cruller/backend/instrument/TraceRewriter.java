package dev.cruller.backend.instrument;

import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.MonitorHook;
import dev.cruller.backend.trace.TracePoint;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Function;
import dev.cruller.ir.Value;
import java.util.List;

/** A rewriter that adds points at which a debugger is called. */
abstract class TraceRewriter extends Rewriter {
    private final List<TracePoint> points;

    TraceRewriter(Function function, CheckPlan plan, List<TracePoint> points) {
        super(function, plan);
        this.points = points;
    }

    final void trace(TracePoint point) {
        trace(point, Constant.i64(0));
    }

    final void trace(TracePoint point, Value address) {
        trace(point, Constant.i32(0), address, Constant.i64(0));
    }

    final void trace(TracePoint point, Value object, Value offset, Value size) {
        hook(MonitorHook.TRACE, Constant.i32(points.size()), item(), object, offset, size);
        points.add(point);
    }
}
