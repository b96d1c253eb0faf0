package dev.cruller.findings.coverage;

import dev.cruller.findings.Place;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Coverage as one HTML page that needs no script and no other file. */
public final class CoveragePage {
    /** A kernel may be a string in a long host source, so only this many lines around code are shown. */
    private static final int CONTEXT_LINES = 6;

    private static final List<String> COLUMNS = List.of(
            "Line", "Runs", "Branches", "Operations", "Global read", "Global written", "Local read", "Local written");

    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Kernel coverage</title>
            <style>
            :root { color-scheme: light dark; }
            body { font: 14px system-ui, sans-serif; margin: 2rem; }
            h2 { font-size: 1.1rem; margin-top: 2.5rem; overflow-wrap: anywhere; }
            table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
            th, td { padding: 2px 9px; text-align: right; white-space: nowrap; }
            thead th { position: sticky; top: 0; background: Canvas; box-shadow: 0 1px GrayText; vertical-align: bottom; }
            meter { width: 7rem; margin-left: 0.6rem; }
            .text, .code { text-align: left; }
            .listing { width: 100%; }
            .listing thead th { white-space: normal; }
            .listing td { font: 12.5px ui-monospace, monospace; padding-block: 1px; vertical-align: top; }
            .listing td:first-child { color: GrayText; }
            .code { width: 100%; min-width: 40ch; white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 4; }
            .hit { background: light-dark(#e6f6e6, #15301a); }
            .partial { background: light-dark(#fdf0bf, #463b0e); }
            .missed { background: light-dark(#fbd9d9, #521d1d); }
            .way { display: block; }
            p span { padding: 1px 6px; }
            </style>
            <h1>Kernel coverage</h1>
            <p><span class="hit">ran</span> <span class="partial">ran, but a branch went only one way</span>
            <span class="missed">never ran</span></p>
            <p>Counts are summed over work-items and launches. A branch shows how often it was true / false. Memory
            traffic is in bytes.</p>
            """;

    private final Markup page = new Markup();

    private CoveragePage() {}

    public static String of(Coverage coverage) {
        List<FileCoverage> files = coverage.files();
        CoveragePage writer = new CoveragePage();
        writer.summary(coverage);
        for (int i = 0; i < files.size(); i++) {
            writer.listing(files.get(i), "file-" + i);
        }
        return HEAD + writer.page + "</html>\n";
    }

    private void summary(Coverage coverage) {
        List<FileCoverage> files = coverage.files();
        if (files.isEmpty()) {
            page.element("p", "No kernel was built.");
            return;
        }
        page.open("table");
        page.open("thead");
        page.element("th", "File", "class", "text");
        List.of("Lines", "Branches").forEach(column -> page.element("th", column));
        page.close("thead");
        for (int i = 0; i < files.size(); i++) {
            FileCoverage file = files.get(i);
            page.open("tr");
            page.open("td", "class", "text");
            page.element("a", file.name(), "href", "#file-" + i);
            page.close("td");
            share(file.lineShare());
            share(file.branchShare());
            page.close("tr");
        }
        page.open("tr");
        page.element("th", "Total", "class", "text");
        share(coverage.lineShare());
        share(coverage.branchShare());
        page.close("tr");
        page.close("table");
    }

    private void share(Share share) {
        page.open("td");
        page.text(share.all() == 0 ? "none" : share + " (" + share.percent() + "%)");
        page.element("meter", "", "value", share.all() == 0 ? 1 : share.hit(), "max", Math.max(1, share.all()));
        page.close("td");
    }

    private void listing(FileCoverage file, String id) {
        page.element("h2", file.name(), "id", id);
        page.open("table", "class", "listing");
        page.open("thead");
        COLUMNS.forEach(column -> page.element("th", column));
        page.element("th", "Source", "class", "text");
        page.close("thead");
        int last = 0;
        for (int line : shownLines(file)) {
            if (line > last + 1) {
                page.open("tr");
                page.element("td", "\u22ee");
                page.close("tr");
            }
            row(file.source().place(line, 0), file.lines().get(line), file.branchesAt(line));
            last = line;
        }
        page.close("table");
    }

    private static NavigableSet<Integer> shownLines(FileCoverage file) {
        NavigableSet<Integer> shown = new TreeSet<>(file.lines().keySet());
        for (int line : file.lines().keySet()) {
            int end = Math.min(file.source().lines().size(), line + CONTEXT_LINES);
            for (int near = Math.max(1, line - CONTEXT_LINES); near <= end; near++) {
                shown.add(near);
            }
        }
        return shown;
    }

    private void row(Place place, long @Nullable [] counters, List<long[]> branches) {
        boolean partial = branches.stream().anyMatch(ways -> ways[0] == 0 || ways[1] == 0);
        page.open("tr", "class", counters == null ? "" : counters[0] == 0 ? "missed" : partial ? "partial" : "hit");
        page.element("td", place.line());
        page.element("td", counters == null ? "" : number(counters[0]));
        page.open("td");
        branches.forEach(ways -> page.element("span", number(ways[0]) + " / " + number(ways[1]), "class", "way"));
        page.close("td");
        for (int i = 1; i < Probes.PER_LINE; i++) {
            page.element("td", counters == null || counters[i] == 0 ? "" : number(counters[i]));
        }
        page.element("td", place.text(), "class", "code");
        page.close("tr");
    }

    private static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
