package dev.cruller.ir;

/** A value that a block computes or receives. Definitions compare by identity. */
public abstract sealed class Definition implements Value permits Parameter, Instruction {
    private final int id;
    private final Type type;
    private Block block;

    Definition(Block block, Type type) {
        this.id = block.function().nextValueId();
        this.type = type;
        this.block = block;
    }

    /** A number below {@link Function#valueCount()} that no other definition of the function has. */
    public final int id() {
        return id;
    }

    @Override
    public final Type type() {
        return type;
    }

    public final Block block() {
        return block;
    }

    final void moveTo(Block target) {
        block = target;
    }

    @Override
    public final String toString() {
        return "%" + id;
    }
}
