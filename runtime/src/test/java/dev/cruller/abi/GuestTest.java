package dev.cruller.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The JVM that the ICD library starts leaves the host's process to the host. */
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
        "uses_small_threads, false"
    })
    void hostEndsWell(String scenario, boolean preloaded) throws IOException {
        assertEquals(Hosts.Result.SILENT, run(scenario, preloaded));
    }

    @Test
    void aForkedChildIsRefusedAndToldWhy() throws IOException {
        Hosts.Result result = run("forks", false);
        assertEquals(0, result.status(), result.err());
        assertTrue(result.err().startsWith("cruller: OpenCL cannot be used after fork()"), result.err());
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
