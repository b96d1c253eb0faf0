package dev.cruller;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kinds of program that other CPU implementations have built or run wrongly. */
class LanguagePitfallsTest extends ApiFixture {
    @ParameterizedTest
    @CsvSource({
        "char, hhd, -100, 1",
        "uchar, hhu, 200, 1",
        "short, hd, -30000, 1",
        "ushort, hu, 60000, 1",
        "int, hld, -2000000000, 1",
        "uint, hlu, 4000000000, 1",
        "long, ld, -9000000000000000000, 1",
        "ulong, lu, 9000000000000000000, 1",
        "half, hg, -40, 2",
        "float, hlg, 1000, 3",
        "double, lg, -1000, 5"
    })
    void aVectorPrintsItsOwnLanesAndLaterArgumentsStayInStep(String type, String conversion, long first, int step) {
        StringBuilder body = new StringBuilder();
        StringBuilder expected = new StringBuilder();
        for (int width : new int[] {2, 3, 4, 8, 16}) {
            String lanes = joined(width, lane -> Long.toString(first + (long) lane * step));
            body.append("printf(\"%d %v" + width + conversion + " %s %d\\n\", 7, (" + type + width + ") (" + lanes
                    + "), \"end\", 8);\n");
            expected.append("7 ").append(lanes).append(" end 8\n");
        }
        StringBuilder printed = new StringBuilder();
        context.onPrintf(printed::append);
        kernel("kernel void k() {" + body + "}").run(Range.of(1));
        assertEquals(expected.toString(), printed.toString());
    }

    @Test
    void aReloadedBinaryKeepsItsBarriers() {
        Program built = context.build("""
                kernel void k(global int *data, int rounds) {
                    local int tile[16];
                    for (int round = 0; round < rounds; round++) {
                        if (round != 1) {
                            event_t copy = async_work_group_copy(tile, data, 16, 0);
                            wait_group_events(1, &copy);
                            data[get_local_id(0)] = tile[15 - get_local_id(0)] + 100;
                        }
                        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                    }
                }""");
        for (Program program : List.of(built, context.load(built.binary()))) {
            int[] data = IntStream.range(0, 16).toArray();
            program.kernel("k").run(Range.of(16).withLocal(16), data, 4);
            assertArrayEquals(IntStream.range(0, 16).map(i -> 315 - i).toArray(), data);
        }
    }

    @Test
    void aLocalArrayOfStructsIsWalkedThroughAPointer() {
        int[] sums = new int[4];
        kernel("""
                typedef struct { int count; int items[3]; } Bin;
                kernel void k(global int *sums) {
                    local Bin bins[4][3];
                    int id = get_local_id(0), sum = 0;
                    for (int i = 0; i < 3; i++) bins[id][i] = (Bin) {2 - i, {id + 1, 10 * (id + 1), 999}};
                    barrier(CLK_LOCAL_MEM_FENCE);
                    local Bin *bin = bins[3 - id];
                    while (true) {
                        if (bin->count == 0) break;
                        for (int i = 0; i < bin->count; i++) sum += bin->items[i];
                        bin++;
                    }
                    sums[id] = sum;
                }""").run(Range.of(4).withLocal(4), sums);
        assertArrayEquals(new int[] {48, 36, 24, 12}, sums);
    }

    @ParameterizedTest
    @ValueSource(strings = {"int absent(int);", "extern inline int absent(int);", "static int absent(int);", ""})
    void aCallOfAnUndefinedFunctionFailsTheBuild(String declaration) {
        String source = declaration + "kernel void k(global int *out) { *out = absent(*out); }";
        assertContains(
                assertThrows(BuildException.class, () -> context.build(source)).getMessage(), "absent");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-cl-opt-disable"})
    void sha256GivesItsDigest(String options) throws NoSuchAlgorithmException {
        byte[] message = "abc".getBytes(US_ASCII);
        int[] block = new int[16];
        block[0] = ByteBuffer.allocate(4).put(message).put((byte) 0x80).getInt(0);
        block[15] = 8 * message.length;
        int[] state = rootsOfPrimes(2, 8);
        context.build("""
                #define R(x, n) ((x) >> (n) | (x) << (32 - (n)))
                kernel void k(global uint *state, global const uint *block, constant uint *constants) {
                    uint w[64];
                    for (int i = 0; i < 16; i++) w[i] = block[i];
                    for (int i = 16; i < 64; i++)
                        w[i] = w[i - 16] + (R(w[i - 15], 7) ^ R(w[i - 15], 18) ^ w[i - 15] >> 3)
                             + w[i - 7] + (R(w[i - 2], 17) ^ R(w[i - 2], 19) ^ w[i - 2] >> 10);
                    uint8 v = vload8(0, state);
                    for (int i = 0; i < 64; i++) {
                        uint t = v.s7 + (R(v.s4, 6) ^ R(v.s4, 11) ^ R(v.s4, 25)) + bitselect(v.s6, v.s5, v.s4)
                               + constants[i] + w[i];
                        uint u = (R(v.s0, 2) ^ R(v.s0, 13) ^ R(v.s0, 22)) + bitselect(v.s0, v.s1, v.s0 ^ v.s2);
                        v = (uint8) (t + u, v.s012, v.s3 + t, v.s456);
                    }
                    vstore8(v + vload8(0, state), 0, state);
                }""", options).kernel("k").run(Range.of(1), state, block, rootsOfPrimes(3, 64));
        ByteBuffer digest = ByteBuffer.allocate(32);
        digest.asIntBuffer().put(state);
        assertArrayEquals(MessageDigest.getInstance("SHA-256").digest(message), digest.array());
    }

    /** SHA-256's constants: the first 32 bits of the fractions of these roots. */
    private static int[] rootsOfPrimes(int degree, int count) {
        return IntStream.iterate(2, n -> n + 1)
                .filter(n -> BigInteger.valueOf(n).isProbablePrime(50))
                .limit(count)
                .map(prime -> (int) (long) Math.scalb(StrictMath.pow(prime, 1.0 / degree), 32))
                .toArray();
    }

    private static String joined(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(","));
    }
}
