package dev.cruller.findings;

import static dev.cruller.findings.report.Samples.finding;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.findings.files.ReportException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuppressionsTest {
    private static final String DETAILS = "  object=\"a\"  line=\"a[0] = i;\"";

    @TempDir
    Path folder;

    private Suppressions read(byte[] bytes) throws IOException {
        return Suppressions.read(Files.write(folder.resolve("known"), bytes));
    }

    @ParameterizedTest
    @CsvSource({
        "RACES, sum, kernels/sum.cl, true",
        "UNSET, sum, kernels/sum.cl, false",
        "RACES, sum2, kernels/sum.cl, false",
        "RACES, sum, other/kernels/sum.cl, false",
        "UNSET, blur_x, third party/a/b.cl, true",
        "UNSET, blur_x, third party/b.clh, false",
        "LEAKS, '', host.c, true",
        "LEAKS, sum, host.c, false",
        "ORDER, '', vendor/x.c, true"
    })
    void theFirstVersionIsReadHoweverItWasSaved(Check check, String kernel, String file, boolean matches)
            throws IOException {
        String text;
        try (InputStream in = getClass().getResourceAsStream("suppressions-v1.txt")) {
            text = new String(in.readAllBytes(), UTF_8);
        }
        String fromNotepad = "\ufeff" + text.strip().replace("\n", "\r\n").replace("  ", "\t");
        for (byte[] bytes : List.of(text.getBytes(UTF_8), fromNotepad.getBytes(UTF_8))) {
            assertEquals(matches, read(bytes).matches(finding(check, kernel, file)));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "races sum | expected a check, a kernel and a file",
                "race sum a.cl | there is no check 'race'",
                "cruller-suppressions 3 | this release reads only"
            })
    void aBadLineIsNamed(String line, String cause) {
        String message = assertThrows(
                        ReportException.class, () -> read(("cruller-suppressions 1\n" + line).getBytes(UTF_8)))
                .getMessage();
        assertTrue(message.contains("known:2: " + cause), message);
    }

    @Test
    void rulesNeedTheVersionLine() throws IOException {
        String message = assertThrows(ReportException.class, () -> read("# mine\nraces * *".getBytes(UTF_8)))
                .getMessage();
        assertTrue(
                message.endsWith("known:2: a suppression file starts with the line 'cruller-suppressions 2'"), message);
        byte[] begun = read("# mine".getBytes(UTF_8)).extendedBy(List.of(finding(Check.RACES, "sum", "a.cl")));
        assertEquals("cruller-suppressions 2\n# mine\nraces  sum  a.cl" + DETAILS + "\n", new String(begun, UTF_8));
    }

    @Test
    void anotherEncodingIsNamed() {
        String message = assertThrows(ReportException.class, () -> read("cruller-suppressions 1".getBytes(UTF_16)))
                .getMessage();
        assertTrue(message.endsWith("save it as UTF-8"), message);
    }

    @Test
    void writingKeepsWhatIsThereAndCoversEveryFinding() throws IOException {
        String old = "# mine\r\ncruller-suppressions 1\r\nraces sum *";
        List<Finding> findings = List.of(
                finding(Check.RACES, "sum", "a.cl"),
                finding(Check.UNSET, "k", "a #1\n.cl"),
                finding(Check.API, "", Place.NOWHERE));
        byte[] extended = read(old.getBytes(UTF_8)).extendedBy(findings);
        assertEquals(
                old + "\r\ncruller-suppressions 2\r\napi  -  -  object=\"a\"\r\nunset  k  a*1*.cl" + DETAILS + "\r\n",
                new String(extended, UTF_8));
        assertTrue(findings.stream().allMatch(read(extended)::matches));
        assertArrayEquals(extended, read(extended).extendedBy(findings));
    }

    private static Finding race(String object, int line, String text, String partner) {
        Finding.Note other = new Finding.Note(new Place("k.cl", 1, 1, partner), "writes too", true);
        return new Finding(
                Check.RACES, true, "k", new Place("k.cl", line, 1, text), List.of(), object, "", List.of(other), "", 1);
    }

    @Test
    void aWrittenRuleSurvivesEditsElsewhereAndHidesNothingNew() throws IOException {
        String write = "a[0] = x * \"\\\\\"[0]; // # line=\"";
        Suppressions known = read(Suppressions.NONE.extendedBy(List.of(race("a", 3, write, "y = a[0];"))));
        assertTrue(known.matches(race("a", 40, "\t" + write.replace(" = ", "="), "  y = a[0];")));
        assertTrue(known.matches(race("a", 2, "y = a[0];", write)));
        assertFalse(known.matches(race("b", 3, write, "y = a[0];")));
        assertFalse(known.matches(race("a", 3, write, "z = a[0];")));
        assertFalse(known.matches(race("a", 4, "a[1] = 2;", write)));
        assertFalse(known.matches(race("a", 3, write.replace("*", "+ 1 +"), "y = a[0];")));
    }

    @Test
    void theSecondVersionIsReadHoweverItWasSaved() throws IOException {
        String text;
        try (InputStream in = getClass().getResourceAsStream("suppressions-v2.txt")) {
            text = new String(in.readAllBytes(), UTF_8);
        }
        for (String saved :
                List.of(text, "\ufeff" + text.strip().replace("\n", "\r\n").replace("  ", "\t"))) {
            Suppressions known = read(saved.getBytes(UTF_8));
            assertTrue(known.matches(finding(Check.RACES, "sum", "kernels/sum.cl")));
            assertTrue(known.matches(
                    finding(Check.UNSET, "k", new Place("third party/a.cl", 1, 1, "printf(\"# %d\\n\", a * b);"))));
            assertFalse(known.matches(finding(Check.UNSET, "k", "third party/a.cl")));
            assertFalse(known.matches(finding(Check.ORDER, "", "host.c")));
            assertTrue(known.matches(finding(Check.LEAKS, "", "host.c")));
        }
    }

    @Test
    void inTheFirstVersionADetailIsPartOfThePath() throws IOException {
        byte[] rule = "cruller-suppressions 1\nraces k my line=\"1\".cl".getBytes(UTF_8);
        assertTrue(read(rule).matches(finding(Check.RACES, "k", "my line=\"1\".cl")));
    }

    @Test
    void aDetailWithoutItsQuotesIsNamed() {
        String message = assertThrows(
                        ReportException.class,
                        () -> read("cruller-suppressions 2\nraces k a.cl line=x".getBytes(UTF_8)))
                .getMessage();
        assertTrue(message.endsWith("known:2: expected object=\"...\" or line=\"...\", not 'line=x'"), message);
    }
}
