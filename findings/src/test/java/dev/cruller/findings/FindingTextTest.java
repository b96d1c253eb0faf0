package dev.cruller.findings;

import static dev.cruller.findings.report.Samples.finding;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

class FindingTextTest {
    @Test
    void theCaretStandsUnderAColumnThatCountsBytes() {
        Finding finding = finding(Check.RACES, "k", new Place("a.cl", 3, 12, "\t/* \u00e9\u001b */\ta[0] = 1;"));
        assertEquals("""
            a.cl:3:12: error: kernel k, work-item (1, 2, 3): writes [races, 2 times]
                /* \u00e9  */ a[0] = 1;
                         ^""", finding.times(2).toString());
    }

    @Test
    void aLongLineIsCutAroundTheCaret() {
        List<String> lines = finding(
                        Check.RACES, "k", new Place("a.cl", 1, 5001, "x".repeat(5000) + "@" + "y".repeat(5000)))
                .toString()
                .lines()
                .toList();
        assertTrue(lines.get(1).length() < 200);
        assertEquals(lines.get(1).indexOf('@'), lines.get(2).indexOf('^'));
    }

    @Test
    void findingsAreGroupedAndCappedButNoFloodHidesAnError() {
        FindingLog log = new FindingLog();
        for (int i = 0; i < 3000; i++) {
            log.add(finding(Check.API, "k", new Place("host.c", 1 + i / 2, 0, "")));
        }
        log.add(finding(Check.RACES, "k", "a.cl"));
        List<Finding> kept = log.list();
        assertEquals(1001, kept.size());
        assertEquals(Check.RACES, kept.getFirst().check());
        assertEquals(2, kept.getLast().count());
        assertTrue(
                FindingText.of(kept)
                        .endsWith(
                                "host.c:49: warning: kernel k, work-item (1, 2, 3): writes [api, 2 times]\ncruller: and 951 more"));
    }

    @Test
    void findingsWithOneCauseAreShownAsOne() {
        FindingLog log = new FindingLog();
        for (int line = 1; line <= 9; line++) {
            Place place = new Place("a.cl", line, 0, "");
            String cause = line < 9 ? "k a" : "k b";
            log.add(new Finding(Check.RACES, true, "k", place, List.of(), "a", "races", List.of(), cause, 1));
        }
        assertEquals("""
            a.cl:1: error: races [races]
            a.cl:2: note: the same happens here
            a.cl:3: note: the same happens here, and on 5 more lines
            a.cl:9: error: races [races]""", FindingText.of(log.list()));
        assertEquals(9, log.entries().size());
    }
}
