package dev.cruller.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.findings.Check;
import dev.cruller.findings.report.Gathering;
import dev.cruller.findings.report.Outputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** C programs that ignore every status, and must still fail their run. */
@Tag("slow")
final class VerdictTest {
    private static String program() throws IOException {
        return Hosts.compile("careless", "-lOpenCL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            clean                       |                            | 0  |
            races                       |                            | 1  | error: .*\\[races]
            races                       | CRULLER_EXIT_STATUS=off    | 0  | error: .*\\[races]
            races                       | CRULLER_EXIT_STATUS=66     | 66 | error: .*\\[races]
            fails_by_itself             |                            | 7  | error: .*\\[races]
            skips_its_exit_handlers     |                            | 1  | error: .*\\[races]
            exits_quickly               |                            | 1  | error: .*\\[races]
            exits_from_a_signal_handler |                            | 1  | error: .*\\[races]
            has_children                |                            | 1  | error: .*\\[races]
            traps                       |                            | 1  | error: .*\\[failures]
            spins                       | CRULLER_TIME_LIMIT=100ms   | 1  | error: .*time limit.*\\[failures]
            is_refused                  |                            | 1  | error: .*CL_INVALID_KERNEL_ARGS.*\\[failures]
            ignores_an_injected_failure | CRULLER_INJECT=run:1       | 0  | 'inject'
            leaves_a_race               |                            | 1  | error: .*\\[races]
            leaves_clean_work           |                            | 0  | warning: .*\\[unfinished]
            hold_back                   |                            | 1  | error: .*user event.*\\[unfinished]
            wants_a_gpu                 |                            | 1  | error: .*--device-type gpu.*\\[skipped]
            wants_a_gpu                 | CRULLER_DEVICE_TYPE=gpu    | 0  |
            picks_a_gpu                 |                            | 1  | error: .*--device-type gpu.*\\[skipped]
            falls_back                  |                            | 0  |
            lists_devices               |                            | 0  |
            """)
    void theStatusTellsWithoutExec(String scenario, String variable, int status, String message) throws IOException {
        Map<String, String> variables = new HashMap<>(Map.of("CRULLER_CHECK", "races"));
        if (variable != null) {
            variables.put(variable.split("=", -1)[0], variable.split("=", -1)[1]);
        }
        Hosts.Result result = Hosts.runOnIcd(variables, program(), scenario);
        assertEquals(status, result.status(), result.err());
        assertTrue(
                message == null
                        ? result.err().isEmpty()
                        : Pattern.compile(message).matcher(result.err()).find(),
                result.err());
        assertEquals(scenario.equals("races") ? "buffered" : "", result.out());
    }

    @ParameterizedTest
    @CsvSource({
        "fills_the_disk, could not hand over",
        "dies_with_work_left, 2 commands had not ended",
        "picks_a_gpu, --device-type gpu"
    })
    void execMissesNothingThatAProcessCouldNotTell(String scenario, String message) throws IOException {
        Map<String, String> variables = new HashMap<>(Map.of("CRULLER_CHECK", "races"));
        StringBuilder printed = new StringBuilder();
        try (Gathering gathering = new Gathering(Outputs.NONE, Set.of(Check.SKIPPED), variables, printed::append)) {
            assertEquals(0, Hosts.runOnIcd(variables, program(), scenario).status());
            assertFalse(gathering.finish());
        }
        assertTrue(printed.toString().contains(message), printed::toString);
    }

    @Test
    void anUnmapThatIsLostWithItsProcessFailsNothing() throws IOException {
        assertEquals(
                Hosts.Result.SILENT,
                Hosts.runGathered(Map.of("CRULLER_CHECK", "races"), program(), "dies_before_an_unmap"));
    }

    @Test
    void theProcessesOfOneRunShareItsReports(@TempDir Path folder) throws IOException {
        Path sarif = folder.resolve("out.sarif");
        Path known = folder.resolve("known");
        Map<String, String> variables = Map.of(
                "CRULLER_SARIF", sarif.toString(),
                "CRULLER_WRITE_SUPPRESSIONS", known.toString(),
                "CRULLER_COVERAGE", folder.resolve("coverage").toString(),
                "CRULLER_ROOT", folder.toString());
        // A shell under a JVM would count as one of Surefire's, so timeout stands for the test runner.
        Hosts.runOnIcd(
                variables,
                "timeout",
                "300",
                "sh",
                "-c",
                "\"$0\" races & \"$0\" races_elsewhere; wait; \"$0\" clean",
                program());
        assertEquals(2, racesIn(sarif));
        assertEquals(
                List.of("v[0] = get", "v[1] = get"),
                Pattern.compile("(?m)^races .*(v\\[.] = get)")
                        .matcher(Files.readString(known))
                        .results()
                        .map(match -> match.group(1))
                        .sorted()
                        .toList());
        assertEquals(3, Files.readString(folder.resolve("coverage/lcov.info")).split("end_of_record", -1).length - 1);

        Hosts.runOnIcd(variables, "timeout", "300", program(), "clean");
        assertEquals(0, racesIn(sarif));
        assertEquals(1, Files.readString(folder.resolve("coverage/lcov.info")).split("end_of_record", -1).length - 1);
    }

    private static int racesIn(Path sarif) throws IOException {
        return Files.readString(sarif).split("\"ruleId\": \"races\"", -1).length - 1;
    }
}
