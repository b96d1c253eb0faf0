package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Cancellation;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Launch;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * An operation that C2 has no instruction for allocates a vector each time, and is then slower than scalar code. This
 * runs in a JVM of its own that compiles in the foreground, so that C2 meets the same profiles in every run.
 */
@Tag("own-jvm")
@Tag("slow")
class VectorAllocationTest {
    private static final int ITEMS = 1 << 14;
    private static final long PATIENCE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private static final String INTEGER = """
            T r = (a + b) * (a - b) ^ (a & b) | ~a;
            r += (a << b) + (a >> b) + (a << 3) + (a >> 5) + rotate(a, b) + rotate(a, (T) 9) + min(a, b) + max(a, b);
            r += clz(a) + ctz(a) + popcount(a) + a / b + a % 7 + mul_hi(a, b) + (a < b) + (a <= b ? a : r);
            r += (T) (float) a + (T) (double) b + (int) ((long) a * b >> 9);
            """;
    private static final String REAL = """
            T r = fma(a, b, -a) / (fabs(b) - a) + sqrt(a * b) + (a < b && a != 2 ? a : b);
            r += (int) a + (uint) b + (float) a + (double) b + fmin(a, b) + floor(a);
            for (int k = 0; k < (int) i % 3 || r < 0; k++) r = fabs(r) + 1;
            """;

    @ParameterizedTest
    @ValueSource(strings = {"char", "ushort", "int", "uint", "long", "ulong", "float", "double"})
    void noOperationAllocatesOnceCompiled(String type) {
        assertCompiles(type, "");
        assertCompiles(type, Harness.PUBLIC_CALLS);
    }

    private static void assertCompiles(String type, String options) {
        String source = """
                kernel void k(global T *x, global T *y, global T *out) {
                    size_t i = get_global_id(0);
                    T a = x[i], b = y[i];
                    %s
                    out[i] = r;
                }
                """.formatted(type.equals("float") || type.equals("double") ? REAL : INTEGER);

        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Harness harness = new Harness(source, "-cl-std=CL3.0 -DT=" + type + options)) {
            List<Argument> arguments = Harness.buffers(
                    harness.allocate(8L * ITEMS).fill((byte) 0x41),
                    harness.allocate(8L * ITEMS).fill((byte) 0x40),
                    harness.allocate(8L * ITEMS));
            long deadline = System.nanoTime() + PATIENCE_NANOS;
            long allocated;
            do {
                long before = threads.getCurrentThreadAllocatedBytes();
                harness.kernel("k")
                        .run(new Launch(
                                Harness.range(ITEMS, 64),
                                arguments,
                                8,
                                1,
                                CodeKind.VECTOR,
                                new Cancellation(),
                                _ -> {},
                                null));
                allocated = threads.getCurrentThreadAllocatedBytes() - before;
            } while (allocated >= ITEMS && System.nanoTime() < deadline);
            assertTrue(allocated < ITEMS, allocated + " bytes in one launch" + options);
        }
    }
}
