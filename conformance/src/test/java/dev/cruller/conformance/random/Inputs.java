package dev.cruller.conformance.random;

import java.util.List;

/** The memory that a kernel only reads: views of the buffer {@code in}, and tables. */
final class Inputs {
    /** Indices below 3,000. */
    private static final List<String> NEAR = List.of(
            "id",
            "id",
            "id + $m",
            "$d * $n + $m",
            "$d + id * 2",
            "id * 3 + $[3]",
            "300 - id",
            "600 - 2 * id",
            "$d / $n",
            "id / 2",
            "id % 8 + id / 8 * n",
            "id % n * 3 + id / n",
            "id * $n",
            "$[512]",
            "in[id]",
            "(uchar) (id + 230)",
            "min((int) id + $n, (int) n)",
            "max((int) id - $n, 0)");

    private static final List<String> FAR = List.of("$d * n + $d", "id * n + $m", "id * 16 + $d");

    private final Generator generator;
    private final Dice dice;
    private final Scope scope;

    Inputs(Generator generator, Scope scope) {
        this.generator = generator;
        this.dice = generator.dice();
        this.scope = scope;
    }

    void addView() {
        if (dice.oneIn(2)) {
            Element element = Element.random(generator);
            int offset = element.isStruct()
                    ? 0
                    : Buffers.inputOffset(element.members().get(""));
            String space = dice.oneIn(6) ? "volatile global" : "global";
            addReads(element, "((%s const %s *) (in + %d))[@]".formatted(space, element.name(), offset), NEAR);
            return;
        }
        Type type = generator.features().type();
        String view = "((global const %s *) (in + %d))".formatted(type.scalar(), Buffers.inputOffset(type));
        if (!type.isVector()) {
            addReads(Element.of(type), view + "[@]", dice.oneIn(4) ? FAR : NEAR);
        } else if (type.bytes() <= Buffers.ELEMENT_BYTES && dice.oneIn(2)) {
            addReads(Element.of(type), "vload" + type.width() + "(@, " + view + ")", NEAR);
        } else {
            addReads(Element.of(type), "vload" + type.width() + "(0, " + view + " + (@))", dice.oneIn(4) ? FAR : NEAR);
        }
        if (!type.isFloat() && dice.oneIn(3)) {
            scope.actions.add(
                    "for (global const %s *at = %s + id, *end = at + $d %% 4 * $n; at < end; at += $n) hash += *at;"
                            .formatted(type.scalar(), view));
        }
    }

    private void addReads(Element element, String read, List<String> indices) {
        scope.places.addAll(element.places(read.replace("@", dice.pick(indices)), Place.Use.FIXED, ""));
        scope.places.add(
                dice.pick(element.places(read.replace("@", dice.among("$m", "$d + $m", "$[64]")), Place.Use.SAME, "")));
        if (dice.oneIn(4)) {
            // Lanes that are off would read before the buffer.
            Place early = dice.pick(
                    element.places(read.replace("@", "(id - $n) * " + dice.between(1, 3)), Place.Use.FIXED, ""));
            scope.places.add(new Place(
                    early.type(),
                    (early.type().bytes() < 4 ? "($T) " : "") + "(id >= $n ? " + early.pattern() + " : ($T) 0)",
                    Place.Use.FIXED));
        }
    }

    void addTable() {
        Type type = generator.features().type();
        String name = generator.names().global("table");
        int length = type.isVector() ? 5 : dice.among(5, 8, 16, 40, 256);
        StringBuilder values = new StringBuilder("{$p, ${$T}, ${$T}, ${$T}");
        for (int i = 5; i < Math.min(length, 24); i++) {
            values.append(',').append(dice.below(128));
        }
        values.append(length > 24 ? ", [" + (length - 1) + "] = 77}" : "}");
        Node initializer = generator.expressions().fill(values.toString(), type, scope, -1);
        generator.definitions().add(Node.optional("constant ", type, " ", name, "[", length, "] = ", initializer, ";"));
        scope.places.add(new Place(type, name + "[$[" + length + "]]", Place.Use.SAME));
        scope.places.add(new Place(type, name + "[in[id] % " + length + "]", Place.Use.FIXED));
    }
}
