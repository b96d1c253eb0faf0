package dev.cruller.frontend.lower;

import dev.cruller.frontend.types.ArrayType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.StructType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies and clears objects. Small ones go member by member, so that the back end can keep them in registers. */
final class Aggregates {
    private static final int MAX_SCALARS = 64;

    private final Emitter out;

    private record Leaf(long offset, CType type) {}

    Aggregates(Emitter out) {
        this.out = out;
    }

    void copy(Reference target, Reference source, CType type) {
        List<Leaf> leaves = leaves(type);
        if (leaves == null) {
            out.emit(Op.COPY, Type.VOID, Detail.NONE, target.pointer(), source.pointer(), Constant.i64(type.size()));
            return;
        }
        // Reading everything first leaves the stores adjacent, and is right even if the two overlap.
        List<List<Value>> values = new ArrayList<>();
        for (Leaf leaf : leaves) {
            values.add(out.read(out.offset(source, leaf.offset()), leaf.type()));
        }
        for (int i = 0; i < leaves.size(); i++) {
            Leaf leaf = leaves.get(i);
            out.write(out.offset(target, leaf.offset()), leaf.type(), values.get(i));
        }
    }

    void clear(Reference target, CType type) {
        List<Leaf> leaves = leaves(type);
        if (leaves == null) {
            out.emit(Op.FILL, Type.VOID, Detail.NONE, target.pointer(), Constant.i32(0), Constant.i64(type.size()));
            return;
        }
        for (Leaf leaf : leaves) {
            out.write(out.offset(target, leaf.offset()), leaf.type(), Shapes.zero(leaf.type()));
        }
    }

    /** The scalars and vectors in a type; null if they are many, or if none cover a union. */
    private static @Nullable List<Leaf> leaves(CType type) {
        List<Leaf> leaves = new ArrayList<>();
        return collect(type, 0, MAX_SCALARS, leaves) < 0 ? null : leaves;
    }

    /** Returns what is left of the budget of scalars, which is negative on failure. */
    private static int collect(CType type, long offset, int budget, List<Leaf> leaves) {
        if (type.size() == 0) {
            return budget;
        }
        int left = budget;
        if (type instanceof ArrayType array) {
            for (long i = 0; i < array.length() && left >= 0; i++) {
                left = collect(array.element(), offset + i * array.element().size(), left, leaves);
            }
        } else if (type instanceof StructType struct) {
            if (struct.isUnion() && struct.members().size() > 1) {
                return collectUnion(struct, offset, budget, leaves);
            }
            for (int i = 0; i < struct.members().size() && left >= 0; i++) {
                StructType.Member member = struct.members().get(i);
                left = collect(member.type().type(), offset + member.offset(), left, leaves);
            }
        } else {
            leaves.add(new Leaf(offset, type));
            left -= Shapes.width(type);
        }
        return left;
    }

    /** A member that has no gap carries all bytes of a union. The one with the fewest scalars is taken. */
    private static int collectUnion(StructType union, long offset, int budget, List<Leaf> leaves) {
        List<Leaf> best = List.of();
        int mostLeft = -1;
        for (StructType.Member member : union.members()) {
            List<Leaf> own = new ArrayList<>();
            int left = collect(member.type().type(), offset, budget, own);
            if (left > mostLeft
                    && own.stream().mapToLong(Aggregates::plainBytes).sum() == union.size()) {
                best = own;
                mostLeft = left;
            }
        }
        leaves.addAll(best);
        return mostLeft;
    }

    /** The bytes that reading and writing a leaf leaves as they were, whatever they hold. */
    private static long plainBytes(Leaf leaf) {
        return switch (leaf.type()) {
            case VectorType vector -> vector.width() == 3 ? 0 : vector.size();
            case ScalarType scalar -> scalar == ScalarType.BOOL ? 0 : scalar.size();
            default -> 0;
        };
    }
}
