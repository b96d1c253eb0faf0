package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cruller.dump.IrDump;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OtherCommandsTest extends CommandFixture {
    @Test
    void buildIsSilentOnSuccess() {
        assertEquals("", Result.of("build", source("kernel void k() {}")).output());
    }

    @Test
    void buildShowsErrorsAndWarnings() {
        Path broken = source("kernel void k() {\n  missing = 1;\n}");
        Result.of("build", broken).assertFails(1, broken + ":2:3: error");

        Path doubtful = source("#warning careful\nkernel void k() {}");
        Result.of("build", doubtful).assertFails(0, "careful");
        Result.of("build", doubtful, "--options", "-Werror").assertFails(1, "careful");
    }

    @Test
    void buildListsKernelsAndDumpsEveryPass() {
        Path file = source(
                "kernel void first(global int *a) { a[get_global_id(0)] = 12345; } kernel void second(int n) {}");
        assertEquals(
                "first(global int* a)\nsecond(int n)",
                Result.of("build", file, "--list").output());
        for (String pass : IrDump.passes()) {
            assertTrue(
                    Result.of("build", file, "-k", "first", "--dump", pass)
                            .output()
                            .contains("12345"),
                    pass);
        }
        Result.of("build", file, "--dump", "magic").assertFails(1, "there is no pass 'magic'");
    }

    @Test
    void infoDescribesTheDevice() {
        assertTrue(Result.of("info", "--threads", "3")
                .output()
                .lines()
                .anyMatch(line -> line.matches("Compute units +3")));
        assertTrue(Result.of("info", "--all")
                .output()
                .lines()
                .anyMatch(line -> line.matches("CL_DEVICE_ADDRESS_BITS +64")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "build", "info", "icd", "exec"})
    void everyCommandHasHelp(String command) {
        assertTrue(Result.of(command, "--help").output().startsWith("Usage: cruller " + command));
        Result.of().assertFails(2, command);
    }

    @Test
    void execPassesSettingsArgumentsAndStatus() throws IOException {
        boolean hasCompiler = Files.isExecutable(Path.of("/usr/bin/cc"));
        assumeTrue(hasCompiler || Boolean.parseBoolean(System.getenv("CI")), "the ICD needs a C compiler");
        Path vendors = Path.of(Result.of("icd").output());
        assertTrue(Files.exists(
                Path.of(Files.readString(vendors.resolve("cruller.icd")).strip())));

        Path seen = folder.resolve("seen");
        // Ctrl-C is the program's business, so the SIGINT must not end this JVM.
        String script = "kill -INT $PPID; echo \"$CRULLER_CODE $OCL_ICD_VENDORS $1\" > \"$0\"; exit 3";
        assertEquals(
                3,
                Result.of("exec", "--code", "scalar", "sh", "-c", script, seen, "--help")
                        .status());
        assertEquals("scalar " + vendors + " --help\n", Files.readString(seen));
        Result.of("exec", "--", folder.resolve("absent")).assertFails(127, "absent");
    }
}
