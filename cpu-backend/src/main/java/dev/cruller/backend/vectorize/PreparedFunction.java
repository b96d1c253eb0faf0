package dev.cruller.backend.vectorize;

import dev.cruller.backend.analysis.Divergence;
import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.IdLimits;
import dev.cruller.backend.analysis.LoopCounters;
import dev.cruller.backend.analysis.Nest;
import dev.cruller.backend.analysis.Nesting;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.analysis.Shape;
import dev.cruller.backend.analysis.StrideGuesses;
import dev.cruller.backend.ssa.Canonicalize;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A canonical function after the last passes, with what an emitter must know of it.
 *
 * @param pieces for each merged access, those that it stands for
 * @param packed the accesses whose vectors stay as they lie in memory
 */
public record PreparedFunction(
        Graph graph,
        Nest nest,
        Divergence divergence,
        IdLimits limits,
        StrideGuesses guesses,
        Map<Instruction, List<MergedAccess>> pieces,
        Set<Instruction> packed) {
    static PreparedFunction of(
            Function function, List<Shape> parameters, Divergence.Across across, ObjectTable objects, IdLimits limits) {
        Graph graph = Canonicalize.run(function);
        Nest nest = Nesting.of(graph);
        Divergence divergence = new Divergence(function, nest, parameters, across, objects);
        IdLimits known =
                across == Divergence.Across.ONE ? limits : LoopCounters.add(limits, graph, divergence::isUniform);
        return new PreparedFunction(graph, nest, divergence, known, StrideGuesses.NONE, Map.of(), Set.of());
    }

    PreparedFunction with(StrideGuesses strides, Map<Instruction, List<MergedAccess>> merged) {
        return new PreparedFunction(graph, nest, divergence, limits, strides, merged, packed);
    }

    /** For a region that all lanes enter. */
    public PreparedFunction packed(ObjectTable objects) {
        return new PreparedFunction(graph, nest, divergence, limits, guesses, pieces, Packing.find(this, objects));
    }

    /** The accesses of the source that a load or store makes, in their order. */
    public List<MergedAccess> piecesOf(Instruction access) {
        return pieces.get(access) instanceof List<MergedAccess> merged ? merged : List.of(new MergedAccess(access, 0));
    }
}
