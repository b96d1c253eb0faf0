package dev.cruller.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code run} with checks and coverage. */
@Tag("slow")
class CheckedRunTest extends CommandFixture {
    private static final String RACY = "kernel void k(global int *a) { *a = get_global_id(0); }";

    @Test
    void aFindingFailsTheRun() {
        assertEquals(1, run(RACY, "-g", "2", "a=0", "--check", "races").status());
        run(RACY, "-g", "2", "a=0", "--check", "all,-races").output();
    }

    @Test
    void coverageIncludesWhatNeverRan() throws IOException {
        String source = """
                kernel void k(global int *a) {
                    int i = get_global_id(0);
                    if (i < 6 && i % 3 == 0)
                        a[i] = 1;
                    if (i > 9)
                        a[i] = 2;
                }
                kernel void unused(global int *a) { *a = 3; }
                """;
        Path coverage = folder.resolve("coverage");
        run(source, "-k", "k", "-g", "10", "a=zeros", "--root", folder.toString(), "--coverage", coverage.toString())
                .output();
        List<String> lcov = Files.readAllLines(coverage.resolve("lcov.info"));
        assertTrue(lcov.containsAll(List.of("SF:k.cl", "DA:2,10", "DA:4,2", "DA:6,0", "DA:8,0")), lcov::toString);
        assertEquals(
                List.of(
                        "BRDA:3,0,0,6",
                        "BRDA:3,0,1,4",
                        "BRDA:3,1,0,2",
                        "BRDA:3,1,1,4",
                        "BRDA:5,0,0,0",
                        "BRDA:5,0,1,10"),
                lcov.stream().filter(line -> line.startsWith("BRDA")).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"--sarif", "--suppress", "--write-suppressions"})
    void aReportTurnsTheChecksOn(String flag) throws IOException {
        String file = Files.writeString(folder.resolve("file"), "cruller-suppressions 1")
                .toString();
        run(RACY, "-g", "2", "a=0", flag, file, "--check", "off").output();
        Files.writeString(Path.of(file), "cruller-suppressions 1");
        run(RACY, "-g", "2", "a=0", flag, file).assertFails(1, "[races]");
    }

    @Test
    void aWrittenSuppressionHidesNoLaterRace() {
        String known = folder.resolve("known").toString();
        String source = "kernel void k(global int *a) {\n    a[0] = get_global_id(0);\n%s}";
        run(source.formatted(""), "-g", "2", "a=0,0", "--write-suppressions", known)
                .assertFails(1, "[races]");
        run("// moved\n" + source.formatted(""), "-g", "2", "a=0,0", "--suppress", known)
                .output();
        run(source.formatted("    a[1] = get_global_id(0);\n"), "-g", "2", "a=0,0", "--suppress", known)
                .assertFails(1, "k.cl:3:");
    }

    @Test
    void aTrapIsToldOnce() {
        Result result = run("kernel void k() { __builtin_trap(); }", "-g", "1", "--check", "races");
        result.assertFails(1, "[failures]");
        assertEquals(1, result.err().split("kernel k", -1).length - 1, result.err());
    }

    @Test
    void sarifHasWhatCodeScanningRequires() throws IOException {
        Path sarif = folder.resolve("out.sarif");
        List<String> fingerprints = new ArrayList<>();
        for (int line : List.of(1, 7)) {
            String source = "#line " + line + " \"/build/gone/k.cl\"\n" + RACY;
            run(source, "-g", "2", "a=0", "--sarif", sarif.toString(), "--root", folder.toString())
                    .assertFails(1, "    " + RACY);
            JsonElement run = at(JsonParser.parseString(Files.readString(sarif)), "runs/0");
            for (String text : List.of("version", "rules/0/fullDescription/text", "rules/0/help/text")) {
                assertFalse(at(run, "tool/driver/" + text).getAsString().isEmpty(), text);
            }
            JsonElement place = at(run, "results/0/locations/0/physicalLocation");
            String base = at(place, "artifactLocation/uriBaseId").getAsString();
            URI file = URI.create(at(run, "originalUriBaseIds/" + base + "/uri").getAsString())
                    .resolve(at(place, "artifactLocation/uri").getAsString());
            assertEquals(RACY, Files.readAllLines(Path.of(file)).get(line - 1));
            assertEquals(line, at(place, "region/startLine").getAsInt());
            assertEquals(line, at(place, "region/endLine").getAsInt());
            assertTrue(at(place, "region/endColumn").getAsInt()
                    > at(place, "region/startColumn").getAsInt());
            fingerprints.add(at(run, "results/0/partialFingerprints/primaryLocationLineHash")
                    .getAsString());
        }
        assertEquals(fingerprints.getFirst(), fingerprints.getLast());
    }

