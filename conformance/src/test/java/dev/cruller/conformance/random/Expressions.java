package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Random expressions without side effects, each of exactly the type asked for. */
final class Expressions {
    private static final Pattern HOLE = Pattern.compile("\\$([a-z]|\\[\\d+]|\\{\\w+})");
    private static final long[] EDGES = {
        0,
        1,
        -1,
        2,
        127,
        -128,
        255,
        32767,
        -32768,
        65535,
        0x7fffffff,
        0x7ffffff0,
        -16,
        1L << 31,
        0xffffffffL,
        1L << 32,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };

    private final Dice dice;
    private final Features features;
    private final Names names;
    private final Set<Type> madeKnown = new LinkedHashSet<>();

    Expressions(Dice dice, Features features, Names names) {
        this.dice = dice;
        this.features = features;
        this.names = names;
    }

    /**
     * Fills the holes of a pattern. A letter that occurs twice gives the same text twice.
     *
     * <ul>
     *   <li>Types: {@code $T} is the type given, {@code $S} and {@code $U} are its signed and unsigned kin, and
     *       {@code $W} is the unsigned type that it is promoted to. {@code $K} is {@link #known}.
     *   <li>Operands: {@code $a}, {@code $b} and {@code $c} have that type, {@code $e} is an element of it, and
     *       {@code $x} and {@code $y} are any integers. {@code $k} and {@code $l} are conditions, {@code $d} is a
     *       counter, {@code ${int4}} has the type named, and {@code $[8]} is an index below 8.
     *   <li>Constants: {@code $p} has the type given, {@code $q} is positive and fits it, {@code $n} is from 1 to 9
     *       and {@code $m} from 0 to 40.
     * </ul>
     */
    Node fill(String pattern, Type type, Scope scope, int depth) {
        return fill(pattern, type, scope, depth, new HashMap<>());
    }

    /** Takes the letters that have their text already, and adds the others. */
    Node fill(String pattern, Type type, Scope scope, int depth, Map<String, Node> letters) {
        String text = pattern.replace("$T", type.toString())
                .replace("$S", type.signed().toString())
                .replace("$U", type.unsigned().toString())
                .replace("$W", type.elementBytes() == 8 ? "ulong" : "uint")
                .replace("$K", pattern.contains("$K") ? known(type) : "");
        List<Object> parts = new ArrayList<>();
        Matcher hole = HOLE.matcher(text);
        int end = 0;
        for (; hole.find(); end = hole.end()) {
            String name = hole.group(1);
            parts.add(text.substring(end, hole.start()));
            parts.add(
                    name.length() == 1
                            ? letters.computeIfAbsent(name, _ -> operand(name, type, scope, depth))
                            : operand(name, type, scope, depth));
        }
        parts.add(text.substring(end));
        return Node.sequence(parts);
    }

    private Node operand(String name, Type type, Scope scope, int depth) {
        String inner = name.length() == 1 ? "" : name.substring(1, name.length() - 1);
        return switch (name.charAt(0)) {
            case 'a', 'b', 'c' -> of(type, scope, depth);
            case 'e' -> of(type.scalar(), scope, depth);
            case 'x', 'y' -> of(features.integer(), scope, depth);
            case 'k', 'l' -> condition(scope, depth);
            case 'd' -> Node.text(dice.pick(scope.counters).pattern());
            case 'p' -> constant(type);
            case 'q' -> Node.text(Math.max(1, dice.bits() >>> dice.between(65 - 8 * type.elementBytes(), 62)));
            case 'n' -> Node.text(dice.between(1, 9));
            case 'm' -> Node.text(dice.between(0, 40));
            case '{' -> of(Type.named(inner), scope, depth);
            case '[' -> index(Integer.parseInt(inner), scope, depth);
            default -> throw new IllegalArgumentException("no hole is named " + name);
        };
    }

    /** Gives only constants below depth zero, which ends every recursion. */
    Node of(Type type, Scope scope, int depth) {
        if (depth < 0 || dice.oneIn(10)) {
            return constant(type);
        }
        Node one = Node.text("(", type, ") (1)");
        if (depth == 0 || dice.oneIn(5)) {
            Place place = dice.pick(scope.places);
            for (int tries = 0; tries < 3 && !place.type().equals(type); tries++) {
                place = dice.pick(scope.places);
            }
            return Node.text(convert(access(place, scope, depth), place.type(), type))
                    .or(one);
        }
        if (dice.oneIn(6)) {
            Type other = features.type();
            return Node.text(convert(of(other, scope, depth - 1), other, type)).or(one);
        }
        if (type.isVector() && dice.oneIn(4)) {
            Type half = type.withWidth(type.width() / 2);
            String pattern = type.width() == 3 ? "($T) ($e, ${%s})" : "($T) (${%s}, ${%<s})";
            return fill(pattern.formatted(type.width() == 3 ? type.withWidth(2) : half), type, scope, depth - 1)
                    .or(one);
        }
        Map<String, Node> letters = new HashMap<>();
        Node operation = fill("($T) (" + Operations.pick(type, dice) + ")", type, scope, depth - 1, letters)
                .or(one);
        Stream.of("a", "b", "c").map(letters::get).filter(Objects::nonNull).forEach(operation::or);
        return operation;
    }

