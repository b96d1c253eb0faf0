package dev.cruller.conformance.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.Shard;
import dev.cruller.conformance.Status;
import dev.cruller.conformance.TextFiles;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

class ReportTest {
    private static final String STORED = TextFiles.resource(ReportTest.class, "report-1.json");
    private static final Report FIRST =
            Samples.report(new Shard(1, 2), Samples.result("s/a/1", Status.PASS), Samples.result("s/a/3", Status.PASS));
    private static final Report SECOND = Samples.report(new Shard(2, 2), Samples.result("s/a/2", Status.PASS));

    @TempDir
    Path folder;

    @Test
    void versionOneIsReadAndWrittenUnchanged() {
        Report report = JsonReport.read(Samples.file(folder, "\uFEFF" + STORED.replace("\n", "\r\n")));
        assertEquals(new Shard(1, 2), report.shard());
        assertEquals(Judgement.KNOWN_FAILURE, report.results().getFirst().verdict());
        assertEquals(STORED, JsonReport.write(report));
    }

    static Stream<String> damaged() {
        return Stream.of(
                "",
                "[]",
                "plain text",
                STORED.substring(0, 300),
                STORED.replace("\"version\": 1", "\"version\": 2"),
                STORED.replace("\"crash\"", "\"odd\""),
                STORED.replace("\"millis\": 3", "\"millis\": {}"),
                STORED.replace("\"results\"", "\"x\""));
    }

    @ParameterizedTest
    @MethodSource("damaged")
    void aDamagedReportIsRefusedByName(String text) {
        Path file = Samples.file(folder, text);
        assertTrue(assertThrows(ConformanceException.class, () -> JsonReport.read(file))
                .getMessage()
                .startsWith(file.toString()));
    }

    @Test
    void shardsMerge() {
        Report whole = Report.merge(Map.of("2", SECOND, "1", FIRST));
        assertEquals(
                List.of("s/a/1", "s/a/2", "s/a/3"),
                whole.results().stream().map(Result::name).toList());
        assertEquals(List.of(), whole.problems());
    }

    @Test
    void aMissingShardFailsAndIsRemembered() {
        Report stored = JsonReport.read(Samples.file(folder, JsonReport.write(Report.merge(Map.of("1", FIRST)))));
        assertEquals(
                List.of("shard 2 is missing"),
                Report.merge(Map.of("merged", stored)).problems());
        assertTrue(JUnitXml.write(stored).contains("<failure message=\"shard 2 is missing\""));
    }

    @Test
    void shardsOfDifferentRunsDoNotMerge() {
        Report otherTests = new Report("label", Samples.DEVICE, "other", new Shard(2, 2), List.of(), List.of());
        for (Report other : List.of(FIRST, otherTests, Samples.report(new Shard(2, 3)))) {
            assertThrows(ConformanceException.class, () -> Report.merge(Map.of("a", FIRST, "b", other)));
        }
    }

    @Test
    void aRunInWhichNothingPassedFails() {
        assertEquals(
                List.of("nothing passed"),
                Samples.report(Shard.WHOLE, Samples.result("a", Status.SKIP)).problems());
        assertEquals(List.of(), Samples.report(new Shard(9, 9)).problems());
    }

    @Test
    void aPlatformsTextStaysText() throws Exception {
        String hostile = "<script>&\"]]><!--summary-->";
        Result failure = new Result("s/a/" + hostile, Outcome.fail(hostile, "\u001b" + hostile), 1500, null, hostile);
        Report report = Samples.report(Shard.WHOLE, failure, Samples.result("s/a/b", Status.PASS))
                .labelled(hostile);
        Document xml = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(Samples.file(folder, JUnitXml.write(report)).toFile());
        Element test = (Element) xml.getElementsByTagName("testcase").item(0);
        assertEquals("s/a/" + hostile, test.getAttribute("name"));
        assertEquals("1.500", test.getAttribute("time"));
        assertEquals(
                "\uFFFD" + hostile,
                xml.getElementsByTagName("system-out").item(0).getTextContent());
        assertEquals(1, xml.getElementsByTagName("failure").getLength());
        assertFalse(HtmlPage.write(List.of(report)).contains("<script>&"));
    }

    @Test
    void aComparisonMarksWhatDiffers() {
        Report before =
                Samples.report(Shard.WHOLE, Samples.result("s/a/1", Status.PASS), Samples.result("s/a/3", Status.FAIL));
        String page = HtmlPage.write(List.of(before, FIRST));
        assertTrue(page.contains("data-name=\"s/a/1\" data-differs=\"false\""));
        assertTrue(page.contains("data-name=\"s/a/3\" data-differs=\"true\""));
        StringWriter text = new StringWriter();
        TextReport.printDifferences(List.of(before, FIRST), new PrintWriter(text));
        assertEquals(
                List.of("test\tlabel\tlabel", "s/a/3\tfail\tpass", "1 of 2 tests differ"),
                text.toString().lines().toList());
    }
}
