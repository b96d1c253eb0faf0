package dev.cruller.backend.hotspot;

/** A vector or mask as an object. Code that C2 has compiled keeps it in a register instead. */
public interface Lanes {
    /** An array with the lanes, of booleans for a mask. Nothing changes it. */
    Object elements();

    /** Another of the same species. */
    Lanes with(Object elements);
}
