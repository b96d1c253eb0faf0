package dev.cruller.frontend.ir;

/** A pointer to the first byte of a variable. */
public record Address(Variable variable) implements Value {
    @Override
    public Type type() {
        return Type.POINTER;
    }
}
