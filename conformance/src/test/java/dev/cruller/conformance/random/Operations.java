package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.List;

/** Operations that have exactly one right result for all operands, as patterns for {@link Expressions#fill}. */
final class Operations {
    private static final List<String> ANY =
            List.of("$k ? $a : $b", "$k ? $a : $p", "$a < $b ? $a : $b", "$a != $b ? $c : $a", "select($a, $b, ${$S})");

    private static final List<String> INTEGER = List.of(
            "$a ^ $b",
            "$a ^ $p",
            "$a & $b",
            "$a & $p",
            "$a | $b",
            "~$a",
            "$a >> $b",
            "$a >> $n",
            "$a / max($b, ($T) 1)",
            "$a % max($b, ($T) 1)",
            "$a / ($T) $n",
            "$a / ($T) $q",
            "$a % ($T) $q",
            "$a % ($T) $n",
            "min($a, $b)",
            "max($a, $p)",
            "rotate($a, $b)",
            "bitselect($a, $b, $c)");

    private static final List<String> RARE_INTEGER = List.of(
            "clamp($a, min($b, $p), max($b, $p))",
            "as_$T(abs($a))",
            "as_$T(abs_diff($a, $b))",
            "add_sat($a, $b)",
            "sub_sat($a, $b)",
            "mad_sat($a, $b, $c)",
            "hadd($a, $b)",
            "rhadd($a, $b)",
            "mul_hi($a, $b)",
            "clz($a)",
            "ctz($a)",
            "popcount($a)",
            "convert_$T_sat(${$S})",
            "convert_$T_sat(${$U})");

    /** Sums and products are unsigned, or too small to overflow. */
    private static final List<String> SCALAR_INTEGER = List.of(
            "($W) $a + $b",
            "($W) $a + $p",
            "($W) $a - $b",
            "($W) $a * $b",
            "($W) $a * $p",
            "-($W) $a",
            "($W) $a << $x",
            "($W) $a << $n",
            "($W) $a << 5 | ($W) $a >> 27",
            "($W) $d * $n + $p",
            "($W) $d + $a",
            "($W) $p - $d",
            "(int) $d * $n - $m",
            "((int) $d - $m) / $n",
            "((int) $d - $m) >> 2",
            "$d % $n + ($d & ~3)",
            "(short) $a * (char) $b - $n",
            "(ulong) $a * (uint) $b >> $m",
            "$b > 0 ? $a / $b : $a",
            "$x ^ $y",
            "$k ? $x : $y",
            "$k");

    private static final List<String> VECTOR_INTEGER = List.of(
            "as_$T(as_$U($a) + as_$U($b))",
            "as_$T(as_$U($a) - as_$U($b))",
            "as_$T(as_$U($a) * as_$U($b))",
            "as_$T(as_$U($a) << as_$U($b))",
            "$a ^ $e",
            "as_$T($a <= $b)",
            "as_$T($a && $b)",
            "as_$T(!$a)");

    /** Adding zero hides which zero {@code fmin} and {@code fmax} chose. */
    private static final List<String> FLOAT = List.of(
            "$a + $b",
            "$a + $p",
            "$a - $b",
            "$p - $a",
            "$a * $b",
            "$a * $e",
            "$a * $p + $b",
            "$a / $b",
            "$a / $p",
            "-$a",
            "fma($a, $b, $c)",
            "sqrt(fabs($a))",
            "fmin($K($a), $K($b)) + 0",
            "fmax($K($a), $p) + 0",
            "copysign($a, $K($b))");

    private static final List<String> RARE_FLOAT =
            List.of("floor($a)", "ceil($a)", "trunc($a)", "rint($a)", "round($a)", "fdim($a, $b)", "sqrt($a)");

    /** Of type {@code int}, where {@code $a} and {@code $b} are scalars of any one type. */
    static final List<String> CONDITIONS = List.of(
            "$a < $b",
            "$a >= $b",
            "$a <= $p",
            "$a > $p",
            "$a == $b",
            "!($a < $b)",
            "$x < $y",
            "($x & 1) == 0",
            "($x & 2) != 0",
            "$x % 3 == 1",
            "$d < $m",
            "$d >= $m",
            "$d == $n",
            "$d % $n == 0",
            "$d < $x",
            "(int) $d - $n > $m",
            "(int) ((uint) $d + 0x7ffffff0u) < $m",
            "(uint) $d - $n < $m",
            "$k && $l",
            "$k || $l");

    private Operations() {}

    static String pick(Type type, Dice dice) {
        if (dice.oneIn(8)) {
            return dice.pick(type.isFloat() ? RARE_FLOAT : RARE_INTEGER);
        }
        if (!type.isFloat() && dice.oneIn(40)) {
            // Near the ends of the type's range.
            Type real = new Type(dice.among("float", "float", "double"), type.width());
            return "convert_$T_sat%s(convert_%s($a) * 1.5f + convert_%2$s($b) / 8)".formatted(rounding(dice), real);
        }
        List<String> all = new ArrayList<>(ANY);
        all.addAll(type.isFloat() ? FLOAT : INTEGER);
        if (type.isHalf()) {
            // An implementation may compute it in float, and so round twice.
            all.remove("fma($a, $b, $c)");
        }
        if (!type.isFloat()) {
            all.addAll(type.isVector() ? VECTOR_INTEGER : SCALAR_INTEGER);
        }
        if (!type.isFloat() && !type.isUnsigned()) {
            all.addAll(List.of("$a / min($b, ($T) -2)", "$a % ($T) (-1 - $n)"));
        }
        return dice.pick(all);
    }

    /** The end of a conversion's name. */
    static String rounding(Dice dice) {
        return dice.oneIn(3) ? dice.among("_rte", "_rtz", "_rtp", "_rtn") : "";
    }
}
