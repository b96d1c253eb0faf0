package dev.cruller.backend.exec;

import dev.cruller.backend.launch.NdRange;
import java.util.SplittableRandom;

/** The order in which shuffled code runs the work-items of a group. Each region gets a new one. */
public final class ShuffledItemOrder {
    private final Frame frame;
    private final SplittableRandom random;
    private final int[] items = new int[NdRange.MAX_GROUP_SIZE];
    private int left;

    ShuffledItemOrder(Frame frame, long seed) {
        this.frame = frame;
        random = new SplittableRandom(seed);
    }

    void startRegion() {
        left = frame.width * frame.height * frame.depth;
        for (int item = 0; item < left; item++) {
            items[item] = item;
        }
    }

    /** Moves the frame to a work-item that has not had its turn, and says how many more there are. */
    public int draw() {
        int drawn = random.nextInt(left);
        int item = items[drawn];
        items[drawn] = items[--left];
        frame.x = item % frame.width;
        frame.y = item / frame.width % frame.height;
        frame.z = item / frame.width / frame.height;
        return left;
    }
}
