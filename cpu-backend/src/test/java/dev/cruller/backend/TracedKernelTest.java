package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.Violation;
import dev.cruller.backend.trace.TracedMemory;
import dev.cruller.backend.trace.Tracer;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A debugger must see the kernel that runs without it: the same results, and the same findings. */
@Tag("slow")
class TracedKernelTest {
    private static final Tracer IDLE = new Tracer() {
        @Override
        public void startGroup(long[] id, TracedMemory memory) {}

        @Override
        public void at(int point, int item, int object, long offset, long size) {}
    };

    static void runTraced(CpuKernel kernel, Launch checked) {
        Launch launch = Harness.onOneThread(checked);
        kernel.traced(launch).run(launch, IDLE);
    }

    @TestFactory
    Stream<DynamicTest> everyFileOfTheBackEnd() throws IOException {
        return KernelFilesTest.files().stream()
                .filter(file -> file.getParent().endsWith("backend") || System.getProperty("kernels") != null)
                .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)));
    }

    @Test
    void everyRunSeesTheSameClock() {
        String source = "kernel void k(global long *t) { t[get_global_id(0)] = clock_read_device(); }";
        try (Harness harness = new Harness(source, "")) {
            MemorySegment times = harness.allocate(3 * Long.BYTES);
            Launch plain = harness.launch("k", Harness.range(3, 1), CodeKind.SCALAR, Harness.buffers(times));
            Launch launch = Harness.onOneThread(Harness.checked(plain, _ -> {}, _ -> {}, _ -> {}));
            TracedKernel traced = harness.kernel("k").traced(launch);
            traced.run(launch, IDLE);
            long first = times.get(ValueLayout.JAVA_LONG, 0);
            times.fill((byte) 0);
            traced.run(launch, IDLE);
            assertArrayEquals(new long[] {first, first + 1000, first + 2000}, times.toArray(ValueLayout.JAVA_LONG));
        }
    }

    private static void check(Path file) throws IOException {
        String source = Files.readString(file);
        Matcher given = KernelFilesTest.OPTIONS.matcher(source);
        String options = given.find() ? given.group(1) : "";
        try (Harness harness = new Harness(source, options);
                Harness traced = new Harness(source, options)) {
            for (KernelCase each : KernelCase.parse(source)) {
                if (!each.has("fault") && !each.has("unordered")) {
                    compare(
                            KernelFilesTest.run(harness, each, CodeKind.SCALAR, UnaryOperator.identity()),
                            traced,
                            each);
                }
            }
        }
    }

    private static void compare(Map<String, TestData> expected, Harness harness, KernelCase each) {
        Map<String, TestData> buffers = new HashMap<>();
        List<Violation> found = new ArrayList<>();
        Launch launch = harness.launch(
                each.kernel(), each.range(), CodeKind.SCALAR, KernelFilesTest.arguments(harness, each, buffers));
        runTraced(harness.kernel(each.kernel()), Harness.checked(launch, found::add, _ -> {}, _ -> {}));
        expected.forEach((name, data) -> data.assertSameBits(each.kernel() + ": " + name, buffers.get(name)));
        assertEquals(
                Set.copyOf(each.all("finds")),
                found.stream().map(violation -> violation.check().name()).collect(Collectors.toSet()),
                () -> found.stream().map(Violation::message).collect(Collectors.joining("\n")));
    }
}
