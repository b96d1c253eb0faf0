package dev.cruller.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link BindingSamples} in JVMs that have only test dependencies. PoCL stands for the machine's own driver. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
@Tag("slow")
class BindingsTest {
    private static final List<String> ALL = List.of("jocl", "aparapi", "javacpp", "lwjgl");
    private static final String ON_POCL = "finds 'Portable Computing Language'";
    private static final String ON_CRULLER = "finds 'Cruller'";
    private static final String ON_NOTHING = "finds ''";
    private static final List<String> CHECKED = List.of(ON_CRULLER, "has groups of 256", "races fails: .*\\[races].*");

    @TempDir
    Path folder;

    private final List<String> arguments = new ArrayList<>();
    private final List<String> expected = new ArrayList<>();

    private Map<String, String> withPocl() throws IOException {
        Path pocl = Path.of("/etc/OpenCL/vendors/pocl.icd");
        assertTrue(Files.exists(pocl) || !"true".equals(System.getenv("CI")), "Debian's pocl-opencl-icd is missing");
        assumeTrue(Files.exists(pocl), "Debian's pocl-opencl-icd is missing");
        Files.copy(pocl, folder.resolve("pocl.icd"));
        return Map.of("OCL_ICD_VENDORS", folder.toString());
    }

    private void expect(String binding, String samples, List<String> lines) {
        arguments.add(binding);
        arguments.addAll(List.of(samples.split(" ", -1)));
        lines.forEach(line -> expected.add(binding + " " + line));
    }

    private static List<String> around(String before, List<String> lines, String after) {
        List<String> all = new ArrayList<>(lines);
        all.addFirst(before);
        all.add(after);
        return all;
    }

    private void assertRuns(Map<String, String> variables, String... flags) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(flags));
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-Xmx96m", "-Xmn4m", "-Djava.io.tmpdir=" + folder));
        command.add("-Dorg.bytedeco.javacpp.cachedir=" + folder.resolve("javacpp"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), BindingSamples.class.getName()));
        command.addAll(arguments);
        Path out = folder.resolve("out.txt");
        Path err = folder.resolve("err.txt");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().putAll(variables);
        Process process = builder.start();
        try {
            int status = process.onExit().orTimeout(5, TimeUnit.MINUTES).join().exitValue();
            assertEquals(0, status, Files.readString(err));
            assertLinesMatch(expected, Files.readAllLines(out));
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void eachTestGetsItsOwnDeviceAfterAPlainOneHasLoadedTheDriver() throws IOException {
        ALL.forEach(binding -> expect(binding, "Plain", List.of(ON_POCL)));
        for (String binding : ALL) {
            String elsewhere = binding.equals("aparapi") ? "Device incompatible" : "went to the machine's own driver";
            expect(binding, "Plain KeepsTheDevice", List.of(ON_POCL, "kept fails: .*" + elsewhere + ".*"));
            expect(binding, "Plain Checked Plain", around(ON_POCL, CHECKED, ON_POCL));
        }
        expect("aparapi", "FallsBack", List.of("toJava fails: .*Aparapi ran .*Untranslatable as plain Java.*"));
        assertRuns(withPocl(), "-XX:+UseG1GC");
    }

    @Test
    void aPlainTestGetsTheDriverAfterAnAnnotatedOne() throws IOException {
        ALL.forEach(binding -> expect(binding, "Finds", List.of(ON_CRULLER)));
        ALL.forEach(binding -> expect(binding, "Plain", List.of(ON_POCL)));
        for (String binding : List.of("jocl", "javacpp", "lwjgl")) {
            expect(binding, "Finds PlainOnTheKeptDevice", List.of(ON_CRULLER));
        }
        ALL.forEach(binding -> expect(binding, "SideBySide", List.of()));
        assertRuns(withPocl(), "-XX:+UseG1GC");
    }

    /** A file of the loader's name that is no library hides the system's. */
    private Map<String, String> withPoclButNoLoader() throws IOException {
        Path hiding = Files.createDirectory(folder.resolve("hiding"));
        Files.writeString(hiding.resolve("libOpenCL.so.1"), "no library");
        Files.writeString(hiding.resolve("libOpenCL.so"), "no library");
        Map<String, String> variables = new HashMap<>(withPocl());
        variables.put("LD_LIBRARY_PATH", hiding.toString());
        return variables;
    }

    @Test
    void theBindingsNeedNoLoader() throws IOException {
        expect("jocl", "Plain", List.of(ON_NOTHING));
        ALL.forEach(binding -> expect(binding, "Checked", CHECKED));
        expect("javacpp", "Plain", List.of(ON_POCL));
        assertRuns(withPoclButNoLoader(), "-XX:+UseG1GC");
    }

    @Test
    void theRealDeviceIsAlsoFoundThroughJavaCppsOwnLoader() throws IOException {
        expect("javacpp", "Finds", List.of(ON_POCL));
        assertRuns(withPoclButNoLoader(), "-Dcruller.real-device=true");
    }

    @Test
    void underTheSerialCollectorOnlyWhatWouldDeadlockFailsAndNamesTheFlag() throws IOException {
        for (String binding : List.of("jocl", "aparapi")) {
            expect(binding, "Finds Plain", List.of(ON_NOTHING, "works fails: .*-XX:\\+UseG1GC.*", ON_POCL));
        }
        expect("javacpp", "Checked", CHECKED);
        expect("lwjgl", "Checked", CHECKED);
        assertRuns(withPocl(), "-XX:+UseSerialGC");
    }

    @Test
    void oneSwitchLeavesTheBindingsOnTheRealDevice() throws IOException {
        ALL.forEach(binding -> expect(binding, "Finds", List.of(ON_POCL)));
        expect(
                "jocl",
                "Finds KeepsTheDevice",
                List.of(
                        ON_POCL,
                        "makesAContext is skipped: .*needs Cruller's own API.*",
                        "takesAContext is skipped: .*needs Cruller's own API: it takes a dev.cruller.Context"));
        assertRuns(withPocl(), "-Dcruller.real-device=true");
    }
}
