package dev.cruller.backend.analysis;

import dev.cruller.ir.Block;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Finds the varying ints at joins and loop headers that only ever hold a char or a short. */
public final class NarrowParameters {
    private static final long[] LOWS = {0, Byte.MIN_VALUE, Short.MIN_VALUE};
    private static final long[] HIGHS = {Byte.MAX_VALUE, 0xff, Short.MAX_VALUE, 0xffff};

    private NarrowParameters() {}

    /** The limits, with the ranges of those and of the {@link LoopCounters}. The ranges grow until no loop widens one. */
    public static IdLimits add(IdLimits limits, Graph graph, Predicate<Value> isUniform) {
        Map<Parameter, Interval> ranges = new HashMap<>();
        while (true) {
            IdLimits assumed = LoopCounters.add(limits, graph, isUniform);
            for (Block block : graph.order().subList(1, graph.order().size())) {
                for (Parameter each : block.parameters()) {
                    if (each.type() == Type.I32 && !isUniform.test(each)) {
                        Interval before = ranges.getOrDefault(each, new Interval(0, 0));
                        ranges.put(each, assumed.remember(each, widened(before, graph, each, assumed, false)));
                    }
                }
            }
            Map<Parameter, Interval> entered = Map.copyOf(ranges);
            ranges.replaceAll((each, range) -> widened(range, graph, each, assumed, true));
            if (ranges.equals(entered)) {
                return assumed;
            }
        }
    }

    /** A range that also holds what comes to a parameter along the edges that lead back, or along the others. */
    private static Interval widened(Interval range, Graph graph, Parameter parameter, IdLimits limits, boolean back) {
        Block block = parameter.block();
        Interval all = range;
        for (Graph.Incoming in : graph.incoming(block)) {
            if (back == (graph.position(in.source()) >= graph.position(block))) {
                Interval own =
                        Interval.of(in.edge().arguments().get(block.parameters().indexOf(parameter)), limits);
                all = new Interval(Math.min(all.low(), own.low()), Math.max(all.high(), own.high()));
            }
        }
        Interval exact = all;
        return new Interval(
                LongStream.of(LOWS)
                        .filter(low -> low <= exact.low())
                        .findFirst()
                        .orElse(Integer.MIN_VALUE),
                LongStream.of(HIGHS)
                        .filter(high -> high >= exact.high())
                        .findFirst()
                        .orElse(Integer.MAX_VALUE));
    }
}
