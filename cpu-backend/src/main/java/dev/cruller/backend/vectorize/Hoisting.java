package dev.cruller.backend.vectorize;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.Loop;
import dev.cruller.backend.arithmetic.Evaluator;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Moves a load out of a loop that would surely run it, and would get the same values each time. */
final class Hoisting {
    private static final int MOST_LOOP_BLOCKS = 64;
    private static final int MOST_HOISTED = 32;

    /** Each try looks at the whole loop. */
    private static final int MOST_TRIED = 4 * MOST_HOISTED;

    private static final int DEPTH = 16;

    private final Graph graph;
    private final Loop loop;
    private final Graph.Incoming entry;
    private final Set<Value> moved = new HashSet<>();

    private Hoisting(PreparedFunction function, Loop loop) {
        this.graph = function.graph();
        this.loop = loop;
        entry = graph.incoming(loop.header()).getFirst();
    }

    /** Works in place, and leaves the blocks as they are. */
    static void run(PreparedFunction function, Aliases aliases) {
        for (Loop loop : function.graph().loops()) {
            Hoisting pass = new Hoisting(function, loop);
            if (loop.blocks().size() <= MOST_LOOP_BLOCKS
                    && pass.entry.source().terminator() instanceof Terminator.Jump) {
                pass.hoist(aliases);
            }
        }
    }

    private void hoist(Aliases aliases) {
        List<Instruction> effects = new ArrayList<>();
        for (Block block : loop.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (!instruction.op().isPure()) {
                    effects.add(instruction);
                }
            }
        }
        int loads = 0;
        int tries = 0;
        for (Block block = loop.header(); block != null; block = surelyNext(block)) {
            for (Instruction instruction : block.instructions()) {
                if (loads < MOST_HOISTED
                        && instruction.op() == Op.LOAD
                        && aliases.isMovable(instruction)
                        && isInvariant(instruction.operand(0), DEPTH)
                        && ++tries <= MOST_TRIED
                        && effects.stream().noneMatch(other -> aliases.conflict(instruction, other))) {
                    move(instruction);
                    loads++;
                } else if (instruction.op() == Op.PART && moved.contains(instruction.operand(0))) {
                    move(instruction);
                }
            }
        }
        for (Block block : loop.blocks()) {
            block.instructions().removeIf(moved::contains);
        }
    }

    /** The block of this loop that follows another in the first iteration; null if that is in doubt. */
    private @Nullable Block surelyNext(Block block) {
        Block next =
                switch (block.terminator()) {
                    case Terminator.Jump jump -> jump.edge().target();
                    case Terminator.Branch branch
                    when holdsAtFirst(branch.condition()) -> branch.ifTrue().target();
                    default -> null;
                };
        return next != null && next != loop.header() && graph.loopOf(next) == loop ? next : null;
    }

    private boolean holdsAtFirst(Value condition) {
        return condition instanceof Instruction compare
                && compare.op().isComparison()
                && atFirst(compare.operand(0)) instanceof Constant a
                && atFirst(compare.operand(1)) instanceof Constant b
                && Evaluator.evaluate(compare.op(), Type.BOOL, new Constant[] {a, b})
                                .bits()
                        != 0;
    }

    private Value atFirst(Value value) {
        int index = loop.header().parameters().indexOf(value);
        return index < 0 ? value : entry.edge().arguments().get(index);
    }

    private boolean isInside(Value value) {
        return value instanceof Definition definition && graph.contains(loop, definition.block());
    }

    private boolean isInvariant(Value value, int depth) {
        if (!isInside(value)) {
            return true;
        }
        if (depth == 0
                || !(value instanceof Instruction instruction)
                || !instruction.op().isPure()) {
            return false;
        }
        // The budget shrinks faster for each further operand, which bounds the walk through shared values.
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (!isInvariant(instruction.operand(i), Math.max(depth - 1 - i, 0))) {
                return false;
            }
        }
        return true;
    }

    private void move(Value value) {
        if (isInside(value) && value instanceof Instruction instruction) {
            instruction.operands().forEach(this::move);
            entry.source().adopt(instruction);
            moved.add(instruction);
        }
    }
}
