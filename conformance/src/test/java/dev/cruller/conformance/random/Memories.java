package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.List;

/** The arrays that a kernel writes. Each work-item owns some elements, laid out at random. */
final class Memories {
    /** Where the elements of work-item {@code @} lie: {@code #} is below {@code count}, and {@code !} is the last id. */
    private record Layout(String index, int count) {
        String at(String owner, int items) {
            return index.replace("@", owner).replace("!", Integer.toString(items - 1));
        }

        String any(String owner, int items) {
            return at(owner, items).replace("#", "$[" + count + "]");
        }
    }

    private static final List<Layout> LAYOUTS = List.of(
            new Layout("@", 1),
            new Layout("@", 1),
            new Layout("@ + 3", 1),
            new Layout("! - @", 1),
            new Layout("@ ^ 1", 1),
            new Layout("@ * 5 & !", 1),
            new Layout("@ * (n | 1) + 7 & !", 1),
            new Layout("@ % 4 * ((! + 1) / 4) + @ / 4", 1),
            new Layout("4 * @ + in[@] % 4", 1),
            new Layout("2 * (! - @) + #", 2),
            new Layout("@ * (n % 4 + 1)", 1),
            new Layout("2 * @", 1),
            new Layout("2 * @ + #", 2),
            new Layout("3 * @ + #", 3),
            new Layout("4 * @ + #", 4),
            new Layout("@ + (! + 1) * #", 4));

    private final Generator generator;
    private final Dice dice;
    private final Scope scope;
    private final List<Node> declarations = new ArrayList<>();
    private final List<Place> others = new ArrayList<>();

    Memories(Generator generator, Scope scope) {
        this.generator = generator;
        this.dice = generator.dice();
        this.scope = scope;
    }

    Node declarations() {
        return Node.sequence(declarations);
    }

    /** What belongs to other work-items of the group. */
    List<Place> others() {
        return others;
    }

    /**
     * Gives the parameter, and after it one for each other name of the same buffer. With {@code inRows}, the ids of a
     * group's work-items are consecutive.
     */
    String addGlobal(boolean inRows, String name, String... twins) {
        Element element = Element.random(generator);
        Layout layout = dice.pick(LAYOUTS);
        String index = "[" + layout.any("id", Buffers.ITEMS) + "]";
        addOwn(element, name, index, "global");
        addVectorAccess(element, layout, name, "id");
        if (inRows) {
            String mate = layout.any("(id - lid + (uint) $x % size)", Buffers.ITEMS);
            others.addAll(element.places(name + "[" + mate + "]", Place.Use.FIXED, ""));
        }
        boolean alone = dice.below(3) > 0;
        String type = "global " + element.name() + " *";
        StringBuilder parameters = new StringBuilder(type + (alone && dice.oneIn(3) ? "restrict " : "") + name);
        for (String twin : twins) {
            parameters.append(", ").append(type).append(twin);
            if (!alone) {
                scope.places.addAll(element.places(twin + index, Place.Use.SHARED, ""));
            }
        }
        return parameters.toString();
    }

    private void addOwn(Element element, String name, String index, String space) {
        List<Place> own = element.places(name + index, Place.Use.SHARED, space);
        scope.places.addAll(own);
        Place part = dice.pick(own);
        String value = generator.expressions().known(part.type()) + "(${" + part.type() + "})";
        scope.sharedActions.add(part.pattern() + " = " + value + ";");
        if (element.isStruct()) {
            String member = part.pattern().substring((name + index).length());
            scope.sharedActions.add("{ %s whole = %s; whole%s = %s; %2$s = whole; }"
                    .formatted(element.name(), name + index, member, value));
        }
    }

    /** Where a work-item's scalars lie side by side, they also make a vector. */
    private void addVectorAccess(Element element, Layout layout, String name, String owner) {
        Type scalar = element.members().get("");
        if (scalar != null && !scalar.isVector() && layout.index().equals(layout.count() + " * @ + #")) {
            Type type = scalar.withWidth(layout.count());
            scope.places.add(new Place(type, "vload%d(%s, %s)".formatted(type.width(), owner, name), Place.Use.FIXED));
            scope.sharedActions.add("vstore%d(%s(${%s}), %s, %s);"
                    .formatted(type.width(), generator.expressions().known(type), type, owner, name));
        }
    }

