package dev.cruller.junit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Expected items beside actual ones. Every assertion on buffers and images fails in {@link #verify}. */
abstract class Comparison {
    private static final int MOST_SHOWN = 8;

    final Tolerance tolerance;
    private final String noun;
    private final int expectedCount;
    private final int actualCount;

    Comparison(String noun, int expectedCount, int actualCount, Tolerance tolerance) {
        this.noun = noun;
        this.expectedCount = expectedCount;
        this.actualCount = actualCount;
        this.tolerance = tolerance;
    }

    /** Zero for an item that is right, and otherwise the more the further it is off. */
    abstract double excess(int index);

    /** Where a wrong item is, and its two values. */
    abstract String describe(int index);

    /** Throws if any item is wrong, with the user's message in front unless that is empty.
     *
     * @param source the buffer, image or array that the actual items are in
     */
    final void verify(Object source, String message) {
        String prefix = message.isBlank() ? "" : message + " ==> ";
        if (actualCount != expectedCount) {
            throw new AssertionError(
                    prefix + "expected " + expectedCount + " " + noun + ", but there are " + actualCount);
        }
        int[] wrong = IntStream.range(0, actualCount).filter(i -> excess(i) > 0).toArray();
        if (wrong.length > 0) {
            throw new AssertionError(prefix + summary(wrong) + SavedWriter.adviceOn(source, wrong[0]));
        }
    }

    private String summary(int[] wrong) {
        StringBuilder text = new StringBuilder(wrong.length + " of " + actualCount + " " + noun + " differ");
        text.append(tolerance.isExact() ? "" : " by more than " + tolerance);
        Arrays.stream(wrong).limit(MOST_SHOWN).forEach(i -> text.append("\n  ").append(describe(i)));
        if (wrong.length > MOST_SHOWN) {
            int worst = Arrays.stream(wrong)
                    .boxed()
                    .max(Comparator.comparingDouble(this::excess))
                    .orElseThrow();
            text.append("\n  and " + (wrong.length - MOST_SHOWN) + " more");
            text.append(worst > wrong[MOST_SHOWN - 1] ? ", of which the worst is " + describe(worst) : "");
        }
        return text.toString();
    }
}
