package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses among overloads as Clang does: the best one is no worse for any argument, and better for one. */
final class Overloads {
    // Ranks of an argument's conversion, best first. A pointer adds 1 for a qualifier and 2 for becoming generic.
    private static final int EXACT = 0;
    private static final int PROMOTION = 4;
    private static final int CONVERSION = 8;
    private static final int SPLAT = 12;
    private static final int FROM_VOID_POINTER = 16;
    private static final int DISCARDS_QUALIFIER = 20;
    private static final int INCOMPATIBLE_POINTER = 24;
    private static final int NOT_VIABLE = -1;

    private Overloads() {}

    /** The indices of the signatures that no other beats: none if none fits, and several if the call is ambiguous. */
    static List<Integer> best(List<List<CType>> signatures, List<Expr> arguments) {
        List<Integer> leaders = new ArrayList<>();
        int[][] ranks = new int[signatures.size()][];
        for (int i = 0; i < ranks.length; i++) {
            int[] own = ranks(signatures.get(i), arguments);
            if (own == null) {
                continue;
            }
            ranks[i] = own;
            boolean isBeaten = false;
            for (int k = leaders.size() - 1; k >= 0; k--) {
                int[] other = ranks[leaders.get(k)];
                isBeaten |= beats(other, own);
                if (beats(own, other)) {
                    leaders.remove(k);
                }
            }
            if (!isBeaten) {
                leaders.add(i);
            }
        }
        return leaders;
    }

    private static boolean beats(int[] first, int[] second) {
        if (misfit(first) != misfit(second)) {
            return misfit(first) < misfit(second);
        }
        for (int i = 0; i < first.length; i++) {
            if (first[i] > second[i]) {
                return false;
            }
        }
        return !Arrays.equals(first, second);
    }

    /** A pointer that deserves a warning counts against an overload, however well the other arguments fit. */
    private static int misfit(int[] ranks) {
        int worst = EXACT;
        for (int rank : ranks) {
            worst = Math.max(worst, rank);
        }
        return worst >= INCOMPATIBLE_POINTER ? 2 : worst >= DISCARDS_QUALIFIER ? 1 : 0;
    }

    private static int @Nullable [] ranks(List<CType> parameters, List<Expr> arguments) {
        if (parameters.size() != arguments.size()) {
            return null;
        }
        int[] ranks = new int[parameters.size()];
        for (int i = 0; i < ranks.length; i++) {
            ranks[i] = rank(arguments.get(i), parameters.get(i));
            if (ranks[i] == NOT_VIABLE) {
                return null;
            }
        }
        return ranks;
    }

    private static int rank(Expr argument, CType parameter) {
        CType type = argument.type();
        if (type.equals(parameter)) {
            return EXACT;
        }
        if (type instanceof ScalarType from && parameter instanceof NumericType to) {
            return to.width() > 1 ? SPLAT : isPromotion(from, to.component()) ? PROMOTION : CONVERSION;
        }
        if (parameter instanceof PointerType to && Conversions.isNullPointer(argument)) {
            return to.space() == Space.GENERIC ? CONVERSION : CONVERSION + 1;
        }
        if (type instanceof PointerType from && parameter instanceof PointerType to) {
            return rank(from, to);
        }
        boolean converts = Conversions.makesHandle(argument, parameter)
                || (type instanceof PointerType && parameter == ScalarType.BOOL);
        return converts ? CONVERSION : NOT_VIABLE;
    }

    private static boolean isPromotion(ScalarType from, ScalarType to) {
        return to == from.promoted()
                || (from == ScalarType.FLOAT && to == ScalarType.DOUBLE)
                || (from == ScalarType.HALF && to == ScalarType.FLOAT);
    }

    private static int rank(PointerType from, PointerType to) {
        if (!Conversions.encloses(to.space(), from.space())) {
            return NOT_VIABLE;
        }
        int adjustments = (from.target().includes(to.target()) ? 0 : 1) + (from.space() == to.space() ? 0 : 2);
        boolean areAlike = Conversions.areCompatible(from.pointee(), to.pointee());
        if (!areAlike && from.pointee() != VoidType.VOID && to.pointee() != VoidType.VOID) {
            return INCOMPATIBLE_POINTER + adjustments;
        }
        if (!to.target().includes(from.target())) {
            return DISCARDS_QUALIFIER + adjustments;
        }
        return (areAlike ? EXACT : to.pointee() == VoidType.VOID ? CONVERSION : FROM_VOID_POINTER) + adjustments;
    }
}
