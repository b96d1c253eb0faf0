package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Emits the code that says which bits of a result are tainted, so that masks and shifts can clear them. */
final class TaintedBits {
    static final Constant SOUND = Constant.i32(0);

    /**
     * A value, and what instrumented code knows of it.
     *
     * @param origin zero if and only if no bit is tainted
     * @param bits the tainted ones, in an integer as wide as the value; null if it is all or none
     */
    record Shadow(Value value, Value origin, @Nullable Value bits) {}

    private final Builder out;

    TaintedBits(Builder out) {
        this.out = out;
    }

    /** Whether an operation can leave some bits sound even if an operand has none that is. */
    static boolean splits(Instruction instruction) {
        return switch (instruction.op()) {
            case AND, OR -> instruction.type() != Type.BOOL;
            case SHL, SHR_U, EXTEND_U -> true;
            default -> false;
        };
    }

    /** Whether the tainted bits of the result follow from those of the operands. */
    static boolean follows(Instruction instruction) {
        return switch (instruction.op()) {
            case XOR -> instruction.type() != Type.BOOL;
            case ADD, SUB, SHR_S, ROTATE_LEFT, EXTEND_S, TRUNCATE, BITCAST -> true;
            default -> splits(instruction);
        };
    }

    /** Whether an operation only moves bits. A sum may be a way to fill a gap that a mask has made. */
    static boolean moves(Instruction instruction) {
        return switch (instruction.op()) {
            case ADD, XOR -> isMasked(instruction.operand(0)) || isMasked(instruction.operand(1));
            case SUB -> false;
            default -> follows(instruction);
        };
    }

    private static boolean isMasked(Value value) {
        return value instanceof Instruction source && source.op() == Op.AND;
    }

    /** Whether the result may be sound although an operand is not, depending on which bits those are. */
    static boolean mayClear(Instruction instruction, Taint taint) {
        boolean partial = instruction.operands().stream().anyMatch(operand -> taint.has(operand, Taint.PARTIAL));
        return switch (instruction.op()) {
            case AND, OR -> instruction.type() != Type.BOOL;
            case SHL, SHR_S, SHR_U, TRUNCATE -> partial;
            case LT_S ->
                partial
                        && instruction
                                .operand(1)
                                .equals(Constant.zero(instruction.operand(1).type()));
            default -> false;
        };
    }

    static Type typeFor(Value value) {
        return value.type().isWide() ? Type.I64 : Type.I32;
    }

    Value bits(Shadow shadow) {
        return shadow.bits() instanceof Value bits ? bits : all(typeFor(shadow.value()), shadow.origin());
    }

    /** Every bit if there is an origin, and otherwise none. */
    Value all(Type type, Value origin) {
        return origin.equals(SOUND)
                ? Constant.zero(type)
                : out.apply(Op.SELECT, out.apply(Op.EQ, origin, SOUND), Constant.zero(type), new Constant(type, -1));
    }

    Value either(Value a, Value b) {
        return a.equals(SOUND) || a.equals(b) ? b : b.equals(SOUND) ? a : out.apply(Op.MAX_S, a, b);
    }

    /** For an operation that {@link #follows} its operands or {@link #mayClear} them. A single operand comes twice. */
    Shadow of(Instruction result, Shadow a, Shadow b, boolean clears) {
        Op op = result.op();
        Value origin = either(a.origin(), b.origin());
        return switch (op) {
            case AND -> mix(result, keptBy(b.value(), a, b), a, keptBy(a.value(), b, a), b);
            case OR -> mix(result, keptBy(not(b.value()), a, b), a, keptBy(not(a.value()), b, a), b);
            case XOR -> new Shadow(result, origin, or(bits(a), bits(b)));
            case ADD, SUB -> new Shadow(result, origin, carried(op, a, b));
            case SHL, SHR_S, SHR_U, ROTATE_LEFT -> {
                Value moved = or(out.apply(op, bits(a), b.value()), all(result.type(), b.origin()));
                yield new Shadow(result, clears ? unlessNone(moved, origin) : origin, moved);
            }
            case EXTEND_S, EXTEND_U, TRUNCATE -> {
                Value resized = out.convert(op, result.type(), bits(a));
                yield new Shadow(result, clears ? unlessNone(resized, origin) : origin, resized);
            }
            case LT_S ->
                new Shadow(result, out.apply(Op.SELECT, out.apply(op, bits(a), b.value()), origin, SOUND), null);
            default -> new Shadow(result, origin, a.bits());
        };
    }