    /** Halves that are stored from wider numbers, in the last part of {@code flat}, and loaded from there and from {@code in}. */
    void addHalves() {
        Type type = new Type("float", dice.among(1, 1, 2, 3, 4, 8));
        String name = (type.isVector() && dice.oneIn(3) ? "a" : "") + "_half" + (type.isVector() ? type.width() : "");
        String own = "%s, (global half *) (flat + %d))"
                .formatted(dice.among("id", "id", "255 - id", "2 * id"), 2 * Buffers.FLAT_PART);
        Type stored = new Type(dice.among("float", "float", "double"), type.width());
        String store = "vstore%s%s(%s(${%s}), %s;"
                .formatted(
                        name, Operations.rounding(dice), generator.expressions().known(stored), stored, own);
        String input = "vload%s(%s, (global const half *) (in + %d))"
                .formatted(name, dice.among("id + $m", "in[id]", "3 * id"), Buffers.inputOffset(Type.named("half")));
        scope.actions.addAll(List.of(store, store));
        scope.places.add(new Place(type, "vload" + name + "(" + own, Place.Use.FIXED));
        scope.places.add(new Place(type, input, Place.Use.FIXED));
        declarations.add(Node.optional(generator.expressions().fill(store, Type.UINT, scope, 1)));
    }

    /** An array too long to live in registers, which a loop fills. Gives the statement that observes it. */
    Node addPrivate() {
        Type type = generator.features().type();
        int length = dice.among(8, 16, 17, 32, 70);
        String name = generator.names().local("a");
        String each = "for (int i = 0; i < " + length + "; i++) ";
        Scope inLoop = scope.with(inner -> inner.addCounter(new Place(Type.INT, "i", Place.Use.SAME)));
        declarations.add(Node.optional(generator
                .expressions()
                .fill("$T %s[%d];\n%s%1$s[i] = $a;".formatted(name, length, each), type, inLoop, 1)));
        Place any = new Place(type, name + "[$[" + length + "]]", Place.Use.PRIVATE, "private");
        scope.places.addAll(List.of(any, any));
        return Node.optional(each, generator.expressions().observe(name + "[i]", type));
    }

    void addLocal() {
        Element element = Element.random(generator);
        Layout layout = dice.pick(LAYOUTS);
        String name = generator.names().local("l");
        String own = name + "[" + layout.at("lid", Buffers.GROUP).replace("#", "i") + "]";
        String value = element.isStruct()
                ? "((global const " + element.name() + " *) in)[id + i]"
                : "${" + element.name() + "}";
        String start = "local %s %s[%d];\nfor (int i = 0; i < %d; i++) %s = %s;"
                .formatted(element.name(), name, 4 * Buffers.GROUP, layout.count(), own, value);
        declarations.add(Node.optional(generator.expressions().fill(start, Type.UINT, scope, 1)));
        addOwn(element, name, "[" + layout.any("lid", Buffers.GROUP) + "]", "local");
        addVectorAccess(element, layout, name, "lid");
        for (String mate : List.of(
                "((lid + $m) % size)", "(size - 1 - lid)", "min((uint) lid + 1, size - 1)", "((uint) $x % size)")) {
            Place.Use use = mate.contains("lid") ? Place.Use.FIXED : Place.Use.SAME;
            others.add(dice.pick(element.places(name + "[" + layout.any(mate, Buffers.GROUP) + "]", use, "")));
        }
    }

    /** Each counter that work-items share takes operations of one kind, so that their order does not matter. */
    void addAtomics() {
        scope.actions.addAll(List.of(
                dice.among("atomic_add(counts + $[2], $a);", "atomic_sub(counts + $[2], $a);", "atomic_inc(counts);"),
                dice.among("atomic_xor(counts + 2, $a);", "atomic_or(counts + 3, 1u << $a);"),
                dice.among("atomic_max(counts + 4, $a);", "atomic_min((global int *) counts + 5, ${int});"),
                "hash += "
                        + dice.among(
                                "atomic_xchg(counts + 8 + id, $a);",
                                "atomic_add(counts + 8 + id, $a);",
                                "atomic_cmpxchg(counts + 8 + id, $a & 1, $b & 3);")));
        if (generator.features().groups) {
            declarations.add(Node.optional(
                    "local uint tally[3];\nif (lid == 0) tally[0] = tally[1] = tally[2] = 0;\n",
                    GroupStatements.BARRIER.strip()));
            scope.sharedActions.addAll(List.of("atomic_add(tally + $[2], $a);", "atomic_max(tally + 2, $a);"));
            others.add(new Place(Type.UINT, "tally[$[3]]", Place.Use.SAME));
        }
    }
}
