package dev.cruller.ir;

/** A value that a block receives from each edge that leads to it, or that the entry block receives from the caller. */
public final class Parameter extends Definition {
    Parameter(Block block, Type type) {
        super(block, type);
    }
}
