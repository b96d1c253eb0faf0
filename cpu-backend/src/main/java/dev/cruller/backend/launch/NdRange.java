package dev.cruller.backend.launch;

/**
 * The work-items of a launch. Past its dimensions, sizes are 1 and offsets 0. Where the local size does not divide
 * the global size, the last group is smaller.
 */
public record NdRange(int dimensions, Extent offset, Extent global, Extent local) {
    /** The most work-items in a group. */
    public static final int MAX_GROUP_SIZE = 1024;

    /** Such as "local id (6, 0, 0) in work-group (1, 0, 0)", for a work-item's global id. */
    public String placeOf(Extent workItem) {
        long[] localId = new long[3];
        long[] groupId = new long[3];
        for (int d = 0; d < 3; d++) {
            localId[d] = (workItem.get(d) - offset.get(d)) % local.get(d);
            groupId[d] = (workItem.get(d) - offset.get(d)) / local.get(d);
        }
        return "local id " + new Extent(localId[0], localId[1], localId[2]) + " in work-group "
                + new Extent(groupId[0], groupId[1], groupId[2]);
    }

    public long groups(int dimension) {
        return Math.ceilDiv(global.get(dimension), local.get(dimension));
    }

    /** The global id of a work-item, from the linear ids of its group and of itself in the group. */
    public Extent workItem(long group, int item) {
        long[] id = new long[3];
        long groups = group;
        long items = item;
        for (int d = 0; d < 3; d++) {
            long first = groups % groups(d) * local.get(d);
            long size = Math.min(local.get(d), global.get(d) - first);
            id[d] = offset.get(d) + first + items % size;
            groups /= groups(d);
            items /= size;
        }
        return new Extent(id[0], id[1], id[2]);
    }
}
