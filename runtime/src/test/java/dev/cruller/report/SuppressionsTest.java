package dev.cruller.report;

import static dev.cruller.report.Samples.finding;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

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
                "cruller-suppressions 2 | this release reads only"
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
                message.endsWith("known:2: a suppression file starts with the line 'cruller-suppressions 1'"), message);
        byte[] begun = read("# mine".getBytes(UTF_8)).extendedBy(List.of(finding(Check.RACES, "sum", "a.cl")));
        assertEquals("cruller-suppressions 1\n# mine\nraces  sum  a.cl\n", new String(begun, UTF_8));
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
        assertEquals(old + "\r\napi  -  -\r\nunset  k  a*1*.cl\r\n", new String(extended, UTF_8));
        assertTrue(findings.stream().allMatch(read(extended)::matches));
        assertArrayEquals(extended, read(extended).extendedBy(findings));
    }
}
