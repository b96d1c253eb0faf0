package dev.cruller.backend.launch;

/**
 * The work-items of a launch. Past its dimensions, sizes are 1 and offsets 0. Where the local size does not divide
 * the global size, the last group is smaller.
 */
public record NdRange(int dimensions, Extent offset, Extent global, Extent local) {
    /** The most work-items in a group. */
    public static final int MAX_GROUP_SIZE = 1024;

    public long groups(int dimension) {
        return Math.ceilDiv(global.get(dimension), local.get(dimension));
    }
}
