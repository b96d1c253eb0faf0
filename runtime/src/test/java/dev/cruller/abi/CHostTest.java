package dev.cruller.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** C programs that call OpenCL. Each asserts for itself; here we check that it ends well and prints nothing else. */
@Tag("slow")
final class CHostTest {
    private static Hosts.Result calls(String scenario, Map<String, String> variables) throws IOException {
        return Hosts.runOnIcd(variables, Hosts.compile("calls", "-lOpenCL"), scenario);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bad_handles",
                "extension_addresses",
                "callbacks",
                "native_kernel",
                "svm_free_callback",
                "file_descriptors",
                "latin1_source"
            })
    void runsThroughTheLoader(String scenario) throws IOException {
        assertEquals(Hosts.Result.SILENT, calls(scenario, Map.of()));
    }

    @Test
    void servesSlot149AndRefusesThoseAfterIt() throws IOException {
        assertEquals(
                new Hosts.Result(
                        0, "", "cruller: the program called a function of a later OpenCL than Cruller knows\n"),
                calls("late_slots", Map.of()));
    }

    @Test
    void theJvmsOwnCheckOfJniFindsNothing() throws IOException {
        Map<String, String> variables = Map.of("CRULLER_JAVA_OPTIONS", "-Xcheck:jni", "CRULLER_CHECK", "races");
        assertEquals(Hosts.Result.SILENT, calls("callbacks", variables));
    }

    @Test
    void runsVectorCodeWithoutAWarningAndWithTheUsersCollector() throws IOException {
        assertEquals(
                Hosts.Result.SILENT,
                calls("squares", Map.of("CRULLER_CODE", "vector", "CRULLER_JAVA_OPTIONS", "-XX:+UseG1GC")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"squares", "extension_addresses"})
    void standsInForTheLoader(String scenario) throws IOException {
        String folder = Hosts.icd().loaderFolder().toString();
        assertEquals(
                Hosts.Result.SILENT, calls(scenario, Map.of("LD_LIBRARY_PATH", folder, "OCL_ICD_VENDORS", "/nowhere")));
    }

    @Test
    void exportsEveryFunctionOfTheLoaderWithItsVersion() throws IOException {
        Hosts.needLoader();
        Hosts.needProgram("nm");
        Set<String> missing = exportedFunctions(Hosts.run(Map.of(), "cc", "-print-file-name=libOpenCL.so.1")
                .out()
                .strip());
        assertTrue(missing.contains("clSVMAlloc@@OPENCL_2.0"), missing.toString());
        missing.removeAll(exportedFunctions(Hosts.icd().loaderFolder() + "/libOpenCL.so.1"));
        assertEquals(Set.of(), missing);
    }

    private static Set<String> exportedFunctions(String library) throws IOException {
        return Hosts.run(Map.of(), "nm", "--dynamic", "--defined-only", "--format=just-symbols", library)
                .out()
                .lines()
                .filter(symbol -> symbol.matches("cl.*@@OPENCL_([12]\\..|3\\.0)"))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    @Test
    void servesAHostThatLooksEachNameUp() throws IOException {
        String host = Hosts.compile("dlopen", "-ldl");
        for (String library : List.of("libOpenCL.so.1", Hosts.icd().loaderFolder() + "/libOpenCL.so.1")) {
            assertEquals(Hosts.Result.printing("Cruller\n"), Hosts.runOnIcd(Map.of(), host, library));
        }
    }

    @Test
    void printfGoesToStdoutOrToTheCallback() throws IOException {
        assertEquals(Hosts.Result.printing("answer 42\n"), calls("kernel_printf", Map.of()));
        assertEquals(Hosts.Result.printing("captured answer 42\n"), calls("printf_callback", Map.of()));
    }

    @Test
    void aRefusalNamesItsRuleInTheCallbackAndInTheTrace() throws IOException {
        String rule = "CL_INVALID_EVENT_WAIT_LIST: event_wait_list is NULL, but its count is 1";
        Hosts.Result result = calls("refusal", Map.of("CRULLER_TRACE", "1"));
        assertEquals("heard clEnqueueReadBuffer: " + rule + "\n", result.out());
        String trace = result.err().replaceAll("0x\\p{XDigit}+", "P");
        assertTrue(
                trace.contains("clCreateBuffer(context=P, flags=CL_MEM_READ_WRITE, size=256, host_ptr=NULL) = P ("),
                trace);
        assertTrue(trace.contains("device_type=CL_DEVICE_TYPE_CPU"), trace);
        assertTrue(trace.contains("event_wait_list=NULL, event=NULL) = " + rule), trace);
    }

    @ParameterizedTest
    @CsvSource({
        "CRULLER_CODE, fast, 'must be auto, scalar or vector'",
        "CRULLER_TRACE, /no/such/folder/trace, /no/such/folder/trace",
        "CRULLER_JAVA_OPTIONS, -XX:+NoSuchFlag, NoSuchFlag",
        "CRULLER_JAVA_OPTIONS, -Xmx1k, CRULLER_JAVA_OPTIONS"
    })
    void aBadSettingLeavesTheHostAliveAndSaysWhy(String variable, String value, String message) throws IOException {
        Hosts.Result result = calls("no_platform", Map.of(variable, value));
        assertEquals(0, result.status(), result.err());
        assertTrue(result.err().contains(message), result.err());
        assertFalse(result.err().contains("\tat "), result.err());
    }

    @ParameterizedTest
    @CsvSource({
        "CRULLER_JAVA_OPTIONS, -XX:+NoSuchFlag, '', 1",
        "CRULLER_CODE, fast, 66, 66",
        "CRULLER_CODE, fast, off, 0",
        "CRULLER_CODE, fast, loud, 1"
    })
    void aRefusalToStartFailsACheckedRun(String variable, String value, String chosen, int status) throws IOException {
        Hosts.Result result =
                calls("no_platform", Map.of(variable, value, "CRULLER_CHECK", "all", "CRULLER_EXIT_STATUS", chosen));
        assertEquals(status, result.status(), result.err());
        assertFalse(result.err().contains("line "), result.err());
    }

    @Test
    void aRefusalBeforeAnyJvmFailsExecThoughAnotherProcessWorked() throws IOException {
        String script = "CRULLER_JAVA_OPTIONS=-Xmx1k \"$0\" no_platform && \"$0\" squares && echo both passed";
        Hosts.Result result = Hosts.runGathered(Map.of(), "bash", "-c", script, Hosts.compile("calls", "-lOpenCL"));
        assertEquals(1, result.status());
        assertTrue(result.out().endsWith("both passed\n"), result.out());
        assertTrue(result.err().contains("the JVM did not start"), result.err());
    }
}
