package dev.cruller;

import static dev.cruller.ApiFixture.assertContains;
import static dev.cruller.ApiFixture.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.runtime.Cl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Device profiles: the file, what the device then reports, and that it keeps to it. */
@Timeout(120)
class ProfileTest {
    private static final ImageFormat FLOATS = new ImageFormat(ImageFormat.Order.R, ImageFormat.Type.FLOAT);

    @TempDir
    Path folder;

    private String sample;
    private Device device;
    private Context context;

    @BeforeEach
    void open() throws IOException {
        try (InputStream in = ProfileTest.class.getResourceAsStream("version-1.profile")) {
            sample = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        device = posing(sample, StandardCharsets.UTF_8);
        context = Context.create(device);
    }

    @AfterEach
    void close() {
        context.close();
    }

    private Device posing(String text, Charset charset) throws IOException {
        return Device.cpu(Settings.defaults()
                .deviceProfile(Files.writeString(folder.resolve("my device.profile"), text, charset)
                        .toString()));
    }

    private Kernel kernel(String parameters, String body) {
        return context.build("kernel void k(" + parameters + ") { " + body + " }", "-cl-std=CL3.0")
                .kernel("k");
    }

    @Test
    void theDeviceReportsWhatTheFileSays() {
        Map<String, Object> properties = device.properties();
        int compared = 0;
        for (String line :
                sample.lines().filter(line -> line.matches("\\S+ = \\d+")).toList()) {
            String[] parts = line.split(" = ", 2);
            if (properties.get("CL_DEVICE_" + parts[0].toUpperCase(Locale.ROOT).replace('-', '_'))
                    instanceof Long value) {
                assertEquals(Long.valueOf(parts[1]), value, line);
                compared++;
            }
        }
        assertEquals(17, compared);
        assertEquals(
                List.of(
                        Device.Type.ACCELERATOR,
                        "Sample board",
                        "Sample vendor",
                        0x1234L,
                        List.of(32L, 16L, 2L),
                        1L << 20,
                        512L << 10,
                        1024L,
                        2),
                List.of(
                        device.type(),
                        device.name(),
                        properties.get("CL_DEVICE_VENDOR"),
                        properties.get("CL_DEVICE_VENDOR_ID"),
                        properties.get("CL_DEVICE_MAX_WORK_ITEM_SIZES"),
                        device.globalMemoryBytes(),
                        device.maxAllocationBytes(),
                        device.localMemoryBytes(),
                        device.platformDevices().size()));
        assertEquals(
                Set.of("cl_khr_byte_addressable_store", "cl_khr_icd", "cl_khr_subgroups"),
                Set.copyOf(device.extensions()));
    }

    @Test
    void aFileMayBeSavedAsWindowsDoes() throws IOException {
        String windows = "\uFEFF" + sample.strip().replace("\n", "\r\n");
        assertEquals(
                device.properties(), posing(windows, StandardCharsets.UTF_8).properties());
        ApiFixture.assertRefused(
                "CL_INVALID_VALUE", "save it as UTF-8", () -> posing(windows, StandardCharsets.UTF_16LE));
    }

    @Test
    void aFileMayBeCopiedFromAWebPage() throws IOException {
        assertEquals(
                device.properties(),
                posing(sample.replace(' ', '\u00a0'), StandardCharsets.UTF_8).properties());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type = gpu | 1: a profile starts with
            cruller-profile 2 | 1: the profile has format version 2
            cruller-profile 1;colour = red | 2: there is no key 'colour'
            cruller-profile 1;gpu | 2: expected KEY = VALUE
            cruller-profile 1;name = a;name = b | 3: name is already set on line 2
            cruller-profile 1;devices = 0 | 2: devices is '0'
            cruller-profile 1;local-mem-size = 999999999999 GiB | 2: local-mem-size is
            cruller-profile 1;sub-group-size = 12 | 2: sub-group-size is 12, but must be a power of two
            cruller-profile 1;extensions = cl_khr_gl_sharing | 2: Cruller does not have cl_khr_gl_sharing
            cruller-profile 1;features = __opencl_c_pipes | 2: __opencl_c_pipes needs
            """)
    void aBadLineIsLocated(String text, String message) {
        assertRefused(
                "CL_INVALID_VALUE",
                "my device.profile:" + message,
                () -> posing(text.replace(';', '\n'), StandardCharsets.UTF_8));
    }

    @Test
    void memoryKeepsToItsLimits() {
        assertRefused("CL_INVALID_BUFFER_SIZE", "524288", () -> context.allocate(ElementType.BYTE, (512 << 10) + 1));
        // The two devices have a mebibyte each.
        List<Buffer<byte[]>> all = Stream.generate(() -> context.allocate(ElementType.BYTE, 512 << 10))
                .limit(4)
                .toList();
        assertRefused("CL_MEM_OBJECT_ALLOCATION_FAILURE", "no room", () -> context.allocate(ElementType.BYTE, 1));
        all.getFirst().close();
        assertEquals(64 * 32 * 4, context.image(FLOATS, ImageShape.of(64, 32)).byteSize());
        for (ImageShape shape : List.of(
                ImageShape.of(65),
                ImageShape.of(1, 33),
                ImageShape.of(17, 1, 1),
                ImageShape.of(1, 9, 1),
                ImageShape.of(1, 1, 5),
                ImageShape.of(1).withLayers(4))) {
            assertEquals(
                    "CL_INVALID_IMAGE_SIZE",
                    assertThrows(OpenClException.class, () -> context.image(FLOATS, shape))
                            .codeName());
        }
        assertRefused(
                "CL_MISALIGNED_SUB_BUFFER_OFFSET",
                "256",
                () -> kernel("global char *a", "")
                        .run(Range.of(1), all.getLast().slice(128, 8)));
        assertRefused("CL_INVALID_VALUE", "fine-grain", () -> context.allocateShared(8));
        assertRefused("CL_INVALID_QUEUE_PROPERTIES", "out-of-order", () -> context.newQueue(Queue.Option.OUT_OF_ORDER));
    }

    @Test
    void workGroupsKeepToTheirLimits() {
        Kernel kernel = kernel(
                "global int *a",
                "if (get_global_id(0) == 0) { a[0] = get_local_size(0); a[1] = get_max_sub_group_size(); }");
        int[] seen = new int[2];
        kernel.run(Range.of(4096), seen);
        assertArrayEquals(new int[] {32, 4}, seen);
        assertEquals(32, kernel.maxWorkGroupSize());
        assertRefused(
                "CL_INVALID_WORK_GROUP_SIZE",
                "to 32",
                () -> kernel.run(Range.of(8, 8).withLocal(8, 8), seen));
        assertRefused(
                "CL_INVALID_WORK_ITEM_SIZE",
                "dimension 2",
                () -> kernel.run(Range.of(1, 1, 4).withLocal(1, 1, 4), seen));
        assertRefused(
                "CL_INVALID_WORK_GROUP_SIZE",
                "no uneven",
                () -> kernel.run(Range.of(9).withLocal(8), seen));
    }

    @Test
    void argumentsKeepToTheirLimits() {
        Kernel local = kernel("local int *a", "local int own[128]; own[get_local_id(0)] = 1; a[0] = own[0];");
        local.run(Range.of(1), Local.of(128));
        assertTooMuch("1028 bytes of local memory", local, Local.of(129));
        Kernel constant = kernel("constant int *a", "");
        constant.run(Range.of(1), new int[64]);
        assertTooMuch("260 bytes of constant memory", constant, new int[65]);
        assertTooMuch(
                "260 bytes of constant memory",
                context.build("constant int table[65] = {1}; kernel void k(global int *a) { a[0] = table[a[0]]; }")
                        .kernel("k"),
                new int[1]);
        assertTooMuch(
                "260 bytes of constant memory",
                kernel("constant int *a, constant int *b", ""),
                new int[33],
                new int[32]);
        Program tables = context.build("""
    constant int used[32] = {1}, unused[1000] = {2};
    kernel void k(constant int *a, global int *b) { *b = used[*a]; }""");
        tables.kernel("k").run(Range.of(1), new int[32], new int[1]);
        assertTooMuch("260 bytes of constant memory", tables.kernel("k"), new int[33], new int[1]);
        assertTooMuch(
                "3 constant buffers",
                kernel("constant int *a, constant int *b, constant int *c", ""),
                null,
                null,
                null);
        assertTooMuch("65 bytes of arguments", kernel("int16 a, char b", ""), new int[16], 0);
        Image image = context.image(FLOATS, ImageShape.of(1, 1));
        assertTooMuch("3 images to read", kernel("image2d_t a, image2d_t b, image2d_t c", ""), image, image, image);
        assertTooMuch("2 images to write", kernel("write_only image2d_t a, write_only image2d_t b", ""), image, image);
        Sampler sampler = context.sampler(Sampler.Coordinates.PIXELS, Sampler.Addressing.NONE, Sampler.Filter.NEAREST);
        assertTooMuch("2 samplers", kernel("sampler_t a, sampler_t b", ""), sampler, sampler);
    }

    private static void assertTooMuch(String what, Kernel kernel, Object... arguments) {
        assertRefused("CL_OUT_OF_RESOURCES", what, () -> kernel.run(Range.of(1), arguments));
    }

    @Test
    void theCompilerKeepsToExtensionsAndVersion() {
        assertThrows(BuildException.class, () -> kernel("global double *a", "a[0] = 1;"));
        try (Context old = Context.create(Settings.defaults().deviceProfile("minimum-1.2"))) {
            assertContains(old.devices().getFirst().version(), "OpenCL 1.2 ");
            assertContains(
                    assertThrows(BuildException.class, () -> old.build("", "-cl-std=CL3.0"))
                            .rule(),
                    "newer than the device's");
            assertEquals(
                    List.of(),
                    old.build("#if __OPENCL_VERSION__ != 120\n#error\n#endif").kernelNames());
        }
    }

    @Test
    void theDevicesShareAContext() {
        try (Context both = Context.create(device, device.platformDevices().getLast())) {
            Kernel kernel =
                    both.build("kernel void k(global int *a) { a[0]++; }").kernel("k");
            Buffer<int[]> count = both.buffer(new int[1]);
            for (Device each : both.devices()) {
                both.newQueue(each).launch(kernel, Range.of(1), count).await();
            }
            assertArrayEquals(new int[] {2}, count.read());
        }
    }

    @Test
    void aDeviceOfVersionThreeHidesWhatIsLaterAndWhatItDoesNotList() throws IOException {
        String local = "kernel void k(local int *none) {}";
        try (Context old = Context.create(posing("cruller-profile 1\nversion = 3.0", StandardCharsets.UTF_8))) {
            assertThrows(BuildException.class, () -> old.build(local, "-cl-std=CL3.1"));
            assertTrue(assertThrows(BuildException.class, () -> old.build(local, "-cl-std=CL2.0"))
                    .getMessage()
                    .contains("not among the versions"));
            Kernel kernel = old.build(local, "-cl-std=CL3.0").kernel("k");
            assertEquals(
                    Cl.CL_INVALID_ARG_SIZE,
                    assertThrows(OpenClException.class, () -> kernel.run(Range.of(1), Local.of(0)))
                            .code());
        }
        try (Context asked =
                Context.create(posing("cruller-profile 1\nversion = 3.0\nopencl-c-2 = true", StandardCharsets.UTF_8))) {
            assertEquals(List.of("k"), asked.build(local, "-cl-std=CL2.0").kernelNames());
        }
        try (Context own = Context.create()) {
            own.build(local, "-cl-std=CL3.1").kernel("k").run(Range.of(1), Local.of(0));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"minimum-1.2", "minimum-3.0", "desktop-gpu", "mobile-gpu"})
    void eachShippedProfileRunsAKernel(String name) {
        try (Context shipped = Context.create(Settings.defaults().deviceProfile(name))) {
            int[] ids = new int[1000];
            shipped.build("kernel void k(global int *a) { a[get_global_id(0)] = get_global_id(0); }")
                    .kernel("k")
                    .run(Range.of(ids.length), ids);
            assertArrayEquals(IntStream.range(0, ids.length).toArray(), ids);
            assertEquals(Device.Type.GPU, shipped.devices().getFirst().type());
        }
    }

    @Test
    void aTypeNeedsNoFileAndTakesNothingAway() {
        Device gpu = Device.cpu(Settings.defaults().deviceType(Device.Type.GPU));
        assertEquals(4L, gpu.properties().get("CL_DEVICE_TYPE"));
        assertEquals(Device.cpu(Settings.defaults()).extensions(), gpu.extensions());
    }
}
