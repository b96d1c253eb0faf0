package dev.cruller.runtime.debug.explain;

import dev.cruller.ir.DataLayout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The assignments behind a value, the nearest first. Those that only decided an address come after all the others. */
final class Slice {
    /** A write, with the reads that gave its value and those that gave any of their addresses. */
    record Assignment(FlowStep write, List<FlowStep> values, List<FlowStep> indices, boolean decidesAddress) {}

    private final List<Assignment> assignments = new ArrayList<>();
    private final List<FlowStep> reads = new ArrayList<>();
    private final Set<FlowStep> seen = new HashSet<>();
    private boolean isCut;

    Slice(FlowStep root) {
        Deque<FlowStep> indices = new ArrayDeque<>();
        walk(new ArrayDeque<>(List.of(root)), indices, false);
        walk(indices, indices, true);
    }

    private void walk(Deque<FlowStep> left, Deque<FlowStep> indices, boolean decidesAddress) {
        while (!left.isEmpty()) {
            FlowStep read = left.remove();
            reads.add(read);
            isCut |= read.isForgotten;
            for (FlowStep write : read.sources) {
                if (!write.isArgument && seen.add(write)) {
                    isCut |= write.isForgotten;
                    List<FlowStep> values = readsBehind(write.sources);
                    List<FlowStep> choosers = new ArrayList<>(write.addressSources);
                    values.forEach(value -> choosers.addAll(value.addressSources));
                    Assignment assignment = new Assignment(write, values, readsBehind(choosers), decidesAddress);
                    assignments.add(assignment);
                    left.addAll(values);
                    indices.addAll(assignment.indices());
                }
            }
        }
    }

    private static List<FlowStep> readsBehind(List<FlowStep> steps) {
        return FlowStep.readsBehind(steps).stream()
                .filter(read -> !isOfPointerArgument(read))
                .toList();
    }

    /** That {@code out} points to {@code out[0]} goes without saying. */
    private static boolean isOfPointerArgument(FlowStep read) {
        DataLayout layout = read.access().area().layout();
        return (layout instanceof DataLayout.Pointer || layout == DataLayout.Scalar.ADDRESS)
                && read.sources.stream().allMatch(write -> write.isArgument);
    }

    List<Assignment> assignments() {
        return assignments;
    }

    List<FlowStep> reads() {
        return reads;
    }

    /** Whether it goes back further than was kept. */
    boolean isCut() {
        return isCut;
    }
}
