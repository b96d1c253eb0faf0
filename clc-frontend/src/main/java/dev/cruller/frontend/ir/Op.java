package dev.cruller.frontend.ir;

/** What an instruction does. No arithmetic traps, and floating point rounds to nearest even and keeps denormals. */
public enum Op {
    // Two integers of one type give a third. AND, OR and XOR also take truth values.
    ADD,
    SUB,
    MUL,
    MUL_HIGH_S,
    MUL_HIGH_U,
    /** A divisor of zero counts as one, here and in the next three. */
    DIV_S,
    DIV_U,
    REM_S,
    REM_U,
    AND,
    OR,
    XOR,
    /** The count has the type of the value and is taken modulo its width, here and in the next three. */
    SHL,
    SHR_S,
    SHR_U,
    ROTATE_LEFT,
    MIN_S,
    MAX_S,
    MIN_U,
    MAX_U,

    // One integer gives another of its type. Zero has as many leading and trailing zeros as bits.
    LEADING_ZEROS,
    TRAILING_ZEROS,
    BIT_COUNT,

    // Floats of one type give another.
    FADD,
    FSUB,
    FMUL,
    FDIV,
    FMA,
    FNEG,
    FABS,
    SQRT,

    // Two integers of one type give a truth value. EQ and NE also take pointers, and compare their addresses.
    EQ,
    NE,
    LT_S,
    LE_S,
    LT_U,
    LE_U,

    // Two floats of one type give a truth value. Only FNE holds for a NaN.
    FEQ,
    FNE,
    FLT,
    FLE,

    /** A truth value, the result if it holds, and the result if not. */
    SELECT,

    /** From i32 to i64. */
    EXTEND_S,
    EXTEND_U,
    /** From i64 to i32. */
    TRUNCATE,
    /** From either integer to either float. */
    INT_TO_FLOAT_S,
    INT_TO_FLOAT_U,
    /** From either float to either integer, toward zero. It saturates, and a NaN gives zero. */
    FLOAT_TO_INT_S,
    FLOAT_TO_INT_U,
    /** From f32 to f64, or back. */
    FLOAT_TO_FLOAT,
    /** Between an integer and the float of its width. */
    BITCAST,
    /** From the bits of a half, zero-extended in an i32, to f32. */
    HALF_TO_FLOAT,
    /** From either float, rounded once, to the bits of a half, zero-extended in an i32. */
    FLOAT_TO_HALF,

    /** A pointer moved by an i64 count of bytes. It is never checked. */
    OFFSET,
    POINTER_TO_INT,
    INT_TO_POINTER,
    /** The {@link Space} ordinal of a pointer's object as an i32; that of GENERIC if it has none. */
    SPACE_OF,
    /** A {@link Detail.Image} property, as an i64, of the image that a pointer points into. */
    IMAGE_INFO,
    /** A {@link Detail.Range} property of the running work-item, as an i64. No operands. */
    RANGE_INFO,
    /** Made by a back end: the scalar kernel argument that a {@link Detail.Index} names. No operands. */
    ARGUMENT,
    /** Made by a back end: the pointer into an object, given by its i32 number, at an i64 offset. */
    POINTER,
    /** Made by a back end: the i32 number of the object that holds an i64 address. */
    LOCATE,
    /** Made by a back end: the i64 address of the object with an i32 number. */
    BASE,
    /** The component of a tuple that a {@link Detail.Index} names. */
    PART,

    /** Reads a {@link Detail.Access} at a pointer. More than one element gives a tuple. */
    LOAD,
    /** Writes a {@link Detail.Access}: the pointer, then one value per element. */
    STORE,
    /** A target pointer, a source pointer and an i64 count of bytes. The two may overlap. */
    COPY,
    /** A pointer, an i32 whose low byte is repeated, and an i64 count of bytes. */
    FILL,
    /** The variable at an {@link Address} starts a life in which none of its bytes is set. */
    UNSET,
    /** A {@link Detail.Atomic} at a pointer, with the operands that its kind lists. */
    ATOMIC,
    /** Orders memory accesses. Its operand is the i32 set of {@code CLK_*_MEM_FENCE} flags. */
    FENCE,
    /**
     * Waits for the work-items that a {@link Detail.Barrier} names. Its operand is that of {@link #FENCE}. The result
     * is an i64 with a bit for each member of the sub-group that goes on from here with this one.
     */
    BARRIER,
    /**
     * Formats as OpenCL's {@code printf} and gives its i32 result: a pointer to the format, then the components of
     * the arguments that a {@link Detail.Print} groups.
     */
    PRINT,
    /** Made by a back end: keeps its operand in a {@link Detail.Slot}, for after a barrier. */
    SAVE,
    /** Made by a back end: what a {@link Detail.Slot} held at the last barrier. No operands. */
    RESTORE,
    /** Made by a back end: tells the checks what a {@link Detail.Hook} names. It takes and gives any scalars. */
    HOOK,
    /** Calls a {@link Detail.Callee}. More than one result gives a tuple. */
    CALL;

    /** Whether the result depends on the operands and the work-item alone, so that it may be moved or dropped. */
    public boolean isPure() {
        return compareTo(PART) <= 0;
    }

    /** Whether the result is a function of the operands' bits. */
    public boolean isArithmetic() {
        return compareTo(FLOAT_TO_HALF) <= 0;
    }

    /** Whether it is pure and takes only a few cycles, so that computing it once too often does no harm. */
    public boolean isCheap() {
        return switch (this) {
            case RANGE_INFO, ARGUMENT -> true;
            case DIV_S, DIV_U, REM_S, REM_U, FDIV, SQRT -> false;
            default -> isArithmetic();
        };
    }

    public boolean isComparison() {
        return compareTo(EQ) >= 0 && compareTo(FLE) <= 0;
    }
}
