package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The private variables of one function: scalars, vectors, arrays, structs, unions and pointers. */
final class Variables {
    /**
     * A type, with patterns for what it holds. In them {@code @} is the object, and {@code #3} an index below 3.
     *
     * @param declarator how to declare {@code @}
     * @param leaves the scalars and vectors in it
     */
    private record Shape(String declarator, String initializer, List<Place> leaves, boolean isArray) {}

    private final Generator generator;
    private final Dice dice;
    private final Expressions expressions;
    private final Scope scope;
    private final List<Node> declarations = new ArrayList<>();
    private final List<Node> observations = new ArrayList<>();

    /** Declares some variables, and adds them to the scope. */
    Variables(Generator generator, Scope scope) {
        this.generator = generator;
        this.dice = generator.dice();
        this.expressions = generator.expressions();
        this.scope = scope;
        for (int i = dice.between(1, 3); i > 0; i--) {
            declare(number(), dice.oneIn(20) ? "volatile " : "");
        }
        for (int i = generator.features().aggregates ? dice.between(1, 2) : 0; i > 0; i--) {
            declareAggregate();
        }
        for (int i = generator.features().pointers ? dice.between(1, 2) : 0; i > 0; i--) {
            declarePointer();
        }
    }

    Node declarations() {
        return Node.sequence(declarations);
    }

    /** Statements that mix all the variables into {@code hash}. */
    Node observations() {
        return Node.sequence(observations);
    }

    private Shape number() {
        Type type = generator.features().type();
        return new Shape(type + " @", "${" + type + "}", List.of(leaf(type, "@", "private")), false);
    }

    private static Place leaf(Type type, String pattern, String space) {
        return new Place(type, pattern, Place.Use.PRIVATE, space);
    }

    private Shape array(Shape element, int length) {
        String given = String.join(", ", Collections.nCopies(dice.between(1, 2), element.initializer()));
        return new Shape(
                element.declarator().replace("@", "@[" + length + "]"),
                "{" + given + "}",
                moved(element.leaves(), pattern -> pattern.replace("@", "@[#" + length + "]")),
                true);
    }

    private static List<Place> moved(List<Place> leaves, UnaryOperator<String> change) {
        return leaves.stream()
                .map(leaf -> new Place(leaf.type(), change.apply(leaf.pattern()), leaf.use(), leaf.space()))
                .toList();
    }

    private Shape struct(int depth) {
        StringBuilder members = new StringBuilder();
        List<String> initializers = new ArrayList<>();
        List<Place> leaves = new ArrayList<>();
        for (int i = dice.between(1, 3); i > 0; i--) {
            Shape member = depth > 0 && dice.oneIn(3) ? aggregate(depth - 1) : number();
            String name = "m" + i;
            members.append(member.declarator().replace("@", name)).append("; ");
            initializers.add(member.initializer());
            leaves.addAll(moved(member.leaves(), pattern -> pattern.replace("@", "@." + name)));
        }
        List<String> given = initializers.subList(0, dice.between(1, initializers.size()));
        return new Shape(define("struct", members) + " @", "{" + String.join(", ", given) + "}", leaves, false);
    }

    /** Its members are reached only by name, as C requires for reading one after writing another. */
    private Shape union(int bytes) {
        StringBuilder members = new StringBuilder("uint words[" + bytes / 4 + "]; ");
        List<Place> leaves = new ArrayList<>(List.of(leaf(Type.UINT, "@.words[#" + bytes / 4 + "]", "")));
        for (int i = dice.between(1, 2); i > 0; i--) {
            Type type = dice.oneIn(2) ? generator.features().type().scalar() : Type.named(dice.pick(Type.INTEGERS));
            int count = Math.min(bytes / type.elementBytes(), 8);
            String name = "@.m" + i;
            Map<String, Type> parts = new LinkedHashMap<>();
            switch (count == 1 ? 0 : dice.below(3)) {
                case 0 -> {
                    members.append("%s m%d; ".formatted(type.withWidth(count), i));
                    parts.put(name, type.withWidth(count));
                }
                case 1 -> {
                    members.append("%s m%d[%d]; ".formatted(type, i, count));
                    parts.put(name + "[#" + count + "]", type);
                }
                default -> {
                    members.append("struct { %s re, im; } m%d; ".formatted(type, i));
                    parts.put(name + ".re", type);
                    parts.put(name + ".im", type);
                }
            }
            parts.forEach((pattern, part) -> leaves.add(new Place(part, pattern, Place.Use.PUNNED)));
        }
        return new Shape(define("union", members) + " @", "{{${uint}, ${uint}}}", leaves, false);
    }

    /** Adds the kernel's parameter of 16 bytes to the scope, and gives its declaration. */
    String addGiven() {
        Type vector = Type.UINT.withWidth(4);
        if (!generator.features().aggregates || dice.oneIn(2)) {
            scope.places.add(new Place(vector, "given", Place.Use.SAME));
            return vector + " given";
        }
        Shape shape = union(16);
        use(shape, "given", true);
        return shape.declarator().replace("@", "given");
    }

