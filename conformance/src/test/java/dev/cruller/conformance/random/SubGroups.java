package dev.cruller.conformance.random;

import java.util.List;

/** Random calls of sub-group functions, for where all work-items of a group come together. */
final class SubGroups {
    /** A call whose result is defined where a condition holds. In both, {@code #} is a number from 1 to 3. */
    private record Call(String pattern, String defined) {
        Call(String pattern) {
            this(pattern, "1");
        }
    }

    private static final String ID = "get_sub_group_local_id()";
    private static final String SIZE = "get_sub_group_size()";

    private static final List<Call> MOVES = List.of(
            new Call("sub_group_broadcast($a, (n + #) % " + SIZE + ")"),
            new Call("sub_group_broadcast_first($a)"),
            new Call("sub_group_shuffle($a, ${uint} % " + SIZE + ")"),
            new Call("sub_group_shuffle_xor($a, #)", "(" + ID + " ^ #) < " + SIZE),
            new Call("sub_group_shuffle_up($a, #)", ID + " >= #"),
            new Call("sub_group_shuffle_down($a, #)", ID + " + # < " + SIZE));

    private static final List<String> VOTES = List.of(
            "sub_group_any($k) != 0",
            "sub_group_all($k) != 0",
            "sub_group_elect() != 0",
            "sub_group_non_uniform_all_equal($a & 1) != 0",
            "sub_group_ballot($k).x",
            "sub_group_ballot_bit_count(sub_group_ballot($k))",
            "sub_group_ballot_exclusive_scan(sub_group_ballot($k))",
            "get_num_sub_groups() * 64 + " + SIZE);

    /** Each takes all work-items of a sub-group the same way, though not all of a group. */
    private static final List<String> HEADS = List.of(
            "if (get_sub_group_id() % 2 == n % 2)",
            "if (sub_group_any($k))",
            "for (uint turn = sub_group_reduce_max($a % 3); turn > 0; turn--)",
            "for (uint turn = 0; turn < get_sub_group_id() % 3; turn++)");

    private final Dice dice;
    private final Features features;
    private final Expressions expressions;

    SubGroups(Generator generator) {
        dice = generator.dice();
        features = generator.features();
        expressions = generator.expressions();
    }

    Node statement(Scope scope) {
        Node inner =
                switch (dice.below(8)) {
                    case 0 -> fill("hash += " + dice.pick(VOTES) + ";", scope);
                    case 1 -> fill("""
                            { scratch[lid] = $a; sub_group_barrier(CLK_LOCAL_MEM_FENCE);
                            hash += scratch[lid - %s + (%1$s + $n) %% %s]; sub_group_barrier(CLK_LOCAL_MEM_FENCE); }\
                            """.formatted(ID, SIZE), scope);
                    case 2, 3, 4 -> observe(dice.pick(MOVES), features.type().scalar(), scope);
                    case 5 -> inWholeSubGroups(scope);
                    default -> arithmetic(scope);
                };
        // Other sub-groups may read this one's part of scratch in the statements before and after.
        String fence = inner.toString().contains("scratch") ? GroupStatements.BARRIER : "";
        Node whole = dice.oneIn(3)
                ? Node.text(fill(dice.pick(HEADS), scope), " { ", inner, " }").or(inner)
                : inner;
        return Node.optional(fence, whole, fence);
    }

    private Node fill(String pattern, Scope scope) {
        return expressions.fill(pattern, Type.UINT, scope, 1);
    }

    /** Sums and products are unsigned, since they must not overflow. */
    private Node arithmetic(Scope scope) {
        String operation = dice.among("add", "add", "min", "max", "mul", "xor", "and", "or");
        String family = operation.matches("add|min|max") && !dice.oneIn(4) ? "sub_group_" : "sub_group_non_uniform_";
        String name = family + dice.among("reduce_", "reduce_", "scan_inclusive_", "scan_exclusive_") + operation;
        Type type = operation.matches("add|mul") ? features.integer().unsigned() : features.integer();
        return observe(new Call(name + "($a)"), type, scope);
    }

    private Node inWholeSubGroups(Scope scope) {
        String pattern = dice.among(
                "sub_group_rotate($a, #)",
                "sub_group_clustered_rotate($a, #, 4)",
                "sub_group_clustered_reduce_add($a, 2)",
                "sub_group_clustered_reduce_max($a, 4)");
        Node call = observe(new Call(pattern), features.integer().unsigned(), scope);
        return Node.text("if (", SIZE, " == ", features.subGroupSize, ") ", call);
    }

    private Node observe(Call call, Type type, Scope scope) {
        String distance = Integer.toString(dice.between(1, 3));
        String pattern = "{ $T got = %s; if (%s) ".formatted(call.pattern(), call.defined());
        return Node.text(
                expressions.fill(pattern.replace("#", distance), type, scope, dice.between(0, 2)),
                expressions.observe("got", type),
                " }");
    }
}
