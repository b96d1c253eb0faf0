package dev.cruller.backend.analysis;

import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The strides that varying integers will mostly have, where {@link Divergence} can prove none: an id that is clamped or
 * wrapped still counts up, and one that is divided by a row's length stays the same. Code must test a guess.
 */
public final class StrideGuesses {
    /** For code without lanes. */
    public static final StrideGuesses NONE = new StrideGuesses();

    private final Map<Value, Long> strides = new HashMap<>();

    private StrideGuesses() {}

    public static StrideGuesses of(Graph graph, Divergence divergence, int lanes) {
        StrideGuesses guesses = new StrideGuesses();
        for (Block block : graph.order()) {
            for (int i = 0; i < block.parameters().size(); i++) {
                guesses.note(block.parameters().get(i), divergence, guesses.ofParameter(graph, divergence, block, i));
            }
            for (Instruction instruction : block.instructions()) {
                guesses.note(instruction, divergence, guesses.ofInstruction(instruction, lanes));
            }
        }
        return guesses;
    }

    public @Nullable Long stride(Value value) {
        return value instanceof Definition ? strides.get(value) : Long.valueOf(0);
    }

    /** Passes a guess on to the value that takes another's place, and to the narrow value that it may extend. */
    public void inherit(Value replacement, Value old) {
        if (stride(old) instanceof Long stride) {
            strides.put(replacement, stride);
            if (replacement instanceof Instruction wide && wide.op() == Op.EXTEND_S) {
                strides.put(wide.operand(0), stride);
            }
        }
    }

    private void note(Definition value, Divergence divergence, @Nullable Long guess) {
        Shape shape = divergence.shape(value);
        if (shape.isAffine()) {
            strides.put(value, shape.stride());
        } else if (guess != null) {
            strides.put(value, guess);
        }
    }

    private @Nullable Long ofParameter(Graph graph, Divergence divergence, Block block, int index) {
        List<Graph.Incoming> incoming = graph.incoming(block);
        Long guess = incoming.isEmpty()
                ? null
                : stride(incoming.getFirst().edge().arguments().get(index));
        for (Graph.Incoming in : incoming) {
            Value argument = in.edge().arguments().get(index);
            if (graph.position(in.source()) < graph.position(block)) {
                guess = either(guess, stride(argument));
            } else if (!(argument instanceof Instruction next
                    && next.op() == Op.ADD
                    && next.operand(0).equals(block.parameters().get(index))
                    && divergence.isUniform(next.operand(1)))) {
                return null;
            }
        }
        // Different constants meet where a choice by data has been made.
        return incoming.size() > 1 && graph.loopHeadedBy(block) == null && Objects.equals(guess, 0L) ? null : guess;
    }

    private static @Nullable Long either(@Nullable Long a, @Nullable Long b) {
        return a == null || b == null ? null : a == 0 ? b : b == 0 || a.equals(b) ? a : null;
    }

    private @Nullable Long ofInstruction(Instruction instruction, int lanes) {
        Op op = instruction.op();
        boolean reads = op == Op.LOAD && ((Detail.Access) instruction.detail()).space() != Space.PRIVATE;
        if (!op.isArithmetic() && !reads && op != Op.POINTER && op != Op.PART) {
            return null;
        }
        boolean alike = true;
        for (Value operand : instruction.operands()) {
            if (!(stride(operand) instanceof Long stride)) {
                return null;
            }
            alike &= stride == 0;
        }
        return alike || op.isComparison() ? Long.valueOf(0) : ofArithmetic(instruction, lanes);
    }

    private @Nullable Long ofArithmetic(Instruction instruction, int lanes) {
        Value last = instruction.operand(instruction.operandCount() - 1);
        long a = Objects.requireNonNull(stride(instruction.operand(0)));
        long b = Objects.requireNonNull(stride(last));
        Long constant = last instanceof Constant known ? known.bits() : null;
        long span = Math.abs(a) * lanes;
        boolean coarse = b == 0 && (constant == null || constant >= span);
        return switch (instruction.op()) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> constant == null ? null : a * constant;
            case SHL -> constant == null ? null : a << constant;
            case EXTEND_S, EXTEND_U, TRUNCATE -> a;
            case MIN_S, MAX_S, MIN_U, MAX_U -> either(a, b);
            case SELECT -> either(stride(instruction.operand(1)), b);
            case DIV_S, DIV_U -> coarse ? 0L : null;
            case REM_S, REM_U -> coarse ? a : null;
            case SHR_S, SHR_U -> constant != null && 1L << constant >= span ? 0L : null;
            case AND ->
                b != 0
                        ? null
                        : constant == null || Long.lowestOneBit(~constant) >= span
                                ? Long.valueOf(a)
                                : Long.lowestOneBit(constant) >= span ? 0L : null;
            default -> null;
        };
    }
}
