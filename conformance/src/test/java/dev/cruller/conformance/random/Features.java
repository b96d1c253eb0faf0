package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.List;

/**
 * The part of the language that one kernel uses. Kernels that leave much out get more of what is left, and meet the
 * optimisations that only plain code allows.
 */
final class Features {
    final boolean groups;
    final boolean aggregates;
    final boolean pointers;
    final boolean gotos;
    final boolean atomics;
    final boolean calls;
    final boolean halfAccesses;
    final boolean elementWise;

    /** Zero without sub-group functions. */
    final int subGroupSize;

    private final Dice dice;
    private final List<String> elements = new ArrayList<>();
    private final List<Integer> widths = new ArrayList<>(List.of(1));

    Features(Dice dice) {
        this.dice = dice;
        groups = dice.oneIn(2);
        aggregates = dice.oneIn(2);
        pointers = dice.oneIn(3);
        gotos = dice.oneIn(3);
        atomics = dice.oneIn(4);
        calls = dice.oneIn(3);
        halfAccesses = dice.oneIn(8);
        elementWise = dice.oneIn(6);
        subGroupSize = groups && dice.oneIn(3) ? dice.among(4, 8, 8, 16, 32) : 0;
        elements.add(dice.among("int", "uint"));
        for (int i = dice.below(4); i > 0; i--) {
            elements.add(dice.oneIn(3) ? dice.among("float", "float", "double", "half") : dice.pick(Type.INTEGERS));
        }
        if (dice.oneIn(3)) {
            widths.addAll(List.of(1, dice.among(2, 2, 3, 4), dice.among(1, 1, 2, 3, 4, 4, 8, dice.among(2, 8, 16))));
        }
    }

    Type type() {
        return new Type(dice.pick(elements), dice.pick(widths));
    }

    Type integer() {
        Type type = type().scalar();
        return type.isFloat() ? type.signed() : type;
    }
}