    private static JsonElement at(JsonElement root, String path) {
        JsonElement element = root;
        for (String step : path.split("/", -1)) {
            element = element.isJsonArray()
                    ? element.getAsJsonArray().get(Integer.parseInt(step))
                    : element.getAsJsonObject().get(step);
        }
        return element;
    }

    @Test
    void aKernelThatDoesNotBuildLeavesNoSuccessfulReport() throws IOException {
        Path kernel = Files.writeString(folder.resolve("broken.cl"), "kernel void k(");
        Path sarif = folder.resolve("broken.sarif");
        assertEquals(1, Result.of("run", kernel, "-g", 1, "--sarif", sarif).status());
        assertTrue(Files.readString(sarif).contains("\"executionSuccessful\": false"));
    }

    @Test
    void genhtmlTakesTheTracefile() throws IOException, InterruptedException {
        String source = """
                int unused(int x) { return x; }
                kernel void k(global int *a, int n) {
                    int i = get_global_id(0);
                    a[i] = n > 100 ?
                        (i > 1 ? 1 : 2) : a[i] + 1;
                }
                """;
        run(source, "-g", "4", "a=zeros", "n=1", "--root", folder.toString(), "--coverage", folder + "/c")
                .output();
        // A line that ran needs a branch that was taken, so those of the fifth stand on the fourth.
        assertEquals(
                "FN:1,unused FNDA:0,unused FN:2,k FNDA:4,k BRDA:4,0,0,0 BRDA:4,0,1,4 BRDA:4,1,0,- BRDA:4,1,1,-",
                Files.readAllLines(folder.resolve("c/lcov.info")).stream()
                        .filter(line -> line.matches("(FN|FNDA|BRDA):.*"))
                        .collect(Collectors.joining(" ")));
        assumeTrue(
                Files.isExecutable(Path.of("/usr/bin/genhtml")) || Boolean.parseBoolean(System.getenv("CI")),
                "lcov is missing");
        Process genhtml = new ProcessBuilder("genhtml", "--branch-coverage", "-o", "html", "c/lcov.info")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(genhtml.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, genhtml.waitFor(), output);
        assertTrue(output.contains("(1 of 2 functions)") && output.contains("(1 of 4 branches)"), output);
    }

    @Test
    void theLinesOfAnEnqueuedBlockCountAsItsFunctions() throws IOException {
        String source = """
                kernel void k(global int *a, queue_t q) {
                    enqueue_kernel(q, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(3), ^{
                        if (get_global_id(0) > 5)
                            a[0] = 1;
                    });
                }""";
        run(
                        source,
                        "--std",
                        "CL2.0",
                        "-g",
                        "1",
                        "a=0",
                        "q=queue:4096",
                        "--root",
                        folder.toString(),
                        "--coverage",
                        folder + "/c")
                .output();
        List<String> lcov = Files.readAllLines(folder.resolve("c/lcov.info"));
        assertTrue(lcov.containsAll(List.of("FNDA:1,k", "FNF:1", "DA:3,3", "DA:4,0")), lcov::toString);
    }

    @Test
    void tooLittleCoverageFailsTheRun() throws IOException {
        Files.writeString(folder.resolve("other.cl"), "kernel void other(global int *a) {\n    *a = 1;\n}");
        List<String> flags = List.of(
                "-g", "1", "a=0", "--root", folder.toString(), "--coverage", folder + "/c", "--coverage-minimum", "60");
        run(RACY, flags.toArray(String[]::new)).assertFails(1, "ran 1 of 2 lines, which is less than");
        run(
                        RACY,
                        Stream.concat(flags.stream(), Stream.of("--coverage-exclude", "oth*.cl"))
                                .toArray(String[]::new))
                .output();
    }

    @Test
    void resultsThatCannotBeWrittenFailTheRun() throws IOException {
        Writer full = Writer.nullWriter();
        full.close();
        StringWriter err = new StringWriter();
        String[] arguments = {"run", source(RACY).toString(), "-g", "1", "a=0"};
        assertEquals(1, Main.execute(new PrintWriter(full), new PrintWriter(err), arguments));
        assertTrue(err.toString().contains("cannot write to the standard output"), err::toString);
    }
}
