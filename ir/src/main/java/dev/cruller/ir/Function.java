package dev.cruller.ir;

import java.util.ArrayList;
import java.util.List;

/** A signature and, unless it is imported, a body whose first block is the entry. No edge leads to the entry. */
public final class Function {
    private final String name;
    private final List<Type> parameters;
    private final List<Type> results;
    private final Location location;
    private final List<Block> blocks = new ArrayList<>();
    private Linkage linkage;
    private boolean assumesFinite;
    private int valueCount;
    private int blockCount;

    public Function(String name, List<Type> parameters, List<Type> results, Linkage linkage, Location location) {
        this.name = name;
        this.parameters = List.copyOf(parameters);
        this.results = List.copyOf(results);
        this.linkage = linkage;
        this.location = location;
    }

    /** A function like this one, with no blocks yet. */
    public Function emptyCopy() {
        Function copy = new Function(name, parameters, results, linkage, location);
        copy.assumesFinite = assumesFinite;
        return copy;
    }

    public String name() {
        return name;
    }

    public List<Type> parameters() {
        return parameters;
    }

    public List<Type> results() {
        return results;
    }

    public Linkage linkage() {
        return linkage;
    }

    public void setLinkage(Linkage linkage) {
        this.linkage = linkage;
    }

    /** Whether it was built with fast math, so that a NaN or an infinity makes any result undefined. */
    public boolean assumesFinite() {
        return assumesFinite;
    }

    public void setAssumesFinite(boolean assumesFinite) {
        this.assumesFinite = assumesFinite;
    }

    public Location location() {
        return location;
    }

    /** The blocks, in any order after the entry. Some may be unreachable. */
    public List<Block> blocks() {
        return blocks;
    }

    public Block entry() {
        return blocks.getFirst();
    }

    /** Adds a block. The first one is the entry, and comes with the function's parameters. */
    public Block addBlock() {
        Block block = new Block(this, blockCount++);
        if (blocks.isEmpty()) {
            for (Type type : parameters) {
                block.addParameter(type);
            }
        }
        blocks.add(block);
        return block;
    }

    public int valueCount() {
        return valueCount;
    }

    public int blockCount() {
        return blockCount;
    }

    int nextValueId() {
        return valueCount++;
    }

    @Override
    public String toString() {
        return "@" + name;
    }
}