    /** The bits of one value where a mask has zeros and of another where it has ones, however that is computed. */
    Shadow selected(Value result, Shadow ifZero, Shadow ifOne, Shadow mask) {
        Shadow both = mix(result, and(bits(ifZero), not(mask.value())), ifZero, and(bits(ifOne), mask.value()), ifOne);
        return new Shadow(result, either(both.origin(), mask.origin()), or(bits(both), bits(mask)));
    }

    /** The tainted bits of an operand that the other one may let through. */
    private Value keptBy(Value open, Shadow operand, Shadow other) {
        return operand.origin().equals(SOUND) ? bits(operand) : and(bits(operand), or(open, bits(other)));
    }

    private Shadow mix(Value result, Value fromA, Shadow a, Value fromB, Shadow b) {
        return new Shadow(
                result, either(unlessNone(fromA, a.origin()), unlessNone(fromB, b.origin())), or(fromA, fromB));
    }

    /** A bit of a sum is sound if it is the same for the least and the greatest values that the operands may have. */
    private Value carried(Op op, Shadow a, Shadow b) {
        Value ofA = bits(a);
        Value ofB = bits(b);
        Value leastB = and(b.value(), not(ofB));
        Value greatestB = or(b.value(), ofB);
        Value least = out.apply(op, and(a.value(), not(ofA)), op == Op.ADD ? leastB : greatestB);
        Value greatest = out.apply(op, or(a.value(), ofA), op == Op.ADD ? greatestB : leastB);
        return or(or(ofA, ofB), out.apply(Op.XOR, least, greatest));
    }

    private Value unlessNone(Value bits, Value origin) {
        return origin.equals(SOUND) ? SOUND : out.apply(Op.SELECT, isZero(bits), SOUND, origin);
    }

    private Value isZero(Value value) {
        return out.apply(Op.EQ, value, Constant.zero(value.type()));
    }

    private Value and(Value a, Value b) {
        return out.apply(Op.AND, a, b);
    }

    Value or(Value a, Value b) {
        Constant zero = Constant.zero(a.type());
        return a.equals(zero) ? b : b.equals(zero) ? a : out.apply(Op.OR, a, b);
    }

    private Value not(Value value) {
        return out.apply(Op.XOR, value, new Constant(value.type(), -1));
    }

    /** The values of a function for which it matters which bits are tainted. */
    static Set<Value> needed(Graph graph, Taint taint) {
        Deque<Value> pending = new ArrayDeque<>();
        for (Block block : graph.order()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.op() == Op.STORE
                        || instruction.op() == Op.ENQUEUE
                        || taint.calledProgram(instruction) != null
                        || mayClear(instruction, taint)) {
                    pending.addAll(instruction.operands());
                }
            }
            if (block.terminator() instanceof Terminator.Return exit) {
                pending.addAll(exit.values());
            }
        }
        Set<Value> needed = new HashSet<>();
        while (!pending.isEmpty()) {
            if (!(pending.pop() instanceof Definition value)
                    || !taint.has(value, Taint.PARTIAL)
                    || !needed.add(value)) {
                continue;
            }
            if (!(value instanceof Instruction instruction)) {
                int index = value.block().parameters().indexOf(value);
                graph.incoming(value.block())
                        .forEach(in -> pending.add(in.edge().arguments().get(index)));
            } else if (instruction.op().isPure()) {
                pending.addAll(instruction.operands());
            }
        }
        return needed;
    }
}
