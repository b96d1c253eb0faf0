package dev.cruller.backend.random;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import java.util.function.ToIntFunction;

/** Random integer expressions, each as source text and as Java that computes it. */
final class Expressions {
    static final int VARIABLES = 5;
    static final int ARRAY = 8;

    /** What one work-item holds. */
    static final class State {
        final int id;
        final int[] variables = new int[VARIABLES];
        final int[] array = new int[ARRAY];
        final int[] counters = new int[64];
        final int[] input;
        long wide;

        State(int id, int[] input) {
            this.id = id;
            this.input = input;
        }
    }

    record Expression(String text, ToIntFunction<State> value) {
        int of(State state) {
            return value.applyAsInt(state);
        }
    }

    private record Operator(String pattern, IntBinaryOperator value) {}

    private static final List<Operator> OPERATORS = List.of(
            new Operator("(%s + %s)", (a, b) -> a + b),
            new Operator("(%s - %s)", (a, b) -> a - b),
            new Operator("(%s * %s)", (a, b) -> a * b),
            new Operator("(%s ^ %s)", (a, b) -> a ^ b),
            new Operator("(%s & %s)", (a, b) -> a & b),
            new Operator("(%s << %s)", (a, b) -> a << b),
            new Operator("(%s >> %s)", (a, b) -> a >>> b),
            new Operator("(uint) ((int) %s >> %s)", (a, b) -> a >> b),
            new Operator("(%s / (%s | 1))", (a, b) -> Integer.divideUnsigned(a, b | 1)),
            new Operator("(%s %% (%s | 1))", (a, b) -> Integer.remainderUnsigned(a, b | 1)),
            new Operator("(uint) ((int) %s / (int) ((%s & 8) + 8))", (a, b) -> a / ((b & 8) + 8)),
            new Operator("min(%s, %s)", (a, b) -> Integer.compareUnsigned(a, b) < 0 ? a : b),
            new Operator("rotate(%s, %s)", Integer::rotateLeft),
            new Operator("(uint) (char) (%s + %s)", (a, b) -> (byte) (a + b)),
            new Operator("(uint) ((int) %s < (int) %s)", (a, b) -> a < b ? 1 : 0),
            new Operator("(uint) (%s %% 3 && %s %% 2)", (a, b) -> Integer.remainderUnsigned(a, 3) != 0 ? b & 1 : 0),
            new Operator("(uint) ((ulong) %s * %s >> 20)", (a, b) -> (int) ((unsigned(a) * unsigned(b)) >>> 20)),
            new Operator(
                    "(uint) ((double) %s * 0.5 < (float) %s)",
                    (a, b) -> unsigned(a) * 0.5 < (float) unsigned(b) ? 1 : 0),
            new Operator("collatz(%s, %s)", Expressions::collatz));

    /** A function with a divergent loop and two ways out. */
    static final String HELPER = """
            uint collatz(uint n, uint salt) {
                for (uint steps = 0; steps < salt % 4; steps++) {
                    if (n % 5 == 0) return steps + salt;
                    n = n & 1 ? 3 * n + 1 : n / 2;
                }
                return n;
            }
            """;

    private final SplittableRandom random;

    Expressions(SplittableRandom random) {
        this.random = random;
    }

    private static long unsigned(int value) {
        return Integer.toUnsignedLong(value);
    }

    private static int collatz(int start, int salt) {
        int n = start;
        for (int steps = 0; steps < (salt & 3); steps++) {
            if (Integer.remainderUnsigned(n, 5) == 0) {
                return steps + salt;
            }
            n = (n & 1) != 0 ? 3 * n + 1 : n >>> 1;
        }
        return n;
    }

    /** Takes the number of loop counters that are in scope. */
    Expression any(int depth, int counters) {
        if (depth == 0 || random.nextInt(5) == 0) {
            return leaf(counters);
        }
        Expression a = any(depth - 1, counters);
        if (random.nextInt(6) == 0) {
            return random.nextBoolean()
                    ? new Expression("array[" + a.text() + " % 8]", s -> s.array[a.of(s) & (ARRAY - 1)])
                    : new Expression("in[" + a.text() + " % 64]", s -> s.input[a.of(s) & 63]);
        }
        Expression b = any(depth - 1, counters);
        if (random.nextInt(OPERATORS.size()) == 0) {
            return new Expression(
                    "(uint) ((get_global_id(0) + %s %% 9) / 3 < %s %% 32)".formatted(a.text(), b.text()),
                    s -> (s.id + unsigned(a.of(s)) % 9) / 3 < (b.of(s) & 31) ? 1 : 0);
        }
        Operator operator = OPERATORS.get(random.nextInt(OPERATORS.size()));
        String text = operator.pattern().formatted(a.text(), b.text());
        return new Expression(text, s -> operator.value().applyAsInt(a.of(s), b.of(s)));
    }

    /** The same for all work-items, though not known when the kernel is compiled. */
    Expression uniform() {
        int index = random.nextInt(64);
        return new Expression("in[" + index + "]", s -> s.input[index]);
    }

    private Expression leaf(int counters) {
        int pick = random.nextInt(64);
        int number = random.nextBoolean() ? random.nextInt(20) : random.nextInt();
        return switch (random.nextInt(9)) {
            case 0 -> new Expression(Integer.toUnsignedString(number) + "u", _ -> number);
            case 1 -> new Expression("id", s -> s.id);
            case 2 -> uniform();
            case 3 -> new Expression("in[id + " + pick % 8 + "]", s -> s.input[s.id + pick % 8]);
            case 4 -> new Expression("(uint) (wide >> " + pick + ")", s -> (int) (s.wide >>> pick));
            case 5 ->
                counters == 0 ? uniform() : new Expression("c" + pick % counters, s -> s.counters[pick % counters]);
            default -> new Expression("v" + pick % VARIABLES, s -> s.variables[pick % VARIABLES]);
        };
    }
}
