package dev.cruller.ir;

/**
 * What an instruction does. No arithmetic traps, and floating point rounds to nearest even and keeps denormals. Where
 * the source leaves a result undefined, arithmetic still gives the one stated here, and has a {@link Detail.Hazard}.
 */
public enum Op {
    // Two integers of one type give a third. AND, OR and XOR also take truth values.
    ADD(Traits.ARITHMETIC),
    SUB(Traits.ARITHMETIC),
    MUL(Traits.ARITHMETIC),
    MUL_HIGH_S(Traits.ARITHMETIC),
    MUL_HIGH_U(Traits.ARITHMETIC),
    /** A divisor of zero counts as one, here and in the next three. */
    DIV_S(Traits.SLOW_ARITHMETIC),
    DIV_U(Traits.SLOW_ARITHMETIC),
    REM_S(Traits.SLOW_ARITHMETIC),
    REM_U(Traits.SLOW_ARITHMETIC),
    AND(Traits.ARITHMETIC),
    OR(Traits.ARITHMETIC),
    XOR(Traits.ARITHMETIC),
    /** The count has the type of the value and is taken modulo its width, here and in the next three. */
    SHL(Traits.SHIFT),
    SHR_S(Traits.SHIFT),
    SHR_U(Traits.SHIFT),
    ROTATE_LEFT(Traits.SHIFT),
    MIN_S(Traits.ARITHMETIC),
    MAX_S(Traits.ARITHMETIC),
    MIN_U(Traits.ARITHMETIC),
    MAX_U(Traits.ARITHMETIC),

    // One integer gives another of its type. Zero has as many leading and trailing zeros as bits.
    LEADING_ZEROS(Traits.ARITHMETIC),
    TRAILING_ZEROS(Traits.ARITHMETIC),
    BIT_COUNT(Traits.ARITHMETIC),

    // Floats of one type give another.
    FADD(Traits.ARITHMETIC),
    FSUB(Traits.ARITHMETIC),
    FMUL(Traits.ARITHMETIC),
    FDIV(Traits.SLOW_ARITHMETIC),
    FMA(Traits.ARITHMETIC),
    FNEG(Traits.ARITHMETIC),
    FABS(Traits.ARITHMETIC),
    SQRT(Traits.SLOW_ARITHMETIC),
    FLOOR(Traits.ARITHMETIC),

    // Two integers of one type give a truth value. EQ and NE also take pointers, and compare their addresses.
    EQ(Traits.COMPARISON),
    NE(Traits.COMPARISON),
    LT_S(Traits.COMPARISON),
    LE_S(Traits.COMPARISON),
    LT_U(Traits.COMPARISON),
    LE_U(Traits.COMPARISON),

    // Two floats of one type give a truth value. Only FNE holds for a NaN.
    FEQ(Traits.COMPARISON),
    FNE(Traits.COMPARISON),
    FLT(Traits.COMPARISON),
    FLE(Traits.COMPARISON),

    /** A truth value, the result if it holds, and the result if not. */
    SELECT(Traits.ARITHMETIC),

    /** From i32 to i64. */
    EXTEND_S(Traits.ARITHMETIC),
    EXTEND_U(Traits.ARITHMETIC),
    /** From i64 to i32. */
    TRUNCATE(Traits.ARITHMETIC),
    /** From either integer to either float. */
    INT_TO_FLOAT_S(Traits.ARITHMETIC),
    INT_TO_FLOAT_U(Traits.ARITHMETIC),
    /** From either float to either integer, toward zero. It saturates, and a NaN gives zero. */
    FLOAT_TO_INT_S(Traits.ARITHMETIC),
    FLOAT_TO_INT_U(Traits.ARITHMETIC),
    /** From f32 to f64, or back. */
    FLOAT_TO_FLOAT(Traits.ARITHMETIC),
    /** Between an integer and the float of its width. */
    BITCAST(Traits.ARITHMETIC),
    /** From the bits of a half, zero-extended in an i32, to f32. */
    HALF_TO_FLOAT(Traits.ARITHMETIC),
    /** From either float, rounded once, to the bits of a half, zero-extended in an i32. */
    FLOAT_TO_HALF(Traits.ARITHMETIC),

    /** A pointer moved by an i64 count of bytes. It is never checked. */
    OFFSET(Traits.QUERY),
    POINTER_TO_INT(Traits.QUERY),
    INT_TO_POINTER(Traits.QUERY),
    /** The {@link Space} ordinal of a pointer's object as an i32; that of GENERIC if it has none. */
    SPACE_OF(Traits.QUERY),
    /** A {@link Detail.Image} property, as an i64, of the image that a pointer points into. */
    IMAGE_INFO(Traits.QUERY),
    /** A {@link Detail.Range} property of the running work-item, as an i64. No operands. */
    RANGE_INFO(Traits.CHEAP_QUERY),
    /** Made by a back end: the scalar kernel argument that a {@link Detail.Index} names. No operands. */
    ARGUMENT(Traits.CHEAP_QUERY),
    /** Made by a back end: the pointer into an object, given by its i32 number, at an i64 offset. */
    POINTER(Traits.QUERY),
    /** Made by a back end: the i32 number of the object that holds an i64 address. */
    LOCATE(Traits.QUERY),
    /** Made by a back end: a {@link Detail.InWord} operation on two i32, each of which holds several narrow numbers. */
    IN_WORD(Traits.CHEAP_QUERY),
    /** Made by a back end: the i64 address of the object with an i32 number. */
    BASE(Traits.QUERY),
    /** The component of a tuple that a {@link Detail.Index} names. */
    PART(Traits.QUERY),

