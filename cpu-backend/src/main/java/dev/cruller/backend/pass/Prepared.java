package dev.cruller.backend.pass;

import dev.cruller.backend.flow.Counters;
import dev.cruller.backend.flow.Divergence;
import dev.cruller.backend.flow.Graph;
import dev.cruller.backend.flow.Guesses;
import dev.cruller.backend.flow.Limits;
import dev.cruller.backend.flow.Nest;
import dev.cruller.backend.flow.Nesting;
import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.backend.flow.Shape;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A canonical function after the last passes, with what an emitter must know of it.
 *
 * @param pieces for each merged access, those that it stands for
 * @param packed the accesses whose vectors stay as they lie in memory
 */
public record Prepared(
        Graph graph,
        Nest nest,
        Divergence divergence,
        Limits limits,
        Guesses guesses,
        Map<Instruction, List<Piece>> pieces,
        Set<Instruction> packed) {
    static Prepared of(
            Function function, List<Shape> parameters, Divergence.Across across, ObjectTable objects, Limits limits) {
        Graph graph = Canonicalize.run(function);
        Nest nest = Nesting.of(graph);
        Divergence divergence = new Divergence(function, nest, parameters, across, objects);
        Limits known = across == Divergence.Across.ONE ? limits : Counters.add(limits, graph, divergence);
        return new Prepared(graph, nest, divergence, known, Guesses.NONE, Map.of(), Set.of());
    }

    Prepared with(Guesses strides, Map<Instruction, List<Piece>> merged) {
        return new Prepared(graph, nest, divergence, limits, strides, merged, packed);
    }

    /** For a region that all lanes enter. */
    public Prepared packed(ObjectTable objects) {
        return new Prepared(graph, nest, divergence, limits, guesses, pieces, Packing.find(this, objects));
    }

    /** The accesses of the source that a load or store makes, in their order. */
    public List<Piece> piecesOf(Instruction access) {
        return pieces.get(access) instanceof List<Piece> merged ? merged : List.of(new Piece(access, 0));
    }
}
