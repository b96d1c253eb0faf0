package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cruller.backend.arithmetic.Evaluator;
import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.options.Target;
import dev.cruller.ir.Unit;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.text.IrVerifier;
import dev.cruller.spirv.DamagedModuleException;
import dev.cruller.spirv.SpirvDevice;
import dev.cruller.spirv.SpirvProgram;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** The ways to make SPIR-V of a kernel file. A test is skipped, with their message, if Clang 15 or its translator refuses. */
enum Clang {
    O0("-g"),
    /** The translator crashes on what an optimiser makes of the variables' debug information. */
    O2("-gline-tables-only");

    private static final SpirvDevice DEVICE =
            new SpirvDevice(Target.FULL::has, Frontend.builtIns(), Evaluator::evaluate);
    private static final String EXTENSIONS = "--spirv-ext=+SPV_INTEL_subgroups,+SPV_KHR_bit_instructions,"
            + "+SPV_KHR_expect_assume,+SPV_KHR_integer_dot_product,+SPV_KHR_linkonce_odr,+SPV_KHR_subgroup_rotate,"
            + "+SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max,+SPV_KHR_uniform_group_instructions";

    private final String debug;

    Clang(String debug) {
        this.debug = debug;
    }

    static void need() {
        for (String program : List.of("clang-15", "llvm-spirv-15")) {
            boolean isThere = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                    .anyMatch(place -> Files.isExecutable(Path.of(place, program)));
            assertTrue(isThere || !"true".equals(System.getenv("CI")), program + " is missing");
            assumeTrue(isThere, program + " is missing");
        }
    }

    static String optionsOf(String source) {
        Matcher given = KernelFilesTest.OPTIONS.matcher(source);
        return given.find() ? given.group(1) : "";
    }

    /** The launches of a file that mean the same after this way. */
    List<KernelCase> cases(String source) {
        return KernelCase.parse(source).stream()
                .filter(each -> !each.has("not-clang") && !(this == O2 && each.has("not-optimised")))
                .toList();
    }

    byte[] module(Path file, Path folder, String... more) throws IOException, InterruptedException {
        String source = Files.readString(file);
        String bitcode = folder.resolve("kernel.bc").toString();
        Path module = folder.resolve("kernel.spv");
        List<String> clang =
                new ArrayList<>(List.of("clang-15", "-c", "-emit-llvm", "--target=spir64", "-w", "-" + this, debug));
        clang.addAll(List.of("-cl-kernel-arg-info", "-cl-std=CL1.2", file.toString(), "-o", bitcode));
        clang.addAll(KernelCase.words(optionsOf(source)));
        clang.addAll(List.of(more));
        if (source.contains("intel_sub_group")) {
            clang.addAll(List.of("-cl-no-stdinc", "-Xclang", "-finclude-default-header"));
        }
        run(clang);
        run(List.of("llvm-spirv-15", EXTENSIONS, bitcode, "-o", module.toString()));
        return Files.readAllBytes(module);
    }

    static BuildResult build(byte[] module) throws DamagedModuleException {
        BuildResult built = SpirvProgram.read("kernel.spv", module).build(DEVICE, Map.of(), false, false, true);
        if (built.unit() != null) {
            IrVerifier.verify(built.unit());
        }
        return built;
    }

    Unit unit(Path file, Path folder, String... more) throws IOException, InterruptedException, DamagedModuleException {
        BuildResult built = build(module(file, folder, more));
        assertEquals("", built.log());
        assertNotNull(built.unit());
        return built.unit();
    }

    private static void run(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assumeTrue(
                process.waitFor() == 0,
                command.getFirst() + ": " + output.lines().findFirst().orElse("it crashed"));
    }
}
