package dev.cruller.conformance.random;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** One launch. Its text is as in {@code 8x2/4x1+0x0 n=3}: global size, local size, offset and the last argument. */
@SuppressWarnings("ArrayRecordComponent")
record Launch(long[] global, long[] local, long[] offset, int count) implements Serializable {
    /** Later launches show whether code that was specialised for the first is misused, and reach general code. */
    static List<Launch> series(Dice dice, int dimensions) {
        long[] offset = new long[dimensions];
        Arrays.setAll(offset, _ -> dice.oneIn(5) ? dice.below(20) : 0);
        Launch first = random(dice, offset);
        return switch (dice.below(8)) {
            case 0, 2 -> List.of(first, random(dice, offset), random(dice, offset));
            case 1 -> List.of(first, new Launch(first.global, first.local, offset, count(dice)));
            default -> List.of(first);
        };
    }

    /** At most {@link Buffers#ITEMS} work-items with ids below that, in groups of at most {@link Buffers#GROUP}. */
    private static Launch random(Dice dice, long[] offset) {
        long[] global = new long[offset.length];
        long[] local = new long[offset.length];
        int widest = Buffers.GROUP >> (offset.length - 1);
        for (int d = 0; d < offset.length; d++) {
            local[d] = d > 0 ? dice.between(1, 2) : dice.among(dice.between(1, widest), 8, 16, widest);
            long groups = d > 0 ? dice.between(1, 3 - d) : dice.between(1, local[d] > 16 ? 2 : 3);
            global[d] = local[d] * groups - (groups > 1 && dice.oneIn(5) ? dice.below((int) local[d]) : 0);
        }
        return Arrays.stream(global).reduce(1, Math::multiplyExact) <= Buffers.ITEMS
                ? new Launch(global, local, offset, count(dice))
                : random(dice, offset);
    }

    private static int count(Dice dice) {
        return dice.among(1, 2, 3, 4, 7, 16, 21, 21);
    }

    int dimensions() {
        return global.length;
    }

    @Override
    public String toString() {
        return text(global) + "/" + text(local) + "+" + text(offset) + " n=" + count;
    }

    private static String text(long[] sizes) {
        return Arrays.stream(sizes).mapToObj(Long::toString).collect(Collectors.joining("x"));
    }
}
