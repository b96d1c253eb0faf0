package dev.cruller.backend.analysis;

import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the exits of a canonical loop say about when it ends. */
public final class LoopExits {
    private LoopExits() {}

    /** The branches that may leave the loop and that every full iteration passes. */
    public static List<Terminator.Branch> tests(Graph graph, Loop loop) {
        List<Terminator.Branch> tests = new ArrayList<>();
        for (Block block : loop.blocks()) {
            if (block.terminator() instanceof Terminator.Branch branch
                    && graph.loopOf(block) == loop
                    && graph.dominates(block, loop.latch())
                    && graph.contains(loop, branch.ifTrue().target())
                            != graph.contains(loop, branch.ifFalse().target())) {
                tests.add(branch);
            }
        }
        return tests;
    }

    /** For a loop that steps an i32 by one toward a limit, and so ends within 2^32 iterations: the upper end. */
    public static @Nullable Value countedTo(Graph graph, Loop loop) {
        for (Terminator.Branch test : tests(graph, loop)) {
            if (test.condition() instanceof Instruction compare
                    && (compare.op() == Op.LT_S || compare.op() == Op.LT_U)
                    && graph.contains(loop, test.ifTrue().target())
                    && (stepsBy(1, loop, compare.operand(0)) || stepsBy(-1, loop, compare.operand(1)))) {
                return compare.operand(1);
            }
        }
        return null;
    }

    private static boolean stepsBy(int step, Loop loop, Value counter) {
        int index = loop.header().parameters().indexOf(counter);
        return index >= 0
                && loop.backEdge().arguments().get(index) instanceof Instruction next
                && next.op() == Op.ADD
                && next.operand(0).equals(counter)
                && next.operand(1).equals(Constant.i32(step));
    }

    /** Whether leaving the loop depends on an atomic or volatile value, which another work-item may have to change. */
    public static boolean waits(Graph graph, Loop loop) {
        Deque<Value> pending = new ArrayDeque<>();
        for (Block block : loop.blocks()) {
            if (block.terminator() instanceof Terminator.Branch branch
                    && !(graph.contains(loop, branch.ifTrue().target())
                            && graph.contains(loop, branch.ifFalse().target()))) {
                pending.push(branch.condition());
            }
        }
        BitSet seen = new BitSet();
        while (!pending.isEmpty()) {
            if (!(pending.pop() instanceof Definition value)
                    || seen.get(value.id())
                    || !graph.contains(loop, value.block())) {
                continue;
            }
            seen.set(value.id());
            if (value instanceof Instruction instruction) {
                if (instruction.observesOthers()) {
                    return true;
                }
                pending.addAll(instruction.operands());
                if (instruction.op() == Op.LOAD && ((Detail.Access) instruction.detail()).space() == Space.PRIVATE) {
                    addStores(loop, instruction, pending);
                }
            } else {
                addSources(graph, loop, value, pending);
            }
        }
        return false;
    }

    /** A flag may lie in private memory. What the loop stores there decides it, and so may any of the loop's branches. */
    private static void addStores(Loop loop, Instruction load, Deque<Value> pending) {
        int before = pending.size();
        for (Block block : loop.blocks()) {
            for (Instruction store : block.instructions()) {
                if (store.op() == Op.STORE && objectOf(store).equals(objectOf(load))) {
                    pending.addAll(store.operands());
                }
            }
        }
        for (Block block : pending.size() > before ? loop.blocks() : List.<Block>of()) {
            if (block.terminator() instanceof Terminator.Branch branch) {
                pending.push(branch.condition());
            }
        }
    }

    private static Value objectOf(Instruction access) {
        return access.operand(0) instanceof Instruction pointer && pointer.op() == Op.POINTER
                ? pointer.operand(0)
                : access.operand(0);
    }

    private static void addSources(Graph graph, Loop loop, Definition parameter, Deque<Value> pending) {
        Block join = parameter.block();
        int index = join.parameters().indexOf(parameter);
        for (Graph.Incoming in : graph.incoming(join)) {
            pending.push(in.edge().arguments().get(index));
            // The branches that choose the edge choose the value too.
            for (Block above = in.source();
                    join != loop.header() && graph.dominates(graph.dominator(join), above);
                    above = graph.dominator(above)) {
                if (above.terminator() instanceof Terminator.Branch branch) {
                    pending.push(branch.condition());
                }
            }
        }
    }
}
