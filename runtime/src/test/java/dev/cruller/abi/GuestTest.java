package dev.cruller.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The JVM that the ICD library starts leaves the host's process to the host. */
@Tag("slow")
final class GuestTest {
    private static final int KILLED_BY_SIGINT = 128 + 2;
    private static final int KILLED_BY_SIGSEGV = 128 + 11;

    private static Hosts.Result run(String scenario, boolean preloaded) throws IOException {
        Map<String, String> environment = new HashMap<>();
        if (preloaded) {
            Hosts.icd().configure(environment);
        }
        return Hosts.runOnIcd(environment, Hosts.compile("process", "-lOpenCL"), scenario);
    }

    @ParameterizedTest
    @CsvSource({
        "exits_with_work_queued, false",
        "handles_faults_first, false",
        "handles_faults_later, false",
        "handles_faults_later, true",
        "keeps_its_settings, false",
        "keeps_its_stack, false",
        "uses_small_threads, false",
        "uses_fibers, false"
    })
    void hostEndsWell(String scenario, boolean preloaded) throws IOException {
        assertEquals(Hosts.Result.SILENT, run(scenario, preloaded));
    }

    @Test
    void checksNeedNoMoreOfAFibersStack() throws IOException {
        assertEquals(
                Hosts.Result.SILENT,
                Hosts.runOnIcd(
                        Map.of("CRULLER_CHECK", "all,-leaks"), Hosts.compile("process", "-lOpenCL"), "uses_fibers"));
    }

    @Test
    void aForkedChildIsRefusedAndToldWhy() throws IOException {
        Hosts.Result result = run("forks", false);
        assertEquals(0, result.status(), result.err());
        assertTrue(result.err().startsWith("cruller: OpenCL cannot be used after fork()"), result.err());
    }

    @Test
    void aForkedChildThatTriesToWorkGetsOneLineAndFailsACheckedRun() throws IOException {
        assertEquals(
                new Hosts.Result(
                        0,
                        "0\n1\n",
                        "cruller: OpenCL cannot be used after fork() if the parent has used it; exec a new program instead\n"),
                Hosts.runOnIcd(Map.of("CRULLER_CHECK", "all"), Hosts.compile("process", "-lOpenCL"), "forks_a_worker"));
    }

    @Test
    void aHostMayCloseAndReuseEveryDescriptor() throws IOException {
        Path trace = Hosts.FOLDER.resolve("closes.trace");
        String host = Hosts.compile("process", "-lOpenCL");
        Files.deleteIfExists(trace);
        assertEquals(
                Hosts.Result.printing("1.000000\n"),
                Hosts.runOnIcd(Map.of("CRULLER_TRACE", trace.toString()), host, "closes_descriptors"));
        assertTrue(Files.readAllLines(trace).getLast().contains("clFinish"));
    }

    private static Hosts.Result inShell(String before, String scenario) throws IOException {
        return Hosts.runOnIcd(
                Map.of(), "bash", "-c", before + "; exec \"$0\" " + scenario, Hosts.compile("process", "-lOpenCL"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ulimit -v 2000000", "ulimit -v 4000000 -s hard"})
    void aLimitedAddressSpaceIsSharedWithTheHost(String limits) throws IOException {
        assertEquals(Hosts.Result.SILENT, inShell(limits, "has_little_address_space"));
    }

    @Test
    void tooLittleAddressSpaceIsRefusedInOneLine() throws IOException {
        assertLinesMatch(
                List.of("cruller: `ulimit -v` leaves \\d+ MiB of address space.*", "line .* is -1001, not 0"),
                inShell("ulimit -v 500000", "has_little_address_space")
                        .err()
                        .lines()
                        .toList());
    }

    @Test
    void includesAndReportsNeedNoLocale() throws IOException {
        Hosts.Result result = inShell("unset LANG ${!LC_@}", "works_in_a_folder_with_an_umlaut");
        assertEquals(0, result.status(), result.err());
        assertTrue(Files.exists(Path.of(URI.create(Hosts.FOLDER.toUri() + "B%C3%BCro/Pr%C3%BCfung.sarif"))));
    }

    @Test
    void ctrlCDuringAWaitRunsTheHostsHandlerOrKillsIt() throws IOException {
        assertEquals(new Hosts.Result(KILLED_BY_SIGINT, "handled\n", ""), run("is_interrupted", true));
    }

    @Test
    void addressSanitizerReportsTheHostsLeakAndNoneOfTheJvms() throws IOException {
        Hosts.needHeaders();
        Hosts.need(
                Hosts.run(Map.of(), "cc", "-print-file-name=libasan.so").out().startsWith("/"), "libasan");
        Map<String, String> environment = new HashMap<>();
        Hosts.icd().configure(environment);
        String err = Hosts.runOnIcd(environment, Hosts.compile("process", "-lOpenCL", "-fsanitize=address"), "leaks")
                .err();
        List<String> leaks =
                err.lines().filter(line -> line.contains(" leak of ")).toList();
        assertTrue(leaks.size() == 1 && err.contains(" in leaks "), err);
    }

    @Test
    void destructorsMayRelease() throws IOException {
        assertEquals(Hosts.Result.printing("released\n"), run("releases_from_a_destructor", false));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHostsOwnCrashRunsItsHandlerOnceAndKillsIt(boolean preloaded) throws IOException {
        assertEquals(new Hosts.Result(KILLED_BY_SIGSEGV, "reported\n", ""), run("crashes", preloaded));
    }
}
