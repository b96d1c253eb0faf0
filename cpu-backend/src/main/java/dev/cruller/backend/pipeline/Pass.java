package dev.cruller.backend.pipeline;

import static dev.cruller.backend.pipeline.Pass.Subject.CALLEE;
import static dev.cruller.backend.pipeline.Pass.Subject.KERNEL;
import static dev.cruller.backend.pipeline.Pass.Subject.SCALAR_CODE;
import static dev.cruller.backend.pipeline.Pass.Subject.SOURCE;
import static dev.cruller.backend.pipeline.Pass.Subject.VECTOR_CODE;

import dev.cruller.backend.lower.Bind;
import dev.cruller.backend.lower.BindObjects;
import dev.cruller.backend.lower.SplitPointers;
import dev.cruller.backend.lower.WorstPrecision;
import dev.cruller.backend.opt.Copier;
import dev.cruller.backend.opt.ExpandCopies;
import dev.cruller.backend.opt.Selects;
import dev.cruller.backend.opt.ShareValues;
import dev.cruller.backend.opt.SplitAggregates;
import dev.cruller.backend.ssa.Canonicalize;
import dev.cruller.backend.ssa.Cleanup;
import dev.cruller.backend.ssa.DropNotes;
import dev.cruller.backend.ssa.MakeReducible;
import dev.cruller.backend.ssa.Promote;
import dev.cruller.ir.Function;
import dev.cruller.ir.Linkage;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The passes from the front end's IR to what the emitter takes. They run in this order, and no others do. */
public enum Pass {
    /** Does nothing, so that the front end's work can be looked at. */
    LOWER((function, _) -> function, KERNEL),
    MARK_SOURCE(Pass::markSource, SOURCE),
    PRECISION((function, work) -> WorstPrecision.run(function, work.settings), SOURCE),
    DROP_NOTES((function, work) -> DropNotes.run(function, work.isChecked()), SOURCE),
    SSA((function, work) -> promote(MakeReducible.run(function), work), SOURCE),
    BIND((_, work) -> Bind.run(work.kernel(), work.assumptions), KERNEL),
    INLINE(Pass::inline, KERNEL, CALLEE),
    PROMOTE(Pass::promote, KERNEL, CALLEE),
    UNROLL(Pass::unroll, KERNEL, CALLEE),
    SPLIT_AGGREGATES(Pass::splitAggregates, KERNEL, CALLEE),
    MARK_UNSET(Pass::markUnset, KERNEL, CALLEE),
    SPLIT_POINTERS((function, work) -> SplitPointers.run(function, work.objects(), work::callee), KERNEL, CALLEE),
    SELECTS(Pass::selects, KERNEL, CALLEE),
    INSTRUMENT(Pass::instrument, KERNEL),
    BIND_OBJECTS(Pass::bindObjects, KERNEL),
    REGIONS((function, _) -> function, KERNEL) {
        @Override
        List<Function> run(Function function, PassRun work) {
            return work.cutRegions(function);
        }
    },
    SHARE(Pass::share, KERNEL, CALLEE),
    NARROW((_, work) -> work.vectorizer().narrow(), VECTOR_CODE),
    HOIST((_, work) -> work.vectorizer().hoist(), VECTOR_CODE, SCALAR_CODE),
    MERGE((_, work) -> work.vectorizer().merge(), VECTOR_CODE),
    LEGALIZE((_, work) -> work.vectorizer().legalize(), VECTOR_CODE);

    /** What a pass is run on. */
    enum Subject {
        /** A copy of each function as it was written, once for all kernels that reach it. */
        SOURCE,
        /** A kernel, and then each of its regions. */
        KERNEL,
        /** Each function that a kernel still calls after inlining. */
        CALLEE,
        /** A copy of a region or a callee, for each form of vector code that is made of it. */
        VECTOR_CODE,
        /** The same, for scalar code. */
        SCALAR_CODE
    }

    /** Gives the function that goes on, and may use up the one that it takes. */
    private interface Step {
        Function run(Function function, PassRun work);
    }

    @SuppressWarnings("ImmutableEnumChecker") // no step has any state
    private final Step step;

    @SuppressWarnings("ImmutableEnumChecker") // made by Set.of
    private final Set<Subject> subjects;

    Pass(Step step, Subject... subjects) {
        this.step = step;
        this.subjects = Set.of(subjects);
    }

    /** The name that users know it by. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The names of all passes, in order. */
    public static List<String> labels() {
        return Stream.of(values()).map(Pass::label).toList();
    }

    /** Refuses an unknown name with an {@link IllegalArgumentException} whose message is for the user. */
    public static Pass labelled(String label) {
        int index = labels().indexOf(label);
        if (index < 0) {
            throw new IllegalArgumentException(
                    "there is no pass '" + label + "'; there are " + String.join(", ", labels()));
        }
        return values()[index];
    }

    /** Whether it does nothing unless the launch is checked. */
    public boolean addsChecks() {
        return this == MARK_SOURCE || this == MARK_UNSET || this == INSTRUMENT;
    }

    boolean takes(Subject subject) {
        return subjects.contains(subject);
    }

    List<Function> run(Function function, PassRun work) {
        return List.of(step.run(function, work));
    }

    private static Function markSource(Function function, PassRun work) {
        if (function.linkage() != Linkage.BUILT_IN) {
            work.instrumentation.markSource(function);
        }
        return function;
    }

    private static Function inline(Function function, PassRun work) {
        return Copier.inline(Canonicalize.run(function), work.inlining.next(), work.assumptions);
    }

    private static Function promote(Function function, PassRun work) {
        return Promote.run(function, work.isChecked());
    }

    /** Unrolling makes indices constant; promoted arrays may then make more branches and trip counts constant. */
    private static Function unroll(Function function, PassRun work) {
        return work.settings.optimises() ? promote(work.fold(promote(work.fold(function), work)), work) : function;
    }

    /** Checks must see a copy as one, and which bytes of a variable are set. */
    private static Function splitAggregates(Function function, PassRun work) {
        if (!work.settings.optimises() || work.isChecked()) {
            return function;
        }
        boolean expanded = ExpandCopies.run(function);
        return SplitAggregates.run(function) || expanded ? unroll(Promote.run(function, false), work) : function;
    }

    private static Function markUnset(Function function, PassRun work) {
        work.instrumentation.markUnset(function);
        return function;
    }

    private static Function selects(Function function, PassRun work) {
        return work.settings.optimises() ? work.fold(Selects.run(function, !work.isChecked())) : function;
    }

    /** The callees are changed in place, since the kernel's calls name them. */
    private static Function instrument(Function kernel, PassRun work) {
        if (!work.isChecked()) {
            return kernel;
        }
        List<Function> callees = work.calleesOfProgram();
        work.instrumentation.watch(kernel, callees, work.objects());
        callees.forEach(callee -> share(callee, work));
        return work.fold(kernel);
    }

    private static Function bindObjects(Function kernel, PassRun work) {
        return work.settings.optimises()
                ? BindObjects.run(kernel, work.objects(), callee -> share(work.fold(callee), work))
                : kernel;
    }

    private static Function share(Function function, PassRun work) {
        return Cleanup.run(work.settings.optimises() ? ShareValues.run(function) : function);
    }
}
