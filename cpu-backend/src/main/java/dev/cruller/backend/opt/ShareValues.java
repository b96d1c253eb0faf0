package dev.cruller.backend.opt;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.Loop;
import dev.cruller.backend.ssa.Replacements;
import dev.cruller.ir.Block;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Computes a pure value once where an equal one is already at hand. */
public final class ShareValues {
    /** An instruction, compared by what it computes. */
    private static final class Computation {
        private final Instruction instruction;

        Computation(Instruction instruction) {
            this.instruction = instruction;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Computation that
                    && instruction.op() == that.instruction.op()
                    && instruction.type() == that.instruction.type()
                    && instruction.operands().equals(that.instruction.operands())
                    && instruction.detail().equals(that.instruction.detail());
        }

        @Override
        public int hashCode() {
            return instruction.operands().hashCode() * 31 + instruction.op().hashCode();
        }
    }

    private ShareValues() {}

    public static Function run(Function function) {
        Graph graph = new Graph(function);
        Replacements replacements = new Replacements(function);
        Map<Computation, Instruction> latest = new HashMap<>();
        for (Block block : graph.order()) {
            for (Instruction instruction : block.instructions()) {
                instruction.replaceOperands(replacements);
                // A pointer stays beside its access, where the emitters take it apart.
                if (!instruction.op().isPure() || instruction.op() == Op.POINTER) {
                    continue;
                }
                Computation computation = new Computation(instruction);
                Instruction earlier = latest.get(computation);
                if (earlier != null && isAtHand(graph, earlier, block)) {
                    replacements.put(instruction, earlier);
                } else {
                    latest.put(computation, instruction);
                }
            }
        }
        replacements.applyTo(graph.order());
        return function;
    }

    private static boolean isAtHand(Graph graph, Instruction earlier, Block block) {
        // A value that had to leave a loop would lose its shape.
        Loop loop = graph.loopOf(earlier.block());
        return graph.dominates(earlier.block(), block) && (loop == null || graph.contains(loop, block));
    }
}
