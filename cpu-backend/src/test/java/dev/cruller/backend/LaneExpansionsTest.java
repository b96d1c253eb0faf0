package dev.cruller.backend;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.cruller.backend.dispatch.VectorSupport;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.FaultException;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The operations that vector code puts together from others, and its short ways to private arrays. */
class LaneExpansionsTest {
    private static final int HALF_NAN = 0x7e00;
    private static final int HALF_INFINITY = 0x7c00;

    /** Which NaN comes of two is open, so they all become one. */
    private static final String HALVES = """
            half x = as_half((ushort) a), y = as_half((ushort) b), z = as_half((ushort) c);
            #define BITS(h) (ulong) (isnan(h) ? 0x7e00 : as_ushort(h))
            """;

    static Stream<Formula> formulas() {
        return Stream.of(halves(), wholeNumbers(), integers(), carriedComponents(), privateArrays())
                .flatMap(List::stream);
    }

    @ParameterizedTest
    @MethodSource("formulas")
    void allCodeAgreesWithJava(Formula formula) {
        formula.checkEverywhere();
    }

    @Tag("own-jvm")
    @ParameterizedTest
    @MethodSource("formulas")
    void compiledCodeAgreesWithJava(Formula formula) {
        formula.check(CodeKind.SCALAR, "", 128, 60);
        formula.check(CodeKind.VECTOR, "", Math.min(VectorSupport.preferredBits(), 256), 60);
    }

    /** Neighbouring elements are loaded as one, with an index that all lanes share or that one of them does not. */
    @ParameterizedTest
    @CsvSource({"22, 22, 96", "5, 22, 96", "-1, -1, -4", "5, 2147483647, 8589934588"})
    void aPrivateArrayKeepsItsBounds(int usual, int last, long offset) {
        String source = """
                kernel void k(global int *data) {
                    int t[24], at = data[get_global_id(0)];
                    for (int k = 0; k < 24; k++) t[k] = k * at;
                    data[get_global_id(0)] = t[at] + t[at + 1] + t[at + 2];
                }
                """;
        try (Harness harness = new Harness(source, "")) {
            int[] indices = new int[64];
            Arrays.setAll(indices, i -> i == 63 ? last : usual);
            MemorySegment data = harness.allocate(4 * 64).copyFrom(MemorySegment.ofArray(indices));
            FaultException thrown = assertThrows(
                    FaultException.class, () -> harness.run("k", Harness.range(64, 64), CodeKind.VECTOR, data));
            assertEquals(offset, thrown.fault().offset());
        }
    }

    private static List<Formula> halves() {
        return List.of(
                new Formula(
                        HALVES + """
                                half sum = x + y, product = x * y, quotient = x / y;
                                r = BITS(sum) | BITS(product) << 16 | BITS(quotient) << 32 | BITS(product - z) << 48;
                                """,
                        LaneExpansionsTest::anyHalf,
                        (a, b, c) -> half(real(a) + real(b))
                                | half(real(a) * real(b)) << 16
                                | half(real(a) / real(b)) << 32
                                | half(real(half(real(a) * real(b))) - real(c)) << 48),
                new Formula(
                        HALVES + "half f = fma(x, y, z), g = fma(x, y, -(x * y)); r = BITS(f) | BITS(g) << 16;",
                        LaneExpansionsTest::anyHalf,
                        (a, b, c) -> fused(a, b, c) | fused(a, b, half(-real(a) * real(b))) << 16),
                // A half that is only moved keeps its bits, even if it is a NaN that signals.
                new Formula(
                        HALVES + """
                                for (int k = 0; k < c % 4; k++) x = x > y ? -x : x < z ? fabs(x + z) : x;
                                r = as_ushort(x) | (ulong) as_uint((float) x * 2) << 32;
                                """,
                        random -> random.nextInt(8) == 0 ? random.nextInt(0x7c01, 0x8000) : anyHalf(random) & 0xfbff,
                        (a, b, c) -> {
                            long x = a;
                            for (int k = 0; k < c % 4; k++) {
                                x = real(x) > real(b)
                                        ? x ^ 0x8000
                                        : real(x) < real(c) ? half(Math.abs(real(x) + real(c))) : x;
                            }
                            return x | (long) floatToRawIntBits(real(x) * 2) << 32;
                        }));
    }

    /** Often with few bits, which makes ties, zeros and infinities. */
    private static long anyHalf(SplittableRandom random) {
        return random.nextInt(1 << 16) & -1 << random.nextInt(11);
    }

