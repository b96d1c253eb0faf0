package dev.cruller.frontend.types;

/** The type of a block. Each use of one is resolved while compiling, so no object has it. */
public record BlockType(FunctionType function) implements CType {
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
        return function.result() + " (^)" + function.parameterList();
    }
}
