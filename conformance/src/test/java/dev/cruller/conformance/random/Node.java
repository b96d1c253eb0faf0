package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.List;

/** A piece of source, with simpler pieces that may take its place and leave the kernel well-defined. */
final class Node {
    private static final Node NOTHING = text();

    private final List<Object> parts;
    private final List<Node> simpler = new ArrayList<>();
    private Node shown = this;

    private Node(List<Object> parts) {
        this.parts = parts;
    }

    /** Joins nodes and the text of other objects. */
    static Node text(Object... parts) {
        return new Node(List.of(parts));
    }

    static Node sequence(List<?> parts) {
        return new Node(List.copyOf(parts));
    }

    /** Lines that may be left out. */
    static Node optional(Object... parts) {
        return text(text(parts), "\n").or(NOTHING);
    }

    Node or(Node replacement) {
        simpler.add(replacement);
        return this;
    }

    List<Node> simpler() {
        return simpler;
    }

    /** What stands in this node's place, which at first is itself. */
    Node shown() {
        return shown == this ? this : shown.shown();
    }

    /** Takes one of {@link #simpler}, or this node to undo that. */
    void show(Node replacement) {
        shown = replacement;
    }

    List<Node> children() {
        return parts.stream()
                .filter(Node.class::isInstance)
                .map(Node.class::cast)
                .toList();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        appendTo(text);
        return text.toString();
    }

    private void appendTo(StringBuilder text) {
        for (Object part : shown().parts) {
            if (part instanceof Node node) {
                node.appendTo(text);
            } else {
                text.append(part);
            }
        }
    }
}
