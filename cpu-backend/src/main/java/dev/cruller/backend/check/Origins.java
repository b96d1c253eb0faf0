package dev.cruller.backend.check;

import java.util.Arrays;

/**
 * Which bytes of one private or local object are unset, and why. An origin is zero for what is set. Otherwise it names
 * a point, and the object that was read there unless the point says it all.
 */
public final class Origins {
    /** Local memory as a group finds it. Whoever reads it becomes the origin. */
    static final int FRESH = -1;

    private static final int OBJECT_BITS = 9;

    private final int[] bytes;
    private final int size;
    private final int itemStride;
    private final int laneStride;
    private int unset;

    /** A private object has a copy for each work-item if those run by turns, and otherwise for each lane. */
    Origins(int size, int items, int lanes) {
        this.size = size;
        bytes = new int[Math.multiplyExact(size, Math.max(Math.max(items, lanes), 1))];
        itemStride = items > 0 ? size : 0;
        laneStride = lanes > 0 ? size : 0;
    }

    public static int at(int point) {
        return (point + 1) << OBJECT_BITS;
    }

    static int at(int point, int object) {
        return at(point) | (object < 1 << OBJECT_BITS ? object : 0);
    }

    static int point(int origin) {
        return (origin >>> OBJECT_BITS) - 1;
    }

    static int object(int origin) {
        return origin & ((1 << OBJECT_BITS) - 1);
    }

    boolean areAllSet() {
        return unset == 0;
    }

    int index(int item, int lane, long offset) {
        return item * itemStride + lane * laneStride + (int) offset;
    }

    int get(int index) {
        return bytes[index];
    }

    void set(int index, int length, int origin) {
        for (int i = index; i < index + length; i++) {
            unset += (origin == 0 ? 0 : 1) - (bytes[i] == 0 ? 0 : 1);
            bytes[i] = origin;
        }
    }

    void refresh() {
        Arrays.fill(bytes, FRESH);
        unset = size;
    }
}
