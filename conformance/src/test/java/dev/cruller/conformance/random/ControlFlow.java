package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Random branches, loops and jumps around given blocks. Every loop ends after a few turns. */
final class ControlFlow {
    /** The text before and after a loop's body, where {@code @} is the counter. */
    private record Loop(String type, String head, String tail) {}

    private static final List<Loop> LOOPS = List.of(
            new Loop("int", "for (int @ = 0; @ < $n % 5 + 1; @++)", ""),
            new Loop("int", "for (int @ = 0; @ < $a % 4; @++)", ""),
            new Loop("int", "for (int @ = $d % 7; @ <= 9; @ += 3)", ""),
            new Loop("int", "for (int @ = $d % 4; @ >= 0; --@)", ""),
            new Loop("uint", "for (uint @ = $a % 4; @ > 0; @--)", ""),
            new Loop("int", "for (int @ = 0; @ < (int) n; @ += 3 + $n)", ""),
            new Loop("uint", "for (uint @ = $d; @ < 250; @ += n * 3)", ""),
            new Loop("uint", "for (uint @ = 8; @ != 0; @ >>= 1)", ""),
            new Loop("ulong", "for (size_t @ = $d; @ < 100 + $m; @ += 50)", ""),
            new Loop("uchar", "for (uchar @ = 254; @ != 1 && $k; @++)", ""),
            new Loop("int", "int @ = 0;\nwhile (@++ < $d % 3)", ""),
            new Loop("uint", "uint @ = 0;\ndo", "while (++@ < $a % 4);"));

    private final Dice dice;
    private final Features features;
    private final Expressions expressions;
    private final boolean uniform;
    private final Names names;

    /** With {@code uniform}, all work-items of a group take the same path. */
    ControlFlow(Generator generator, boolean uniform) {
        this.dice = generator.dice();
        this.features = generator.features();
        this.expressions = generator.expressions();
        this.names = generator.names();
        this.uniform = uniform;
    }

    Node around(Scope scope, Function<Scope, Node> block) {
        return switch (dice.below(features.gotos ? 10 : 7)) {
            case 0, 1, 2 -> choice(scope, block);
            case 3, 4, 5 -> loop(scope, block);
            case 6 -> cases(scope, block);
            case 7 -> skippable(scope, block);
            case 8 -> sideEntry(scope, block);
            default -> web(scope, block);
        };
    }

    /** The scope must have a jump. */
    Node jump(Scope scope) {
        return Node.optional(fill("if ($k) " + dice.pick(scope.jumps), scope));
    }

    private Node fill(String pattern, Scope scope) {
        return expressions.fill(pattern, Type.UINT, uniform ? scope.uniform() : scope, dice.between(1, 2));
    }

    private Node choice(Scope scope, Function<Scope, Node> block) {
        Node ifTrue = block.apply(scope);
        Node ifFalse = dice.oneIn(2) ? block.apply(scope) : Node.text();
        return Node.optional(fill("if ($k) {\n", scope), ifTrue, "} else {\n", ifFalse, "}")
                .or(ifTrue)
                .or(ifFalse);
    }

    private Node loop(Scope scope, Function<Scope, Node> block) {
        Loop loop = dice.pick(LOOPS);
        String counter = names.local("c");
        Node body = block.apply(scope.with(inner -> {
            inner.addCounter(new Place(Type.named(loop.type()), counter, uniform ? Place.Use.SAME : Place.Use.FIXED));
            inner.jumps.addAll(List.of("break;", "continue;"));
        }));
        Node head = fill(loop.head().replace("@", counter), scope);
        Node whole =
                Node.optional("{ ", head, " {\n", body, "} ", fill(loop.tail().replace("@", counter), scope), "}");
        String text = body.toString();
        return text.contains("break") || text.contains("continue") ? whole : whole.or(body);
    }

    private Node cases(Scope scope, Function<Scope, Node> block) {
        Scope inner = scope.with(copy -> copy.jumps.add("break;"));
        List<Node> arms = new ArrayList<>();
        int count = dice.between(2, 3);
        int usual = dice.below(count + 1);
        for (int i = 0; i < count; i++) {
            String label = i == usual ? "default" : "case " + (i * 3 + 1) % 5;
            arms.add(Node.optional(label, ": ;\n", block.apply(inner), dice.oneIn(3) ? "" : "break;"));
        }
        return Node.optional(
                fill(dice.among("switch ($a % 5) {\n", "switch ($d % 5) {\n"), scope), Node.sequence(arms), "}");
    }

    private Node skippable(Scope scope, Function<Scope, Node> block) {
        String label = names.local("past");
        Node body = block.apply(scope.with(inner -> inner.jumps.add("goto " + label + ";")));
        return Node.optional(body, label, ": ;").or(body);
    }

    /** A loop with two ways in. */
    private Node sideEntry(Scope scope, Function<Scope, Node> block) {
        String label = names.local("side");
        String turns = names.local("turns");
        Scope inner = scope.with(copy -> copy.jumps.addAll(List.of("break;", "continue;")));
        return Node.optional(
                "{ uint " + turns + " = 0;\n",
                fill("if ($k) goto " + label + ";\ndo {\n", scope),
                block.apply(inner),
                label + ": ;\n",
                block.apply(inner),
                fill("} while (++" + turns + " < $a % 4); }", scope));
    }

    /** Blocks that jump among each other, for as long as their fuel lasts. */
    private Node web(Scope scope, Function<Scope, Node> block) {
        String fuel = names.local("fuel");
        List<String> labels = List.of(names.local("at"), names.local("at"), names.local("at"));
        List<String> jumps = labels.stream()
                .map(label -> "{ if (" + fuel + "++ < 3) goto " + label + "; }")
                .toList();
        Scope inner = scope.with(copy -> copy.jumps.addAll(jumps));
        List<Object> parts = new ArrayList<>(List.of("{ int " + fuel + " = 0;\n"));
        for (String label : labels) {
            parts.add(Node.optional(fill("if ($k) " + dice.pick(jumps), scope)));
            parts.add(label + ": ;\n");
            parts.add(dice.oneIn(3) ? jump(inner) : block.apply(inner));
        }
        return Node.optional(Node.sequence(parts), "}");
    }
}