    private static float real(long half) {
        return Float.float16ToFloat((short) half);
    }

    private static long half(float value) {
        return Float.isNaN(value) ? HALF_NAN : Float.floatToFloat16(value) & 0xffff;
    }

    /** Rounding twice errs by a step at most, so the best of three neighbours is right. */
    private static long fused(long a, long b, long c) {
        float rough = Math.fma(real(a), real(b), real(c));
        if (!Float.isFinite(rough) || rough == 0) {
            return half(rough);
        }
        BigDecimal exact = new BigDecimal(real(a))
                .multiply(new BigDecimal(real(b)))
                .add(new BigDecimal(real(c)))
                .abs();
        long best = Math.max(half(Math.abs(rough)) - 1, 0);
        for (; best < HALF_INFINITY; best++) {
            double next = best + 1 == HALF_INFINITY ? 0x1p16 : real(best + 1);
            int side = exact.compareTo(new BigDecimal((real(best) + next) / 2));
            if (side < 0 || (side == 0 && best % 2 == 0)) {
                break;
            }
        }
        return best | (rough < 0 ? 0x8000 : 0);
    }

    private static List<Formula> wholeNumbers() {
        DoubleUnaryOperator trunc = x -> x < 0 ? Math.ceil(x) : Math.floor(x);
        return List.of(
                new Formula(
                        """
                        r = convert_long_sat(as_double(a)) + 3 * convert_ulong_sat(as_double(b))
                                + 5 * convert_long_sat((float) as_double(c)) + 7 * convert_ulong_sat((float) as_double(a));
                        """,
                        LaneExpansionsTest::anyDouble,
                        (a, b, c) -> (long) longBitsToDouble(a)
                                + 3 * unsigned(longBitsToDouble(b))
                                + 5 * (long) (float) longBitsToDouble(c)
                                + 7 * unsigned((float) longBitsToDouble(a))),
                new Formula(
                        "r = as_long(floor(as_double(a))) + 3 * as_long(ceil(as_double(b))) + 5 * as_long(trunc(as_double(c)));",
                        LaneExpansionsTest::anyDouble,
                        (a, b, c) -> rounded(a, Math::floor) + 3 * rounded(b, Math::ceil) + 5 * rounded(c, trunc)),
                new Formula(
                        "r = as_uint(floor(as_float((int) a))) | (ulong) as_uint(trunc(as_float((int) b))) << 32;",
                        random -> floatToRawIntBits((float) longBitsToDouble(anyDouble(random))),
                        (a, b, _) ->
                                Integer.toUnsignedLong(floatToRawIntBits((float) Math.floor(intBitsToFloat((int) a))))
                                        | (long) floatToRawIntBits((float) trunc.applyAsDouble(intBitsToFloat((int) b)))
                                                << 32));
    }

    /** Mostly within the range of a long, and often on or beside a power of two. */
    private static long anyDouble(SplittableRandom random) {
        long exponent = random.nextInt(8) == 0 ? 2047 * random.nextInt(2) : 1023 + random.nextInt(-3, 67);
        long bits = (random.nextLong() & Long.MIN_VALUE)
                | exponent << 52
                | (random.nextLong() >>> 12 & -1L << random.nextInt(64));
        return bits + random.nextInt(-1, 2);
    }

    private static long unsigned(double value) {
        return value >= 0x1p64
                ? -1
                : value >= 1 ? new BigDecimal(value).toBigInteger().longValue() : 0;
    }

    private static long rounded(long bits, DoubleUnaryOperator rounding) {
        double value = longBitsToDouble(bits);
        return Double.isNaN(value) ? bits | 1L << 51 : doubleToRawLongBits(rounding.applyAsDouble(value));
    }

