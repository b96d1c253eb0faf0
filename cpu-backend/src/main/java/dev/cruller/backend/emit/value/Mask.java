package dev.cruller.backend.emit.value;

import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.ir.Type;
import java.lang.classfile.Opcode;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A truth value for each lane. Only masks of 32-bit lanes are ever kept in variables. */
public final class Mask {
    private final Vectors vectors;
    private final List<Expr> parts;
    /** The place right after the definition, where the other form is derived if somebody asks for it. */
    private final Code home;

    private @Nullable List<Expr> wide;
    private final boolean bornWide;

    private Mask(Vectors vectors, List<Expr> parts, @Nullable List<Expr> wide, Code code) {
        this.vectors = vectors;
        this.parts = parts;
        this.wide = wide;
        this.bornWide = wide != null;
        this.home = code.reserve();
    }

    /** Computes the parts here. */
    public static Mask of(Vectors vectors, Code code, IntFunction<Expr> part) {
        return new Mask(vectors, Parts.compute(code, vectors.parts(Type.I32), part), null, code);
    }

    /**
     * Takes parts for 64-bit lanes, which are computed anew wherever they are used: that is cheaper than converting
     * them, and no variable can then hold a mask of another species.
     */
    public static Mask ofWide(Vectors vectors, Code code, List<Expr> wide) {
        List<Expr> longs = Parts.compute(code, wide.size(), i -> vectors.fromMask(Type.I64, wide.get(i)));
        List<Expr> ints = Parts.narrow(vectors, code, LaneOp.CAST, Type.I32, longs);
        return new Mask(
                vectors, Parts.compute(code, ints.size(), i -> vectors.toMask(Type.I32, ints.get(i))), wide, code);
    }

    public List<Expr> parts() {
        return parts;
    }

    public Expr part(int index) {
        return parts.get(index);
    }

    boolean isBornWide() {
        return bornWide;
    }

    /** The mask for one vector of a value of this type. */
    public Expr partFor(Type type, int index) {
        if (!type.isWide()) {
            return parts.get(index);
        }
        if (wide == null) {
            List<Expr> ints = Parts.compute(home, parts.size(), i -> vectors.fromMask(Type.I32, parts.get(i)));
            wide = new ArrayList<>();
            for (Expr longs : Parts.widen(vectors, home, LaneOp.CAST, Type.I32, Type.I64, ints)) {
                wide.add(vectors.toMask(Type.I64, longs));
            }
        }
        return wide.get(index);
    }

    public Expr any() {
        return vectors.test(LaneOp.ANY_TRUE, fold(LaneOp.OR));
    }

    public Expr all() {
        return vectors.test(LaneOp.ALL_TRUE, fold(LaneOp.AND));
    }

    private Expr fold(LaneOp operation) {
        Expr result = parts.getFirst();
        for (Expr part : parts.subList(1, parts.size())) {
            result = vectors.logic(operation, result, part);
        }
        return result;
    }

    /** A long with a bit for each lane. */
    public Expr bits() {
        Expr bits = vectors.bitsOf(parts.getFirst());
        for (int i = 1; i < parts.size(); i++) {
            Expr shifted =
                    Exprs.apply(Opcode.LSHL, vectors.bitsOf(parts.get(i)), Exprs.literal(i * vectors.width(Type.I32)));
            bits = Exprs.apply(Opcode.LOR, bits, shifted);
        }
        return bits;
    }

    /** The first active lane; a null mask stands for all lanes. */
    public static Expr firstLane(@Nullable Mask mask) {
        return mask == null ? Exprs.literal(0) : lowestBit(mask.bits());
    }

    static Expr lowestBit(Expr bits) {
        return Exprs.callStatic(ConstantDescs.CD_Long, "numberOfTrailingZeros", ConstantDescs.CD_int, bits);
    }
}
