package dev.cruller.backend.emit;

import dev.cruller.backend.flow.Shape;
import dev.cruller.backend.pass.Prepared;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * The even distance between the elements that neighbouring lanes access.
 *
 * @param stride in elements
 */
record Spacing(int stride, Basis basis) {
    /** What is known of the distance. */
    enum Basis {
        /** The lanes' offsets are affine, but may wrap. */
        AFFINE,
        /** It rests on {@link Guesses}. */
        GUESSED,
        /** The access is {@linkplain Prepared#packed packed}, which proves it even and inside its object. */
        PACKED
    }

    static final Spacing ADJACENT = new Spacing(1, Basis.AFFINE);
    static final Spacing PACKED = new Spacing(1, Basis.PACKED);

    private static final int WIDEST_LOADED = 16;
    private static final int WIDEST_WITH_GAPS = 4;
    private static final int MOST_SHUFFLES = 64;
    private static final int LONGEST_STEP = 1 << 16;

    /** Null unless the lanes are evenly spaced, and so close that it pays to move whole vectors. */
    static @Nullable Spacing of(Instruction instruction, Prepared function) {
        Detail.Access access = (Detail.Access) instruction.detail();
        long bytes = 0;
        boolean guessed = false;
        for (Sum.Term term : Sum.of(Bounds.pointer(instruction).operand(1), function.divergence())
                .terms()) {
            Long step = step(term.value(), function);
            if (step == null || step < -LONGEST_STEP || step > LONGEST_STEP) {
                return null;
            }
            guessed |= !function.divergence().shape(term.value()).isAffine();
            bytes += term.scale() * step;
        }
        int size = access.element().size();
        if (bytes % size != 0 || bytes / size < -WIDEST_LOADED || bytes / size > WIDEST_LOADED) {
            return null;
        }
        int stride = (int) bytes / size;
        int apart = Math.abs(stride);
        boolean pays = stride == access.count()
                || (instruction.op() == Op.LOAD
                        ? access.count() * apart <= MOST_SHUFFLES
                        : apart >= access.count() && apart <= WIDEST_WITH_GAPS * access.count());
        return pays ? new Spacing(stride, guessed ? Basis.GUESSED : Basis.AFFINE) : null;
    }

    /** The proven or guessed stride of a value. */
    static @Nullable Long step(Value value, Prepared function) {
        Shape shape = function.divergence().shape(value);
        return shape.isAffine()
                ? Long.valueOf(shape.stride())
                : function.guesses().stride(value);
    }

    boolean isGuessed() {
        return basis == Basis.GUESSED;
    }

    boolean isPacked() {
        return basis == Basis.PACKED;
    }

    /** The lowest element that some lanes access, counted from the first lane's. */
    int lowest(int lanes) {
        return Math.min(stride * (lanes - 1), 0);
    }

    /** The elements from the lowest to the highest. */
    int span(int lanes, int components) {
        return Math.abs(stride) * (lanes - 1) + components;
    }
}
