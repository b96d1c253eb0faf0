package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.abi.Hosts;
import dev.cruller.runtime.Cl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SPIR-V through the Java API, from modules in the Khronos assembler's text. */
@Tag("slow")
@Timeout(120)
class SpirvModulesTest {
    /** It stores constant 1 plus constant 2, at the index that constant 3 gives. */
    private static final String SPECIALIZED = """
            OpDecorate %a SpecId 1
            OpDecorate %b SpecId 2
            OpDecorate %far SpecId 3
            %a = OpSpecConstant %i64 5
            %b = OpSpecConstant %f32 1
            %far = OpSpecConstantFalse %bool
            --
            %index = OpSelect %i32 %far %3u %0u
            %place = OpPtrAccessChain %global %out %index
            %whole = OpConvertFToS %i64 %b
            %r = OpIAdd %i64 %a %whole
            OpStore %place %r
            """;

    @TempDir
    Path folder;

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(SpirvModulesTest.class.getResourceAsStream("spirv/" + name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** Takes what stands outside the kernel, a line {@code --}, and the kernel's body. */
    private byte[] assemble(String text) throws IOException {
        Hosts.needProgram("spirv-as");
        String[] parts = text.split("(?m)^--$", -1);
        Map<Boolean, String> outside = parts[0].lines()
                .collect(Collectors.partitioningBy(line -> line.startsWith("OpDecorate"), Collectors.joining("\n")));
        String whole = resource("prelude.spvasm")
                .replace(";decorations", outside.get(true))
                .replace(";declarations", outside.get(false))
                .replace(";body", parts[1]);
        Path source = Files.writeString(folder.resolve("module.spvasm"), whole);
        Path module = folder.resolve("module.spv");
        assertEquals(Hosts.Result.SILENT, Hosts.run(Map.of(), "spirv-as", source.toString(), "-o", module.toString()));
        return Files.readAllBytes(module);
    }

    private static long result(Program program) {
        long[] out = new long[1];
        program.kernel("main").run(Range.of(1), out);
        return out[0];
    }

    private static long result(Source source) {
        try (Context context = Context.create()) {
            return result(context.build(source));
        }
    }

    private static void assertRefused(int code, String part, Source source) {
        OpenClException thrown = assertThrows(OpenClException.class, () -> result(source));
        assertEquals(code, thrown.code(), thrown.getMessage());
        assertTrue(String.valueOf(thrown.getMessage()).contains(part), thrown.getMessage());
    }

    @TestFactory
    Stream<DynamicTest> instructions() throws IOException {
        return Stream.of(resource("instructions.txt").split("(?m)^= ", -1))
                .skip(1)
                .map(text -> {
                    String[] head = text.lines().findFirst().orElseThrow().split("[:!] ", 2);
                    return DynamicTest.dynamicTest(head[0], () -> {
                        Source source = Source.spirv("case.spv", assemble(text.substring(text.indexOf('\n') + 1)));
                        if (text.charAt(head[0].length()) == '!') {
                            assertRefused(Cl.CL_BUILD_PROGRAM_FAILURE, head[1], source);
                        } else {
                            assertEquals(Long.decode(head[1]), result(source));
                        }
                    });
                });
    }

    @ParameterizedTest
    @CsvSource({"'', 0", "OpDecorate %huge FPFastMathMode Fast, 1"})
    void anInfinityIsUndefinedOnlyWhereArithmeticIsFast(String decoration, int findings) throws IOException {
        byte[] module = assemble(decoration + """

                OpDecorate %small FPFastMathMode NotNaN|NotInf
                %big = OpConstant %f64 1e300
                --
                %bits = OpLoad %i64 %out
                %given = OpConvertSToF %f64 %bits
                %small = OpFMul %f64 %given %big
                %huge = OpFMul %f64 %small %big
                %r = OpBitcast %i64 %huge
                """);
        try (Context context = Context.create(Settings.defaults().checkAll())) {
            context.onFinding(_ -> {});
            context.build(Source.spirv("fast.spv", module)).kernel("main").run(Range.of(1), new long[] {1});
            assertEquals(findings, context.findings().size(), context.findings()::toString);
        }
    }

    @Test
    void eitherByteOrderIsRead() throws IOException {
        byte[] little = assemble(SPECIALIZED);
        ByteBuffer big = ByteBuffer.allocate(little.length);
        big.asIntBuffer()
                .put(ByteBuffer.wrap(little).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer());
        assertEquals(6, result(Source.file(Files.write(folder.resolve("big.bin"), big.array()))));
    }

    @Test
    void constantsAreSpecializedAndKeptInTheBinary() throws IOException {
        Source source = Source.spirv("k.spv", assemble(SPECIALIZED));
        try (Context context = Context.create()) {
            Program program = context.build(source.withConstant(1, 40).withConstant(2, 2.1));
            assertEquals(42, result(program));
            assertEquals(2, ByteBuffer.wrap(program.binary()).getInt(8));
            assertEquals(42, result(context.load(program.binary())));
        }
        assertRefused(Cl.CL_INVALID_SPEC_ID, "no specialization constant 4", source.withConstant(4, 1));
    }

    /** Both samples are of {@link #SPECIALIZED}, with 40 and 2 for the binary, and true for the capture. */
    @Test
    void storedFilesOfVersionTwoStillOpen() throws IOException {
        try (Context context = Context.create()) {
            assertEquals(42, result(context.load(sample("binary-v2.hex"))));
        }
        Capture capture = Capture.read(Files.write(folder.resolve("old.capture"), sample("capture-v2.hex")));
        assertEquals(24, replayedOffset(capture));
    }

    private static byte[] sample(String name) throws IOException {
        return HexFormat.of().parseHex(resource(name).replaceAll("\\s", ""));
    }

    private static long replayedOffset(Capture capture) {
        try (Context context = Context.create(capture.settings())) {
            return assertThrows(KernelFaultException.class, () -> capture.replay(capture.load(context)))
                    .fault()
                    .byteOffset();
        }
    }

    @Test
    void aFaultNamesTheInstructionAndItsCaptureReplays() throws IOException {
        Source source = Source.spirv("k.spv", assemble(SPECIALIZED)).withConstant(3, true);
        try (Context context = Context.create(Settings.defaults().capture(folder))) {
            context.onError(_ -> {});
            KernelFault fault = assertThrows(KernelFaultException.class, () -> result(context.build(source)))
                    .fault();
            String listing = Hosts.run(
                            Map.of(),
                            "spirv-dis",
                            "--no-header",
                            folder.resolve("module.spv").toString())
                    .out();
            assertEquals("<k.spv>", fault.location().file());
            assertTrue(listing.lines().toList().get(fault.location().line() - 1).contains("OpStore"), listing);
        }
        assertEquals(24, replayedOffset(Capture.read(folder.resolve("main-1.capture"))));
    }

    @Test
    void modulesAndOpenClCCallEachOther() throws IOException {
        byte[] module = assemble("""
                OpDecorate %negated LinkageAttributes "negated" Export
                OpDecorate %total LinkageAttributes "total" Import
                %bytes = OpTypeVector %i8 2
                %unary = OpTypeFunction %bytes %bytes
                %summing = OpTypeFunction %i64 %pair
                %total = OpFunction %i64 None %summing
                %both = OpFunctionParameter %pair
                OpFunctionEnd
                %negated = OpFunction %bytes None %unary
                %x = OpFunctionParameter %bytes
                %start = OpLabel
                %y = OpSNegate %bytes %x
                OpReturnValue %y
                OpFunctionEnd
                --
                %p = OpCompositeConstruct %pair %3u %7u
                %r = OpFunctionCall %i64 %total %p
                """);
        String caller = """
                struct pair { int a, b; };
                char2 negated(char2 x);
                long total(struct pair p) { return negated((char2) (p.a, 0)).x * 100 + p.b; }
                """;
        try (Context context = Context.create()) {
            Program linked = context.link(
                    List.of(context.compile(Source.spirv("k.spv", module)), context.compile(Source.of(caller))));
            assertEquals(-293, result(linked));
            assertEquals(-293, result(context.load(linked.binary())));
        }
    }

    @Test
    void everyCutOfAModuleIsRefused() throws IOException {
        byte[] whole = assemble(SPECIALIZED);
        try (Context context = Context.create()) {
            for (int length = 0; length < whole.length; length += 2) {
                Source cut = Source.spirv("cut.spv", Arrays.copyOf(whole, length));
                OpenClException thrown =
                        assertThrows(OpenClException.class, () -> result(context.build(cut)), "length " + length);
                // What ends before its entry point is a whole module with no kernel.
                assertTrue(
                        Set.of(Cl.CL_INVALID_VALUE, Cl.CL_INVALID_KERNEL_NAME).contains(thrown.code()),
                        thrown.getMessage());
            }
        }
    }

    @Test
    void deepTypesAndEndlessWorkAreRefused() throws IOException {
        String nested = IntStream.range(0, 300)
                .mapToObj(i -> "%%t%d = OpTypeStruct %%t%d\n".formatted(i + 1, i))
                .collect(Collectors.joining());
        assertRefused(
                Cl.CL_BUILD_PROGRAM_FAILURE,
                "limit of 255 nested types",
                Source.spirv("deep.spv", assemble("%t0 = OpTypeStruct %i8\n" + nested + "--\n")));
        String copies = IntStream.range(0, 400)
                .mapToObj(i -> "%%c%d = OpCopyObject %%array %%all\n".formatted(i))
                .collect(Collectors.joining());
        String large =
                "%many = OpConstant %i32 65536\n%array = OpTypeArray %i8 %many\n%all = OpConstantNull %array\n--\n";
        assertRefused(
                Cl.CL_BUILD_PROGRAM_FAILURE,
                "scalar operands and results",
                Source.spirv("long.spv", assemble(large + copies)));
    }

    @Test
    void aDeviceTakesOnlyWhatItOffers() throws IOException {
        Source source = Source.spirv("k.spv", assemble(SPECIALIZED));
        try (Context context = Context.create(Settings.defaults().hide("cl_khr_fp64"))) {
            assertTrue(assertThrows(BuildException.class, () -> context.build(source))
                    .getMessage()
                    .contains("capability 10, which needs cl_khr_fp64"));
        }
        try (Context context = Context.create(Settings.defaults().deviceProfile("minimum-1.2"))) {
            assertEquals(
                    Cl.CL_INVALID_OPERATION,
                    assertThrows(OpenClException.class, () -> context.build(source))
                            .code());
        }
    }
}
