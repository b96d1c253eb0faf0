package dev.cruller.backend.opt;

import dev.cruller.backend.analysis.Interval;
import dev.cruller.backend.arithmetic.Elements;
import dev.cruller.backend.arithmetic.Evaluator;
import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A builder that gives a simpler value instead of an instruction where it can. No rule changes a result's bits. */
public final class FoldingBuilder extends Builder {
    final Assumptions fixed;
    private final boolean usesAlgebra;

    /** Takes the images whose formats are fixed, by the variables that stand for them. */
    public FoldingBuilder(Block block, Assumptions fixed, boolean usesAlgebra) {
        super(block);
        this.fixed = fixed;
        this.usesAlgebra = usesAlgebra;
    }

    public FoldingBuilder(Block block) {
        this(block, Assumptions.NOTHING, true);
    }

    @Override
    public Value emit(Op op, Type type, Detail detail, Value... operands) {
        if (op.isArithmetic() && detail instanceof Detail.Hazard) {
            return mayOverflow(op, type, operands)
                    ? keepHazard(op, type, detail, operands)
                    : emit(op, type, Detail.NONE, operands);
        }
        if (op == Op.HOOK
                && operands.length > 0
                && operands[0].equals(Constant.FALSE)
                && ((Detail.Hook) detail).isGuarded()) {
            return Constant.zero(type);
        }
        Value simpler = op.isArithmetic() ? arithmetic(op, type, operands) : other(op, detail, operands);
        return simpler != null ? simpler : super.emit(op, type, detail, operands);
    }

    private boolean mayOverflow(Op op, Type type, Value[] operands) {
        return (op == Op.ADD || op == Op.SUB || op == Op.MUL)
                && !Interval.isExact(op, type, operands[0], operands[1], fixed.limits);
    }

    /** A check is still to look at this operation, so it stays as it is, but for a constant going to the right. */
    private Value keepHazard(Op op, Type type, Detail hazard, Value[] operands) {
        return op != Op.SUB && operands[0] instanceof Constant
                ? super.emit(op, type, hazard, operands[1], operands[0])
                : super.emit(op, type, hazard, operands);
    }

    /** The instruction that makes a value, if it has this operation. */
    public static @Nullable Instruction madeBy(Op op, Value value) {
        return value instanceof Instruction instruction && instruction.op() == op ? instruction : null;
    }

    /** The truth value of which this one is the opposite, if it is made so. */
    static @Nullable Value negated(Value condition) {
        return madeBy(Op.XOR, condition) instanceof Instruction not
                        && not.operand(1).equals(Constant.TRUE)
                ? not.operand(0)
                : null;
    }

    private @Nullable Value arithmetic(Op op, Type type, Value[] operands) {
        int constants = 0;
        for (Value operand : operands) {
            constants += operand instanceof Constant ? 1 : 0;
        }
        if (constants == operands.length) {
            return Evaluator.evaluate(op, type, Arrays.copyOf(operands, constants, Constant[].class));
        }
        if (!usesAlgebra) {
            return null;
        }
        if (op == Op.SELECT) {
            return select(operands[0], operands[1], operands[2]);
        }
        if (operands.length == 1) {
            return conversion(op, operands[0]);
        }
        return operands[0].type().isFloat() ? null : IntegerRules.simplify(this, op, operands[0], operands[1]);
    }

    private @Nullable Value select(Value condition, Value ifTrue, Value ifFalse) {
        if (condition instanceof Constant known) {
            return known.bits() != 0 ? ifTrue : ifFalse;
        }
        if (ifTrue.equals(ifFalse)) {
            return ifTrue;
        }
        if (negated(condition) instanceof Value opposite) {
            return apply(Op.SELECT, opposite, ifFalse, ifTrue);
        }
        return ifTrue.type() == Type.BOOL
                ? apply(Op.OR, apply(Op.AND, condition, ifTrue), apply(Op.AND, not(condition), ifFalse))
                : null;
    }

