package dev.cruller.backend.emit.value;

import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Works on the several vectors that hold one value. */
public final class Parts {
    private Parts() {}

    /** Computes each part into a new variable. */
    public static List<Expr> compute(Code code, int count, IntFunction<Expr> part) {
        List<Expr> parts = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            parts.add(code.variable(part.apply(i)));
        }
        return parts;
    }

    /** From 32-bit to 64-bit lanes: each vector becomes two. */
    static List<Expr> widen(Vectors vectors, Code code, LaneOp conversion, Type from, Type to, List<Expr> parts) {
        return compute(code, 2 * parts.size(), i -> {
            Expr source = parts.get(i / 2);
            return vectors.convert(conversion, to, i % 2 == 0 ? source : vectors.swapHalves(from, source));
        });
    }

    /** From 64-bit to 32-bit lanes: each pair of vectors becomes one. */
    public static List<Expr> narrow(Vectors vectors, Code code, LaneOp conversion, Type to, List<Expr> parts) {
        return compute(code, parts.size() / 2, i -> {
            Expr low = vectors.reinterpret(Type.I32, vectors.convert(conversion, to, parts.get(2 * i)));
            Expr high = vectors.reinterpret(Type.I32, vectors.convert(conversion, to, parts.get(2 * i + 1)));
            return vectors.reinterpret(to, vectors.binary(LaneOp.OR, low, vectors.swapHalves(Type.I32, high)));
        });
    }
}