    private String define(String keyword, CharSequence members) {
        String name = generator.names().global(generator.names().local("T"));
        generator.definitions().add(Node.optional("typedef ", keyword, " { ", members, "} ", name, ";"));
        return name;
    }

    private Shape aggregate(int depth) {
        return switch (dice.below(6)) {
            case 0, 1 -> union(dice.among(8, 8, 16));
            case 2, 3 -> struct(depth);
            default -> array(depth > 0 && dice.oneIn(3) ? aggregate(depth - 1) : number(), dice.between(2, 5));
        };
    }

    private void declareAggregate() {
        Shape shape = aggregate(1);
        if (shape.isArray() || dice.oneIn(2)) {
            declare(shape, "");
            return;
        }
        String pair = declare(array(shape, 2), "");
        String type = shape.declarator().replace(" @", "");
        scope.actions.add("%s[$[2]] = %<s[$[2]];".formatted(pair));
        scope.actions.add("{ %s copy = $k ? %s[0] : %<s[1]; %<s[0] = %<s[1]; %<s[1] = copy; }".formatted(type, pair));
        if (generator.features().calls) {
            // Passed and returned by value.
            String name = generator.names().global(generator.names().local("changed"));
            Place leaf = dice.pick(shape.leaves());
            String member = leaf.pattern().replace("@", "whole").replaceAll("#(\\d)", "at % $1");
            generator
                    .definitions()
                    .add(Node.optional("%s %s(%1$s whole, uint at, %s part) { %s = part; return whole; }"
                            .formatted(type, name, leaf.type(), member)));
            scope.actions.add("%s[%d] = %s(%1$s[$[2]], $a, %s(${%s}));"
                    .formatted(pair, dice.below(2), name, expressions.known(leaf.type()), leaf.type()));
        }
    }

    private String declare(Shape shape, String qualifier) {
        String name = generator.names().local("v");
        add(qualifier + shape.declarator().replace("@", name) + " = " + shape.initializer() + ";");
        use(shape, name, qualifier.isEmpty());
        return name;
    }

    private void use(Shape shape, String name, boolean mayBePointedAt) {
        for (Place leaf : shape.leaves()) {
            String pattern = leaf.pattern().replace("@", name);
            scope.places.add(new Place(
                    leaf.type(),
                    pattern.replaceAll("#(\\d)", "\\$[$1]"),
                    leaf.use(),
                    mayBePointedAt ? leaf.space() : ""));
            observe(leaf.type(), pattern);
        }
    }

    private void add(String declaration) {
        declarations.add(Node.optional(expressions.fill(declaration, Type.UINT, scope, 1)));
    }

    private void observe(Type type, String pattern) {
        StringBuilder loops = new StringBuilder();
        String element = pattern;
        for (int at; (at = element.indexOf('#')) >= 0; ) {
            String index = "i" + at;
            loops.append("for (int %s = 0; %<s < %s; %1$s++) ".formatted(index, element.charAt(at + 1)));
            element = element.substring(0, at) + index + element.substring(at + 2);
        }
        observations.add(Node.optional(loops, expressions.observe(element, type)));
    }

    /** A pointer, or an array of them, that moves among places of one type; a generic one also changes its space. */
    private void declarePointer() {
        List<Place> reachable =
                scope.places.stream().filter(place -> !place.space().isEmpty()).toList();
        if (reachable.isEmpty()) {
            return;
        }
        Place first = dice.pick(reachable);
        boolean generic = dice.oneIn(3);
        List<Place> targets = reachable.stream()
                .filter(place -> place.type().equals(first.type())
                        && (generic || place.space().equals(first.space())))
                .toList();
        String type = (generic ? "" : first.space() + " ") + first.type() + " *";
        List<String> addresses = targets.stream()
                .map(target -> "(" + type + ") &" + target.pattern())
                .toList();
        String name = generator.names().local("p");
        boolean several = dice.oneIn(3);
        add(
                several
                        ? "%s%s[2] = {%s, %s};".formatted(type, name, dice.pick(addresses), dice.pick(addresses))
                        : type + name + " = " + dice.pick(addresses) + ";");
        String pointer = several ? name + "[$[2]]" : name;
        boolean shared = targets.stream().anyMatch(target -> target.use() == Place.Use.SHARED);
        Place pointee = new Place(first.type(), "(*" + pointer + ")", shared ? Place.Use.SHARED : Place.Use.PRIVATE);
        scope.places.addAll(List.of(pointee, pointee));
        scope.places.add(new Place(Type.INT, "(" + pointer + " == " + dice.pick(addresses) + ")", Place.Use.FIXED));
        scope.actions.add(pointer + " = " + dice.pick(addresses) + ";");
        scope.actions.add(pointer + " = $k ? " + dice.pick(addresses) + " : " + dice.pick(addresses) + ";");
    }
}
