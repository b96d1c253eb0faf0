package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.List;

/** Random statements in which each work-item goes its own way. */
final class Statements {
    private final Dice dice;
    private final Features features;
    private final Expressions expressions;
    private final ControlFlow flow;

    Statements(Generator generator) {
        dice = generator.dice();
        features = generator.features();
        expressions = generator.expressions();
        flow = new ControlFlow(generator, false);
    }

    Node block(Scope scope, int depth) {
        List<Node> statements = new ArrayList<>();
        for (int i = dice.between(1, depth == 0 ? 2 : 3); i > 0; i--) {
            statements.add(statement(scope, depth));
        }
        return Node.sequence(statements).or(Node.text());
    }

    private Node statement(Scope scope, int depth) {
        if (depth > 0 && dice.oneIn(2)) {
            return flow.around(scope, inner -> block(inner, depth - 1));
        }
        if (!scope.jumps.isEmpty() && dice.oneIn(5)) {
            return flow.jump(scope);
        }
        List<String> actions = scope.reading || dice.oneIn(2) ? scope.actions : scope.sharedActions;
        if (!actions.isEmpty() && dice.oneIn(2)) {
            return Node.optional(expressions.fill(dice.pick(actions), Type.UINT, scope, 1));
        }
        if (dice.oneIn(4)) {
            Type type = features.type();
            return Node.optional(expressions.observe(expressions.of(type, scope, 2), type));
        }
        return assignment(dice.pick(scope.writable()), scope);
    }

    Node assignment(Place place, Scope scope) {
        Type type = place.type();
        Node target = expressions.access(place, scope, dice.between(1, 2));
        if (type.isVector() && dice.oneIn(2)) {
            int first = dice.below(type.width());
            boolean two = dice.oneIn(2);
            String second = two ? Integer.toHexString((first + dice.between(1, type.width() - 1)) % type.width()) : "";
            target = Node.text(target, ".s", Integer.toHexString(first), second);
            type = type.withWidth(two ? 2 : 1);
        }
        return Node.optional(target, expressions.fill(change(place, type), type, scope, dice.between(1, 3)));
    }

    private String change(Place place, Type type) {
        if (type.isFloat()) {
            // The host compares the bits of what is shared, and a union shows them.
            return place.use() != Place.Use.PRIVATE
                    ? " = $K($a);"
                    : dice.among(" = $a;", " += $a;", " -= $a;", " *= $a;");
        }
        return type.isUnsigned()
                ? dice.among(" = $a;", " = $a;", " += $a;", " += $a;", " -= $a;", " ^= $a;", "++;", " <<= $n;")
                : dice.among(" = $a;", " = $a;", " ^= $a;", " ^= $a;", " |= $a;", " >>= $n;");
    }
}
