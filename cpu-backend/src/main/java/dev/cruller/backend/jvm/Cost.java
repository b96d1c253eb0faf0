package dev.cruller.backend.jvm;

import java.lang.classfile.Opcode;
import java.lang.constant.ConstantDescs;

/**
 * Estimates how much of a method's room code takes. It counts bytes, and more for each call into the JDK: C2 inlines
 * hundreds of nodes for one of those, and gives up on a method that has too many.
 */
final class Cost {
    private static final int INLINED_CALL = 32;

    private Cost() {}

    /** Of a statement without its bodies. */
    static int of(Stmt statement, boolean rare) {
        if (statement instanceof Stmt.Line) {
            return 0;
        }
        int cost = statement instanceof Stmt.Call call
                ? 8 + 8 * call.routine().exits().size()
                : 3;
        for (Expr operand : statement.operands()) {
            cost += of(operand, rare);
        }
        return cost;
    }

    private static int of(Expr expression, boolean rare) {
        int cost =
                switch (expression) {
                    case Local _ -> 2;
                    case Expr.Literal literal ->
                        literal.value() == ConstantDescs.NULL || Exprs.isLiteral(literal, 0)
                                ? 1
                                : literal.type().equals(ConstantDescs.CD_long) ? 3 : 2;
                    case Expr.Apply _ -> 1;
                    case Expr.Field _ -> 3;
                    case Expr.Cast cast -> cast.isChecked() ? 3 : 0;
                    case Expr.Compare _, Expr.Choose _ -> 6;
                    case Expr.Invoke invoke -> rare || !isHeavy(invoke) ? 4 : 4 + INLINED_CALL;
                };
        for (Expr operand : expression.operands()) {
            cost += of(operand, rare);
        }
        return cost;
    }

    private static boolean isHeavy(Expr.Invoke invoke) {
        return invoke.opcode() == Opcode.INVOKEINTERFACE
                || invoke.owner().displayName().equals("Segments")
                || invoke.owner().descriptorString().startsWith("Ljdk/incubator/");
    }
}
