package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cruller.Kernel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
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
        Result.of("build", doubtful, "--options", "-D N=4 -Werror").assertFails(1, "careful");
        Result.of("build", doubtful, "--options=-I . -Werror").assertFails(1, "careful");
        Result.of("build", doubtful, "--options").assertFails(2, "--options");
    }

    @Test
    void buildTakesSeveralFiles() throws IOException {
        Path first = Files.writeString(folder.resolve("first.cl"), "kernel void k(int a) {}");
        Path second = Files.writeString(folder.resolve("second.cl"), "kernel void k(T b) {} kernel void m() {}");
        assertEquals(
                "k(int a)\nk(float b)",
                Result.of("build", first, second, "-DT=float", "--list", "-k", "k")
                        .output());
        assertEquals(
                "m()",
                Result.of("build", first, second, "-DT=int", "--list", "-k", "m")
                        .output());
        Result.of("build", first, second, "-DT=int", "-k", "n").assertFails(1, "there is no kernel 'n'");

        Path broken = source("kernel void k() { missing = 1; }");
        Result both = Result.of("build", broken, first, second);
        both.assertFails(1, broken + ":1:19: error");
        both.assertFails(1, second + ":1:15: error");
    }

    @Test
    void buildLinksFilesThatNeedEachOther() throws IOException {
        Path caller = source("int twice(int x); kernel void k(global int *a) { *a = twice(*a); }");
        Path library = Files.writeString(folder.resolve("twice.cl"), "int twice(int x) { return 2 * x; }");
        assertEquals(
                "k(global int* a)",
                Result.of("build", library, caller, "--list").output());
        Result.of("build", caller).assertFails(1, "twice");
    }

    @Test
    void buildListsKernelsAndDumpsEveryPass() {
        Path file = source(
                "kernel void first(global int *a) { a[get_global_id(0)] = 12345; } kernel void second(int n) {}");
        assertEquals(
                "first(global int* a)\nsecond(int n)",
                Result.of("build", file, "--list").output());
        for (String pass : Kernel.passes()) {
            assertTrue(
                    Result.of("build", file, "-k", "first", "--dump", pass)
                            .output()
                            .contains("12345"),
                    pass);
        }
        assertTrue(Result.of("build", file, "--dump", "instrument").output().contains("hook["));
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
    @Tag("slow")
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
