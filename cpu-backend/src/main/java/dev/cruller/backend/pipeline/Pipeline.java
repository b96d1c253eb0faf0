package dev.cruller.backend.pipeline;

import dev.cruller.backend.analysis.Facts;
import dev.cruller.backend.analysis.IdLimits;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.analysis.Shape;
import dev.cruller.backend.launch.CodeSettings;
import dev.cruller.backend.lower.LoweredKernel;
import dev.cruller.backend.opt.Assumptions;
import dev.cruller.backend.opt.Templates;
import dev.cruller.backend.opt.Variant;
import dev.cruller.backend.ssa.Clone;
import dev.cruller.backend.vectorize.PreparedFunction;
import dev.cruller.backend.vectorize.Vectorizer;
import dev.cruller.ir.BuiltInLibrary;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelSignature;
import java.util.List;

/** Runs the {@link Pass passes} on the kernels of one program. Safe for several threads. */
public final class Pipeline {
    /** Sees each function after each pass, and must neither change nor keep it. */
    public interface Observer {
        /** Sees nothing. */
        Observer NONE = (_, _) -> {};

        void after(Pass pass, Function function);
    }

    final CodeSettings settings;
    final Templates templates;
    final Instrumentation instrumentation;
    final Observer observer;

    public Pipeline(CodeSettings settings, Instrumentation instrumentation, Observer observer) {
        this.settings = settings;
        this.instrumentation = instrumentation;
        this.observer = observer;
        templates = new Templates(settings.optimises(), instrumentation != Instrumentation.NONE, this::toSsa);
    }

    /** A pipeline for the same program that puts checks into it. */
    public Pipeline with(Instrumentation checks) {
        return new Pipeline(settings, checks, observer);
    }

    /** A pipeline for the same program that has done nothing yet, so that the observer sees every pass. */
    public Pipeline with(Observer other) {
        return new Pipeline(settings, instrumentation, other);
    }

    public BuiltInLibrary library() {
        return settings.library();
    }

    /** A pipeline for the same program that keeps its calls, loops and branches as they were written. */
    public Pipeline unoptimised() {
        return new Pipeline(
                new CodeSettings(false, settings.math(), settings.worstPrecision(), settings.library()),
                instrumentation,
                observer);
    }

    private Function toSsa(Function source) {
        return new PassRun(this, Assumptions.NOTHING)
                .run(Pass.Subject.SOURCE, Clone.of(source))
                .getFirst();
    }

    /** The passes that both kinds of code share. Only vector code may take facts. */
    public LoweredKernel lower(KernelSignature kernel, Variant variant, Facts facts) {
        PassRun work = new PassRun(this, new Assumptions(variant, facts, new ObjectTable())).of(kernel);
        return work.finish(work.run(Pass.Subject.KERNEL, kernel.function()));
    }

    /** The passes for code with this many lanes, on a region or a callee whose parameters have the given shapes. */
    public PreparedFunction prepare(
            Function lowered, List<Shape> parameters, LoweredKernel kernel, IdLimits limits, int lanes) {
        Function copy = Clone.of(lowered);
        Vectorizer vectorizer = new Vectorizer(copy, parameters, kernel.objects(), kernel.facts(), limits, lanes);
        if (lanes > 1 || settings.optimises()) {
            new PassRun(this, Assumptions.NOTHING)
                    .of(vectorizer)
                    .run(lanes > 1 ? Pass.Subject.VECTOR_CODE : Pass.Subject.SCALAR_CODE, copy);
        }
        return vectorizer.finish();
    }
}
