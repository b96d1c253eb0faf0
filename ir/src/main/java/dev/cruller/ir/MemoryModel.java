package dev.cruller.ir;

/**
 * The i32 operands of atomics, fences and barriers, numbered as OpenCL C programs see them. They are operands since a
 * program may compute them. Every atomic runs sequentially consistent across the device, whatever it asks for.
 */
public final class MemoryModel {
    public static final int RELAXED = 0;

    /** The order of OpenCL C 1.x atomics. Programs count on what depends on the result coming after the atomic. */
    public static final int CONSUME = 1;

    public static final int ACQUIRE = 2;
    public static final int RELEASE = 3;
    public static final int ACQ_REL = 4;
    public static final int SEQ_CST = 5;

    public static final int SCOPE_WORK_ITEM = 0;
    public static final int SCOPE_WORK_GROUP = 1;
    public static final int SCOPE_DEVICE = 2;
    public static final int SCOPE_ALL_DEVICES = 3;
    public static final int SCOPE_SUB_GROUP = 4;

    public static final int LOCAL_FENCE = 1;
    public static final int GLOBAL_FENCE = 2;
    public static final int IMAGE_FENCE = 4;

    private MemoryModel() {}

    /** The order of an {@link Op#ATOMIC} or a {@link Op#FENCE}. */
    public static Value order(Instruction instruction) {
        return instruction.operand(instruction.operandCount() - 2);
    }

    /** The scope of an {@link Op#ATOMIC} or a {@link Op#FENCE}. */
    public static Value scope(Instruction instruction) {
        return instruction.operand(instruction.operandCount() - 1);
    }

    public static boolean acquires(int order) {
        return order != RELAXED && order != RELEASE;
    }

    public static boolean releases(int order) {
        return order == RELEASE || order == ACQ_REL || order == SEQ_CST;
    }

    public static boolean spansGroups(int scope) {
        return scope == SCOPE_DEVICE || scope == SCOPE_ALL_DEVICES;
    }
}