    /** Reads a {@link Detail.Access} at a pointer. More than one element gives a tuple. */
    LOAD(Traits.EFFECT),
    /** Writes a {@link Detail.Access}: the pointer, then one value per element. */
    STORE(Traits.EFFECT),
    /** A target pointer, a source pointer and an i64 count of bytes. The two may overlap. */
    COPY(Traits.EFFECT),
    /** A pointer, an i32 whose low byte is repeated, and an i64 count of bytes. */
    FILL(Traits.EFFECT),
    /** The variable at an {@link Address} starts a life in which none of its bytes is set. */
    UNSET(Traits.EFFECT),
    /** A {@link Detail.Atomic}: a pointer, the values that its kind lists, and a {@link MemoryModel} order and scope. */
    ATOMIC(Traits.EFFECT),
    /** Orders memory accesses. It takes the flags, the order and the scope of the {@link MemoryModel}. */
    FENCE(Traits.EFFECT),
    /** The time in nanoseconds, as an i64 that never decreases. No operands. */
    CLOCK(Traits.EFFECT),
    /**
     * Waits for the work-items that a {@link Detail.Barrier} names. Its operand is the fence flags. The result
     * is an i64 with a bit for each member of the sub-group that goes on from here with this one.
     */
    BARRIER(Traits.EFFECT),
    /**
     * Formats as OpenCL's {@code printf} and gives its i32 result: a pointer to the format, then the components of
     * the arguments that a {@link Detail.Print} groups.
     */
    PRINT(Traits.EFFECT),
    /** A {@link Detail.Enqueue} operation on the device's queues and events. It gives an i64, and accesses no memory of the kernel's. */
    ENQUEUE(Traits.EFFECT),
    /** Made by a back end: keeps its operand in a {@link Detail.Slot}, for after a barrier. */
    SAVE(Traits.EFFECT),
    /** Made by a back end: what a {@link Detail.Slot} held at the last barrier. No operands. */
    RESTORE(Traits.EFFECT),
    /** Made by a back end: tells the checks what a {@link Detail.Hook} stands for. */
    HOOK(Traits.EFFECT),
    /** Calls a {@link Detail.Callee}. More than one result gives a tuple. */
    CALL(Traits.EFFECT),

    // Notes say what the source meant, and do nothing. One that has a result gives its first operand.

    /** A statement starts here. A {@link Detail.InSight} names its variables, if it has any. No operands. */
    STATEMENT(Traits.NOTE),
    /** The next access is to an element of an array with {@link Detail.Bounds}: a pointer to it, and the i64 index. */
    BOUND(Traits.NOTE),
    /** A value, and a truth value that says if the {@link Detail.Hazard} has made it undefined. */
    UNDEFINED_IF(Traits.PURE_NOTE),
    /** An i64 that must be {@link Detail.Uniform}, and the result of a {@link #BARRIER} of the same work-items. */
    UNIFORM(Traits.NOTE),
    /**
     * A {@link Detail.ImageUse} follows: a pointer to the image, the i32 sampler or zero, and then x, y and z or the
     * layer, all i32 or all f32.
     */
    IMAGE_ACCESS(Traits.NOTE),
    /**
     * The accesses up to {@link #END_COPY} are the work-item's share of an async copy. It takes the i64 event, the
     * target and source pointers, the i64 count and the i64 stride, and gives the copy's event.
     */
    START_COPY(Traits.NOTE),
    END_COPY(Traits.NOTE),
    /** The next barrier waits for the async copies of an i64 event. */
    AWAIT_COPY(Traits.NOTE);

    /** Sets of the traits that the methods below describe. */
    private static final class Traits {
        static final int PURE = 1;
        static final int CHEAP = 2;
        static final int COMPUTES = 4;
        static final int COMPARES = 8;
        static final int NOTE = 16;
        static final int SHIFTS = 32;

        static final int EFFECT = 0;
        static final int QUERY = PURE;
        static final int CHEAP_QUERY = PURE | CHEAP;
        static final int SLOW_ARITHMETIC = PURE | COMPUTES;
        static final int ARITHMETIC = PURE | CHEAP | COMPUTES;
        static final int COMPARISON = ARITHMETIC | COMPARES;
        static final int SHIFT = ARITHMETIC | SHIFTS;
        static final int PURE_NOTE = PURE | CHEAP | NOTE;
    }

    private final int traits;

    Op(int traits) {
        this.traits = traits;
    }

    /** Whether the result depends on the operands and the work-item alone, so that it may be moved or dropped. */
    public boolean isPure() {
        return (traits & Traits.PURE) != 0;
    }

    /** Whether the result is a function of the operands' bits. */
    public boolean isArithmetic() {
        return (traits & Traits.COMPUTES) != 0;
    }

    /** Whether it is pure and takes only a few cycles, so that computing it once too often does no harm. */
    public boolean isCheap() {
        return (traits & Traits.CHEAP) != 0;
    }

    public boolean isComparison() {
        return (traits & Traits.COMPARES) != 0;
    }

    /** Whether its second operand is a count of bits. */
    public boolean isShift() {
        return (traits & Traits.SHIFTS) != 0;
    }

    /** Whether it only tells checks and debuggers what the source meant, so that a back end may drop it. */
    public boolean isNote() {
        return (traits & Traits.NOTE) != 0;
    }
}
