package dev.cruller.backend.jvm;

import dev.cruller.backend.hotspot.VectorIntrinsic;
import java.lang.classfile.Opcode;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Shows C2 that no argument of a vector intrinsic is null, without which it calls the fallback. It knows that of what an
 * intrinsic gives, and forgets it at the start of a loop, where it may have to take over a running method.
 */
final class NullChecks {
    private NullChecks() {}

    static List<Stmt> place(List<Stmt> body) {
        return place(body, new HashSet<>(), false);
    }

    private static List<Stmt> place(List<Stmt> statements, Set<Local> known, boolean rare) {
        List<Stmt> out = new ArrayList<>(statements.size());
        for (Stmt statement : statements) {
            for (Expr operand : statement.operands()) {
                check(operand, false, known, out);
            }
            if (statement instanceof Stmt.Assign assign) {
                if (isIntrinsic(bare(assign.value()))
                        || (bare(assign.value()) instanceof Local copied && known.contains(copied))) {
                    known.add(assign.target());
                } else {
                    known.remove(assign.target());
                }
            } else if (statement instanceof Stmt.Repeat && !rare) {
                known.clear();
            }
            Set<Local> before = statement.bodies().isEmpty() ? known : Set.copyOf(known);
            out.add(Trees.withBodies(statement, (body, isRare) -> {
                Set<Local> inner = new HashSet<>(before);
                List<Stmt> checked = place(body, inner, rare || isRare);
                known.retainAll(inner);
                return checked;
            }));
        }
        return out;
    }

    private static Expr bare(Expr value) {
        return value instanceof Expr.Cast cast ? bare(cast.operands().getFirst()) : value;
    }

    private static boolean isIntrinsic(Expr value) {
        return value instanceof Expr.Invoke invoke && invoke.owner().equals(VectorIntrinsic.OWNER);
    }

    private static void check(Expr value, boolean isArgument, Set<Local> known, List<Stmt> out) {
        if (isArgument && value instanceof Local local && !local.type().isPrimitive() && known.add(local)) {
            Expr type = Exprs.call("getClass", ConstantDescs.CD_Class, Exprs.as(ConstantDescs.CD_Object, local));
            out.add(new Stmt.Do(Exprs.convert(Opcode.POP, ConstantDescs.CD_void, type)));
        }
        for (Expr operand : value.operands()) {
            check(operand, value instanceof Expr.Cast ? isArgument : isIntrinsic(value), known, out);
        }
    }
}
