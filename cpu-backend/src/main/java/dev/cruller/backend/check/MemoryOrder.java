package dev.cruller.backend.check;

/** The values of OpenCL C's {@code memory_order} and {@code memory_scope}. */
public final class MemoryOrder {
    public static final int RELAXED = 0;
    public static final int ACQUIRE = 2;
    public static final int RELEASE = 3;
    public static final int SEQ_CST = 5;

    public static final int SCOPE_DEVICE = 2;
    private static final int SCOPE_ALL_DEVICES = 3;

    private MemoryOrder() {}

    static boolean acquires(int order) {
        return order != RELAXED && order != RELEASE;
    }

    public static boolean releases(int order) {
        return order >= RELEASE;
    }

    static boolean spansGroups(int scope) {
        return scope == SCOPE_DEVICE || scope == SCOPE_ALL_DEVICES;
    }
}
