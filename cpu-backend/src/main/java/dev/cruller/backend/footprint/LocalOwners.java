package dev.cruller.backend.footprint;

import java.util.Arrays;
import java.util.List;

/** Which work-item of a group may reach each byte of a local object by some accesses. */
final class LocalOwners {
    private static final int MOST_BYTES = 1 << 18;
    private static final int LONGEST_ACCESS = 128;
    private static final short NOBODY = 0;
    private static final short SEVERAL = -1;

    /** One more than the work-item's number. */
    private short[] owners = {};

    private boolean isComplete = true;

    /** An access has a footprint for each work-item. */
    LocalOwners(List<Footprint[]> accesses) {
        for (Footprint[] access : accesses) {
            for (int item = 0; item < access.length && isComplete; item++) {
                add(access[item], (short) (item + 1));
            }
        }
    }

    private void add(Footprint footprint, short owner) {
        long[] offsets = footprint.offsets();
        isComplete = offsets != null && footprint.size() <= LONGEST_ACCESS;
        for (int i = 0; offsets != null && i < offsets.length && isComplete; i++) {
            isComplete = offsets[i] < MOST_BYTES;
            for (long at = Math.max(offsets[i], 0); isComplete && at < offsets[i] + footprint.size(); at++) {
                owners = at < owners.length ? owners : Arrays.copyOf(owners, 2 * (int) at + 1);
                owners[(int) at] = isLeftTo(owner, at) ? owner : SEVERAL;
            }
        }
    }

    private boolean isLeftTo(int owner, long at) {
        return owners[(int) at] == NOBODY || owners[(int) at] == owner;
    }

    /** Whether no work-item reaches a byte by another access that any other has here. */
    boolean areAvoidedBy(Footprint[] access) {
        for (int item = 0; item < access.length; item++) {
            if (!isComplete || !(access[item].offsets() instanceof long[] offsets)) {
                return false;
            }
            for (long offset : offsets) {
                for (long at = Math.max(offset, 0); at < owners.length && at < offset + access[item].size(); at++) {
                    if (!isLeftTo(item + 1, at)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
