package dev.cruller.conformance.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.Status;
import dev.cruller.conformance.TestedDevice;
import dev.cruller.conformance.opencl.Cl;
import dev.cruller.conformance.suite.TestCase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shell scripts stand in for the programs of piglit and the CTS. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class OutsideProgramsTest {
    private static final Path SHELL = Path.of("/bin/sh");
    private static final TestedDevice DEVICE =
            new TestedDevice(1, "Platform", 2, "Device", "OpenCL 3.0", "1", Cl.DEVICE_TYPE_CPU);
    private static final OutsidePrograms PROGRAMS = new OutsidePrograms(System.getenv(), DEVICE, Duration.ofMinutes(1));

    private static TestCase.Piglit piglit(String script) {
        return new TestCase.Piglit(
                "piglit/test",
                List.of("/bin/sh", "-c", "say() { echo 'PIGLIT: {\"result\": \"'$1'\" }'; }; " + script));
    }

    private static Outcome cts(String script, long deviceTypes) {
        String say = "say() { echo '\"name\": \"'$1'\"' > \"$CL_CONFORMANCE_RESULTS_FILENAME\"; }; ";
        TestCase.Cts test = new TestCase.Cts("cts/test", SHELL, List.of("-c", say + script), "name", deviceTypes);
        return PROGRAMS.run(List.of(test)).getFirst();
    }

    @ParameterizedTest
    @CsvSource({
        "say pass, PASS",
        "say skip, SKIP",
        "say fail; exit 1, FAIL",
        "say warn, FAIL",
        "true, FAIL",
        "say pass; exit 1, FAIL",
        "say pass; kill -9 $$, CRASH"
    })
    void readsTheVerdict(String script, Status status) {
        assertEquals(status, PROGRAMS.run(piglit(script)).status());
        assertEquals(status, cts(script, Cl.DEVICE_TYPE_ALL).status());
    }

    @Test
    void eachTestOfABatchGetsItsOwnVerdictAndExcuse() {
        String script = """
                echo banner
                for name; do
                    printf '%s...\\nskipping %s\\n' $name $name
                    case $name in second) verdict=pass ;; fourth) verdict=fail ;; *) verdict=skip ;; esac
                    printf '"%s": "%s"' $name $verdict >> "$CL_CONFORMANCE_RESULTS_FILENAME"
                done
                exit 1""";
        List<TestCase.Cts> batch = Stream.of("first", "second", "third", "fourth")
                .map(name -> new TestCase.Cts(name, SHELL, List.of("-c", script, "sh", name), name, Cl.DEVICE_TYPE_ALL))
                .toList();
        assertEquals(
                List.of(
                        Outcome.skip("skipping first"),
                        Outcome.PASS,
                        Outcome.skip("skipping third"),
                        Outcome.fail("exit status 1, verdict 'fail'", "fourth...\nskipping fourth\n")),
                PROGRAMS.run(batch));
    }

    @Test
    void choosesTheDevice() {
        assertEquals(
                Outcome.PASS,
                PROGRAMS.run(piglit("[ $PIGLIT_CL_PLATFORM$PIGLIT_CL_DEVICE = PlatformDevice ] && say pass")));
        assertEquals(Outcome.PASS, cts("[ $CL_PLATFORM_INDEX$CL_DEVICE_INDEX = 12 ] && say pass", Cl.DEVICE_TYPE_CPU));
        assertEquals(Status.SKIP, cts("say pass", Cl.DEVICE_TYPE_GPU).status());
    }

    @Test
    void computeinfoIsGivenNoDevice() {
        String script = "[ -z $CL_DEVICE_TYPE$CL_DEVICE_INDEX ] && echo '\"computeinfo\": \"pass\"'"
                + " > \"$CL_CONFORMANCE_RESULTS_FILENAME\"";
        TestCase.Cts test =
                new TestCase.Cts("cts/test", SHELL, List.of("-c", script), "computeinfo", Cl.DEVICE_TYPE_ALL);
        assertEquals(List.of(Outcome.PASS), PROGRAMS.run(List.of(test)));
    }

    @Test
    void inheritsNoVariableThatWasTakenOut() {
        assumeTrue(System.getenv("HOME") != null);
        assertEquals(
                Outcome.PASS,
                new OutsidePrograms(Map.of(), DEVICE, Duration.ofMinutes(1)).run(piglit("[ -z $HOME ] && say pass")));
    }

    @Test
    void stopsAHang() {
        assertEquals(
                Status.TIMEOUT,
                new OutsidePrograms(System.getenv(), DEVICE, Duration.ofMillis(100))
                        .run(piglit("sleep 600"))
                        .status());
    }

    @Test
    void keepsBothEndsOfAFlood() {
        Outcome outcome = PROGRAMS.run(piglit("echo ERROR: first; yes flood | head -n 100000; say fail; exit 1"));
        assertEquals("ERROR: first", outcome.message());
        assertTrue(outcome.output().length() < 120_000 && outcome.output().contains("PIGLIT"));
    }

    @Test
    void aRerunCommandKeepsItsWords() {
        List<String> words = List.of("a b", "it's", "$HOME", "-[512]", "*");
        assertEquals(words, Subprocess.lines(List.of("/bin/sh", "-c", "printf '%s\\n' " + ShellWords.join(words))));
    }
}
