package dev.cruller.backend.check;

/**
 * How instrumented code says, in one int, why a value is unset or undefined. Zero stands for a sound value. Of two
 * origins the greater is the one to report: the graver, or else the one that was numbered first.
 */
public final class Origins {
    /** Raised for as long as an unset value has only been moved. Computing with it lowers this. */
    public static final int COPIED = 1;

    /** Without it, a use gets only a warning. */
    public static final int GRAVE = 1 << 29;

    private static final int UNSET = 1 << 30;
    private static final int OBJECTS = 1 << 9;
    private static final int NUMBER_SHIFT = 10;

    /** The most {@link ValueOrigin}s that a launch can tell apart. */
    static final int COUNT = (1 << 19) - 1;

    private Origins() {}

    /** Takes the number that {@link CheckPlan#number(ValueOrigin)} gave. */
    public static int unset(int number) {
        return UNSET | COPIED | undefined(number);
    }

    /** Takes the number that {@link CheckPlan#number(ValueOrigin)} gave. */
    public static int undefined(int number) {
        return GRAVE | ((COUNT - number) << NUMBER_SHIFT);
    }

    /** For a read of an object that nothing had written. */
    static int unset(int number, int object) {
        return unset(number) | (object < OBJECTS ? object << 1 : 0);
    }

    static int number(int origin) {
        return COUNT - ((origin >>> NUMBER_SHIFT) & COUNT);
    }

    /** Zero if there is none. */
    static int object(int origin) {
        return (origin >>> 1) & (OBJECTS - 1);
    }
}
