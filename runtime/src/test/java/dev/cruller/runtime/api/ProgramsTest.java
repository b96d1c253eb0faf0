package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_BUILD_ERROR;
import static dev.cruller.runtime.Cl.CL_BUILD_NONE;
import static dev.cruller.runtime.Cl.CL_BUILD_PROGRAM_FAILURE;
import static dev.cruller.runtime.Cl.CL_BUILD_SUCCESS;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_COMPUTE_UNITS;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_BY_COUNTS;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_EQUALLY;
import static dev.cruller.runtime.Cl.CL_INVALID_BINARY;
import static dev.cruller.runtime.Cl.CL_INVALID_BUILD_OPTIONS;
import static dev.cruller.runtime.Cl.CL_LINK_PROGRAM_FAILURE;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_LIBRARY;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BUILD_LOG;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BUILD_OPTIONS;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BUILD_STATUS;
import static dev.cruller.runtime.api.Rig.NOW;
import static dev.cruller.runtime.api.Rig.NULL;
import static dev.cruller.runtime.api.Rig.binary;
import static dev.cruller.runtime.api.Rig.list;
import static dev.cruller.runtime.api.Rig.number;
import static dev.cruller.runtime.api.Rig.text;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClProgram;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds, links and binaries. */
final class ProgramsTest {
    private static final List<ClDevice> ALL = List.of();
    private static final String CALLER = "int scale(int); kernel void k(global int *x) { *x = scale(*x); }";
    private static final String CALLEE = "#include \"factor.h\"\nint scale(int x) { return x * FACTOR + OFFSET; }";

    private final Rig rig = new Rig();

    private int apply(ClProgram program, int value) {
        ClBuffer buffer = rig.ints(value);
        rig.launch(Rig.kernel(program, "k", buffer), 1);
        return rig.read(buffer)[0];
    }

    private ClProgram load(byte[] binary) {
        return Programs.createWithBinary(rig.context, List.of(rig.device), List.of(binary));
    }

    private ClProgram rebuilt(byte[] binary) {
        ClProgram program = load(binary);
        Programs.build(program, ALL, "");
        return program;
    }

    private ClProgram link(String options, ClProgram... inputs) {
        Programs.Linked linked = Programs.link(rig.context, ALL, options, List.of(inputs));
        assertNull(linked.failure());
        return linked.program();
    }

    private ClProgram library() {
        ClProgram callee = rig.source(CALLEE);
        Programs.compile(callee, ALL, "-DOFFSET=1", List.of(rig.source("#define FACTOR 6")), List.of("factor.h"));
        return link("-create-library", callee);
    }

    private long buildInfo(ClProgram program, int name) {
        return number(Programs.buildInfo(program, rig.device, name));
    }

    @Test
    void objectsAndLibrariesLinkDirectlyAndThroughBinaries() {
        ClProgram library = load(binary(library()));
        ClProgram object = load(binary(rig.compiled(CALLER)));
        assertEquals(CL_PROGRAM_BINARY_TYPE_LIBRARY, buildInfo(library, CL_PROGRAM_BINARY_TYPE));
        assertEquals(CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, buildInfo(object, CL_PROGRAM_BINARY_TYPE));
        assertEquals(43, apply(link("", rig.compiled(CALLER), library()), 7));
        assertEquals(43, apply(rebuilt(binary(link("", object, library))), 7));
    }

    @Test
    void aBinaryOutlivesItsHeaders(@TempDir Path folder) throws IOException {
        Path header =
                Files.writeString(Files.createDirectory(folder.resolve("a b")).resolve("factor.h"), "#define FACTOR 3");
        byte[] binary = binary(rig.built(CALLEE + CALLER, "-DOFFSET=2 -I \"" + header.getParent() + "\""));
        Files.delete(header);
        ClProgram program = rebuilt(binary);
        assertEquals(23, apply(program, 7));
        assertArrayEquals(binary, binary(program));
    }

    /** The sample is the link of {@link #CALLER} with {@link #library}, and must load in every later release. */
    @Test
    void aBinaryOfVersionOneStillBuilds() throws IOException {
        try (InputStream sample = ProgramsTest.class.getResourceAsStream("binary-v1.hex")) {
            String digits = new String(sample.readAllBytes(), StandardCharsets.US_ASCII).replaceAll("\\s", "");
            assertEquals(43, apply(rebuilt(HexFormat.of().parseHex(digits)), 7));
        }
    }

