package dev.cruller.ir;

import java.util.ArrayList;
import java.util.List;

/** A way into a block, with a value for each of its parameters. Passes edit it in place. */
public final class Edge {
    private Block target;
    private final List<Value> arguments;

    public Edge(Block target, List<? extends Value> arguments) {
        this.target = target;
        this.arguments = new ArrayList<>(arguments);
    }

    public Edge(Block target, Value... arguments) {
        this(target, List.of(arguments));
    }

    public Block target() {
        return target;
    }

    public void setTarget(Block target) {
        this.target = target;
    }

    public List<Value> arguments() {
        return arguments;
    }
}
