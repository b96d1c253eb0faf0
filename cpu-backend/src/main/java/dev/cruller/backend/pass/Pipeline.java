package dev.cruller.backend.pass;

import dev.cruller.backend.flow.Divergence;
import dev.cruller.backend.flow.Facts;
import dev.cruller.backend.flow.Graph;
import dev.cruller.backend.flow.Guesses;
import dev.cruller.backend.flow.Limits;
import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.backend.flow.Shape;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.KernelSignature;
import dev.cruller.frontend.ir.Linkage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The passes from a kernel as the front end made it to regions that the emitters take, in order. */
public final class Pipeline {
    /** The names under which an {@link Observer} sees the steps. */
    public static final List<String> PASSES = List.of(
            "lower",
            "inline",
            "promote",
            "unroll",
            "split-pointers",
            "selects",
            "instrument",
            "regions",
            "share",
            "merge",
            "legalize");

    /** Vector code runs only ranges whose ids stay below this, so that it can compare them in 32 bits. */
    public static final long ID_LIMIT = Integer.MAX_VALUE - 8192L;

    /** Sees each function after each pass, and must neither change nor keep it. */
    public interface Observer {
        /** Sees nothing. */
        Observer NONE = (_, _) -> {};

        void after(String pass, Function function);
    }

    private final Templates templates;
    private final Inlining inlining;
    private final Observer observer;
    private final ObjectTable objects = new ObjectTable();
    private final Fixed fixed;
    private final Map<Function, Function> callees = new LinkedHashMap<>();

    private Pipeline(Variant variant, Facts facts, Templates templates, Observer observer) {
        fixed = new Fixed(variant, facts, objects);
        this.templates = templates;
        this.inlining = new Inlining(templates);
        this.observer = observer;
    }

    /** Only vector code may take facts. */
    public static LoweredKernel lower(
            KernelSignature kernel, Variant variant, Facts facts, Templates templates, Observer observer) {
        Pipeline pipeline = new Pipeline(variant, facts, templates, observer);
        observer.after("lower", kernel.function());
        Function entry = Bind.run(kernel, pipeline.fixed);
        Regions cut = CutRegions.run(pipeline.instrument(pipeline.optimise(Canonicalize.run(entry))), pipeline.objects);
        List<Function> functions = new ArrayList<>();
        for (Function region : cut.functions()) {
            pipeline.seen("regions", Cleanup.run(region));
            functions.add(pipeline.share(cut.overlapItems() ? pipeline.fold(region) : region));
        }
        Regions regions = new Regions(functions, cut.waits(), cut.barriers(), cut.scheduled());
        return LoweredKernel.of(kernel, regions, List.copyOf(pipeline.callees.values()), pipeline.objects, facts);
    }

    /** The last step for scalar code: a canonical copy. */
    public static Prepared forScalarCode(Function lowered, List<Shape> parameters, ObjectTable objects) {
        return Prepared.of(Clone.of(lowered), parameters, Divergence.Across.ONE, objects, Limits.NONE);
    }

    /** The last steps for vector code, given the shapes of the function's parameters. */
    public static Prepared forVectorCode(
            Function lowered,
            List<Shape> parameters,
            LoweredKernel kernel,
            Limits limits,
            int lanes,
            Observer observer) {
        Function function = Clone.of(lowered);
        Aliases aliases = new Aliases(kernel.objects(), kernel.facts());
        Prepared first = Prepared.of(function, parameters, Divergence.Across.LANES, kernel.objects(), limits);
        Hoisting.run(first, aliases);
        Guesses guesses = Guesses.of(first.graph(), first.divergence(), lanes);
        Map<Instruction, List<Piece>> pieces = Merging.run(first, guesses, aliases);
        observer.after("merge", Cleanup.run(function));
        Prepared merged = Prepared.of(function, parameters, Divergence.Across.LANES, kernel.objects(), limits);
        guesses = Guesses.of(merged.graph(), merged.divergence(), lanes);
        Legalize.run(merged, guesses);
        observer.after("legalize", Cleanup.run(Share.run(Cleanup.run(function))));
        return Prepared.of(function, parameters, Divergence.Across.LANES, kernel.objects(), limits)
                .with(guesses, pieces);
    }

    private Function optimise(Graph source) {
        Function function = seen("inline", Copier.inline(source, inlining.next(), fixed));
        function = seen("promote", Promote.run(function));
        if (templates.optimises) {
            // Unrolling makes indices constant; promoted arrays may then make more branches and trip counts constant.
            function = fold(Promote.run(fold(function)));
            function = seen("unroll", Promote.run(function));
        }
        templates.instrumentation.markUnset(function);
        function = seen("split-pointers", SplitPointers.run(function, objects, this::callee));
        return templates.optimises
                ? seen("selects", fold(Selects.run(function, templates.instrumentation == Instrumentation.NONE)))
                : function;
    }

    private Function instrument(Function kernel) {
        if (templates.instrumentation == Instrumentation.NONE) {
            return seen("instrument", kernel);
        }
        List<Function> own = new ArrayList<>();
        callees.forEach((source, lowered) -> {
            if (source.linkage() != Linkage.BUILT_IN) {
                own.add(lowered);
            }
        });
        templates.instrumentation.watch(kernel, own, objects);
        own.forEach(this::share);
        return seen("instrument", fold(kernel));
    }

    private Function callee(Function source) {
        Function lowered = callees.get(source);
        if (lowered == null) {
            lowered = share(optimise(templates.of(source).graph()));
            callees.put(source, lowered);
        }
        return lowered;
    }

    private Function fold(Function function) {
        return templates.optimises ? Copier.fold(function, fixed) : function;
    }

    private Function share(Function function) {
        return seen("share", Cleanup.run(templates.optimises ? Share.run(function) : function));
    }

    private Function seen(String pass, Function function) {
        observer.after(pass, function);
        return function;
    }
}
