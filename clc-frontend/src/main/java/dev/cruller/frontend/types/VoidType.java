package dev.cruller.frontend.types;

/** {@code void}. As in GNU C, a pointer to it moves by bytes. */
public enum VoidType implements CType {
    VOID;

    @Override
    public long size() {
        return 1;
    }

    @Override
    public boolean isComplete() {
        return false;
    }

    @Override
    public String toString() {
        return "void";
    }
}
