package dev.cruller.backend.analysis;

import dev.cruller.ir.Block;
import dev.cruller.ir.Edge;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cycle with one way in. */
public final class Loop {
    private final Block header;
    private final List<Block> blocks = new ArrayList<>();
    private @Nullable Loop parent;
    private boolean innermost = true;

    Loop(Block header) {
        this.header = header;
    }

    public Block header() {
        return header;
    }

    /** In the graph's order, those of inner loops included. */
    public List<Block> blocks() {
        return blocks;
    }

    public @Nullable Loop parent() {
        return parent;
    }

    public boolean isInnermost() {
        return innermost;
    }

    /** The block that leads back to the header. A canonical loop has only one. */
    public Block latch() {
        return blocks.getLast();
    }

    /** The edge from the latch to the header. */
    public Edge backEdge() {
        List<Edge> edges = latch().terminator().edges();
        return edges.getFirst().target() == header ? edges.getFirst() : edges.getLast();
    }

    Loop outermost() {
        Loop loop = this;
        while (loop.parent != null) {
            loop = loop.parent;
        }
        return loop;
    }

    void nestIn(Loop outer) {
        parent = outer;
        outer.innermost = false;
    }
}
