package dev.cruller.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks of the host, in a C program. */
@Tag("slow")
final class FaultyHostTest {
    private static Hosts.Result run(String scenario, String debugging) throws IOException {
        Hosts.needProgram("addr2line");
        return Hosts.runOnIcd(
                Map.of("CRULLER_CHECK", "all", "CRULLER_ROOT", ".", "CRULLER_SARIF", scenario + ".sarif"),
                Hosts.compile("faulty", debugging, "-lOpenCL"),
                scenario);
    }

    @Test
    void findingsPointAtTheHostsLines() throws IOException {
        Files.deleteIfExists(Hosts.FOLDER.resolve("mistakes.sarif"));
        Hosts.Result result = run("mistakes", "-g");
        assertLinesMatch(
                List.of(
                        at("refused") + "warning: clCreateBuffer is refused with CL_INVALID_BUFFER_SIZE.*",
                        at("used")
                                + "error: clRetainMemObject uses a buffer of 40 bytes, which the host has released [released]",
                        at("released") + "note: it was released here",
                        at("made") + "note: it was made here",
                        at("leaked") + "warning: a buffer of 12 bytes is made here and never released [leaks]",
                        "cruller: the run fails \\(1 error and 2 warnings\\).*"),
                result.err().lines().filter(line -> !line.startsWith(" ")).toList());
        assertEquals(1, result.status());
        assertTrue(Files.readString(Hosts.FOLDER.resolve("mistakes.sarif")).contains("\"occurrenceCount\": 3"));
    }

    @Test
    void withoutDebugInformationTheyNameTheFunction() throws IOException {
        String err = run("mistakes", "-g0").err();
        assertTrue(err.contains("never released [leaks]\n    mistakes at 0x"), err);
    }

    @Test
    void whatAnExitHandlerReleasesIsNoLeak() throws IOException {
        assertEquals(Hosts.Result.SILENT, run("correct", "-g"));
    }

    @ParameterizedTest
    @CsvSource({"races, 1", "races_and_fails, 7", "races_and_leaves_from_a_callback, 1"})
    void anErrorReplacesOnlySuccessAndOnlyAfterTheHostHasEnded(String scenario, int status) throws IOException {
        Hosts.Result result = run(scenario, "-g");
        assertEquals("main, handler, destructor", result.out());
        assertEquals(status, result.status(), result.err());
        assertTrue(Files.readString(Hosts.FOLDER.resolve(scenario + ".sarif")).contains("data race"));
    }

    private static String at(String comment) throws IOException {
        List<String> lines = Files.readAllLines(Hosts.resource("faulty.c"));
        return "faulty.c:"
                + IntStream.rangeClosed(1, lines.size())
                        .filter(n -> lines.get(n - 1).endsWith("/* " + comment + " */"))
                        .findFirst()
                        .orElseThrow()
                + ": ";
    }
}
