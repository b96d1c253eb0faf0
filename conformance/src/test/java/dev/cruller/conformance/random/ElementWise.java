package dev.cruller.conformance.random;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Random statements that load vectors, treat all their components alike, and store the result in {@code flat}. Vector
 * code computes these in lanes as narrow as the components.
 */
final class ElementWise {
    /** {@code $H} is a signed type with room for the products, and {@code $O} has the other signedness. */
    private static final List<String> INTEGER = List.of(
            "as_$T(as_$U($a) + as_$U($b))",
            "as_$T(as_$U($a) - as_$U($b))",
            "as_$T(as_$U($a) * as_$U($b))",
            "as_$T(as_$U($a) << ($U) $n)",
            "$a >> ($T) $n",
            "$a & $b",
            "$a | $b",
            "$a ^ $b",
            "~$a",
            "min($a, $b)",
            "max($a, $b)",
            "min(max($a, $p), $b)",
            "add_sat($a, $b)",
            "sub_sat($a, $b)",
            "hadd($a, $b)",
            "rhadd($a, $b)",
            "as_$T(abs($a))",
            "as_$T(abs_diff($a, $b))",
            "bitselect($a, $b, $c)",
            "select($a, $b, as_$S($c))",
            "$a < $b ? $c : $a",
            "$a >= $b ? $a : $c",
            "$a == $b ? $c : $b",
            "as_$T($a != $b)",
            "as_$T(as_$O($a) <= as_$O($b))",
            "as_$T(max(as_$O($a), as_$O($b)) >> ($O) $n)",
            "as_$T(add_sat(as_$O($a), as_$O($b)))",
            "convert_$T_sat(as_$O($a))",
            "convert_$T_sat(convert_$H($a) + convert_$H($b))",
            "convert_$T_sat(convert_$H($a) - convert_$H($b))",
            "convert_$T_sat(convert_$H($a) * ($H) $n - convert_$H($b) >> ($H) 2)",
            "convert_$T(convert_$H($a) * ($H) $m + convert_$H($b) + ($H) 1 >> ($H) $n)",
            "convert_$T_sat_rte(convert_$F($a) * 0.75f + convert_$F($b))");

    private static final List<String> FLOAT =
            List.of("$a + $b", "$a - $b", "$a * $b", "-$a", "fabs($a)", "$a < $b ? $c : $a", "$a * $p + $b");

    private final Dice dice;
    private final Expressions expressions;
    private final Scope scope;
    private final Type type;
    private final String own;

    /** Takes a part of {@code flat} that nothing else uses. */
    ElementWise(Generator generator, Scope scope, int part) {
        this.dice = generator.dice();
        this.expressions = generator.expressions();
        this.scope = scope;
        String element = dice.oneIn(6)
                ? dice.among("half", "half", "float", "int")
                : dice.among("uchar", "uchar", "char", "short", "ushort");
        int size = Type.named(element).elementBytes();
        type = new Type(element, dice.oneIn(12) ? 2 : dice.among(4, 4, 8, 16 / size, 16 / size));
        String view = "((global %s *) (flat + %d))".formatted(type, part * Buffers.FLAT_PART);
        own = view + dice.among("[id]", "[id]", "[id]", "[id]", "[255 - id]", "[id ^ 1]");
    }

    Node statement() {
        Node store = Node.text(own, " = ", expressions.known(type), "(", value(dice.between(1, 3)), ");");
        Node head = expressions.fill(
                dice.among("", "", "", "", "if ($d < $m * 3) ", "if (n > 2) ", "for (uint i = 0; i < n % 3; i++) "),
                Type.UINT,
                scope,
                -1);
        return Node.optional(head, store).or(store);
    }

    private Node value(int depth) {
        if (depth == 0 || dice.oneIn(6)) {
            return expressions.fill(leaf(), type, scope, -1);
        }
        Type roomy = new Type(type.elementBytes() == 4 ? "long" : "int", type.width());
        String pattern = dice.pick(type.isFloat() ? FLOAT : INTEGER)
                .replace(
                        "$H",
                        (type.elementBytes() == 1 && dice.oneIn(2) ? new Type("short", type.width()) : roomy) + "")
                .replace("$O", (type.isUnsigned() ? type.signed() : type.unsigned()).toString())
                .replace("$F", "float" + type.width());
        Map<String, Node> letters = new HashMap<>();
        for (String letter : List.of("a", "b", "c")) {
            if (pattern.contains("$" + letter)) {
                letters.put(letter, value(depth - 1));
            }
        }
        Node operation = expressions.fill("(" + pattern + ")", type, scope, -1, letters);
        return operation.or(letters.get("a"));
    }

    private String leaf() {
        String index = dice.among("id", "id", "id + $m", "id + $m", "id + n", "2 * id", "in[id]");
        String start = " *) (in + " + Buffers.inputOffset(type) + "))";
        return switch (dice.below(12)) {
            case 0, 1 -> "$p";
            case 2 -> "($T) ((" + type.scalar() + ") " + dice.among("n", "n", "$d") + ")";
            case 3, 4 -> own;
            case 5, 6 -> "vload%d(%s, ((global const %s%s + $m)".formatted(type.width(), index, type.scalar(), start);
            default -> "((global const $T" + start + "[" + index + "]";
        };
    }
}
