package dev.cruller.frontend.check.constant;

import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.types.ScalarType;

/** Clang's bit functions are constant expressions, and programs size their arrays with them. */
public final class BitFunctions {
    private BitFunctions() {}

    /** The value of a call of such a function with a constant; any other call as it is. */
    public static Expr fold(String stem, Expr expression) {
        if (!(expression instanceof Expr.BuiltInCall call)
                || call.arguments().size() != 1
                || !(call.type() instanceof ScalarType result)
                || !(call.arguments().getFirst() instanceof Expr.IntLiteral known)
                || !(known.type() instanceof ScalarType type)) {
            return expression;
        }
        long bits = type.unsigned().wrap(known.value());
        int spare = Long.SIZE - type.bits();
        return switch (stem) {
            case "clz", "clzs", "clzl", "clzll" -> Folding.integer(Long.numberOfLeadingZeros(bits) - spare, result);
            case "ctz", "ctzs", "ctzl", "ctzll" ->
                Folding.integer(Math.min(Long.numberOfTrailingZeros(bits), type.bits()), result);
            case "ffs", "ffsl", "ffsll" ->
                Folding.integer(bits == 0 ? 0 : Long.numberOfTrailingZeros(bits) + 1, result);
            case "popcount", "popcountl", "popcountll" -> Folding.integer(Long.bitCount(bits), result);
            case "parity", "parityl", "parityll" -> Folding.integer(Long.bitCount(bits) & 1, result);
            case "bswap16", "bswap32", "bswap64" -> Folding.integer(Long.reverseBytes(bits) >>> spare, result);
            case "bitreverse8", "bitreverse16", "bitreverse32", "bitreverse64" ->
                Folding.integer(Long.reverse(bits) >>> spare, result);
            default -> expression;
        };
    }
}
