package dev.cruller.backend.exec;

/** The numbers from zero up, for generated code to load as vectors. */
@SuppressWarnings("MutablePublicArray")
public final class LaneNumbers {
    private static final int MOST_LANES = 64;

    public static final int[] INTS = new int[MOST_LANES];
    public static final long[] LONGS = new long[MOST_LANES];

    static {
        for (int i = 0; i < MOST_LANES; i++) {
            INTS[i] = i;
            LONGS[i] = i;
        }
    }

    private LaneNumbers() {}
}
