package dev.cruller.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * SYCL programs that DPC++ has compiled. It is too large for CI, so these run only if {@code -Ddpcpp=FOLDER} names a
 * conda environment with {@code dpcpp_linux-64}.
 */
@Tag("slow")
class SyclTest {
    private static final String HOME = System.getProperty("dpcpp", "");

    private static String compile(String name, String level) throws IOException {
        assumeTrue(!HOME.isEmpty(), "-Ddpcpp names no DPC++");
        String program = Hosts.FOLDER.resolve(name + level).toString();
        String source = Hosts.resource(name + ".cpp").toString();
        Hosts.Result result = Hosts.run(
                Map.of(), "micromamba", "run", "-p", HOME, "icpx", "-fsycl", "-g", level, source, "-o", program);
        assertEquals(0, result.status(), result.err());
        return program;
    }

    private static Hosts.Result checked(String... command) throws IOException {
        Map<String, String> variables = new HashMap<>(Map.of("CRULLER_CHECK", "all", "LD_LIBRARY_PATH", HOME + "/lib"));
        Hosts.icd().configure(variables);
        return Hosts.runGathered(variables, command);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O2"})
    void commonFeaturesWorkWithNoFinding(String level) throws IOException {
        String parts = Stream.of(
                        "buffers",
                        "unified_memory",
                        "local_accessors",
                        "reductions",
                        "sub_groups",
                        "atomics",
                        "assertions")
                .map(part -> part + ": right\n")
                .collect(Collectors.joining());
        assertEquals(Hosts.Result.printing("Cruller CPU\n" + parts), checked(compile("sycl_features", level)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O2"})
    void faultsAreReportedAtTheUsersLines(String level) throws IOException {
        String program = compile("sycl_faults", level);
        List<String> lines = Files.readAllLines(Hosts.resource("sycl_faults.cpp"));
        Map<String, String> checks =
                Map.of("race", "[races]", "stray", "[bounds]", "stray_atomic", "[bounds]", "assertion", "[failures]");
        for (Map.Entry<String, String> fault : checks.entrySet()) {
            int line = 1
                    + IntStream.range(0, lines.size())
                            .filter(i -> lines.get(i).endsWith("// " + fault.getKey()))
                            .findFirst()
                            .orElseThrow();
            Hosts.Result result = checked(program, fault.getKey());
            assertTrue(result.status() != 0, result.err());
            for (String part : List.of(
                    "sycl_faults.cpp:" + line + ":",
                    "kernel " + fault.getKey() + "(sycl::queue&)::",
                    fault.getValue())) {
                assertTrue(result.err().contains(part), part + " is not in " + result.err());
            }
            // The calls that led to a finding may lie in a header, but no finding may.
            assertFalse(
                    result.err().lines().anyMatch(each -> each.matches("\\S+\\.hpp[:\\d]* (error|warning): .*")),
                    result.err());
        }
    }
}
