package dev.cruller.conformance.builtin;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The integer operators and functions on every type, against unbounded arithmetic. */
final class IntegerChecks {
    private static final int SAMPLES = 96;

    /** Gives the result before it is cut to its type, or null where the specification defines none. */
    @FunctionalInterface
    private interface Rule {
        @Nullable
        BigInteger apply(Scalar type, BigInteger a, BigInteger b, BigInteger c);
    }

    private record Form(String expression, Rule rule) {}

    private IntegerChecks() {}

    static List<BuiltInCase> operators() {
        return List.of(
                check(
                        "integer-arithmetic",
                        new Form("a + b", (t, a, b, _) -> unlessOverflow(t, a.add(b))),
                        new Form("a - b", (t, a, b, _) -> unlessOverflow(t, a.subtract(b))),
                        new Form("a * b", (t, a, b, _) -> unlessOverflow(t, a.multiply(b)))),
                check(
                        "integer-division",
                        new Form("a / b", (t, a, b, _) -> divides(t, a, b) ? a.divide(b) : null),
                        new Form("a % b", (t, a, b, _) -> divides(t, a, b) ? a.remainder(b) : null)),
                check(
                        "integer-bitwise",
                        new Form(
                                "(a & b) | (~a ^ c)",
                                (_, a, b, c) -> a.and(b).or(a.not().xor(c))),
                        new Form("a < b ? a : c", (_, a, b, c) -> a.compareTo(b) < 0 ? a : c)),
                check(
                        "integer-shifts",
                        new Form("a << b", (t, a, b, _) -> shiftsAlike(t, b) ? a.shiftLeft(count(t, b)) : null),
                        new Form("a >> b", (t, a, b, _) -> shiftsAlike(t, b) ? a.shiftRight(count(t, b)) : null)));
    }

    static List<BuiltInCase> functions() {
        return List.of(
                unsignedResult("abs", new Form("abs(a)", (t, a, _, _) -> fitting(t, a.abs()))),
                unsignedResult(
                        "abs_diff",
                        new Form(
                                "abs_diff(a, b)",
                                (t, a, b, _) -> fitting(t, a.subtract(b).abs()))),
                check("add_sat", new Form("add_sat(a, b)", (t, a, b, _) -> t.saturate(a.add(b)))),
                check("sub_sat", new Form("sub_sat(a, b)", (t, a, b, _) -> t.saturate(a.subtract(b)))),
                check("hadd", new Form("hadd(a, b)", (_, a, b, _) -> a.add(b).shiftRight(1))),
                check(
                        "rhadd",
                        new Form(
                                "rhadd(a, b)",
                                (_, a, b, _) -> a.add(b).add(BigInteger.ONE).shiftRight(1))),
                check(
                        "min-max-clamp",
                        new Form("min(a, b)", (_, a, b, _) -> a.min(b)),
                        new Form("max(a, b)", (_, a, b, _) -> a.max(b)),
                        new Form(
                                "clamp(a, b, c)",
                                (_, a, b, c) ->
                                        b.compareTo(c) > 0 ? null : a.max(b).min(c))),
                check(
                        "clz",
                        new Form(
                                "clz(a)",
                                (t, a, _, _) -> BigInteger.valueOf(
                                        (long) t.bits - unsigned(t, a).bitLength()))),
                check(
                        "popcount",
                        new Form(
                                "popcount(a)",
                                (t, a, _, _) ->
                                        BigInteger.valueOf(unsigned(t, a).bitCount()))),
                check(
                        "mul_hi",
                        new Form("mul_hi(a, b)", (t, a, b, _) -> a.multiply(b).shiftRight(t.bits))),
                check(
                        "mad_hi",
                        new Form(
                                "mad_hi(a, b, c)",
                                (t, a, b, c) -> unlessOverflow(
                                        t, a.multiply(b).shiftRight(t.bits).add(c)))),
                check(
                        "mad_sat",
                        new Form(
                                "mad_sat(a, b, c)",
                                (t, a, b, c) -> t.saturate(a.multiply(b).add(c)))),
                check(
                        "rotate",
                        new Form(
                                "rotate(a, b)",
                                (t, a, b, _) -> a.shiftLeft(count(t, b))
                                        .or(unsigned(t, a).shiftRight(t.bits - count(t, b))))),
                check(
                        "bitselect",
                        new Form(
                                "bitselect(a, b, c)",
                                (_, a, b, c) -> a.andNot(c).or(b.and(c)))),
                check(
                        "mul24",
                        new Form(
                                "mul24(a, b)",
                                (t, a, b, _) -> fits24(t, a, b) ? unlessOverflow(t, a.multiply(b)) : null),
                        new Form(
                                "mad24(a, b, c)",
                                (t, a, b, c) -> fits24(t, a, b)
                                        ? unlessOverflow(t, a.multiply(b).add(c))
                                        : null)),
                new BuiltInCase("upsample", IntegerChecks::upsample));
    }

