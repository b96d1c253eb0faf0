package dev.cruller.report;

import static dev.cruller.report.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Findings as SARIF 2.1.0, which CI systems turn into annotations. */
final class Sarif {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    private Sarif() {}

    static String of(List<Finding> findings) {
        List<?> rules = Arrays.stream(Check.values()).map(Sarif::rule).toList();
        Map<String, Object> run = object(
                "tool", object("driver", object("name", "Cruller", "rules", rules)),
                "columnKind", "utf16CodeUnits",
                "results", findings.stream().map(Sarif::result).toList());
        return Json.text(object("$schema", SCHEMA, "version", "2.1.0", "runs", List.of(run)));
    }

    private static Map<String, Object> rule(Check check) {
        return object(
                "id", check.toString(),
                "shortDescription", message(check.summary()),
                "defaultConfiguration", object("level", check.onlyWarns() ? "warning" : "error"));
    }

    private static Map<String, Object> result(Finding finding) {
        // An annotation shows only the message, so that tells the whole story.
        StringBuilder story = new StringBuilder(finding.message());
        List<Object> related = new ArrayList<>();
        for (Finding.Note note : finding.notes()) {
            story.append('\n').append(note.place().file().isEmpty() ? "" : note.place() + ": ");
            story.append(note.description());
            Map<String, Object> location = location(note.place());
            location.putAll(object("id", related.size(), "message", message(note.description())));
            related.add(location);
        }
        Place anchor = anchorOf(finding);
        if (!anchor.equals(finding.place())) {
            story.insert(0, finding.place() + ": ");
        }
        Map<String, Object> location = location(anchor);
        if (!finding.kernel().isEmpty()) {
            location.put("logicalLocations", List.of(object("name", finding.kernel(), "kind", "function")));
        }
        return object(
                "ruleId", finding.check().toString(),
                "level", finding.level(),
                "message", message(story.toString()),
                "locations", location.isEmpty() ? List.of() : List.of(location),
                "relatedLocations", related,
                "occurrenceCount", finding.count(),
                "properties",
                        object("kernel", finding.kernel(), "workItem", finding.workItem(), "object", finding.object()));
    }

    /** A source that is no file cannot be annotated, but the line that made its program can. */
    private static Place anchorOf(Finding finding) {
        Place last = finding.notes().isEmpty()
                ? finding.place()
                : finding.notes().getLast().place();
        return finding.place().file().startsWith("<")
                        && last.line() > 0
                        && !last.file().startsWith("<")
                ? last
                : finding.place();
    }

    private static Map<String, Object> location(Place place) {
        if (place.file().isEmpty()) {
            return object();
        }
        String path = URLEncoder.encode(place.file(), UTF_8).replace("+", "%20").replace("%2F", "/");
        Map<String, Object> physical = object(
                "artifactLocation",
                path.startsWith("/") ? object("uri", "file://" + path) : object("uri", path, "uriBaseId", "%SRCROOT%"));
        if (place.line() > 0) {
            Map<String, Object> region = object("startLine", place.line());
            if (place.column() > 0) {
                region.put("startColumn", place.text().isEmpty() ? place.column() : place.caret() + 1);
            }
            physical.put("region", region);
            physical.put("contextRegion", object("startLine", place.line(), "snippet", object("text", place.text())));
        }
        return object("physicalLocation", physical);
    }

    private static Map<String, Object> message(String text) {
        return object("text", text);
    }
}
