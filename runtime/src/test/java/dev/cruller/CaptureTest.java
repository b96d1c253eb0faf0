package dev.cruller;

import static dev.cruller.ApiFixture.assertContains;
import static dev.cruller.ApiFixture.assertRefused;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Failing launches, saved and run again. */
@Timeout(120)
class CaptureTest {
    /** It spoils its input before it fails, so only memory from before the launch fails in the same place. */
    private static final String STRAY =
            "kernel void k(global int *a, int4 more, local int *l) { l[1] = a[0] + more.w; a[0] = -9; a[l[1]] = 1; }";

    @TempDir
    Path folder;

    private final List<String> messages = new CopyOnWriteArrayList<>();

    private Context capturing(Settings settings) {
        Context context = Context.create(settings.capture(folder.resolve("new folder")));
        context.onError(messages::add);
        return context;
    }

    private Path file() {
        return folder.resolve("new folder").resolve("k-1.capture");
    }

    private static Kernel kernel(Context context, String source) {
        return context.build(source, "-cl-std=CL3.0").kernel("k");
    }

    private static KernelFault stray(Kernel kernel) {
        return assertThrows(
                        KernelFaultException.class,
                        () -> kernel.run(Range.of(1), new int[] {2, 0}, new int[] {0, 0, 0, 3}, Local.of(2)))
                .fault();
    }

    private static KernelFault replayedFault(Path file) {
        Capture capture = Capture.read(file);
        try (Context context = Context.create(capture.settings())) {
            return assertThrows(KernelFaultException.class, () -> capture.replay(capture.load(context)))
                    .fault();
        }
    }

    /** Captures a kernel that ends with {@code END}, a trap, and replays it without that. Gives what is left in {@code out}. */
    private int[] replayedWithoutTrap(String source, Function<Context, Object[]> arguments) {
        try (Context context = capturing(Settings.defaults())) {
            Kernel kernel = kernel(context, source.replace("END", "__builtin_trap();"));
            assertThrows(KernelFaultException.class, () -> kernel.run(Range.of(1), arguments.apply(context)));
        }
        return mendedOutput(source.replace("END", ""));
    }

    private int[] mendedOutput(String source) {
        Capture capture = Capture.read(file());
        Device device = Device.cpu(capture.settings());
        int[] out;
        try (Context context = Context.create(device)) {
            out = capture.replay(context.build(source, capture.options()))
                    .memory()
                    .get("out")
                    .toArray(JAVA_INT);
        }
        assertEquals(0, device.unwrap().platform().liveObjects());
        return out;
    }

    @Test
    void onlyTheFirstFailingLaunchIsSavedAndItFailsAgainAlike() {
        KernelFault fault;
        try (Context context =
                capturing(Settings.defaults().deviceProfile("mobile-gpu").schedule(7))) {
            Kernel kernel = kernel(context, STRAY);
            kernel.run(Range.of(1), new int[2], new int[4], Local.of(2));
            assertEquals(List.of(), messages);
            fault = stray(kernel);
            stray(kernel);
        }
        assertEquals(List.of("saved the launch of k in " + file()), messages);
        assertEquals(20, fault.byteOffset());
        assertEquals(fault, replayedFault(file()));
        assertEquals(fault.toString(), Capture.read(file()).failure());
        assertEquals(
                "Cruller mobile GPU",
                Device.cpu(Capture.read(file()).settings()).name());
    }

    /** Only the first element has a value, so the replay must know which bytes had one. */
    @Test
    void aFindingIsSavedAndUnsetBytesStayUnset() {
        String source = "kernel void k(global int *out) { if (out[INDEX]) out[0] = 2; }";
        try (Context context = capturing(Settings.defaults().with("check", "unset"))) {
            Buffer<int[]> buffer = context.allocate(ElementType.INT, 2);
            buffer.slice(0, 1).fill(1);
            assertEquals(
                    1,
                    findings(
                            context,
                            () -> kernel(context, source.replace("INDEX", "1")).run(Range.of(1), buffer)));
        }
        Capture capture = Capture.read(file());
        for (int index = 0; index < 2; index++) {
            try (Context context = Context.create(capture.settings())) {
                Program program = context.build(source.replace("INDEX", Integer.toString(index)));
                assertEquals(index, findings(context, () -> capture.replay(program)));
            }
        }
    }

    private static int findings(Context context, Runnable launch) {
        launch.run();
        return context.findings().size();
    }

    @Test
    void aliasesStayAliases() {
        int[] out = replayedWithoutTrap(
                "kernel void k(global int *out, global int *part, global int *none) { part[1] += out[0] + !none; END }",
                context -> {
                    Buffer<int[]> whole = context.buffer(IntStream.range(10, 50).toArray());
                    return new Object[] {whole, whole.slice(32, 4), null};
                });
        assertEquals(43 + 10 + 1, out[33]);
    }

