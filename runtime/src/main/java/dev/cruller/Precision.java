package dev.cruller;

/** How exact a kernel's floating point is. Either way, the same arguments always give the same bits. */
public enum Precision {
    /** Division and square roots are correctly rounded, and math functions are well inside their limits. */
    BEST,
    /** Results err as far as the specification allows, so that a test which passes has tolerances for any device. */
    WORST
}
