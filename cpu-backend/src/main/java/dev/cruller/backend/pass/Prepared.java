package dev.cruller.backend.pass;

import dev.cruller.backend.flow.Counters;
import dev.cruller.backend.flow.Divergence;
import dev.cruller.backend.flow.Graph;
import dev.cruller.backend.flow.Guesses;
import dev.cruller.backend.flow.Interval;
import dev.cruller.backend.flow.Nest;
import dev.cruller.backend.flow.Nesting;
import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.backend.flow.Shape;
import dev.cruller.frontend.ir.Function;
import java.util.List;

/** A canonical function after the last passes, with what an emitter must know of it. */
public record Prepared(Graph graph, Nest nest, Divergence divergence, Guesses guesses, Interval.Limits limits) {
    static Prepared of(
            Function function,
            List<Shape> parameters,
            Divergence.Across across,
            ObjectTable objects,
            Guesses guesses,
            Interval.Limits limits) {
        Graph graph = Canonicalize.run(function);
        Nest nest = Nesting.of(graph);
        Divergence divergence = new Divergence(function, nest, parameters, across, objects);
        return new Prepared(graph, nest, divergence, guesses, Counters.add(limits, graph, divergence));
    }
}
