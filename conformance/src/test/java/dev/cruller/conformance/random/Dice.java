package dev.cruller.conformance.random;

import java.util.List;
import java.util.Random;

/** Seeded choices. {@link Random}'s algorithm is specified, so a seed gives the same kernel on every JDK. */
final class Dice {
    private final Random random;

    Dice(long seed) {
        // Neighbouring seeds would start with nearly the same numbers.
        random = new Random((seed * 0x9E3779B97F4A7C15L) >>> 16);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return least + below(most - least + 1);
    }

    boolean oneIn(int count) {
        return below(count) == 0;
    }

    long bits() {
        return random.nextLong();
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    @SafeVarargs
    final <T> T among(T... choices) {
        return choices[below(choices.length)];
    }
}
