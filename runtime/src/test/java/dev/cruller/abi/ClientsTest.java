package dev.cruller.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Programs in other languages, and other people's, on the ICD. */
@Tag("slow")
final class ClientsTest {
    private static final String PYTHON = "/usr/bin/python3";

    @Test
    void clinfoGetsAnAnswerToEveryQuery() throws IOException {
        Hosts.needProgram("clinfo");
        Hosts.Result result = Hosts.runOnIcd(Map.of(), "clinfo");
        assertEquals("", result.err());
        assertEquals(0, result.status());
        assertTrue(result.out().contains("OpenCL 3.1"), result.out());
        assertEquals(
                List.of(),
                result.out()
                        .lines()
                        .filter(line -> line.matches(".*<.*(error|mismatch).*"))
                        .toList());
    }

    private static void needPython() throws IOException {
        Hosts.need(
                Files.isExecutable(Path.of(PYTHON))
                        && Hosts.run(Map.of(), PYTHON, "-c", "import pyopencl, pytest")
                                        .status()
                                == 0,
                "Debian's python3-pyopencl or python3-pytest");
    }

    @Test
    void findingsPointAtAScriptsLinesWhateverItsFolderIsCalled() throws IOException {
        needPython();
        String name = "pyopencl/my-packages/leaky_host.py";
        Path script = Hosts.FOLDER.resolve(name);
        Files.createDirectories(script.getParent());
        Files.copy(Hosts.resource("leaky_host.py"), script, StandardCopyOption.REPLACE_EXISTING);
        String err = Hosts.runOnIcd(Map.of("CRULLER_CHECK", "leaks", "CRULLER_ROOT", "."), PYTHON, name)
                .err();
        assertTrue(err.contains(name + ":9: warning: a buffer of 8 bytes"), err);
        assertTrue(err.contains(name + ":12: warning: a buffer of 16 bytes"), err);
    }

    @Test
    void pyOpenClWorksUnderPytest() throws IOException {
        needPython();
        String tests = Hosts.resource("pyopencl_host.py").toString();
        Map<String, String> cache = Map.of(
                "XDG_CACHE_HOME",
                Files.createTempDirectory(Hosts.FOLDER, "cache").toString());
        Hosts.Result result =
                Hosts.runOnIcd(cache, PYTHON, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", tests);
        assertTrue(result.status() == 0 && result.out().contains("4 passed"), result.out() + result.err());
    }

    @Test
    void aJavaHostsOwnJvmIsJoinedAndRunsVectorCode() throws IOException {
        Hosts.needLoader();
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String source = Hosts.resource("JavaHost.java").toString();
        assertEquals(
                Hosts.Result.printing(63 * 63 + "\n"),
                Hosts.runOnIcd(Map.of("CRULLER_CODE", "vector"), java, "--enable-native-access=ALL-UNNAMED", source));
    }
}
