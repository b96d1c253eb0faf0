package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.abi.Hosts;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kernels that enqueue blocks: what they compute, how they fail, and what the checks say of them. */
class DeviceEnqueueTest extends CheckedFixture {
    private static final String VERSION = "-cl-std=CL2.0";
    private static final String MACROS = "#define Q get_default_queue()\n#define ONE ndrange_1D(1)\n";
    private static final String RUNAWAY = """
            void again(global int *out, int width) {
                for (int i = 0; i < width; i++) {
                    if (enqueue_kernel(get_default_queue(), 1, ndrange_1D(1), ^{ again(out, width); })) out[0] = 1;
                }
            }
            kernel void k(global int *out, int width) { again(out, width); }
            """;

    @TempDir
    Path folder;

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(DeviceEnqueueTest.class.getResourceAsStream("enqueue/" + name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static String families() throws IOException {
        return resource("families.cl");
    }

    private static void assertFamiliesRun(Program program) throws IOException {
        List<String> names = new ArrayList<>();
        Matcher next =
                Pattern.compile("leaves: ([-\\d ]+)\\Rkernel void (\\w+)").matcher(families());
        while (next.find()) {
            int[] expected = Stream.of(next.group(1).split(" ", -1))
                    .mapToInt(Integer::parseInt)
                    .toArray();
            int[] out = new int[16];
            program.kernel(next.group(2)).run(Range.of(4).withLocal(4), out);
            assertArrayEquals(expected, Arrays.copyOf(out, expected.length), next.group(2));
            names.add(next.group(2));
        }
        assertEquals(names, program.kernelNames(), "the blocks are no kernels of the host's");
    }

    private Kernel withBody(String body) {
        return kernel(MACROS + "kernel void k(global int *out) { " + body + " }");
    }

    @Test
    void familiesRunWithNoFinding() throws IOException {
        assertFamiliesRun(context.build(families(), VERSION));
        assertClean();
    }

    @ParameterizedTest
    @CsvSource({"code, scalar", "code, vector", "schedule, 5"})
    void familiesRunFromABinary(String setting, String value) throws IOException {
        try (Context plain = Context.create(Settings.defaults().with(setting, value))) {
            assertFamiliesRun(
                    plain.load(plain.build(families(), "-cl-std=CL3.0").binary()));
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O2"})
    void familiesRunFromSpirv(String level) throws IOException {
        Hosts.needProgram("clang-15");
        Hosts.needProgram("llvm-spirv-15");
        String source =
                Files.writeString(folder.resolve("families.cl"), families()).toString();
        String bitcode = folder.resolve("families.bc").toString();
        Path module = folder.resolve("families.spv");
        assertEquals(
                Hosts.Result.SILENT,
                Hosts.run(
                        Map.of(),
                        "clang-15",
                        "-c",
                        "-emit-llvm",
                        "--target=spir64",
                        "-w",
                        "-fno-slp-vectorize",
                        "-fno-vectorize",
                        VERSION,
                        level,
                        source,
                        "-o",
                        bitcode));
        assertEquals(Hosts.Result.SILENT, Hosts.run(Map.of(), "llvm-spirv-15", bitcode, "-o", module.toString()));
        assertFamiliesRun(context.build(Source.file(module)));
        assertClean();
    }

    @Test
    void aBlockTakesAnArrayByItsAddressAndAnImageWithItsSampler() {
        Image image =
                context.image(new ImageFormat(ImageFormat.Order.R, ImageFormat.Type.SIGNED_INT32), ImageShape.of(2, 1));
        image.write(ElementType.INT, new int[] {5, 6});
        Sampler sampler =
                context.sampler(Sampler.Coordinates.PIXELS, Sampler.Addressing.CLAMP_TO_EDGE, Sampler.Filter.NEAREST);
        int[] out = new int[3];
        kernel("""
                kernel void k(global int *out, read_only image2d_t image, sampler_t sampler, queue_t queue) {
                    int array[2] = {1, 2};
                    int (^second)(void) = ^{ return array[1] + (int)sizeof(array); };
                    array[1] = 30;
                    out[0] = second();
                    enqueue_kernel(queue, 1, ndrange_1D(1), ^{
                        enqueue_kernel(queue, 1, ndrange_1D(1), ^{ out[1] = read_imagei(image, sampler, (int2)(9, 0)).x; });
                        out[2] = get_image_width(image);
                    });
                }""").run(Range.of(1), out, image, sampler, context.newDeviceQueue(1024));
        assertArrayEquals(new int[] {38, 6, 2}, out);
        assertClean();
    }

    @Test
    void aBlockReachesItsParentsMemoryThroughAStructAndAPipe() {
        int[] out = new int[2];
        Pipe pipe = context.pipe(ElementType.INT, 1, 4);
        Program program = context.build(MACROS + """
                kernel void give(global int *out, write_only pipe int to) {
                    struct { global int *place; int unused; } held;
                    held.place = out;
                    enqueue_kernel(Q, 1, ONE, ^{ int packet = 9; held.place[0] = 4 + write_pipe(to, &packet); });
                }
                kernel void take(global int *out, read_only pipe int from) { enqueue_kernel(Q, 1, ONE, ^{ read_pipe(from, out + 1); }); }
                """, VERSION);
        program.kernel("give").run(Range.of(1), out, pipe);
        program.kernel("take").run(Range.of(1), out, pipe);
        assertArrayEquals(new int[] {4, 9}, out);
        assertClean();
    }

    @Test
    void aCapturedPointerKeepsTheFlagsAndTheUnsetBytesOfItsBuffer() {
        Kernel kernel =
                withBody("global int *second = out + 1; enqueue_kernel(Q, 1, ONE, ^{ if (*second) *second = 0; });");
        kernel.run(Range.of(1), context.buffer(new int[] {1, 1}, Access.KERNEL_READ_ONLY));
        assertEquals(
                "writes second[0], which is read-only",
                only(Check.ACCESS).description().split(";", -1)[0]);
        kernel.run(Range.of(1), context.allocate(ElementType.INT, 2));
        assertTrue(
                context.findings().stream().anyMatch(finding -> finding.check() == Check.UNSET),
                context.findings()::toString);
    }

    @Test
    void theOrderCheckSeesWhatChildrenTouch() {
        Buffer<int[]> shared = context.buffer(new int[1]);
        Kernel kernel = withBody("enqueue_kernel(Q, 1, ONE, ^{ out[0]++; });");
        Queue queue = context.newQueue(Queue.Option.OUT_OF_ORDER);
        queue.launch(kernel, Range.of(1), shared);
        queue.launch(kernel, Range.of(1), shared);
        queue.finish();
        assertTrue(only(Check.ORDER).description().contains("out[0]"), only(Check.ORDER)::toString);
    }

    @Test
    void aRecordedLaunchGetsANewDefaultQueueOnceItsOwnIsClosed() {
        Buffer<int[]> count = context.buffer(new int[1]);
        CommandBuffer commands = context.queue().newCommandBuffer();
        try (DeviceQueue own = context.newDeviceQueue(1024)) {
            own.makeDefault();
            commands.launch(withBody("enqueue_kernel(Q, 1, ONE, ^{ out[0]++; });"), Range.of(1), count);
        }
        context.queue().submit(commands);
        assertArrayEquals(new int[] {1}, count.read());
        assertClean();
    }

    @Test
    void blocksOfLinkedProgramsStayApart() {
        String part =
                "static void go(global int *out) { enqueue_kernel(get_default_queue(), 1, ndrange_1D(1), ^{ out[%1$d] = other(%1$d); }); }\n";
        String other = "int other(int x);\n";
        Program first = context.compile(
                Source.of(other + part.formatted(0) + "void first(global int *out) { go(out); }"), VERSION);
        Program second = context.compile(
                Source.of(other + part.formatted(1) + "int other(int x) { return x + 7; } void first(global int *out);"
                        + " kernel void k(global int *out) { first(out); go(out); }"),
                VERSION);
        int[] out = new int[2];
        context.link(List.of(first, second)).kernel("k").run(Range.of(1), out);
        assertArrayEquals(new int[] {7, 8}, out);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-g", ""})
    void aRefusedEnqueueTellsWhyOnlyUnderDashG(String option) {
        int[] out = new int[10];
        context.build(MACROS + """
                kernel void k(global int *out, queue_t tiny) {
                    clk_event_t none = CLK_NULL_EVENT, made;
                    out[0] = enqueue_kernel(CLK_NULL_QUEUE, 0, ONE, ^{});
                    out[1] = enqueue_kernel(Q, 0, ndrange_1D(4096, 2048), ^{});
                    out[2] = enqueue_kernel(Q, 0, ndrange_1D(5, 2), ^{});
                    out[3] = enqueue_kernel(Q, 0, ONE, 1, &none, NULL, ^{});
                    out[4] = enqueue_kernel(Q, 0, ONE, 1, NULL, NULL, ^{});
                    out[5] = enqueue_marker(Q, 0, NULL, &made);
                    out[6] = enqueue_kernel(Q, 0, ONE, ^(local void *p) {}, 0);
                    out[7] = enqueue_kernel(Q, 0, ONE, ^(local void *p) {}, 1 << 30);
                    while ((out[8] = enqueue_kernel(tiny, 0, ONE, ^{})) == CLK_SUCCESS) {}
                    while (is_valid_event(create_user_event())) {}
                    out[9] = enqueue_kernel(Q, 0, ONE, 0, NULL, &made, ^{});
                }""", VERSION, "-cl-uniform-work-group-size", option)
                .kernel("k")
                .run(Range.of(1), out, context.newDeviceQueue(1024));
        int[] reasons = {-102, -160, -160, -57, -57, -57, -51, -5, -161, -100};
        assertArrayEquals(
                Arrays.stream(reasons)
                        .map(code -> option.isEmpty() ? -101 : code)
                        .toArray(),
                out);
        assertTrue(only(Check.LEAKS).description().contains("never released"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RACES   | writes out[0] in a data race      | enqueue_kernel(Q, 1, ONE, ^{ out[0] = 1; }); enqueue_kernel(Q, 1, ONE, ^{ out[0] = 2; });
            RACES   | reads out[0] in a data race       | enqueue_kernel(Q, 0, ONE, ^{ out[1] = out[0]; }); out[0] = 1;
            RACES   | writes out[0] in a data race      | enqueue_kernel(Q, 0, ONE, ^{ out[0] = 1; }); out[1] = out[0];
            RACES   | reads out[0] in a data race       | enqueue_kernel(Q, 1, ndrange_1D(2, 1), ^{ if (get_global_id(0)) out[0] = 1; else enqueue_kernel(Q, 2, ONE, ^{ out[1] = out[0]; }); });
            RACES   | reads out[0] in a data race       | enqueue_kernel(Q, 1, ONE, ^{ enqueue_kernel(Q, 1, ONE, ^{ out[0] = 1; }); }); enqueue_kernel(Q, 1, ONE, ^{ out[1] = out[0]; });
            RACES   | writes out[0] in a data race      | enqueue_kernel(Q, 1, ndrange_1D(2), ^{ out[0] = get_global_id(0); });
            UNSET   | writes an unset value to out[0]   | int x; if (out[0]) x = 1; enqueue_kernel(Q, 1, ONE, ^{ out[0] = x; });
            UNSET   | branches on an unset value        | struct { int a, b; } s; s.a = 1; enqueue_kernel(Q, 1, ONE, ^{ out[0] = s.a; if (s.b) out[1] = 1; });
            UNSET   | writes an unset value to out[1]   | int2 v; v.x = 1; enqueue_kernel(Q, 1, ONE, ^{ enqueue_kernel(Q, 1, ONE, ^{ out[0] = v.x; out[1] = v.y; }); });
            UNSET   | hands an unset value              | size_t size; if (out[0]) size = 1; out[1] = enqueue_kernel(Q, 1, ndrange_1D(size), ^{});
            VALUES  | device-dependent value to out[1]  | int x = 5 / out[0]; enqueue_kernel(Q, 1, ONE, ^{ out[1] = x; });
            ENQUEUE | 'tile', which points to local     | local int tile[2]; enqueue_kernel(Q, 1, ONE, ^{ ^{ if (out[0]) out[1] = tile[1]; }(); });
            UNSET   | unset value                       | enqueue_kernel(Q, 1, ONE, ^(local void *p) { out[0] = *(local int *)p; }, 4);
            ENQUEUE | 'p', which points to private      | int x = 1; int *p = &x; enqueue_kernel(Q, 1, ONE, ^{ if (out[0]) *p = 1; });
            ENQUEUE | 'p', which points to local        | local int x; local int *p = &x; enqueue_kernel(Q, 1, ONE, ^{ if (out[0]) *p = 1; });
            ENQUEUE | fails with CLK_INVALID_NDRANGE    | int unused = enqueue_kernel(Q, 1, ndrange_1D(4096, 4096), ^{});
            ENQUEUE | null, released or was never made  | clk_event_t e = create_user_event(); release_event(e); release_event(e);
            ENQUEUE | a second time                     | clk_event_t e = create_user_event(); set_user_event_status(e, 0); set_user_event_status(e, 0); release_event(e);
            LEAKS   | never released                    | clk_event_t e; enqueue_kernel(Q, 1, ONE, 0, NULL, &e, ^{});
            """, quoteCharacter = '"')
    void theChecksFind(Check check, String words, String body) {
        withBody(body).run(Range.of(1), new int[2]);
        assertTrue(only(check).description().contains(words), only(check)::toString);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BOUNDS   | outside the captured 'out'   | enqueue_kernel(Q, 1, ndrange_1D(3), ^{ out[get_global_id(0)] = 1; });
            BOUNDS   | at address 0x0               | int x = 1; struct { char c; int *p[2]; } s = {1, {out, &x}}; enqueue_kernel(Q, 1, ONE, ^{ *s.p[0] = 1; out[1] = *s.p[1]; });
            BOUNDS   | the captured 'p', which is null | global int *p; if (out[0]) p = out; enqueue_kernel(Q, 1, ONE, ^{ *p = 1; });
            FAILURES | reached a trap               | enqueue_kernel(Q, 1, ONE, ^{ enqueue_kernel(Q, 1, ONE, ^{ __builtin_trap(); }); });
            FAILURES | no kernel is left to set it  | clk_event_t e = create_user_event(); enqueue_kernel(Q, 1, ONE, 1, &e, NULL, ^{}); release_event(e);
            FAILURES | given the status -7          | clk_event_t e = create_user_event(); enqueue_kernel(Q, 1, ONE, 1, &e, NULL, ^{}); set_user_event_status(e, -7);
            FAILURES | leads back to itself         | global clk_event_t *e = (global clk_event_t *)out; enqueue_kernel(Q, 1, ONE, 0, NULL, e, ^{ enqueue_kernel(Q, 1, ONE, 1, e, NULL, ^{}); });
            """, quoteCharacter = '"')
    void aChildsFailureFailsTheLaunch(Check check, String words, String body) {
        KernelFaultException thrown =
                assertThrows(KernelFaultException.class, () -> withBody(body).run(Range.of(1), new int[2]));
        assertTrue(String.valueOf(thrown.getMessage()).contains(words), thrown::getMessage);
        assertTrue(only(check).description().contains(words), only(check)::toString);
    }

    @Test
    void aFindingInAChildNamesItsEnqueue() {
        Kernel kernel = kernel("""
                kernel void k(global int *out) {
                    void (^fill)(void) = ^{ out[get_global_id(0)] = 1; };
                    enqueue_kernel(get_default_queue(), 1, ndrange_1D(8, 4), fill);
                }""");
        assertThrows(KernelFaultException.class, () -> kernel.run(Range.of(1), new int[7]));
        Finding finding = only(Check.BOUNDS);
        assertEquals("k_block_1", finding.kernel());
        assertTrue(finding.sourceLine().contains("(^fill)"), finding::toString);
        assertTrue(finding.description().endsWith("local id (3, 0, 0) in work-group (1, 0, 0)"), finding::toString);
        assertEquals("the block was enqueued here", finding.notes().getFirst().description());
        assertTrue(finding.notes().getFirst().sourceLine().contains("enqueue_kernel"), finding::toString);
    }

    @Test
    void withoutChecksAnIgnoredFailureIsToldOnce() {
        try (Context plain = Context.create()) {
            List<String> told = new ArrayList<>();
            plain.onError(told::add);
            plain.newDeviceQueue(256).makeDefault();
            plain.build(
                            MACROS + "kernel void k() { for (int i = 0; i < 99; i++) enqueue_kernel(Q, 1, ONE, ^{}); }",
                            VERSION)
                    .kernel("k")
                    .run(Range.of(1));
            assertEquals(1, told.size());
            assertTrue(told.getFirst().contains("CLK_DEVICE_QUEUE_FULL: the queue of 256 bytes"), told::toString);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aChainWithNoEndStopsAtTheDepthLimit(int width) {
        try (Context plain = Context.create()) {
            Kernel kernel = plain.build(RUNAWAY, VERSION).kernel("k");
            KernelFault fault = assertThrows(
                            KernelFaultException.class, () -> kernel.run(Range.of(1), new int[1], width))
                    .fault();
            assertEquals(KernelFault.Kind.ENQUEUE, fault.kind());
            assertTrue(fault.description().contains("limit of 100000 levels"), fault::toString);
        }
    }

    @Test
    void theTimeLimitIsForTheWholeFamily() {
        try (Context limited = quiet(Settings.defaults().check(Check.FAILURES).timeLimit(Duration.ofMillis(200)))) {
            Kernel kernel = limited.build("""
                    void tree(int depth) {
                        for (int i = 0; i < 2 && depth < 60; i++) enqueue_kernel(get_default_queue(), 1, ndrange_1D(1), ^{ tree(depth + 1); });
                    }
                    kernel void k() { tree(0); }""", VERSION).kernel("k");
            assertThrows(KernelFaultException.class, () -> kernel.run(Range.of(1)));
            assertTrue(
                    limited.findings().getFirst().description().contains("time limit of 200 ms"),
                    limited.findings()::toString);
        }
    }

    @Test
    void aCaptureKeepsTheQueues() {
        context.newDeviceQueue(128).makeDefault();
        Capture capture = kernel(MACROS + """
                kernel void k(global int *out, queue_t other) {
                    out[2] = 5;
                    while (enqueue_kernel(Q, 1, ONE, ^{ atomic_inc(out); }) == CLK_SUCCESS) {}
                    while (enqueue_kernel(other, 1, ONE, ^{ atomic_inc(out + 1); }) == CLK_SUCCESS) {}
                }""")
                .capture(folder.resolve("k.capture"), Range.of(1), new int[3], context.newDeviceQueue(720));
        try (Context fresh = Context.create()) {
            // A command takes 64 bytes, and 8 for its pointer.
            assertArrayEquals(
                    new int[] {1, 10, 5},
                    Objects.requireNonNull(
                                    capture.replay(capture.load(fresh)).memory().get("out"))
                            .toArray(ValueLayout.JAVA_INT));
        }
        assertTrue(capture.explain("out[2]").contains("blocks that it enqueues"), () -> capture.explain("out[2]"));
    }

    /**
     * The sample's kernel fills a default queue of 144 bytes and another of 720. Through their device addresses it reads 6 from a
     * declared buffer, reads 7 from one that was not declared, and writes to the first, which is read-only.
     */
    @Test
    void aStoredCaptureWithQueuesAndDeviceAddressesStillReplays() throws IOException {
        byte[] sample = HexFormat.of().parseHex(resource("capture-v2.hex").replaceAll("\\s", ""));
        Capture capture = Capture.read(Files.write(folder.resolve("old.capture"), sample));
        try (Context fresh = quiet(capture.settings())) {
            assertArrayEquals(
                    new int[] {2, 10, 6, 7},
                    Objects.requireNonNull(
                                    capture.replay(capture.load(fresh)).memory().get("out"))
                            .toArray(ValueLayout.JAVA_INT));
            assertEquals(
                    List.of("neither an argument nor declared with clSetKernelExecInfo", "read-only"),
                    fresh.findings().stream()
                            .map(finding -> finding.description().replaceAll(".*which is |;.*", ""))
                            .toList());
        }
    }

    @Test
    void aDeviceWithoutTheFeatureRefusesBlocks() {
        try (Context plain = Context.create(Settings.defaults().hide("__opencl_c_device_enqueue"))) {
            BuildException thrown = assertThrows(
                    BuildException.class, () -> plain.build("kernel void k() { ^{}(); }", "-cl-std=CL3.0"));
            assertTrue(
                    String.valueOf(thrown.getMessage()).contains("a block needs __opencl_c_device_enqueue"),
                    thrown::getMessage);
            assertThrows(OpenClException.class, () -> plain.newDeviceQueue(0));
        }
    }
}
