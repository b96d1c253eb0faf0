package dev.cruller.backend.emit.memory;

import dev.cruller.backend.hotspot.Internals;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Stmt;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.List;

/** Calls of the JDK's internal {@code Unsafe} on an address that was just checked. Both JIT compilers make one instruction of each. */
final class RawAccess {
    private static final Expr UNSAFE = Exprs.staticField(Internals.UNSAFE_HOLDER, "UNSAFE", Internals.UNSAFE);

    private RawAccess() {}

    static Expr read(String method, ClassDesc result, Expr address) {
        return Exprs.call(method, result, UNSAFE, Exprs.NULL, address);
    }

    static Stmt fence(String kind) {
        return new Stmt.Do(Exprs.perform(kind, ConstantDescs.CD_void, UNSAFE));
    }

    static Expr change(String method, ClassDesc result, Expr address, Expr... values) {
        List<Expr> operands = new ArrayList<>(List.of(UNSAFE, Exprs.NULL, address));
        operands.addAll(List.of(values));
        return Exprs.perform(method, result, operands.toArray(new Expr[0]));
    }
}
