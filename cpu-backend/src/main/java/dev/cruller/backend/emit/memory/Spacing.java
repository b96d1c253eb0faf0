package dev.cruller.backend.emit.memory;

import dev.cruller.backend.analysis.Shape;
import dev.cruller.backend.emit.value.TermSum;
import dev.cruller.backend.vectorize.PreparedFunction;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Value;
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
        /** The lanes of a private object lie side by side, if all active ones turn out to have the same offset. */
        ALIKE,
        /** The access is {@linkplain PreparedFunction#packed packed}, which proves it even and inside its object. */
        PACKED
    }

    static final Spacing ADJACENT = new Spacing(1, Basis.AFFINE);
    static final Spacing ALIKE = new Spacing(1, Basis.ALIKE);
    static final Spacing PACKED = new Spacing(1, Basis.PACKED);

    private static final int WIDEST_LOADED = 16;
    private static final int WIDEST_WITH_GAPS = 4;
    private static final int MOST_SHUFFLES = 64;
    private static final int LONGEST_STEP = 1 << 16;

    /** Null unless the lanes are evenly spaced, and so close that it pays to move whole vectors. */
    static @Nullable Spacing of(Instruction instruction, PreparedFunction function) {
        Detail.Access access = (Detail.Access) instruction.detail();
        long bytes = 0;
        boolean guessed = false;
        for (TermSum.Term term : TermSum.of(BoundsChecks.pointer(instruction).operand(1), function.divergence())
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

    /** Whether nothing says that the offset differs from lane to lane. */
    static boolean mayBeAlike(Instruction instruction, PreparedFunction function) {
        return TermSum.of(BoundsChecks.pointer(instruction).operand(1), function.divergence()).terms().stream()
                .allMatch(term -> !(step(term.value(), function) instanceof Long step) || step == 0);
    }

    /** The proven or guessed stride of a value. */
    static @Nullable Long step(Value value, PreparedFunction function) {
        Shape shape = function.divergence().shape(value);
        return shape.isAffine()
                ? Long.valueOf(shape.stride())
                : function.guesses().stride(value);
    }

    boolean isGuessed() {
        return basis == Basis.GUESSED || basis == Basis.ALIKE;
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
