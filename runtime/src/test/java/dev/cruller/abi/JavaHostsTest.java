package dev.cruller.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cruller.abi.table.EntryPoint;
import dev.cruller.findings.Check;
import dev.cruller.findings.report.Gathering;
import dev.cruller.findings.report.Outputs;
import dev.cruller.hosts.AparapiHost;
import dev.cruller.hosts.InspectedHost;
import dev.cruller.hosts.JoclHost;
import dev.cruller.hosts.LwjglHost;
import dev.cruller.hosts.MixedHost;
import dev.cruller.hosts.UncheckedHost;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that use LWJGL, JOCL and Aparapi, each in a JVM so small that it collects during their OpenCL calls. */
@Tag("slow")
final class JavaHostsTest {
    private static final String LWJGL_OUTPUT = "3.0 true, fp64 true, GL false\n0 [3, 6, 9, 12]\n";
    private static final String JOCL_OUTPUT = (999 + 20 * 21 / 2) + "\n";
    private static final String ADVICE = "start Java with -XX:+UseG1GC";

    private static final String WITH_CRULLER = System.getProperty("java.class.path", "");
    private static final String WITHOUT_CRULLER = Stream.of(WITH_CRULLER.split(File.pathSeparator))
            .filter(entry -> entry.matches(".*/(test(-classes)?|(lwjgl|jocl|aparapi|bcel)-[^/]*\\.jar)"))
            .collect(Collectors.joining(File.pathSeparator));

    @BeforeAll
    static void needTheBindingsNativeLibraries() {
        assumeTrue(System.getProperty("os.name").equals("Linux")
                && System.getProperty("os.arch").equals("amd64"));
    }

    private static String[] java(String collector, String classPath, Class<?> host, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+Use" + collector + "GC", "-Xmx32m", "-Xmn4m", "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of("-Djava.io.tmpdir=" + Hosts.FOLDER, "--sun-misc-unsafe-memory-access=allow"));
        command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-cp", classPath, host.getName()));
        command.addAll(List.of(arguments));
        return command.toArray(String[]::new);
    }

    private static Hosts.Result onIcd(String collector, String classPath, Class<?> host) throws IOException {
        Hosts.needLoader();
        return Hosts.runOnIcd(Map.of(), java(collector, classPath, host));
    }

    @Test
    void lwjglNeedsNoLibraryOfOursAndRunsUnderAnyCollector() throws IOException {
        Map<String, String> noLoader = Map.of("OCL_ICD_VENDORS", "/nowhere", "CRULLER_CODE", "scalar");
        assertEquals(
                Hosts.Result.printing(LWJGL_OUTPUT),
                Hosts.run(noLoader, java("Serial", WITH_CRULLER, LwjglHost.class, "install")));
    }

    @Test
    void lwjglAlsoRunsUnchangedThroughTheIcd() throws IOException {
        assertEquals(Hosts.Result.printing(LWJGL_OUTPUT), onIcd("Parallel", WITHOUT_CRULLER, LwjglHost.class));
    }

    @Test
    void joclWorksUnderG1() throws IOException {
        assertEquals(Hosts.Result.printing(JOCL_OUTPUT), onIcd("G1", WITHOUT_CRULLER, JoclHost.class));
    }

    @Test
    void aparapiWorksUnderG1() throws IOException {
        Hosts.Result result = onIcd("G1", WITHOUT_CRULLER, AparapiHost.class);
        assertEquals("Cruller " + 10 * 1023 * 1023 + "\n", result.out(), result.err());
    }

    @ParameterizedTest
    @ValueSource(strings = {"Serial", "Parallel"})
    void joclIsRefusedWithTheFlagThatFixesIt(String collector) throws IOException {
        Hosts.Result result = onIcd(collector, WITHOUT_CRULLER, JoclHost.class);
        assertNotEquals(0, result.status());
        assertTrue(
                result.err().startsWith("cruller: org.jocl.CL ") && result.err().contains(ADVICE), result.err());
        assertTrue(result.err().contains("CL_PLATFORM_NOT_FOUND_KHR"), result.err());
    }

    @ParameterizedTest
    @ValueSource(strings = {"Serial", "Parallel"})
    void aparapiIsRefusedAndFallsBackToJava(String collector) throws IOException {
        Hosts.Result result = onIcd(collector, WITHOUT_CRULLER, AparapiHost.class);
        assertTrue(result.err().contains(ADVICE), result.err());
        assertEquals("Java " + 10 * 1023 * 1023 + "\n", result.out(), result.err());
    }

    @Test
    void thatFallbackFailsExecAndACheckedRun() throws IOException {
        Hosts.needLoader();
        String[] command = java("Serial", WITHOUT_CRULLER, AparapiHost.class);
        Hosts.Result gathered = Hosts.runGathered(Map.of(), command);
        assertTrue(gathered.status() == 1 && gathered.err().contains(ADVICE), gathered.err());
        assertEquals(1, Hosts.runOnIcd(Map.of("CRULLER_CHECK", "all"), command).status());
    }

    /** The LWJGL program releases none of its six objects, and the JOCL one keeps a context, a queue and a buffer. */
    @Test
    void aHostThatHasCrullersClassesSeesWhatBothRoutesMake() throws IOException {
        Hosts.Result result = onIcd("G1", WITH_CRULLER, MixedHost.class);
        assertEquals(LWJGL_OUTPUT + "6\n" + JOCL_OUTPUT + "3\n", result.out(), result.err());
    }

    @Test
    void anInspectionFindsWhatJoclLeaks() throws IOException {
        Hosts.Result result = onIcd("G1", WITH_CRULLER, InspectedHost.class);
        assertEquals(
                JOCL_OUTPUT
                        + "LEAKS JoclHost.java context\nLEAKS JoclHost.java command queue\nLEAKS JoclHost.java buffer\n",
                result.out(),
                result.err());
    }

    @Test
    void aRaceFailsAProcessThatExitsInTheMiddleOfAnInspection() throws IOException {
        Hosts.Result result =
                Hosts.run(Map.of("CRULLER_CHECK", "races"), java("G1", WITH_CRULLER, UncheckedHost.class, "inspected"));
        assertEquals(1, result.status());
        assertTrue(result.err().contains("[races]"), result.err());
    }

    @Test
    void aContextWithoutChecksDoesNotPassForACheckedRun() throws IOException {
        Map<String, String> variables = new HashMap<>(Map.of("CRULLER_CHECK", "races"));
        StringBuilder printed = new StringBuilder();
        try (Gathering gathering = new Gathering(Outputs.NONE, Set.of(Check.SKIPPED), variables, printed::append)) {
            assertEquals(
                    0,
                    Hosts.run(variables, java("G1", WITH_CRULLER, UncheckedHost.class))
                            .status());
            assertFalse(gathering.finish());
        }
        assertTrue(printed.toString().contains("nothing was checked"), printed::toString);
    }

    @Test
    void theLibraryOfAnotherReleaseIsRefused() {
        assertTrue(String.valueOf(NativeEntry.join(0, EntryPoint.fingerprint() + 1))
                .contains("different releases"));
    }
}
