package dev.cruller.backend.jvm;

import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.util.List;

/** Computes a value. Truth values are the ints 0 and 1. Only an {@link Invoke} that says so has an effect. */
public sealed interface Expr
        permits Expr.Literal, Expr.Apply, Expr.Compare, Expr.Choose, Expr.Invoke, Expr.Field, Expr.Cast, Local {
    ClassDesc type();

    default List<Expr> operands() {
        return List.of();
    }

    /** An int, long, float or double, or null. */
    record Literal(ClassDesc type, ConstantDesc value) implements Expr {}

    /** An operator, a conversion or an array access. */
    record Apply(Opcode opcode, ClassDesc type, List<Expr> operands) implements Expr {}

    /** Holds if the branch instruction would jump. */
    record Compare(Opcode jump, List<Expr> operands) implements Expr {
        @Override
        public ClassDesc type() {
            return ConstantDescs.CD_int;
        }
    }

    /** A condition, the value if it holds, and the value if not. */
    record Choose(ClassDesc type, List<Expr> operands) implements Expr {}

    /** A call. A receiver is the first operand, and the others have the types of the method's parameters. */
    record Invoke(Opcode opcode, ClassDesc owner, String name, ClassDesc type, List<Expr> operands, boolean hasEffect)
            implements Expr {}

    /** A static field, or a field of the only operand. */
    record Field(ClassDesc owner, String name, ClassDesc type, List<Expr> operands) implements Expr {}

    /** The only operand, seen as another type. */
    record Cast(ClassDesc type, List<Expr> operands, boolean isChecked) implements Expr {}
}
