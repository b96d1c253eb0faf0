package dev.cruller.backend.jvm;

import java.util.List;

/** A static method to generate. All take the same one parameter. Routines compare by identity. */
public final class Routine {
    private final String name;
    private final List<Stmt> body;
    private final List<JumpTarget> exits;

    public Routine(String name, List<Stmt> body) {
        this(name, body, List.of());
    }

    /** A part of a longer method, which may jump to labels in its callers. */
    Routine(String name, List<Stmt> body, List<JumpTarget> exits) {
        this.name = name;
        this.body = body;
        this.exits = exits;
    }

    public String name() {
        return name;
    }

    public List<Stmt> body() {
        return body;
    }

    /** The method returns 0 at its end, and {@code i + 1} to jump to the label at {@code i}. */
    List<JumpTarget> exits() {
        return exits;
    }
}
