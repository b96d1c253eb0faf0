package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Random statements that all work-items of a group reach together, and that may therefore hold barriers. */
final class GroupStatements {
    static final String BARRIER = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n";

    /** Each leaves {@code scratch} free for the next. */
    private static final List<String> COLLECTIVES = List.of(
            """
            { scratch[lid] = $a;
            for (uint step = 32; step > 0; step /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            if (lid < step && lid + step < size) scratch[lid] = scratch[lid] * 3 + scratch[lid + step];
            }
            barrier(CLK_LOCAL_MEM_FENCE); hash += scratch[0]; barrier(CLK_LOCAL_MEM_FENCE); }""",
            """
            { scratch[lid] = $a;
            for (uint step = 1; step < size; step <<= 1) {
            barrier(CLK_LOCAL_MEM_FENCE);
            uint left = lid >= step ? scratch[lid - step] : 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            scratch[lid] += left;
            }
            hash ^= scratch[lid]; }""",
            "hash += work_group_reduce_max($a);",
            "hash += work_group_scan_exclusive_add($a);",
            "hash += work_group_any($k) != 0;");

    private final Dice dice;
    private final Expressions expressions;
    private final Statements statements;
    private final ControlFlow flow;
    private final List<Place> others;
    private final Optional<SubGroups> subGroups;
    private final List<String> collectives = new ArrayList<>(COLLECTIVES);

    /** Takes the memory of other work-items, which may be read between two barriers. */
    GroupStatements(Generator generator, Statements statements, List<Place> others) {
        this.dice = generator.dice();
        this.expressions = generator.expressions();
        this.statements = statements;
        this.flow = new ControlFlow(generator, true);
        this.others = others;
        this.subGroups =
                generator.features().subGroupSize > 0 ? Optional.of(new SubGroups(generator)) : Optional.empty();
        if (generator.features().calls) {
            String name = generator.names().global("pass_on");
            generator.definitions().add(Node.optional("uint ", name, """
                    (local uint *ring, uint lid, uint size, uint value) {
                    ring[lid] = value; barrier(CLK_LOCAL_MEM_FENCE);
                    value = ring[(lid + 1) % size]; barrier(CLK_LOCAL_MEM_FENCE);
                    return value; }"""));
            collectives.addAll(List.of(
                    "hash += " + name + "(scratch, lid, size, $a);", "hash ^= " + name + "(scratch, lid, size, $a);"));
        }
    }

    Node block(Scope scope, int depth) {
        List<Node> parts = new ArrayList<>();
        for (int i = dice.between(1, 3); i > 0; i--) {
            parts.add(statement(scope, depth));
        }
        return Node.sequence(parts).or(Node.text());
    }

    private Node statement(Scope scope, int depth) {
        if (depth > 0 && dice.oneIn(2)) {
            return flow.around(scope, inner -> block(inner, depth - 1));
        }
        if (subGroups.isPresent() && dice.oneIn(2)) {
            return subGroups.get().statement(scope);
        }
        return switch (dice.below(10)) {
            case 0 -> scope.jumps.isEmpty() ? exchange(scope) : flow.jump(scope);
            case 1 -> assignUniform(scope);
            case 2 -> Node.optional(expressions.fill(dice.pick(collectives), Type.UINT, scope, 1));
            case 3 -> Node.optional(BARRIER.strip());
            case 4, 5, 6 -> exchange(scope);
            default -> apart(scope, dice.below(2));
        };
    }

    private Node apart(Scope scope, int depth) {
        return statements.block(scope.with(inner -> inner.jumps.clear()), depth);
    }

    private Node assignUniform(Scope scope) {
        List<Place> variables = scope.places.stream()
                .filter(place -> place.use() == Place.Use.UNIFORM)
                .toList();
        return statements.assignment(dice.pick(variables), scope.uniform());
    }

    private Node exchange(Scope scope) {
        Scope reading = scope.with(inner -> {
            inner.reading = true;
            inner.places.addAll(others);
        });
        Place other = dice.pick(others);
        return Node.optional(
                BARRIER,
                Node.optional(expressions.observe(expressions.access(other, reading, 2), other.type())),
                dice.oneIn(2) ? apart(reading, dice.below(2)) : assignUniform(reading),
                BARRIER.strip());
    }
}
