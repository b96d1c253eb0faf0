package dev.cruller.frontend.preprocess;

import dev.cruller.ir.build.Diagnostics;
import java.util.ArrayList;
import java.util.List;

/** The open {@code #if} groups of one file. */
final class Conditionals {
    private final Diagnostics diagnostics;
    private final List<Group> groups = new ArrayList<>();

    private enum State {
        /** No branch has been taken yet. */
        SEEKING,
        TAKING,
        /** An earlier branch was taken, or the whole group lies in a skipped one. */
        DONE
    }

    private record Group(Token start, State state, boolean hasElse) {}

    Conditionals(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    boolean isSkipping() {
        return !groups.isEmpty() && groups.getLast().state() != State.TAKING;
    }

    /** Whether the condition of the branch just begun matters. */
    boolean isSeeking() {
        return !groups.isEmpty() && groups.getLast().state() == State.SEEKING;
    }

    void open(Token directive) {
        groups.add(new Group(directive, isSkipping() ? State.DONE : State.SEEKING, false));
    }

    /** Begins an {@code #elif} or {@code #else} branch. */
    void nextBranch(Token directive) {
        if (isOpen(directive)) {
            Group group = groups.removeLast();
            if (group.hasElse()) {
                diagnostics.error(directive.location(), "#" + directive.text() + " after #else");
            }
            State state = group.state() == State.SEEKING ? State.SEEKING : State.DONE;
            groups.add(new Group(group.start(), state, directive.is("else")));
        }
    }

    void takeBranch() {
        Group group = groups.removeLast();
        groups.add(new Group(group.start(), State.TAKING, group.hasElse()));
    }

    void close(Token directive) {
        if (isOpen(directive)) {
            groups.removeLast();
        }
    }

    void endOfFile() {
        while (!groups.isEmpty()) {
            Token start = groups.removeLast().start();
            diagnostics.error(start.location(), "#" + start.text() + " without #endif");
        }
    }

    private boolean isOpen(Token directive) {
        if (groups.isEmpty()) {
            diagnostics.error(directive.location(), "#" + directive.text() + " without #if");
        }
        return !groups.isEmpty();
    }
}