    @Test
    void pointersInSharedMemoryAreMoved() {
        int[] out = replayedWithoutTrap(
                "kernel void k(global int *out, global int *global *link) { out[0] = *link[-1]; END }", context -> {
                    MemorySegment links = context.allocateShared(16).segment();
                    MemorySegment target = context.allocateShared(8).segment();
                    target.set(JAVA_INT, 4, 42);
                    links.set(JAVA_LONG, 0, target.address() + 4);
                    return new Object[] {new int[1], links.asSlice(8)};
                });
        assertArrayEquals(new int[] {42}, out);
    }

    @Test
    void imagesAndSamplersAreKept() {
        String source = """
                kernel void k(global int *out, image2d_t plane, image1d_buffer_t row, image2d_array_t layers, sampler_t s) {
                    out[0] = read_imagef(plane, s, (float2)(1.5f, 0.5f)).x;
                    out[1] = read_imagef(row, 1).x;
                    out[2] = read_imagef(layers, (int4)(0, 0, 1, 0)).x;
                    END
                }
                """;
        ImageFormat format = new ImageFormat(ImageFormat.Order.R, ImageFormat.Type.FLOAT);
        int[] out = replayedWithoutTrap(source, context -> {
            Image layers = context.image(format, ImageShape.of(1, 1).withLayers(2));
            layers.write(ElementType.FLOAT, new float[] {5, 6});
            Buffer<float[]> texels = context.buffer(new float[] {10, 30});
            return new Object[] {
                new int[3],
                texels.asImage(format, ImageShape.of(2, 1)),
                texels.asImage(format, ImageShape.of(2)),
                layers,
                context.sampler(Sampler.Coordinates.NORMALIZED, Sampler.Addressing.REPEAT, Sampler.Filter.LINEAR)
            };
        });
        assertArrayEquals(new int[] {20, 30, 6}, out);
    }

    @Test
    void whatEarlierKernelsLeftInVariablesAndPipesIsKept() {
        String source = """
                global int total;
                global int *global where;
                kernel void put(write_only pipe int p) { int packet = 3; write_pipe(p, &packet); total = 40; where = &total; }
                kernel void k(global int *out, read_only pipe int p) { int packet = 0; read_pipe(p, &packet); out[0] = *where + packet; total = 0; END }
                """;
        try (Context context = capturing(Settings.defaults())) {
            Program program = context.build(source.replace("END", "__builtin_trap();"), "-cl-std=CL3.0");
            Pipe pipe = context.pipe(ElementType.INT, 1, 4);
            program.kernel("put").run(Range.of(1), pipe);
            assertThrows(KernelFaultException.class, () -> program.kernel("k").run(Range.of(1), new int[1], pipe));
        }
        assertArrayEquals(new int[] {43}, mendedOutput(source.replace("END", "")));
    }

    @Test
    void aKernelWithOtherParametersIsRefused() {
        try (Context context = capturing(Settings.defaults())) {
            stray(kernel(context, STRAY));
        }
        assertRefused("CL_INVALID_KERNEL_ARGS", "the capture has 3", () -> mendedOutput("kernel void k() {}"));
        assertRefused(
                "CL_INVALID_ARG_SIZE",
                "takes 4 bytes, and got 16",
                () -> mendedOutput("kernel void k(global int *a, int more, local int *l) {}"));
    }

    @Test
    void aFolderThatCannotBeMadeIsReportedAndTheFaultStands() throws IOException {
        Files.createFile(folder.resolve("new folder"));
        try (Context context = capturing(Settings.defaults())) {
            assertEquals(20, stray(kernel(context, STRAY)).byteOffset());
        }
        assertContains(messages.getFirst(), "cannot capture the launch of k");
    }

    private static byte[] sample() throws IOException {
        try (InputStream in = CaptureTest.class.getResourceAsStream("capture-v1.hex")) {
            return HexFormat.of()
                    .parseHex(new String(in.readAllBytes(), StandardCharsets.US_ASCII).replaceAll("\\s", ""));
        }
    }

    /** The sample is of {@link #STRAY}: the index is 2 + 3. */
    @Test
    void aCaptureOfVersionOneStillReplays() throws IOException {
        assertEquals(
                20,
                replayedFault(Files.write(folder.resolve("old.capture"), sample()))
                        .byteOffset());
    }

    /** A ZIP archive has bytes that no reader needs, such as dates. */
    @Test
    void aDamagedCaptureIsRefusedOrMeansTheSame() throws IOException {
        byte[] sample = sample();
        Path file = Files.write(folder.resolve("damaged.capture"), sample);
        try (Context context = Context.create(Settings.defaults())) {
            Program program = Capture.read(file).load(context);
            for (int at = 0; at < sample.length; at++) {
                byte[] flipped = sample.clone();
                flipped[at] ^= 0x10;
                for (byte[] damaged : List.of(flipped, Arrays.copyOf(sample, at))) {
                    Files.write(file, damaged);
                    OpenClException thrown = assertThrows(
                            OpenClException.class, () -> Capture.read(file).replay(program));
                    assertContains(
                            thrown.rule(),
                            thrown instanceof KernelFaultException ? "[5], outside" : "cannot replay " + file);
                }
            }
        }
    }
}
