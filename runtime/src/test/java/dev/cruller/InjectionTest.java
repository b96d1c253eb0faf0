package dev.cruller;

import static dev.cruller.ApiFixture.assertContains;
import static dev.cruller.ApiFixture.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The setting {@code inject}. */
@Timeout(120)
class InjectionTest {
    private static final String COUNT = "kernel void k(global int *a) { a[0]++; }";

    private static Context failing(String... failures) {
        return Context.create(Settings.defaults().inject(failures));
    }

    @Test
    void everyKindOfAllocationCountsAndAFailedOneLeavesNothing() {
        try (Context context = failing("allocation:2", "allocation:3", "allocation:5+")) {
            Device device = context.devices().getFirst();
            context.buffer(new int[4]);
            int objects = device.unwrap().platform().liveObjects();
            assertRefused(
                    "CL_MEM_OBJECT_ALLOCATION_FAILURE",
                    "allocation 2",
                    () -> context.image(
                            new ImageFormat(ImageFormat.Order.R, ImageFormat.Type.FLOAT), ImageShape.of(4, 4)));
            assertRefused("CL_MEM_OBJECT_ALLOCATION_FAILURE", "allocation 3", () -> context.allocateShared(8));
            assertEquals(objects, device.unwrap().platform().liveObjects());
            assertArrayEquals(new int[] {4}, context.buffer(new int[] {4}).read());
            assertRefused(
                    "CL_MEM_OBJECT_ALLOCATION_FAILURE", "allocation 5", () -> context.pipe(ElementType.INT, 1, 4));
            assertRefused("CL_MEM_OBJECT_ALLOCATION_FAILURE", "allocation 6", () -> context.buffer(new int[4]));
        }
    }

    @Test
    void buildsCompilesAndLinksFailWithALog() {
        try (Context context = failing("build:1", "build:2", "build:4")) {
            assertRefused("CL_BUILD_PROGRAM_FAILURE", "build 1 fails", () -> context.build(COUNT));
            assertRefused("CL_COMPILE_PROGRAM_FAILURE", "build 2 fails", () -> context.compile(Source.of(COUNT)));
            List<Program> parts = List.of(context.compile(Source.of(COUNT)));
            assertRefused("CL_LINK_PROGRAM_FAILURE", "build 4 fails", () -> context.link(parts));
            assertEquals(List.of("k"), context.link(parts).kernelNames());
        }
    }

    @Test
    void aFailureThatIsThrownIsNotPrintedToo() {
        PrintStream standard = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setErr(new PrintStream(printed, true, UTF_8));
        try (Context context = failing("run:1")) {
            Kernel kernel = context.build(COUNT).kernel("k");
            assertRefused("CL_OUT_OF_RESOURCES", "run 1", () -> kernel.run(Range.of(1), new int[1]));
        } finally {
            System.setErr(standard);
        }
        assertEquals("", printed.toString(UTF_8));
    }

    @Test
    void aLaunchIsRefusedAndARunFailsItsEvent() {
        try (Context context = failing("launch:2", "run:2")) {
            List<String> told = new CopyOnWriteArrayList<>();
            context.onError(told::add);
            Kernel kernel = context.build(COUNT).kernel("k");
            Buffer<int[]> count = context.buffer(new int[1]);
            kernel.run(Range.of(1), count);
            assertRefused(
                    "CL_OUT_OF_RESOURCES", "launch 2", () -> context.queue().launch(kernel, Range.of(1), count));
            Event doomed = context.queue().launch(kernel, Range.of(1), count);
            assertRefused("CL_OUT_OF_RESOURCES", "run 2", doomed::await);
            assertContains(told.getFirst(), "run 2");
            kernel.run(Range.of(1), count);
            assertArrayEquals(new int[] {2}, count.read());
        }
    }
}
