package dev.cruller.backend.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** A random, well-defined kernel for one work-group, and a model of it in Java that gives the expected output. */
final class RandomKernel {
    /** How a statement ended, for one work-item. */
    private enum Exit {
        NORMAL,
        BREAK,
        CONTINUE,
        RETURN
    }

    private interface Step {
        Exit run(Expressions.State item);
    }

    /** A statement that all work-items reach together. */
    private interface GroupStep {
        void run(List<Expressions.State> group);
    }

    private final SplittableRandom random;
    private final Expressions expressions;
    private final StringBuilder text = new StringBuilder();
    private final int items;
    private final GroupStep body;
    private final Step ending;
    private int labels;

    RandomKernel(long seed) {
        random = new SplittableRandom(seed);
        expressions = new Expressions(random);
        items = random.nextBoolean() ? 32 : random.nextInt(1, 40);
        text.append(Expressions.HELPER).append("""
                #define RESULT (v0 + 3 * v1 + 5 * v2 + 7 * v3 + 11 * v4 + array[id % 8] + (uint) (wide >> 13))
                kernel void run(global const uint *in, global uint *out) {
                local uint shared[40];
                uint id = get_global_id(0), v0 = 0, v1 = 0, v2 = 0, v3 = 0, v4 = 0, array[8] = {0};
                ulong wide = 0;
                """);
        body = groupBlock(2, 0);
        ending = block(3, 0, false, true);
        text.append("out[id] = RESULT;\n}\n");
    }

    String source() {
        return text.toString();
    }

    int items() {
        return items;
    }

    int[] expected(int[] input) {
        List<Expressions.State> group = new ArrayList<>();
        for (int id = 0; id < items; id++) {
            group.add(new Expressions.State(id, input));
        }
        body.run(group);
        group.forEach(ending::run);
        return group.stream().mapToInt(RandomKernel::result).toArray();
    }

    private static int result(Expressions.State s) {
        int[] v = s.variables;
        return v[0] + 3 * v[1] + 5 * v[2] + 7 * v[3] + 11 * v[4] + s.array[s.id % 8] + (int) (s.wide >>> 13);
    }

    private GroupStep groupBlock(int depth, int counters) {
        List<GroupStep> steps = new ArrayList<>();
        for (int i = random.nextInt(1, 4); i > 0; i--) {
            steps.add(groupStatement(depth, counters));
        }
        return group -> steps.forEach(step -> step.run(group));
    }

    private GroupStep groupStatement(int depth, int counters) {
        int kind = random.nextInt(depth == 0 ? 3 : 5);
        if (kind == 0) {
            return exchange(counters);
        }
        if (kind < 3) {
            Step step = statement(2, counters, false, false);
            return group -> group.forEach(step::run);
        }
        // A uniform value that the compiler cannot prove to be one makes the kernel a scheduled one.
        Expressions.Expression limit = expressions.uniform();
        String count = "(" + limit.text() + (random.nextInt(4) == 0 ? " + id / 64" : "") + ")";
        text.append(kind == 3 ? "if (%s & 1) {\n".formatted(count) : loopHead(counters, count));
        GroupStep inner = groupBlock(depth - 1, counters + (kind == 3 ? 0 : 1));
        text.append("}\n");
        return group -> {
            for (int i = 0; i < (limit.of(group.getFirst()) & (kind == 3 ? 1 : 3)); i++) {
                for (Expressions.State item : group) {
                    item.counters[counters] = i;
                }
                inner.run(group);
            }
        };
    }

    private static String loopHead(int counter, String count) {
        return "for (uint c%d = 0; c%d < %s %% 4; c%d++) {\n".formatted(counter, counter, count, counter);
    }

    private GroupStep exchange(int counters) {
        Expressions.Expression value = expressions.any(2, counters);
        int target = random.nextInt(Expressions.VARIABLES);
        int shift = random.nextInt(40);
        text.append("shared[id] = %s;\nbarrier(CLK_LOCAL_MEM_FENCE);\n".formatted(value.text()))
                .append("v%d += shared[(id + %d) %% %d];\nbarrier(CLK_LOCAL_MEM_FENCE);\n"
                        .formatted(target, shift, items));
        return group -> {
            int[] shared = group.stream().mapToInt(value::of).toArray();
            group.forEach(item -> item.variables[target] += shared[(item.id + shift) % items]);
        };
    }

