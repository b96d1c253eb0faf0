package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.Touched;
import dev.cruller.backend.launch.Violation;
import dev.cruller.backend.pipeline.Pass;
import dev.cruller.findings.Check;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Accesses lose their race hooks only in launches in which no two work-items meet. */
class RaceProofTest {
    private static final int MIDDLE = 4096;

    private static final String STRIDED = """
            int place(int8 by, int round) {
                return by.s0 + by.s1 * (int) get_global_id(0) + by.s2 * (int) get_global_id(1)
                        + by.s3 * (int) get_local_id(0) + by.s4 * (int) get_group_id(0) + by.s5 * round;
            }
            kernel void run(SPACE uchar *memory, int8 written, int8 read, int limit, int rounds) {
                uchar own = get_global_id(0) + 16 * get_global_id(1) + 1;
                if ((int) get_global_id(0) >= limit) return;
                for (int round = 0; round < rounds; round++) {
                    vstore2((uchar2) own, 0, memory + place(written, round));
                    if (memory[place(read, round)] == 255) printf("never");
                }
            }
            """;

    /** The factors are those of {@code place}. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Strided(NdRange range, int[] written, int[] read, int limit, int rounds) {
        /** Lays the unknowns out one after another, with now and then a byte too few between them. */
        static Strided of(Random random) {
            int localX = 1 + random.nextInt(3);
            int localY = 1 + random.nextInt(2);
            int groupsX = 1 + random.nextInt(3);
            int width = localX * groupsX;
            int height = localY * (1 + random.nextInt(2));
            int offset = random.nextInt(2);
            int limit = offset + Math.max(1, width - random.nextInt(3));
            int rounds = 1 + random.nextInt(3);
            int[] counts = {0, limit - offset, height, localX, groupsX, rounds};
            List<Integer> order = new ArrayList<>(random.nextBoolean() ? List.of(1, 2, 5) : List.of(2, 3, 4, 5));
            Collections.shuffle(order, random);
            int[] written = {MIDDLE, 0, 0, 0, 0, 0, 0, 0};
            int span = 2;
            for (int unknown : order) {
                int stride = random.nextInt(20) == 0 ? 0 : span + (random.nextInt(6) == 0 ? -1 : random.nextInt(2));
                written[unknown] = random.nextInt(4) == 0 ? -stride : stride;
                span = Math.max(span, stride * counts[unknown]);
            }
            int[] read = written.clone();
            read[random.nextInt(3) == 0 ? random.nextInt(6) : 0] +=
                    List.of(0, 0, 1, 1, -1, 2, span, span - 1).get(random.nextInt(8));
            NdRange range = new NdRange(
                    2, new Extent(offset, 0, 0), new Extent(width, height, 1), new Extent(localX, localY, 1));
            return new Strided(range, written, read, limit, rounds);
        }

        /** Goes through every access of every work-item. */
        boolean races(boolean isLocal) {
            Map<List<Long>, Long> writers = new HashMap<>();
            for (boolean writes : List.of(true, false)) {
                for (long item = 0; item < range.global().product(); item++) {
                    long x = item % range.global().x();
                    long y = item / range.global().x();
                    long group = isLocal
                            ? x / range.local().x() + 16 * (y / range.local().y())
                            : 0;
                    for (int round = 0; round < rounds && x + range.offset().x() < limit; round++) {
                        for (int part = 0; part < (writes ? 2 : 1); part++) {
                            List<Long> cell = List.of(group, place(writes ? written : read, x, y, round) + part);
                            Long writer = writes ? writers.put(cell, item) : writers.get(cell);
                            if (writer != null && writer != item) {
                                return true;
                            }
                        }
                    }
                }
            }
            return false;
        }