    private static List<Formula> integers() {
        return List.of(
                new Formula(
                        "r = mul_hi(a, b) + 3 * mul_hi((long) b, (long) c) + 5 * mul_hi(c, 0xfedcba9876543211ul);",
                        LaneExpansionsTest::anyLong,
                        (a, b, c) -> Math.unsignedMultiplyHigh(a, b)
                                + 3 * Math.multiplyHigh(b, c)
                                + 5 * Math.unsignedMultiplyHigh(c, 0xfedcba9876543211L)),
                new Formula(
                        "r = a / 7 + 3 * (b % 1000000007) + 5 * ((long) c / 10) + 7 * ((long) a % 37) + b / LONG_MAX + (long) b / 3;",
                        LaneExpansionsTest::anyLong,
                        (a, b, c) -> Long.divideUnsigned(a, 7)
                                + 3 * Long.remainderUnsigned(b, 1000000007)
                                + 5 * (c / 10)
                                + 7 * (a % 37)
                                + Long.divideUnsigned(b, Long.MAX_VALUE)
                                + b / 3),
                new Formula(
                        "uint x = a; int y = b; r = (c >> 13 ^ c << 51) + ((x << 7) + (x >> 25)) + (uint) (y << 7 | y >> 25) + (x << 7 | x >> 24);",
                        LaneExpansionsTest::anyLong,
                        (a, b, c) -> Long.rotateRight(c, 13)
                                + Integer.toUnsignedLong(Integer.rotateLeft((int) a, 7))
                                + Integer.toUnsignedLong((int) b << 7 | (int) b >> 25)
                                + Integer.toUnsignedLong((int) a << 7 | (int) a >>> 24)));
    }

    private static long anyLong(SplittableRandom random) {
        return (random.nextLong() >> random.nextInt(64) << random.nextInt(64)) + random.nextInt(-1, 2);
    }

    /** Each kernel stores its components, and loads them again as its result. */
    private static List<Formula> carriedComponents() {
        String body = """
                global %1$s *vectors = (global %1$s *) in;
                %1$s x = vectors[i], y = vectors[n + i], sum = 0;
                for (int k = 0; k < c %% 5; k++) {
                    for (int j = 0; j < 3 + (in[0] == 0); j++) sum = add_sat(sum >> 1, x);
                    if (c & 8 << k) break;
                    sum = max(sum, y);
                    y = x - y;
                }
                ((global %1$s *) out)[i] = sum;
                r = out[i];
                """;
        return List.of(
                new Formula(body.formatted("uchar8"), SplittableRandom::nextLong, (a, b, c) -> carried(a, b, c, 0, 8)),
                new Formula(
                        body.formatted("char8"), SplittableRandom::nextLong, (a, b, c) -> carried(a, b, c, -128, 8)),
                new Formula(
                        body.formatted("short4"),
                        SplittableRandom::nextLong,
                        (a, b, c) -> carried(a, b, c, -32768, 16)));
    }

    private static long carried(long a, long b, long c, long least, int bits) {
        long all = (1L << bits) - 1;
        LongUnaryOperator wrap = value -> (value - least & all) + least;
        long result = 0;
        for (int shift = 0; shift < Long.SIZE; shift += bits) {
            long x = wrap.applyAsLong(a >> shift);
            long y = wrap.applyAsLong(b >> shift);
            long sum = 0;
            for (int k = 0; k < Long.remainderUnsigned(c, 5); k++) {
                for (int j = 0; j < 3; j++) {
                    sum = Math.clamp((sum >> 1) + x, least, least + all);
                }
                if ((c & 8 << k) != 0) {
                    break;
                }
                sum = Math.max(sum, y);
                y = wrap.applyAsLong(x - y);
            }
            result |= (sum & all) << shift;
        }
        return result;
    }

    /** An index is mostly the same in all lanes, or in all active ones, and in a few vectors it differs. */
    private static List<Formula> privateArrays() {
        String body = """
                for (int k = 0; k < 24; k++) t[k] = a >> k & 127;
                int at = b % 64 == 0 ? c % 20 : 9, masked = c & 4 ? at + 1 : -1000 * i;
                t[at] += t[at + 2];
                if (c & 4) {
                    t[masked + 1] = t[masked] ^ t[masked + 3];
                    t[masked + 2] = 5;
                }
                r = 0;
                for (int k = 0; k < 24; k++) r = 3 * r + t[k];
                """;
        Formula.InJava expected = (a, b, c) -> {
            long[] t = new long[24];
            Arrays.setAll(t, k -> a >> k & 127);
            int at = b % 64 == 0 ? (int) (c % 20) : 9;
            t[at] += t[at + 2];
            if ((c & 4) != 0) {
                t[at + 2] = t[at + 1] ^ t[at + 4];
                t[at + 3] = 5;
            }
            return Arrays.stream(t).reduce(0, (r, each) -> 3 * r + each);
        };
        return Stream.of("uint", "ulong", "uchar")
                .map(type -> new Formula(type + " t[24];\n" + body, random -> random.nextLong() >>> 1, expected))
                .toList();
    }
}
