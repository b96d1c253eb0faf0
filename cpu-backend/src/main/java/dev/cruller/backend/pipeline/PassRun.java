package dev.cruller.backend.pipeline;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.launch.CodeSettings;
import dev.cruller.backend.lower.CutRegions;
import dev.cruller.backend.lower.LoweredKernel;
import dev.cruller.backend.lower.Regions;
import dev.cruller.backend.opt.Assumptions;
import dev.cruller.backend.opt.Copier;
import dev.cruller.backend.opt.Inlining;
import dev.cruller.backend.ssa.Cleanup;
import dev.cruller.backend.vectorize.Vectorizer;
import dev.cruller.ir.Block;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Linkage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of the {@link Pass passes}, with what they know and what they hand on to each other beside the IR. */
final class PassRun {
    final CodeSettings settings;
    final Instrumentation instrumentation;
    final Assumptions assumptions;
    final Inlining inlining;

    private final Pipeline pipeline;
    private final Map<Function, Function> callees = new LinkedHashMap<>();
    private @Nullable KernelSignature kernel;
    private @Nullable Regions cut;
    private @Nullable Vectorizer vectorizer;

    PassRun(Pipeline pipeline, Assumptions assumptions) {
        this.pipeline = pipeline;
        this.assumptions = assumptions;
        settings = pipeline.settings;
        instrumentation = pipeline.instrumentation;
        inlining = new Inlining(pipeline.templates);
    }

    PassRun of(KernelSignature signature) {
        kernel = signature;
        return this;
    }

    PassRun of(Vectorizer function) {
        vectorizer = function;
        return this;
    }

    /** Runs every pass that takes the subject. Only a kernel may come out as several functions. */
    List<Function> run(Pass.Subject subject, Function start) {
        Pipeline.Observer observer = start.linkage() == Linkage.BUILT_IN && subject == Pass.Subject.SOURCE
                ? Pipeline.Observer.NONE
                : pipeline.observer;
        List<Function> functions = List.of(start);
        for (Pass pass : Pass.values()) {
            if (pass.takes(subject)) {
                List<Function> results = new ArrayList<>();
                for (Function function : functions) {
                    results.addAll(pass.run(function, this));
                }
                for (Function result : results) {
                    observer.after(pass, result);
                }
                functions = results;
            }
        }
        return functions;
    }

    /** Takes the regions as the last pass left them. */
    LoweredKernel finish(List<Function> functions) {
        Regions first = Objects.requireNonNull(cut);
        Regions regions = new Regions(functions, first.waits(), first.barriers(), first.scheduled());
        return LoweredKernel.of(kernel(), regions, calledBy(functions), objects(), assumptions.facts);
    }

    private static List<Function> calledBy(List<Function> regions) {
        Set<Function> found = new LinkedHashSet<>();
        for (Deque<Function> left = new ArrayDeque<>(regions); !left.isEmpty(); ) {
            for (Block block : left.pop().blocks()) {
                for (Instruction instruction : block.instructions()) {
                    if (instruction.detail() instanceof Detail.Callee callee && found.add(callee.function())) {
                        left.add(callee.function());
                    }
                }
            }
        }
        return List.copyOf(found);
    }

    KernelSignature kernel() {
        return Objects.requireNonNull(kernel);
    }

    Vectorizer vectorizer() {
        return Objects.requireNonNull(vectorizer);
    }

    ObjectTable objects() {
        return assumptions.objects;
    }

    boolean isChecked() {
        return instrumentation != Instrumentation.NONE;
    }

    /** A called function after all its passes. */
    Function callee(Function source) {
        Function lowered = callees.get(source);
        if (lowered == null) {
            lowered =
                    run(Pass.Subject.CALLEE, pipeline.templates.copyOf(source)).getFirst();
            callees.put(source, lowered);
        }
        return lowered;
    }

    /** The callees so far, without the built-in ones. */
    List<Function> calleesOfProgram() {
        List<Function> own = new ArrayList<>();
        callees.forEach((source, lowered) -> {
            if (source.linkage() != Linkage.BUILT_IN) {
                own.add(lowered);
            }
        });
        return own;
    }

    List<Function> cutRegions(Function whole) {
        Regions regions = CutRegions.run(whole, objects());
        cut = regions;
        List<Function> functions = new ArrayList<>();
        for (Function region : regions.functions()) {
            Cleanup.run(region);
            functions.add(regions.overlapItems() ? fold(region) : region);
        }
        return functions;
    }

    Function fold(Function function) {
        return settings.optimises() ? Copier.fold(function, assumptions) : function;
    }
}