    private @Nullable Value conversion(Op op, Value operand) {
        if (!(operand instanceof Instruction source)) {
            return null;
        }
        if ((op == Op.BITCAST || op == Op.FNEG) && source.op() == op) {
            return source.operand(0);
        }
        return op == Op.TRUNCATE ? truncation(source) : null;
    }

    /** The low half of a sum or product needs only low halves, and 32-bit lanes cost half as much. */
    private @Nullable Value truncation(Instruction source) {
        return switch (source.op()) {
            case EXTEND_S, EXTEND_U -> source.operand(0);
            case ADD, SUB, MUL, AND, OR, XOR, SHL ->
                narrowsFreely(source, 3)
                        ? apply(
                                source.op(),
                                convert(Op.TRUNCATE, Type.I32, source.operand(0)),
                                convert(Op.TRUNCATE, Type.I32, source.operand(1)))
                        : null;
            default -> null;
        };
    }

    private static boolean narrowsFreely(Value value, int depth) {
        if (!(value instanceof Instruction source)) {
            return value instanceof Constant;
        }
        return switch (source.op()) {
            case EXTEND_S, EXTEND_U, RANGE_INFO, ARGUMENT -> true;
            case ADD, SUB, MUL, AND, OR, XOR ->
                depth > 0 && narrowsFreely(source.operand(0), depth - 1) && narrowsFreely(source.operand(1), depth - 1);
            case SHL ->
                depth > 0
                        && source.operand(1) instanceof Constant count
                        && count.bits() < 32
                        && narrowsFreely(source.operand(0), depth - 1);
            default -> false;
        };
    }

    private @Nullable Value other(Op op, Detail detail, Value[] operands) {
        return switch (op) {
            case OFFSET -> offset(operands[0], operands[1]);
            case SPACE_OF ->
                root(operands[0]) instanceof Variable variable && variable.linkage() != Linkage.IMPORTED
                        ? Constant.i32(variable.space().ordinal())
                        : null;
            case IMAGE_INFO -> fixed.imageInfo(root(operands[0]), (Detail.Image) detail);
            case RANGE_INFO -> fixed.range((Detail.Range) detail);
            case BASE -> operands[0].equals(Constant.i32(0)) ? Constant.i64(0) : null;
            // An index that is surely in bounds must not keep its array in memory.
            case BOUND ->
                operands[1] instanceof Constant index
                                && Long.compareUnsigned(index.bits(), ((Detail.Bounds) detail).length()) < 0
                        ? index
                        : null;
            case UNDEFINED_IF -> operands[1].equals(Constant.FALSE) ? operands[0] : null;
            case LOAD -> tableEntry(operands[0], (Detail.Access) detail);
            default -> null;
        };
    }

    private @Nullable Value offset(Value pointer, Value distance) {
        if (!(distance instanceof Constant second)) {
            return null;
        }
        if (second.bits() == 0) {
            return pointer;
        }
        return madeBy(Op.OFFSET, pointer) instanceof Instruction inner && inner.operand(1) instanceof Constant first
                ? apply(Op.OFFSET, inner.operand(0), Constant.i64(first.bits() + second.bits()))
                : null;
    }

    /** The variable that a pointer is plainly derived from. */
    static @Nullable Variable root(Value pointer) {
        Value base = pointer;
        while (madeBy(Op.OFFSET, base) instanceof Instruction offset) {
            base = offset.operand(0);
        }
        return base instanceof Address address ? address.variable() : null;
    }

    private static @Nullable Value tableEntry(Value pointer, Detail.Access access) {
        Value base = pointer;
        long offset = 0;
        if (madeBy(Op.OFFSET, pointer) instanceof Instruction moved && moved.operand(1) instanceof Constant distance) {
            base = moved.operand(0);
            offset = distance.bits();
        }
        if (base instanceof Address address
                && address.variable().space() == Space.CONSTANT
                && address.variable().relocations().isEmpty()
                && address.variable().contents() instanceof byte[] contents
                && access.count() == 1
                && access.element() != Element.POINTER
                && offset >= 0
                && offset <= contents.length - access.size()) {
            long bits = Elements.read(MemorySegment.ofArray(contents), offset, access.element());
            return new Constant(access.element().type(), bits);
        }
        return null;
    }
}