    @Test
    void everyDamagedOrShortenedBinaryIsRefused() {
        byte[] binary = binary(library());
        for (int i = 1; i < binary.length; i++) {
            byte[] damaged = binary.clone();
            damaged[i] ^= 0x10;
            assertEquals(CL_INVALID_BINARY, Programs.binaryStatus(damaged));
            assertEquals(CL_INVALID_BINARY, Programs.binaryStatus(Arrays.copyOf(binary, i)));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0302230700000100, SPIR-V",
        "4243c0de35140000, LLVM bitcode",
        "7f454c4602010100, ELF",
        "706f636c62696e00, PoCL",
        "7f4352554c4c455200000003, format version 3",
        "00, unknown format"
    })
    void aForeignBinaryIsRefusedByName(String digits, String name) {
        String message = Rig.refused(
                        CL_INVALID_BINARY, () -> load(HexFormat.of().parseHex(digits)))
                .getMessage();
        assertTrue(message.contains(name), message);
    }

    @Test
    void aFailedBuildLeavesALogAndCanBeRepeated() {
        ClProgram program = rig.source("kernel void k(global int *x) {\n  *x = VALUE;\n}");
        assertEquals(CL_BUILD_NONE, buildInfo(program, CL_PROGRAM_BUILD_STATUS));
        Rig.refused(CL_BUILD_PROGRAM_FAILURE, () -> Programs.build(program, ALL, ""));
        assertEquals(CL_BUILD_ERROR, buildInfo(program, CL_PROGRAM_BUILD_STATUS));
        assertTrue(text(Programs.buildInfo(program, rig.device, CL_PROGRAM_BUILD_LOG))
                .contains(":2:8"));
        Programs.build(program, ALL, "-DVALUE=4");
        Rig.refused(CL_INVALID_BUILD_OPTIONS, () -> Programs.build(program, ALL, "-no-such"));
        assertEquals("-DVALUE=4", text(Programs.buildInfo(program, rig.device, CL_PROGRAM_BUILD_OPTIONS)));
        assertEquals(4, apply(program, 0));
    }

    @Test
    void aFailedLinkGivesAProgramWithTheLog() {
        Programs.Linked linked = Programs.link(rig.context, ALL, "", List.of(rig.compiled(CALLER)));
        assertEquals(CL_LINK_PROGRAM_FAILURE, linked.failure().code());
        assertTrue(linked.program().log().contains("scale"), linked.program().log());
    }

    @Test
    void aBuildForADeviceCoversItsParts() {
        ClDevice part = Devices.partition(rig.device, list(CL_DEVICE_PARTITION_EQUALLY, 3, 0))
                .getFirst();
        ClProgram program = Programs.createWithSource(rig.context(List.of(part, rig.device)), "kernel void k(void) {}");
        Programs.build(program, List.of(rig.device), "");
        assertEquals(CL_BUILD_SUCCESS, number(Programs.buildInfo(program, part, CL_PROGRAM_BUILD_STATUS)));
    }

    @Test
    void eachSubDeviceRunsItsOwnBuild() {
        List<ClDevice> parts = Devices.partition(rig.device, list(CL_DEVICE_PARTITION_BY_COUNTS, 1, 3, 0, 0));
        assertEquals(3, number(Devices.info(parts.get(1), CL_DEVICE_MAX_COMPUTE_UNITS)));
        ClContext context = rig.context(parts);
        ClProgram program = Programs.createWithSource(context, "kernel void k(global int *x) { x[N] = 5 + N; }");
        Programs.build(program, parts.subList(0, 1), "-DN=0");
        Programs.build(program, parts.subList(1, 2), "-DN=1");
        ClBuffer buffer = Buffers.create(context, list(), 0, 8, NULL);
        ClKernel kernel = Rig.kernel(program, "k", buffer);
        for (ClDevice part : parts) {
            Events.await(List.of(Queues.enqueue(
                    Queues.create(context, part, 0),
                    Launches.task(Queues.create(context, part, 0), kernel),
                    false,
                    NOW)));
        }
        assertArrayEquals(new int[] {5, 6}, buffer.bytes().toArray(JAVA_INT));
    }
}
