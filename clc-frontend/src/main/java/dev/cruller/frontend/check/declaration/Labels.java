package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.typed.Label;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The named labels of one function. */
final class Labels {
    private final UnitContext context;
    private final Map<Key, Label> labels = new HashMap<>();
    private final Map<Key, Site> definitions = new HashMap<>();
    private final List<Site> jumps = new ArrayList<>();
    /** A number for each statement expression that is open. */
    private final List<Integer> enclosing = new ArrayList<>();

    /** The labels that each open block keeps to itself. */
    private final List<List<Key>> blocks = new ArrayList<>();

    private int expressionCount;
    private int blockCount;

    /** A name, and the number of the block that owns it, or 0 for the function. */
    private record Key(String name, int block) {}

    private record Site(Key key, List<Integer> enclosing, Location location) {}

    Labels(UnitContext context) {
        this.context = context;
    }

    void enterExpression() {
        enclosing.add(expressionCount++);
    }

    void leaveExpression() {
        enclosing.removeLast();
    }

    void enterBlock(List<String> ownLabels) {
        List<Key> keys = new ArrayList<>();
        blockCount++;
        for (String name : ownLabels) {
            keys.add(new Key(name, blockCount));
        }
        blocks.add(keys);
    }

    void leaveBlock() {
        blocks.removeLast();
    }

    private Key key(String name) {
        for (List<Key> block : blocks.reversed()) {
            for (Key key : block) {
                if (key.name().equals(name)) {
                    return key;
                }
            }
        }
        return new Key(name, 0);
    }

    Stmt define(String name, Location location) {
        Site previous = definitions.putIfAbsent(key(name), new Site(key(name), List.copyOf(enclosing), location));
        if (previous != null) {
            context.error(location, "redefinition of the label '" + name + "'");
            context.note(previous.location(), "the previous one is here");
        }
        return new Stmt.Mark(label(name), location);
    }

    Stmt jump(String name, Location location) {
        jumps.add(new Site(key(name), List.copyOf(enclosing), location));
        return new Stmt.Goto(label(name), location);
    }

    private Label label(String name) {
        labels.putIfAbsent(key(name), new Label());
        return Objects.requireNonNull(labels.get(key(name)));
    }

    /** Reports the jumps that lead nowhere, or into the middle of an expression. */
    void checkJumps() {
        for (Site jump : jumps) {
            Site target = definitions.get(jump.key());
            if (target == null) {
                context.error(
                        jump.location(),
                        "use of undeclared label '" + jump.key().name() + "'");
            } else if (!jump.enclosing().containsAll(target.enclosing())) {
                context.error(jump.location(), "cannot jump into a statement expression");
            }
        }
    }
}
