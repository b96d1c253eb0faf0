package dev.cruller.ir;

/** How a function or a variable is seen from other units. */
public enum Linkage {
    /** Only this unit sees it, and its name need not be unique. */
    INTERNAL,
    /** Defined here for every unit. */
    EXPORTED,
    /** Defined here; any number of units may define it, and an exported definition may stand in for it. */
    INLINE,
    /** Defined in another unit. */
    IMPORTED,
    /** Part of the built-in library: shared by all units, listed in none, and never changed once it is complete. */
    BUILT_IN
}
