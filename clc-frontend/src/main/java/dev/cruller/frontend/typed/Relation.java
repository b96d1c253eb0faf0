package dev.cruller.frontend.typed;

/** The comparison operators. */
public enum Relation {
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL;

    public boolean isEquality() {
        return this == EQUAL || this == NOT_EQUAL;
    }
}
