package dev.cruller.ir;

import java.util.List;
import java.util.function.UnaryOperator;

/** One operation. {@link Op} gives the operands, result and detail of each. */
public final class Instruction extends Definition {
    private final Op op;
    private final Location location;
    private final Value[] operands;
    private Detail detail;

    Instruction(Block block, Op op, Type type, Detail detail, Location location, Value[] operands) {
        super(block, type);
        this.op = op;
        this.detail = detail;
        this.location = location;
        this.operands = operands;
    }

    public Op op() {
        return op;
    }

    public Detail detail() {
        return detail;
    }

    /** Makes arithmetic plain, so that it equals any other that computes the same. */
    public void dropHazard() {
        if (op.isArithmetic()) {
            detail = Detail.NONE;
        }
    }

    public Location location() {
        return location;
    }

    public int operandCount() {
        return operands.length;
    }

    public Value operand(int index) {
        return operands[index];
    }

    public List<Value> operands() {
        return List.of(operands);
    }

    public void replaceOperands(UnaryOperator<Value> replacement) {
        for (int i = 0; i < operands.length; i++) {
            operands[i] = replacement.apply(operands[i]);
        }
    }

    /** The type of one component of a {@link Type#TUPLE} result. */
    public Type partType(int index) {
        return detail instanceof Detail.Callee callee
                ? callee.function().results().get(index)
                : ((Detail.Access) detail).element().type();
    }

    /** Whether the result may have been written by a work-item that runs at the same time. */
    public boolean observesOthers() {
        return op == Op.ATOMIC
                || (op == Op.LOAD
                        && detail instanceof Detail.Access access
                        && access.isVolatile()
                        && access.space() != Space.PRIVATE);
    }
}
