package dev.cruller.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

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

    /** An event that a check watches. A back end defines its own. */
    non-sealed interface Hook extends Detail {
        /** Its name in the text form. */
        String label();

        /** If not, it is a question that one work-item may ask for many. */
        boolean perItem();

        boolean fits(Type result, List<Type> operands);

        /** Whether its first operand is a truth value, without which it does nothing and gives zero. */
        default boolean isGuarded() {
            return false;
        }
    }

    /** An operation on each 8- or 16-bit element of two words. A comparison sets all bits of an element, or none. */
    record InWord(Kind kind, Element element) implements Detail {
        /** The element says whether the numbers are signed. */
        public enum Kind {
            ADD,
            SUB,
            MUL,
            MIN,
            MAX,
            ADD_SATURATED,
            SUB_SATURATED,
            EQUAL,
            LESS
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

    /** An operation on a 32- or 64-bit integer. All but a store give the old value. */
    record Atomic(Atomic.Kind kind, Element element, Space space) implements Detail {
        /** What it does to the integer. */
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
            MAX_U;

            /** The operands between the pointer and the order. Of two, the first is the expected value. */
            public int valueCount() {
                return this == LOAD ? 0 : this == COMPARE_EXCHANGE ? 2 : 1;
            }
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

        // A record's own methods would link method handles, which a first build cannot afford.
        @Override
        public boolean equals(Object other) {
            return other instanceof Range that && property == that.property && dimension == that.dimension;
        }

        @Override
        public int hashCode() {
            return property.index(dimension);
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

    /**
     * A step of device-side enqueue. A command is put together as a draft, from {@link Kind#OPEN} to {@link Kind#CLOSE}. A range is
     * its dimensions, and then three offsets, global sizes and local sizes, of which the last are zero if the device is to choose.
     *
     * @param block the function of the {@linkplain KernelSignature#isBlock kernel} that {@link Kind#KERNEL} enqueues; else null
     */
    record Enqueue(Enqueue.Kind kind, @Nullable Function block) implements Detail {
        /** Each with its operands and its result. */
        public enum Kind {
            DEFAULT_QUEUE,
            /** The queue, the flags, and whether an event is wanted and the wait list suits its count. Gives the draft. */
            OPEN,
            /** The draft and a range. */
            RANGE,
            /** The draft and an event. */
            WAIT,
            /** The draft, and the block's arguments as for a call, but with an i64 size for each pointer to local memory. */
            KERNEL,
            /** The draft. */
            MARKER,
            /** The draft. Gives its event, or zero. */
            EVENT,
            /** The draft. Gives its status. */
            CLOSE,
            USER_EVENT,
            /** This and the next two take an event. */
            IS_VALID,
            RETAIN,
            RELEASE,
            /** A user event and its status. */
            SET_STATUS,
            /** An event, and 0 or 1. Gives the time to its kernel's end or to its completion, or zero before that. */
            TIME,
            /** An event, and a pointer to where both times go when it completes. */
            WATCH_TIMES,
            /** This and the next two give what holds for any block. */
            LARGEST_GROUP,
            GROUP_MULTIPLE,
            SUB_GROUP_SIZE,
            /** A range. Gives the work-items in a group. */
            GROUP_SIZE
        }
    }

    /**
     * What makes a result undefined in the source.
     *
     * @param type that of the result, as the source has it
     */
    record Hazard(Hazard.Kind kind, DataLayout.Scalar type) implements Detail {
        /** The first three also stand on arithmetic, where the condition follows from the operation. */
        public enum Kind {
            /** A signed sum, difference or product does not fit. */
            OVERFLOW,
            /** The divisor is zero, or the quotient of signed integers does not fit. */
            DIVISION,
            /** A float is a NaN, or does not fit the integer that it is converted to. */
            CONVERSION,
            /** The value is taken from a work-item that does not exist or is not active. */
            MISSING_LANE,
            /** A sub-group reads or writes a block at an address that is not aligned for that. */
            MISPLACED_BLOCK,
            /** A factor of a 24-bit multiplication needs more bits. */
            WIDE_FACTOR,
            REVERSED_BOUNDS,
            /** A minimum or maximum that says nothing of NaNs gets one. */
            NAN_COMPARED,
            /** The weight of a blend lies outside 0 to 1. */
            EXTRAPOLATION,
            /** Any other argument for which a built-in function is not defined. */
            OUTSIDE_DOMAIN,
            /** A function that assumes finite numbers has met another. */
            NOT_FINITE,
            /** Such a function has only asked whether a number is below an infinity, or above. */
            INFINITE_BOUND,
            /** As {@link #OVERFLOW}, but of constants, which every compiler wraps. */
            CONSTANT_OVERFLOW
        }
    }

    /** The last declared of the variables that a statement can see. {@link Variable#outer} leads to the rest. */
    record InSight(Variable variable) implements Detail {}

    /**
     * An array or a vector that the source subscripts.
     *
     * @param name of the variable or member, or empty
     * @param stride the size of an element
     * @param mayBeHeader whether it ends a struct that was reached through a plain pointer. Such a struct may head a
     *     buffer, and the array then goes on to the buffer's end.
     */
    record Bounds(String name, long length, long stride, boolean mayBeHeader) implements Detail {}

    /**
     * An argument that must be the same in all the work-items that a barrier waits for.
     *
     * @param argument what it is, in a word
     */
    record Uniform(Barrier among, String argument) implements Detail {}

    /** The image function that the source calls. */
    record ImageUse(boolean writes, DataLayout.Scalar component) implements Detail {}
}
