package dev.cruller.backend.dispatch;

import dev.cruller.backend.analysis.Facts;
import dev.cruller.backend.exec.Executable;
import dev.cruller.backend.lower.LoweredKernel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has been made for one variant of a kernel, from which another process can go on.
 *
 * @param opening the facts of the first launch of the process that made the vector code
 * @param vectors all for the same facts
 */
public record MadeCode(
        LoweredKernel kernel,
        @Nullable Executable scalar,
        @Nullable Executable shuffled,
        Facts opening,
        List<MadeCode.InLanes> vectors) {
    private static final int MOST_VECTORS = 8;

    /** How vector code has done against scalar code. */
    enum Standing {
        /** It was asked for, and so never timed. */
        FORCED,
        BEHIND,
        /** It has saved a process more time than it took to warm up. */
        REPAID
    }

    /**
     * Vector code for one shape of tile.
     *
     * @param widestBits the size of the processor's vectors
     */
    record InLanes(
            Facts facts, List<Long> shape, int widestBits, Executable executable, boolean ragged, Standing standing) {
        InLanes repaid() {
            return new InLanes(facts, shape, widestBits, executable, ragged, Standing.REPAID);
        }
    }

    public static MadeCode of(LoweredKernel kernel) {
        return new MadeCode(kernel, null, null, Facts.NONE, List.of());
    }

    MadeCode withScalar(Executable code) {
        return new MadeCode(kernel, code, shuffled, opening, vectors);
    }

    MadeCode withShuffled(Executable code) {
        return new MadeCode(kernel, scalar, code, opening, vectors);
    }

    MadeCode with(InLanes code, Facts first) {
        List<InLanes> kept = new ArrayList<>(List.of(code));
        for (InLanes other : vectors) {
            if (other.facts() == code.facts() && !other.shape().equals(code.shape()) && kept.size() < MOST_VECTORS) {
                kept.add(other);
            }
        }
        return new MadeCode(kernel, scalar, shuffled, first, kept);
    }

    @Nullable
    InLanes find(Facts facts, List<Long> shape) {
        for (InLanes code : vectors) {
            if (code.facts() == facts && code.shape().equals(shape)) {
                return code;
            }
        }
        return null;
    }

    boolean has(Standing standing) {
        for (InLanes code : vectors) {
            if (code.standing() == standing) {
                return true;
            }
        }
        return false;
    }

    /** The facts to start from. A run that starts as the earlier one did is taken to go on as it did. */
    Facts expectedAfter(Facts first) {
        boolean startsAlike = opening != Facts.NONE && opening.holdFor(first) && first.holdFor(opening);
        return startsAlike && vectors.getFirst().facts().holdFor(first)
                ? vectors.getFirst().facts()
                : first;
    }
}
