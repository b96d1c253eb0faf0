package dev.cruller.frontend.check;

import dev.cruller.frontend.ir.Location;
import dev.cruller.frontend.typed.Label;
import dev.cruller.frontend.typed.Stmt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The named labels of one function. */
final class Labels {
    private final Context context;
    private final Map<String, Label> labels = new HashMap<>();
    private final Map<String, Site> definitions = new HashMap<>();
    private final List<Site> jumps = new ArrayList<>();
    /** A number for each statement expression that is open. */
    private final List<Integer> enclosing = new ArrayList<>();

    private int expressionCount;

    private record Site(String name, List<Integer> enclosing, Location location) {}

    Labels(Context context) {
        this.context = context;
    }

    void enterExpression() {
        enclosing.add(expressionCount++);
    }

    void leaveExpression() {
        enclosing.removeLast();
    }

    Stmt define(String name, Location location) {
        Site previous = definitions.putIfAbsent(name, new Site(name, List.copyOf(enclosing), location));
        if (previous != null) {
            context.error(location, "redefinition of the label '" + name + "'");
            context.note(previous.location(), "the previous one is here");
        }
        return new Stmt.Mark(label(name), location);
    }

    Stmt jump(String name, Location location) {
        jumps.add(new Site(name, List.copyOf(enclosing), location));
        return new Stmt.Goto(label(name), location);
    }

    private Label label(String name) {
        labels.putIfAbsent(name, new Label());
        return Objects.requireNonNull(labels.get(name));
    }

    /** Reports the jumps that lead nowhere, or into the middle of an expression. */
    void checkJumps() {
        for (Site jump : jumps) {
            Site target = definitions.get(jump.name());
            if (target == null) {
                context.error(jump.location(), "use of undeclared label '" + jump.name() + "'");
            } else if (!jump.enclosing().containsAll(target.enclosing())) {
                context.error(jump.location(), "cannot jump into a statement expression");
            }
        }
    }
}
