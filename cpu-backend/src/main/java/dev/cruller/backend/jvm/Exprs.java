package dev.cruller.backend.jvm;

import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.List;

/** Short ways to make expressions. */
public final class Exprs {
    public static final Expr NULL = new Expr.Literal(ConstantDescs.CD_Object, ConstantDescs.NULL);

    private Exprs() {}

    public static Expr literal(int value) {
        return new Expr.Literal(ConstantDescs.CD_int, value);
    }

    public static Expr literal(long value) {
        return new Expr.Literal(ConstantDescs.CD_long, value);
    }

    public static ClassDesc describe(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }

    /** An operator whose result has the type of its first operand. */
    public static Expr apply(Opcode opcode, Expr... operands) {
        return new Expr.Apply(opcode, operands[0].type(), List.of(operands));
    }

    public static Expr convert(Opcode opcode, ClassDesc type, Expr... operands) {
        return new Expr.Apply(opcode, type, List.of(operands));
    }

    public static Expr plus(Expr a, Expr b) {
        if (a instanceof Expr.Literal x && b instanceof Expr.Literal y) {
            long sum = ((Number) x.value()).longValue() + ((Number) y.value()).longValue();
            return isLong(a) ? literal(sum) : literal((int) sum);
        }
        return isLiteral(b, 0) ? a : isLiteral(a, 0) ? b : apply(isLong(a) ? Opcode.LADD : Opcode.IADD, a, b);
    }

    public static Expr times(Expr a, long factor) {
        Expr b = isLong(a) ? literal(factor) : literal((int) factor);
        if (factor == 0 || isLiteral(a, 0)) {
            return factor == 0 ? b : a;
        }
        if (a instanceof Expr.Literal known) {
            long product = ((Number) known.value()).longValue() * factor;
            return isLong(a) ? literal(product) : literal((int) product);
        }
        return factor == 1 ? a : apply(isLong(a) ? Opcode.LMUL : Opcode.IMUL, a, b);
    }

    public static Expr toLong(Expr value) {
        return value instanceof Expr.Literal literal && literal.value() instanceof Integer number
                ? literal((long) number)
                : convert(Opcode.I2L, ConstantDescs.CD_long, value);
    }

    public static Expr toInt(Expr value) {
        return isLong(value) ? convert(Opcode.L2I, ConstantDescs.CD_int, value) : value;
    }

    public static Expr compare(Opcode jump, Expr... operands) {
        return new Expr.Compare(jump, List.of(operands));
    }

    /** Below, equal to or above zero, as the first long is to the second. */
    public static Expr order(Expr a, Expr b) {
        return convert(Opcode.LCMP, ConstantDescs.CD_int, a, b);
    }

    /** Moves unsigned numbers to where their signed order is right. C2 turns a comparison of two back into an unsigned one. */
    public static Expr biased(Expr value) {
        return plus(value, isLong(value) ? literal(Long.MIN_VALUE) : literal(Integer.MIN_VALUE));
    }

    public static Expr choose(Expr condition, Expr ifTrue, Expr ifFalse) {
        return new Expr.Choose(ifTrue.type(), List.of(condition, ifTrue, ifFalse));
    }

    public static Expr and(Expr a, Expr b) {
        return isLiteral(a, 1) ? b : isLiteral(b, 1) ? a : choose(a, b, literal(0));
    }

    public static Expr callStatic(ClassDesc owner, String name, ClassDesc result, Expr... arguments) {
        return new Expr.Invoke(Opcode.INVOKESTATIC, owner, name, result, List.of(arguments), false);
    }

    /** A call of a static method that is always made. */
    public static Expr performStatic(ClassDesc owner, String name, ClassDesc result, Expr... arguments) {
        return new Expr.Invoke(Opcode.INVOKESTATIC, owner, name, result, List.of(arguments), true);
    }

    /** A call of an instance method that may be dropped if its result is not used. The receiver comes first. */
    public static Expr call(String name, ClassDesc result, Expr... operands) {
        return new Expr.Invoke(Opcode.INVOKEVIRTUAL, operands[0].type(), name, result, List.of(operands), false);
    }

    /** A call of an instance method that is always made. The receiver comes first. */
    public static Expr perform(String name, ClassDesc result, Expr... operands) {
        return new Expr.Invoke(Opcode.INVOKEVIRTUAL, operands[0].type(), name, result, List.of(operands), true);
    }

    public static Expr.Field field(Expr object, String name, ClassDesc type) {
        return new Expr.Field(object.type(), name, type, List.of(object));
    }

    public static Expr staticField(ClassDesc owner, String name, ClassDesc type) {
        return new Expr.Field(owner, name, type, List.of());
    }

    /** A value as a supertype, to match a method's descriptor. */
    public static Expr as(ClassDesc type, Expr value) {
        return new Expr.Cast(type, List.of(value), false);
    }

    public static Expr cast(ClassDesc type, Expr value) {
        return new Expr.Cast(type, List.of(value), true);
    }

    public static Expr element(Expr array, Expr index) {
        ClassDesc type = array.type().componentType();
        Opcode load =
                switch (TypeKind.from(type)) {
                    case INT -> Opcode.IALOAD;
                    case LONG -> Opcode.LALOAD;
                    case FLOAT -> Opcode.FALOAD;
                    case DOUBLE -> Opcode.DALOAD;
                    default -> Opcode.AALOAD;
                };
        return convert(load, type, array, index);
    }

    public static Stmt setElement(Expr array, Expr index, Expr value) {
        Opcode store =
                switch (TypeKind.from(array.type().componentType())) {
                    case INT -> Opcode.IASTORE;
                    case LONG -> Opcode.LASTORE;
                    case FLOAT -> Opcode.FASTORE;
                    case DOUBLE -> Opcode.DASTORE;
                    default -> Opcode.AASTORE;
                };
        return new Stmt.Do(convert(store, ConstantDescs.CD_void, array, index, value));
    }

    public static boolean isLiteral(Expr value, long number) {
        return value instanceof Expr.Literal literal
                && (literal.value() instanceof Integer || literal.value() instanceof Long)
                && ((Number) literal.value()).longValue() == number;
    }

    private static boolean isLong(Expr value) {
        return value.type().equals(ConstantDescs.CD_long);
    }
}
