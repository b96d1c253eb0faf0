package dev.cruller;

/**
 * The argument for a {@code local} pointer: memory that each work-group gets for itself.
 *
 * @param length how many of what the parameter points to; bytes for a {@code void} pointer
 */
public record Local(long length) {
    /** Room for this many of what the parameter points to. */
    public static Local of(long length) {
        return new Local(length);
    }
}
