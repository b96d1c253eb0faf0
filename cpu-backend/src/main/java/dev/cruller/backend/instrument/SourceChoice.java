package dev.cruller.backend.instrument;

import dev.cruller.ir.Block;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Location;
import dev.cruller.ir.Terminator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A choice as the source shows it: one branch, or all those with which the front end searches the cases of a switch.
 *
 * @param tests the blocks that branch, each after the one that leads to it
 * @param ways the blocks that the choice is between
 */
record SourceChoice(List<Block> tests, List<Block> ways) {
    static SourceChoice startingIn(Block first) {
        List<Block> tests = new ArrayList<>(List.of(first));
        Set<Block> met = new HashSet<>(tests);
        Set<Block> ways = new LinkedHashSet<>();
        for (int i = 0; i < tests.size(); i++) {
            for (Edge edge : tests.get(i).terminator().edges()) {
                if (searches(edge.target(), first.terminator().location()) && met.add(edge.target())) {
                    tests.add(edge.target());
                } else {
                    ways.add(edge.target());
                }
            }
        }
        return new SourceChoice(tests, List.copyOf(ways));
    }

    /** Any condition of the source's own would load a variable or call a function. */
    private static boolean searches(Block block, Location location) {
        return block.terminator() instanceof Terminator.Branch branch
                && branch.location().equals(location)
                && block.parameters().isEmpty()
                && block.instructions().stream()
                        .allMatch(instruction -> instruction.op().isArithmetic());
    }
}