        private long place(int[] by, long x, long y, int round) {
            long local = range.local().x();
            return by[0]
                    + by[1] * (x + range.offset().x())
                    + by[2] * y
                    + by[3] * (x % local)
                    + by[4] * (x / local)
                    + (long) by[5] * round;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"global", "local"})
    void findsARaceJustWhenTwoWorkItemsMeet(String space) {
        Harness harness = new Harness(STRIDED, "-DSPACE=" + space);
        boolean isLocal = space.equals("local");
        MemorySegment memory = harness.allocate(2 * MIDDLE);
        Random random = new Random(1);
        int racing = 0;
        for (int trial = 0; trial < 2000; trial++) {
            Strided each = Strided.of(random);
            memory.fill((byte) 0);
            List<Argument> arguments = List.of(
                    isLocal ? new Argument.Local(2 * MIDDLE) : new Argument.Memory(memory, 0),
                    ints(each.written()),
                    ints(each.read()),
                    ints(each.limit()),
                    ints(each.rounds()));
            boolean expected = each.races(isLocal);
            assertEquals(expected, races(harness, each.range(), CodeKind.SCALAR, arguments), "trial " + trial);
            racing += expected ? 1 : 0;
        }
        assertTrue(racing > 400 && racing < 1600, racing + " race");
    }

    @Test
    void triesEachWorkItemForOtherFunctionsOfTheLocalId() {
        Harness harness = new Harness("""
                kernel void run(uint radix, uint pitch, uint active) {
                    local uint tile[256];
                    uint id = get_local_id(0) + 4 * get_local_id(1);
                    if (id % 13 < active) tile[id % radix * pitch + id / radix] = id + 1;
                }
                """, "");
        NdRange range = new NdRange(2, Extent.ZERO, new Extent(256, 4, 1), new Extent(4, 4, 1));
        Random random = new Random(1);
        for (int trial = 0; trial < 200; trial++) {
            int radix = 1 + random.nextInt(8);
            int pitch = random.nextInt(10);
            int active = random.nextInt(14);
            int[] places = IntStream.range(0, 16)
                    .filter(id -> id % 13 < active)
                    .map(id -> id % radix * pitch + id / radix)
                    .toArray();
            assertEquals(
                    IntStream.of(places).distinct().count() < places.length,
                    races(harness, range, CodeKind.SCALAR, List.of(ints(radix), ints(pitch), ints(active))),
                    "trial " + trial);
        }
    }

    @Test
    void usualIndicesNeedNoRaceHook() {
        Harness harness = new Harness("""
                kernel void apart(global int *out, global int *bins) {
                    local int tile[64];
                    tile[get_local_id(0) % 8 * 8 + get_local_id(0) / 8] = 1;
                    barrier(CLK_LOCAL_MEM_FENCE);
                    for (int i = get_global_id(0); i < 100000; i += get_global_size(0)) out[i] += tile[i % 64];
                    atomic_inc(bins + get_global_id(0) % 7);
                }
                kernel void meeting(global int *out) { out[get_global_id(0) / 2] = 1; }
                """, "");

        String apart = harness.kernel("apart").dump("instrument");
        for (String hook : List.of("\"read\"", "\"write\"", "\"writeAtomically\"")) {
            assertFalse(apart.contains(hook), hook);
        }
        assertTrue(harness.kernel("meeting").dump("instrument").contains("\"write\""));
    }

    /** The second kernel is long enough to keep its hooks for later launches. */
    @ParameterizedTest
    @ValueSource(ints = {0, 200})
    void seesSubBuffersThatComeToOverlap(int steps) {
        Harness harness = new Harness(copying(steps), "");
        MemorySegment whole = harness.allocate(512);
        for (CodeKind kind : CodeKind.values()) {
            for (int start : new int[] {256, 252, 256}) {
                List<Argument> halves = Harness.buffers(whole.asSlice(0, 256), whole.asSlice(start, 256));
                assertEquals(start < 256, races(harness, Harness.range(64, 8), kind, halves), kind + " " + start);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLongKernelIsInstrumentedOnceForLaunchesThatNoteTheirBytesAndOthers(CodeKind kind) {
        AtomicInteger instrumented = new AtomicInteger();
        Harness harness =
                new Harness(copying(200), (pass, _) -> instrumented.addAndGet(pass == Pass.INSTRUMENT ? 1 : 0));
        MemorySegment in = harness.allocate(512);
        MemorySegment out = harness.allocate(512);
        Launch launch = harness.launch("run", Harness.range(64, 8), kind, Harness.buffers(out, in));
        List<Violation> found = new CopyOnWriteArrayList<>();
        List<Touched> touched = new ArrayList<>();

        harness.kernel("run").run(Harness.checked(launch, found::add, null, null));
        harness.kernel("run").run(Harness.checked(launch, found::add, null, touched::addAll));

        assertEquals(1, instrumented.get());
        assertEquals(List.of(), found);
        assertEquals(2, touched.size());
        for (Touched each : touched) {
            long start = each.allocation().address();
            boolean isInput = start == in.address();
            assertEquals(start + 256, (isInput ? each.read() : each.written()).firstLowered(start, 512));
            assertEquals(-1, (isInput ? each.written() : each.read()).firstRaised(start, 512));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{ int c = min(a, b); b = min(c, min(a, n + STEP)); a = min(c, b); }",
                "{ bool c = p & q; q = c & (id != STEP + 9) & p; p = c & q; }"
            })
    @Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aGuardWhoseOperandsAreSharedIsNotFollowedAlongEveryPath(String step) {
        String steps = IntStream.range(0, 60)
                .mapToObj(number -> step.replace("STEP", Integer.toString(number)))
                .collect(Collectors.joining());
        Harness harness = new Harness("""
                kernel void run(global int *out, int n) {
                    int id = get_global_id(0), a = n, b = n * n;
                    bool p = id < n, q = id >= 0;
                    STEPS
                    if (p & (id < a)) out[0] = id;
                }
                """.replace("STEPS", steps), "");
        for (int writers : new int[] {1, 2}) {
            List<Argument> arguments =
                    List.of(Harness.buffers(harness.allocate(4)).getFirst(), ints(writers));
            assertEquals(writers > 1, races(harness, Harness.range(8, 8), CodeKind.SCALAR, arguments));
        }
    }

    private static String copying(int steps) {
        return "kernel void run(global uint *out, global uint *in) { uint x = in[get_global_id(0)];"
                + " x = x * x + (x >> 3);".repeat(steps)
                + " out[get_global_id(0)] = x + 1; }";
    }

    private static Argument ints(int... values) {
        return new Argument.Bytes(MemorySegment.ofArray(values));
    }

    private static boolean races(Harness harness, NdRange range, CodeKind kind, List<Argument> arguments) {
        List<Violation> found = new CopyOnWriteArrayList<>();
        harness.kernel("run")
                .run(Harness.checked(harness.launch("run", range, kind, arguments), found::add, null, null));
        return found.stream().anyMatch(violation -> violation.check() == Check.RACES);
    }
}
