package dev.cruller.ir;

/** A pointer to the first byte of a variable. */
public record Address(Variable variable) implements Value {
    @Override
    public Type type() {
        return Type.POINTER;
    }

    // A record's own methods would link method handles, which a first build cannot afford.
    @Override
    public boolean equals(Object other) {
        return other instanceof Address that && variable.equals(that.variable);
    }

    @Override
    public int hashCode() {
        return variable.hashCode();
    }
}
