package dev.cruller.backend.analysis;

import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Value;
import java.util.Arrays;

/** How many low bits of each integer in a function are surely zero, up to those of the widest vector. */
public final class Alignments {
    private static final int MOST = 7;

    private final byte[] zeros;

    /** Starts from "all are aligned", so that a pointer that a loop steps on stays so. */
    public Alignments(Graph graph) {
        Function function = graph.order().getFirst().function();
        zeros = new byte[function.valueCount()];
        Arrays.fill(zeros, (byte) MOST);
        function.entry().parameters().forEach(parameter -> lower(parameter, 0));
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Block block : graph.order()) {
                block.instructions().forEach(instruction -> lower(instruction, infer(instruction)));
                for (Edge edge : block.terminator().edges()) {
                    boolean backward = graph.position(edge.target()) <= graph.position(block);
                    for (int i = 0; i < edge.arguments().size(); i++) {
                        changed |= lower(
                                        edge.target().parameters().get(i),
                                        of(edge.arguments().get(i)))
                                && backward;
                    }
                }
            }
        }
    }

    public boolean divides(int size, Value value) {
        return size <= 1 << of(value);
    }

    private boolean lower(Definition value, int count) {
        boolean fewer = count < zeros[value.id()];
        zeros[value.id()] = (byte) Math.min(count, zeros[value.id()]);
        return fewer;
    }

    private int of(Value value) {
        return value instanceof Definition definition
                ? zeros[definition.id()]
                : value instanceof Constant constant ? Math.min(Long.numberOfTrailingZeros(constant.bits()), MOST) : 0;
    }

    private int infer(Instruction instruction) {
        return switch (instruction.op()) {
            case ADD, SUB, OR, XOR -> Math.min(of(instruction.operand(0)), of(instruction.operand(1)));
            case SELECT -> Math.min(of(instruction.operand(1)), of(instruction.operand(2)));
            case AND -> Math.max(of(instruction.operand(0)), of(instruction.operand(1)));
            case MUL -> of(instruction.operand(0)) + of(instruction.operand(1));
            case SHL ->
                of(instruction.operand(0))
                        + (instruction.operand(1) instanceof Constant count ? (int) count.bits() & 31 : 0);
            case EXTEND_S, EXTEND_U, TRUNCATE, UNDEFINED_IF -> of(instruction.operand(0));
            default -> 0;
        };
    }
}