    private Step block(int depth, int counters, boolean inLoop, boolean mayReturn) {
        List<Step> steps = new ArrayList<>();
        for (int i = random.nextInt(1, 4); i > 0; i--) {
            steps.add(statement(depth, counters, inLoop, mayReturn));
        }
        return item -> {
            Exit exit = Exit.NORMAL;
            for (int i = 0; exit == Exit.NORMAL && i < steps.size(); i++) {
                exit = steps.get(i).run(item);
            }
            return exit;
        };
    }

    private Step statement(int depth, int counters, boolean inLoop, boolean mayReturn) {
        Expressions.Expression e = random.nextInt(4) == 0 ? expressions.uniform() : expressions.any(2, counters);
        int kind = random.nextInt(depth == 0 ? 4 : 9);
        if (kind < 3 || (kind == 3 && !inLoop && !mayReturn)) {
            return assignment(e, counters);
        }
        if (kind == 3) {
            Exit exit = !inLoop || (mayReturn && random.nextInt(3) == 0)
                    ? Exit.RETURN
                    : random.nextBoolean() ? Exit.BREAK : Exit.CONTINUE;
            String jump = exit == Exit.RETURN
                    ? "out[id] = RESULT; return"
                    : exit.name().toLowerCase(Locale.ROOT);
            text.append("if (%s %% 4 == 1) { %s; }\n".formatted(e.text(), jump));
            return item -> (e.of(item) & 3) == 1 ? exit : Exit.NORMAL;
        }
        if (kind < 6) {
            text.append("if (%s & 1) {\n".formatted(e.text()));
            Step ifTrue = block(depth - 1, counters, inLoop, mayReturn);
            text.append("} else {\n");
            Step ifFalse = random.nextBoolean() ? _ -> Exit.NORMAL : block(depth - 1, counters, inLoop, mayReturn);
            text.append("}\n");
            return item -> ((e.of(item) & 1) != 0 ? ifTrue : ifFalse).run(item);
        }
        return kind == 8 && random.nextBoolean() ? sideEntry(e, counters) : loop(e, depth, counters, mayReturn);
    }

    private Step assignment(Expressions.Expression e, int counters) {
        int target = random.nextInt(Expressions.VARIABLES + 2);
        Expressions.Expression index = expressions.any(1, counters);
        text.append(
                target < Expressions.VARIABLES
                        ? "v%d = v%d * 3 + %s;\n".formatted(target, (target + 1) % Expressions.VARIABLES, e.text())
                        : target == Expressions.VARIABLES
                                ? "wide = wide * 0x100000001b3 + %s;\n".formatted(e.text())
                                : "array[%s %% 8] += %s;\n".formatted(index.text(), e.text()));
        return item -> {
            int value = e.of(item);
            if (target < Expressions.VARIABLES) {
                item.variables[target] = item.variables[(target + 1) % Expressions.VARIABLES] * 3 + value;
            } else if (target == Expressions.VARIABLES) {
                item.wide = item.wide * 0x100000001b3L + Integer.toUnsignedLong(value);
            } else {
                item.array[index.of(item) & 7] += value;
            }
            return Exit.NORMAL;
        };
    }

    private Step loop(Expressions.Expression limit, int depth, int counters, boolean mayReturn) {
        text.append(loopHead(counters, limit.text()));
        Step inner = block(depth - 1, counters + 1, true, mayReturn);
        text.append("}\n");
        return item -> {
            for (item.counters[counters] = 0;
                    item.counters[counters] < (limit.of(item) & 3);
                    item.counters[counters]++) {
                Exit exit = inner.run(item);
                if (exit == Exit.BREAK || exit == Exit.RETURN) {
                    return exit == Exit.BREAK ? Exit.NORMAL : exit;
                }
            }
            return Exit.NORMAL;
        };
    }

    /** A loop with two ways in. */
    private Step sideEntry(Expressions.Expression e, int counters) {
        int label = labels++;
        text.append("{ uint turns = 0;\nif (%s & 1) goto side%d;\ndo {\n".formatted(e.text(), label));
        Step first = assignment(expressions.any(1, counters), counters);
        text.append("side%d:\n".formatted(label));
        Step second = assignment(expressions.any(1, counters), counters);
        text.append("} while (++turns < id % 4); }\n");
        return item -> {
            boolean skip = (e.of(item) & 1) != 0;
            for (int turns = 0; turns < Math.max(item.id % 4, 1); turns++) {
                if (turns > 0 || !skip) {
                    first.run(item);
                }
                second.run(item);
            }
            return Exit.NORMAL;
        };
    }
}
