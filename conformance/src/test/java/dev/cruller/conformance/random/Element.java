package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an array in memory holds: a scalar, a vector or a struct. None has padding, whose contents are not specified.
 *
 * @param members the type of each part, by the pattern that follows the element to select it
 */
record Element(String name, int bytes, Map<String, Type> members) {
    static Element random(Generator generator) {
        return generator.features().aggregates && generator.dice().oneIn(3)
                ? struct(generator)
                : of(unpadded(generator.features().type(), Buffers.ELEMENT_BYTES));
    }

    static Element of(Type type) {
        return new Element(type.toString(), type.bytes(), Map.of("", type));
    }

    boolean isStruct() {
        return !members.containsKey("");
    }

    /** The parts of the element that a pattern names. A pointer to a global float could store a NaN of unknown bits. */
    List<Place> places(String pattern, Place.Use use, String space) {
        return members.entrySet().stream()
                .map(member -> new Place(
                        member.getValue(),
                        pattern + member.getKey(),
                        use,
                        member.getValue().isFloat() && space.equals("global") ? "" : space))
                .toList();
    }

    private static Type unpadded(Type type, int mostBytes) {
        return type.width() == 3 || type.bytes() > mostBytes ? type.scalar() : type;
    }

    private static Element struct(Generator generator) {
        Dice dice = generator.dice();
        List<Type> types = new ArrayList<>();
        for (int i = dice.between(2, 4); i > 0; i--) {
            types.add(unpadded(generator.features().type(), Buffers.ELEMENT_BYTES / 4));
        }
        types.sort(Comparator.comparing(Type::bytes).reversed());
        Map<String, Type> members = new LinkedHashMap<>();
        StringBuilder text = new StringBuilder();
        int bytes = 0;
        for (Type type : types) {
            int length = type.bytes() <= 4 && dice.oneIn(4) ? 3 : 1;
            String name = "m" + members.size();
            text.append(type + " " + name + (length > 1 ? "[3]; " : "; "));
            members.put("." + name + (length > 1 ? "[$[3]]" : ""), type);
            bytes += length * type.bytes();
        }
        int rest = Math.floorMod(-bytes, types.getFirst().bytes());
        text.append(rest > 0 ? "uchar rest[" + rest + "]; " : "");
        String name = generator.names().global(generator.names().local("S"));
        generator.definitions().add(Node.text("typedef struct { ", text, "} ", name, ";\n"));
        return new Element(name, bytes + rest, members);
    }
}
