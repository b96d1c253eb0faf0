package dev.cruller.frontend.ir;

import java.util.List;

/** The part of an instruction that is fixed when it is compiled. */
public sealed interface Detail {
    Detail NONE = None.INSTANCE;

    /** For operations that need no detail. */
    enum None implements Detail {
        INSTANCE
    }

    /** A component of a tuple. */
    record Index(int value) implements Detail {}

    /** A place for one value, in each work-item or once in the group. */
    record Slot(int index, boolean perItem) implements Detail {}

    /** An event that a check watches, or if it is not for each work-item, a question that one may ask for many. */
    record Hook(String name, boolean perItem) implements Detail {
        public Hook(String name) {
            this(name, true);
        }
    }

    /** The function that a call runs. */
    record Callee(Function function) implements Detail {}

    /**
     * Adjacent elements that are read or written as one.
     *
     * @param alignment what the source type promises, in bytes; the access works at any address
     */
    record Access(Element element, int count, Space space, int alignment, boolean isVolatile) implements Detail {
        public int size() {
            return element.size() * count;
        }
    }

    /** A sequentially consistent operation on a 32- or 64-bit integer. All but a store give the old value. */
    record Atomic(Kind kind, Element element, Space space) implements Detail {
        /** After the pointer, LOAD takes nothing, COMPARE_EXCHANGE the expected and the new value, the rest one. */
        public enum Kind {
            LOAD,
            STORE,
            EXCHANGE,
            COMPARE_EXCHANGE,
            ADD,
            AND,
            OR,
            XOR,
            MIN_S,
            MAX_S,
            MIN_U,
            MAX_U
        }
    }

    /** Whom a barrier waits for. */
    enum Barrier implements Detail {
        WORK_GROUP,
        SUB_GROUP,
        /** Those members of the sub-group that took the same path here. */
        ACTIVE,
        /** Nobody: the others only get a turn. */
        YIELD
    }

    /** A property of the launch, in a dimension from 0 to 2. Past the launch's own dimensions, sizes are 1. */
    record Range(Property property, int dimension) implements Detail {
        /** The last two have only dimension 0. Sub-groups are runs of consecutive local linear ids. */
        public enum Property {
            GLOBAL_ID,
            LOCAL_ID,
            GROUP_ID,
            GLOBAL_SIZE,
            GLOBAL_OFFSET,
            LOCAL_SIZE,
            ENQUEUED_LOCAL_SIZE,
            GROUP_COUNT,
            DIMENSIONS,
            MAX_SUB_GROUP_SIZE;

            /** The length of a table with three dimensions of each property. */
            public static final int TABLE_SIZE = 3 * values().length;

            /** The place in such a table. */
            public int index(int dimension) {
                return ordinal() * 3 + dimension;
            }
        }
    }

    /**
     * A property of an image. A pointer to an image points to its first texel. Extents that its type lacks are 1.
     * Pitches are in bytes, and the layers of any array lie a slice pitch apart. The format is in the host's
     * {@code CL_*} codes, and is a constant in the code that runs.
     */
    enum Image implements Detail {
        WIDTH,
        HEIGHT,
        DEPTH,
        LAYERS,
        ROW_PITCH,
        SLICE_PITCH,
        CHANNEL_ORDER,
        CHANNEL_TYPE
    }

    /** The number of components in each argument after the format. A half is passed as a float. */
    record Print(List<Integer> widths) implements Detail {}
}
