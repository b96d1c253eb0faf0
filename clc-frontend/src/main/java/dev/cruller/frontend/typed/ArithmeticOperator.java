package dev.cruller.frontend.typed;

/** The operators that give a value of their operands' type. A shift count is taken modulo that type's width. */
public enum ArithmeticOperator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    AND,
    OR,
    XOR,
    SHIFT_LEFT,
    SHIFT_RIGHT;

    public boolean needsIntegers() {
        return compareTo(REMAINDER) >= 0;
    }
}
