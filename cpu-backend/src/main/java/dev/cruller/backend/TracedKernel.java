package dev.cruller.backend;

import dev.cruller.backend.analysis.Facts;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.CheckedLaunch;
import dev.cruller.backend.dispatch.Dispatch;
import dev.cruller.backend.dispatch.KernelCode;
import dev.cruller.backend.dispatch.MadeCode;
import dev.cruller.backend.dispatch.Threads;
import dev.cruller.backend.exec.Invocation;
import dev.cruller.backend.instrument.TraceInstrumenter;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.opt.Variant;
import dev.cruller.backend.pipeline.Pipeline;
import dev.cruller.backend.trace.TracePoint;
import dev.cruller.backend.trace.Tracer;
import dev.cruller.ir.KernelSignature;
import java.util.List;
import java.util.Objects;

/** A build of a kernel for one launch, unoptimised, that shows its variables in memory and tells of all that it does. */
public final class TracedKernel {
    private final CpuProgram program;
    private final KernelSignature signature;
    private final CheckPlan plan;
    private final KernelCode code;
    private final List<TracePoint> points;
    private final long madeAt = System.nanoTime();

    TracedKernel(CpuProgram program, KernelSignature signature, Launch launch) {
        this.program = program;
        this.signature = signature;
        plan = new CheckPlan(signature, Objects.requireNonNull(launch.checking()));
        TraceInstrumenter instrumenter = new TraceInstrumenter(plan, launch, program.pipeline.library());
        Pipeline pipeline = program.pipeline.unoptimised().with(instrumenter);
        Variant variant = new Variant(launch.arguments());
        MadeCode start = MadeCode.of(Threads.compile(() -> pipeline.lower(signature, variant, Facts.NONE)));
        code = new KernelCode(pipeline, start, variant, false, program.target, _ -> {});
        points = instrumenter.points();
    }

    /** What the numbers that a tracer gets stand for. */
    public List<TracePoint> points() {
        return points;
    }

    /**
     * Runs the launch that it was made for, or one just like it. That must ask for scalar code and one thread. Its clock
     * gives the same values each time.
     *
     * @throws FaultException if a work-item fails or the launch is cancelled
     */
    public void run(Launch launch, Tracer tracer) {
        try (CheckedLaunch checked = new CheckedLaunch(plan, signature, launch, tracer)) {
            Dispatch.run(code, new Invocation(signature, launch, program.memory, checked).countingTimeFrom(madeAt));
        }
    }
}
