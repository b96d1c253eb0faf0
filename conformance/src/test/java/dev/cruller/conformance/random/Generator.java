package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.List;

/**
 * What all parts of one kernel's generator share.
 *
 * @param definitions the types, tables and functions that come before the kernel
 */
record Generator(Dice dice, Features features, Names names, Expressions expressions, List<Node> definitions) {
    static Generator of(long seed, Dice dice) {
        Features features = new Features(dice);
        Names names = new Names(seed);
        return new Generator(dice, features, names, new Expressions(dice, features, names), new ArrayList<>());
    }
}
