package dev.cruller.conformance.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.Shard;
import dev.cruller.conformance.Status;
import dev.cruller.conformance.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExpectationsTest {
    private static final String SAMPLE = TextFiles.resource(ExpectationsTest.class, "expectations-1.txt");

    @TempDir
    Path folder;

    private Expectations read(String text) {
        return Expectations.read(Samples.file(folder, text));
    }

    static Stream<String> spellings() {
        return Stream.of(
                SAMPLE,
                "\uFEFF" + SAMPLE.replace("\n", "\r\n").strip(),
                "\n" + SAMPLE.replace("  ", "\t").replace("\n", " \n\n"));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void readsVersionOne(String text) {
        Expectations expectations = read(text);
        assertEquals(
                "Linear filtering is imprecise.",
                expectations.of("cts/images/small").reason());
        assertEquals(Expectation.Kind.SKIP, expectations.of("cts/images/huge").kind());
        assertEquals(
                Expectation.Kind.FLAKY,
                expectations.of("piglit/api/clgeteventinfo").kind());
        assertEquals("Returns the wrong code.", expectations.of("builtin/api/a").reason());
        assertNull(expectations.of("builtin/api/ab"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fail a why | :1: an expectation file starts with",
                "# nothing | : an expectation file starts with",
                "cruller-expectations 2 | :1: this release reads version 1 of the format, not 2",
                "cruller-expectations 1;;fail a | :3: write a test and a reason",
                "cruller-expectations 1;broken a why | :2: 'broken' is not fail, flaky or skip"
            })
    void namesThePlaceOfAMistake(String lines, String message) {
        String actual = assertThrows(ConformanceException.class, () -> read(lines.replace(';', '\n')))
                .getMessage();
        assertTrue(actual.contains(message), actual);
    }

    @ParameterizedTest
    @CsvSource({
        "other, PASS, PASSED",
        "other, TIMEOUT, NEW_FAILURE",
        "other, SKIP, SKIPPED",
        "builtin/api/a, CRASH, KNOWN_FAILURE",
        "builtin/api/a, PASS, UNEXPECTED_PASS",
        "piglit/api/event, PASS, PASSED",
        "piglit/api/event, FAIL, KNOWN_FAILURE"
    })
    void judges(String name, Status status, Judgement verdict) {
        Report report = Samples.report(Shard.WHOLE, Samples.result(name, status), Samples.result("z", Status.PASS))
                .judgedBy(read(SAMPLE));
        assertEquals(verdict, report.results().getFirst().verdict());
        assertEquals(
                verdict == Judgement.NEW_FAILURE || verdict == Judgement.UNEXPECTED_PASS,
                !report.problems().isEmpty());
    }

    @Test
    void aDraftFitsTheRunAndKeepsTheRest() {
        Expectations old = read(SAMPLE);
        Report report = Samples.report(
                        Shard.WHOLE,
                        Samples.result("cts/images/fixed", Status.PASS),
                        Samples.result("cts/images/still", Status.FAIL),
                        Samples.result("cts/new", Status.CRASH))
                .judgedBy(old);
        String draft = old.draft(report.results());
        assertEquals(
                SAMPLE.replaceFirst("fail   cts/images .*\n", "")
                        + "fail cts/images/still  Linear filtering is imprecise.\nfail cts/new  crash: why\n",
                draft);
        assertEquals(List.of(), report.judgedBy(read(draft)).problems());
    }

    @Test
    void theShippedFilesAreWellFormed() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("expectations"))) {
            files.forEach(
                    file -> assertNull(Expectations.read(file).of("builtin/api/buffer/read-write"), file.toString()));
        }
    }
}
