package dev.cruller.backend.hotspot;

/** An operator of the vector intrinsics, by its name in the Vector API, with the number that HotSpot has for it. */
public enum LaneOp {
    ABS(0),
    NEG(1),
    SQRT(2),
    BIT_COUNT(3),
    ADD(4),
    SUB(5),
    MUL(6),
    DIV(7),
    MIN(8),
    MAX(9),
    AND(10),
    OR(11),
    XOR(12),
    FMA(13),
    LSHL(14),
    ASHR(15),
    LSHR(16),
    CAST(17),
    ZERO_EXTEND(18),
    REINTERPRET(19),
    TO_LONG(23),
    ROL(24),
    TRAILING_ZEROS_COUNT(29),
    LEADING_ZEROS_COUNT(30),
    SADD(119),
    SSUB(120),
    SUADD(121),
    SUSUB(122),
    UMIN(123),
    UMAX(124),

    EQ(0),
    NE(4),
    LT(3),
    LE(5),
    ULT(19),
    ULE(21),
    ANY_TRUE(4),
    ALL_TRUE(2),

    /** For an intrinsic that does only one thing. */
    NONE(-1),

    /** It tells the fallback of a blend from that of a shuffle, which has the same signature. */
    BLEND(-1);

    public final int code;

    LaneOp(int code) {
        this.code = code;
    }

    public boolean shifts() {
        return this == LSHL || this == ASHR || this == LSHR || this == ROL;
    }
}