    private static @Nullable BigInteger fitting(Scalar type, BigInteger value) {
        return type.saturate(value).equals(value) ? value : null;
    }

    private static @Nullable BigInteger unlessOverflow(Scalar type, BigInteger value) {
        // Two ushorts become ints, whose product may overflow.
        return type.isSigned() ? fitting(type, value) : type.bits < 32 && value.bitLength() > 31 ? null : value;
    }

    private static boolean divides(Scalar type, BigInteger a, BigInteger b) {
        return b.signum() != 0 && fitting(type, a.divide(b)) != null;
    }

    /** A narrow scalar is promoted before it is shifted and a vector is not, so they agree only on some counts. */
    private static boolean shiftsAlike(Scalar type, BigInteger count) {
        return type.bits >= 32 || (count.intValue() & 31) < type.bits;
    }

    private static int count(Scalar type, BigInteger count) {
        return count.intValue() & (type.bits - 1);
    }

    private static BigInteger unsigned(Scalar type, BigInteger value) {
        return value.mod(BigInteger.ONE.shiftLeft(type.bits));
    }

    private static boolean fits24(Scalar type, BigInteger a, BigInteger b) {
        return type.bits == 32 && Math.max(a.bitLength(), b.bitLength()) <= (type.isSigned() ? 23 : 24);
    }

    private static BuiltInCase check(String name, Form... forms) {
        return check(name, type -> type, forms);
    }

    private static BuiltInCase unsignedResult(String name, Form form) {
        return check(name, type -> Scalar.integer(type.bits, false), form);
    }

    private static BuiltInCase check(String name, UnaryOperator<Scalar> result, Form... forms) {
        return new BuiltInCase(name, s -> {
            List<Overload> overloads = new ArrayList<>();
            for (Form form : forms) {
                Scalar.integers().forEach(type -> add(overloads, form, result.apply(type), List.of(type, type, type)));
            }
            OverloadKernel.check(s, overloads);
        });
    }

    private static void upsample(Session s) {
        Form form =
                new Form("upsample(a, b)", (t, a, b, _) -> a.shiftLeft(t.bits).or(b));
        List<Overload> overloads = new ArrayList<>();
        Scalar.integers()
                .filter(type -> type.bits < 64)
                .forEach(type -> add(
                        overloads,
                        form,
                        Scalar.integer(2 * type.bits, type.isSigned()),
                        List.of(type, Scalar.integer(type.bits, false), type)));
        OverloadKernel.check(s, overloads);
    }

    private static void add(List<Overload> overloads, Form form, Scalar result, List<Scalar> parameters) {
        SplittableRandom random = new SplittableRandom(overloads.size());
        List<Sample> samples = new ArrayList<>();
        for (int i = 0; i < SAMPLES; i++) {
            List<BigInteger> values =
                    parameters.stream().map(type -> interesting(type, random)).toList();
            BigInteger exact = form.rule().apply(parameters.getFirst(), values.get(0), values.get(1), values.get(2));
            if (exact != null) {
                samples.add(new Sample(
                        values.stream().map(BigInteger::longValue).toList(), new Sample.Exactly(exact.longValue())));
            }
        }
        if (!samples.isEmpty()) {
            overloads.add(new Overload(form.expression(), result, parameters, 1, samples));
            overloads.add(new Overload(
                    form.expression(),
                    result,
                    parameters,
                    Overload.vectorWidth(overloads.size() + form.expression().length()),
                    samples));
        }
    }

    /** Values at the ends of the range, near zero, and of every magnitude. */
    static BigInteger interesting(Scalar type, SplittableRandom random) {
        return switch (random.nextInt(8)) {
            case 0 -> type.min().add(BigInteger.valueOf(random.nextInt(2)));
            case 1 -> type.max().subtract(BigInteger.valueOf(random.nextInt(2)));
            case 2 -> type.saturate(BigInteger.valueOf(random.nextInt(-2, 3)));
            case 3, 4 -> new BigInteger(type.show(type.wrap(random.nextLong())));
            default -> new BigInteger(type.show(type.wrap(random.nextLong() >> random.nextInt(64 - type.bits, 64))));
        };
    }
}
