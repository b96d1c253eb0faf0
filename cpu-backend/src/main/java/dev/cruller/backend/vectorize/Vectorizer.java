package dev.cruller.backend.vectorize;

import dev.cruller.backend.analysis.Divergence;
import dev.cruller.backend.analysis.Facts;
import dev.cruller.backend.analysis.IdLimits;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.analysis.Shape;
import dev.cruller.backend.analysis.StrideGuesses;
import dev.cruller.backend.opt.ShareValues;
import dev.cruller.backend.ssa.Cleanup;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One function on its way to vector code, or with one lane to scalar code. Each step changes it in place, and gives it back. */
public final class Vectorizer {
    private final Function function;
    private final List<Shape> parameters;
    private final ObjectTable objects;
    private final Aliases aliases;
    private final IdLimits limits;
    private final int lanes;

    /** Null while the function has changed since it was last analysed. */
    private @Nullable PreparedFunction analysis;

    private StrideGuesses guesses = StrideGuesses.NONE;
    private Map<Instruction, List<MergedAccess>> merged = Map.of();

    /** Takes a function with split pointers, and the shapes of its parameters. */
    public Vectorizer(
            Function function, List<Shape> parameters, ObjectTable objects, Facts facts, IdLimits limits, int lanes) {
        this.function = function;
        this.parameters = parameters;
        this.objects = objects;
        this.limits = limits;
        this.lanes = lanes;
        aliases = new Aliases(objects, facts);
    }

    public Function narrow() {
        if (Narrowing.run(analysed(), objects)) {
            analysis = null;
            Cleanup.run(function);
        }
        return function;
    }

    /** It only moves instructions, which leaves the analysis valid. */
    public Function hoist() {
        Hoisting.run(analysed(), aliases);
        return function;
    }

    public Function merge() {
        merged = Merging.run(analysed(), guessStrides(), aliases);
        analysis = null;
        return Cleanup.run(function);
    }

    public Function legalize() {
        if (CarriedHalves.run(analysed())) {
            Cleanup.run(function);
            analysis = null;
        }
        guesses = guessStrides();
        Legalize.run(analysed(), guesses);
        analysis = null;
        return Cleanup.run(ShareValues.run(Cleanup.run(function)));
    }

    public PreparedFunction finish() {
        return analysed().with(guesses, merged);
    }

    private StrideGuesses guessStrides() {
        return StrideGuesses.of(analysed().graph(), analysed().divergence(), lanes);
    }

    private PreparedFunction analysed() {
        if (analysis == null) {
            analysis = PreparedFunction.of(
                    function,
                    parameters,
                    lanes == 1 ? Divergence.Across.ONE : Divergence.Across.LANES,
                    objects,
                    limits);
        }
        return analysis;
    }
}