    Node access(Place place, Scope scope, int depth) {
        return fill(place.pattern(), place.type(), scope, depth - 1);
    }

    Node condition(Scope scope, int depth) {
        Type type = features.type();
        String pattern = type.isVector() && dice.oneIn(2)
                ? dice.among("any($a < $b)", "all($a != $p)")
                : dice.pick(Operations.CONDITIONS.subList(0, Operations.CONDITIONS.size() - (depth > 0 ? 0 : 2)));
        Scope visible = dice.oneIn(5) ? scope.uniform() : scope;
        Type operands = pattern.startsWith("a") ? type : type.scalar();
        return Node.text("(", fill(pattern, operands, visible, depth > 0 ? depth - 1 : depth), ")")
                .or(Node.text("1"))
                .or(Node.text("0"));
    }

    private Node index(int count, Scope scope, int depth) {
        String pattern = dice.among(
                Integer.toString(dice.below(count)),
                "$d % " + count,
                "$a % " + count,
                "$a & " + (Integer.highestOneBit(count) - 1),
                "clamp((int) $d - $n, 0, " + (count - 1) + ")");
        return fill("(" + pattern + ")", Type.UINT, scope, depth).or(Node.text("0"));
    }

    private Node constant(Type type) {
        List<String> components = new ArrayList<>();
        for (int i = dice.oneIn(2) ? type.width() : 1; i > 0; i--) {
            components.add(type.isFloat() ? real(type) : (type.isVector() ? "(" + type.scalar() + ") " : "") + whole());
        }
        return Node.text("(", type, ") (", String.join(", ", components), ")");
    }

    private String whole() {
        long value =
                dice.among((long) dice.below(20), (long) dice.below(300), EDGES[dice.below(EDGES.length)], dice.bits());
        return value == (int) value && value != Integer.MIN_VALUE
                ? Long.toString(value)
                : "0x" + Long.toHexString(value) + "UL";
    }

    private String real(Type type) {
        if (type.isHalf()) {
            float value = dice.oneIn(3)
                    ? dice.among(0f, -0f, 1f, -1f, 0.5f, 65504f, 0x1p-14f, 0x1p-24f)
                    : dice.between(-999, 999) / 32f;
            return "(half) " + Float.toHexString(value) + "f";
        }
        double value = dice.oneIn(3)
                ? dice.among(0.0, -0.0, 1.0, -1.0, 2.0, 0.5, 0x1p31, 0x1p-140, 0x1p127)
                : dice.between(-999, 999) / 37.0;
        return type.elementBytes() == 4 ? Float.toHexString((float) value) + "f" : Double.toHexString(value);
    }

    Node convert(Node value, Type from, Type to) {
        if (from.width() != to.width()) {
            return from.isVector()
                    ? convert(swizzle(value, from, to.width()), from.withWidth(to.width()), to)
                    : Node.text("(", to, ") (", convert(value, from, to.scalar()), ")");
        }
        if (from.equals(to)) {
            return value;
        }
        if (from.elementBytes() == to.elementBytes() && dice.oneIn(to.isFloat() ? 8 : 2)) {
            return Node.text("as_", to, "(", known(from), "(", value, "))");
        }
        String rounding = from.isFloat() || to.isFloat() ? Operations.rounding(dice) : "";
        String saturation = !to.isFloat() && (from.isFloat() || dice.oneIn(3)) ? "_sat" : "";
        return to.isVector() || !(saturation + rounding).isEmpty()
                ? Node.text("convert_", to, saturation, rounding, "(", known(from), "(", value, "))")
                : Node.text("(", to, ") (", value, ")");
    }

    private Node swizzle(Node vector, Type type, int width) {
        StringBuilder components = new StringBuilder();
        for (int i = 0; i < width; i++) {
            components.append(Integer.toHexString(dice.below(type.width())));
        }
        return Node.text("(", vector, ").s", components);
    }

    /** The name of a function that replaces each NaN, whose bits are not specified; nothing for integers. */
    String known(Type type) {
        if (!type.isFloat()) {
            return "";
        }
        madeKnown.add(type);
        return names.global("known_" + type);
    }

    /** Defines what {@link #known} has named. */
    Node definitions() {
        return Node.sequence(List.copyOf(madeKnown).stream()
                .map(type ->
                        Node.optional("%s %s(%1$s x) { return x != x ? (%1$s) (7) : x; }".formatted(type, known(type))))
                .toList());
    }

    /** A statement that mixes every bit of a value into {@code hash}. */
    Node observe(Object value, Type type) {
        StringBuilder sum = new StringBuilder("hash");
        for (int i = 0; i < type.width(); i++) {
            String component = type.isVector() ? "bits.s" + Integer.toHexString(i) : "bits";
            sum.insert(0, '(').append(" * 33 + ").append(component);
            sum.append(type.elementBytes() == 8 ? " + (" + component + " >> 32))" : ")");
        }
        Type bits = type.unsigned();
        return Node.text("{ ", bits, " bits = as_", bits, "(", known(type), "(", value, ")); hash = ", sum, "; }");
    }
}
