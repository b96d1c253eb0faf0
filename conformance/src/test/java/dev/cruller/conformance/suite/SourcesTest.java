package dev.cruller.conformance.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.NamePattern;
import dev.cruller.conformance.TextFiles;
import dev.cruller.conformance.builtin.Catalog;
import dev.cruller.conformance.opencl.Cl;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesTest {
    @TempDir
    Path folder;

    private static List<TestCase> select(Sources sources, String... patterns) {
        return sources.select(new Selection(
                Stream.of(patterns).map(NamePattern::new).toList(), List.of(new NamePattern("*/excluded"))));
    }

    private static List<String> names(List<TestCase> tests) {
        return tests.stream().map(TestCase::name).toList();
    }

    private Sources cts(String list) {
        return cts(list, List.of("A banner", "\tfull_1d", "\tquick_1d", "\texcluded"));
    }

    private Sources cts(String list, List<String> printed) {
        for (String program : List.of("basic/test_basic", "images/read/test_read")) {
            Path file = folder.resolve("test_conformance").resolve(program);
            TextFiles.write(file, "");
            assertTrue(file.toFile().setExecutable(true));
        }
        if (list != null) {
            TextFiles.write(folder.resolve("test_conformance/opencl_conformance_tests_mine.csv"), list);
        }
        return new Sources(
                null, new CtsSuite(folder, list == null ? null : Path.of("mine"), List.of("-w"), _ -> printed));
    }

    @Test
    void everyBuiltProgramIsListed() {
        assertEquals(
                List.of(
                        "cts/basic/full_1d",
                        "cts/basic/quick_1d",
                        "cts/images/read/full_1d",
                        "cts/images/read/quick_1d"),
                names(select(cts(null), "cts")));
    }

    @Test
    void aProgramWithOneTestIsNotToldItsName() {
        TestCase.Cts only = (TestCase.Cts)
                select(cts(null, List.of("\tconversions")), "cts/basic").getFirst();
        assertEquals("cts/basic/conversions", only.name());
        assertEquals(List.of("-w"), only.arguments());
    }

    @Test
    void aProgramThatReadsOptionsFromTheEndGetsThemThere() {
        Path program = folder.resolve("test_conformance/c11_atomics/test_c11_atomics");
        TextFiles.write(program, "");
        assertTrue(program.toFile().setExecutable(true));
        TestCase.Cts test = (TestCase.Cts) select(cts(null), "cts/c11_atomics").getFirst();
        assertEquals(List.of("full_1d", "-w"), test.arguments());
        TestCase.Cts listed = (TestCase.Cts) select(cts("Atomics,c11_atomics/test_c11_atomics -debug full_1d"), "cts")
                .getFirst();
        assertEquals(List.of("full_1d", "-w", "-debug"), listed.arguments());
    }

    @Test
    void aListChoosesTestsAndOptions() {
        List<TestCase> tests = select(cts("""
                \uFEFF# A comment, with a comma\r
                ,,\r
                "Basic, quickly", basic/test_basic quick*,\r
                CL_DEVICE_TYPE_CPU, Images ,images/read/test_read use_pitches full_1d\r
                Sharing,gl/test_gl"""), "cts");
        assertEquals(List.of("cts/basic/quick_1d", "cts/gl", "cts/images/read/full_1d@use_pitches"), names(tests));
        assertEquals(new TestCase.Unlisted("cts/gl", "gl/test_gl is not built"), tests.get(1));
        TestCase.Cts images = (TestCase.Cts) tests.get(2);
        assertEquals(List.of("-w", "use_pitches", "full_1d"), images.arguments());
        assertEquals(Cl.DEVICE_TYPE_CPU, images.deviceTypes());
    }

    @ParameterizedTest
    @ValueSource(strings = {"Basic;basic/test_basic", "Title,Command", "CPU,Basic,basic/test_basic"})
    void aBadRowIsRefusedWithItsLine(String row) {
        String message = assertThrows(ConformanceException.class, () -> select(cts("#\n" + row), "cts"))
                .getMessage();
        assertTrue(message.contains("mine.csv:2: "), message);
    }

    @Test
    void piglitsOwnListIsRead() throws IOException {
        Files.createDirectories(folder.resolve("tests"));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("tests/cl.xml.gz")))) {
            out.write("""
                    <PiglitTestList name="cl">
                    <Test type="cl" name="custom@a b"><option name="command" value="['cl-a', '-x']"/></Test>
                    <Test type="cl_prog" name="program@c"><option name="filename" value="'tests/c.cl'"/></Test>
                    </PiglitTestList>""".getBytes(UTF_8));
        }
        assertEquals(
                List.of(
                        new TestCase.Piglit(
                                "piglit/custom/a-b",
                                List.of(folder.resolve("bin/cl-a").toString(), "-x")),
                        new TestCase.Piglit(
                                "piglit/program/c",
                                List.of(
                                        folder.resolve("bin/cl-program-tester").toString(),
                                        folder.resolve("tests/c.cl").toString()))),
                select(new Sources(folder, null), "piglit"));
    }

    @ParameterizedTest
    @CsvSource({"builtin/typo, no test matches 'builtin/typo'", "cts/api, need --cts DIR"})
    void aPatternThatFindsNothingIsAnError(String pattern, String message) {
        String actual = assertThrows(
                        ConformanceException.class, () -> select(new Sources(null, null), "builtin", pattern))
                .getMessage();
        assertTrue(actual.contains(message), actual);
    }

    @Test
    void builtInNamesAreUniqueAndEachSubsetHasSome() {
        assertEquals(
                Catalog.checks().size(),
                select(new Sources(null, null), "builtin").size());
        for (String subset : List.of("smoke", "api", "language", "library")) {
            assertFalse(new Sources(null, null)
                    .select(new Selection(Subsets.patterns(subset), List.of()))
                    .isEmpty());
        }
    }
}
