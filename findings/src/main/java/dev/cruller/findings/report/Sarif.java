package dev.cruller.findings.report;

import static dev.cruller.findings.report.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.GeneratedSource;
import dev.cruller.findings.Place;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Findings as SARIF 2.1.0, with all that GitHub's code scanning requires of it. */
final class Sarif {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
    private static final String BASE = "%SRCROOT%";
    private static final Pattern TOKEN = Pattern.compile("\\w+|[-+*/%&|^<>=!]+|.");

    private final Path root;
    private final String savedFolder;
    private final Map<String, byte[]> savedTexts = new HashMap<>();
    private final Map<String, Integer> fingerprints = new HashMap<>();

    /** @param savedFolder where {@link #savedTexts} will lie, as reports name paths */
    Sarif(Path root, String savedFolder) {
        this.root = root;
        this.savedFolder = savedFolder;
    }

    /** What {@link #text} has pointed into, by file name. */
    Map<String, byte[]> savedTexts() {
        return savedTexts;
    }

    /** @param isComplete whether every process has ended in good order */
    String text(List<Finding> findings, boolean isComplete) {
        String version = Objects.requireNonNullElse(Sarif.class.getPackage().getImplementationVersion(), "0.0.0");
        List<?> rules = Arrays.stream(Check.values()).map(Sarif::rule).toList();
        Map<String, Object> driver =
                object("name", "Cruller", "version", version, "semanticVersion", version, "rules", rules);
        Map<String, Object> folder = object("uri", root.toUri().toString());
        Map<String, Object> run = object(
                "tool", object("driver", driver),
                "invocations", List.of(object("executionSuccessful", isComplete, "workingDirectory", folder)),
                "originalUriBaseIds", object(BASE, folder),
                "columnKind", "utf16CodeUnits",
                "results", findings.stream().map(this::result).toList());
        return Json.text(object("$schema", SCHEMA, "version", "2.1.0", "runs", List.of(run)));
    }

    private static Map<String, Object> rule(Check check) {
        return object(
                "id", check.toString(),
                "name", check.toString(),
                "shortDescription", message(check.summary()),
                "fullDescription", message(check.summary() + " Such a program may work here and fail on a GPU."),
                "help", message(check.remedy()),
                "defaultConfiguration", object("level", check.onlyWarns() ? "warning" : "error"));
    }

    private Map<String, Object> result(Finding finding) {
        // An annotation shows only the message, so that tells the whole story.
        StringBuilder story = new StringBuilder(finding.message());
        List<Object> related = new ArrayList<>();
        for (Finding.Note note : finding.notes()) {
            story.append('\n').append(nameOf(note.place())).append(note.description());
            if (canBeShown(note.place())) {
                Map<String, Object> location = location(note.place());
                location.putAll(object("id", related.size(), "message", message(note.description())));
                related.add(location);
            }
        }
        Place anchor = anchorOf(finding);
        if (!anchor.equals(finding.place())) {
            story.insert(0, nameOf(finding.place()));
        }
        Map<String, Object> location = location(anchor);
        if (!finding.kernel().isEmpty()) {
            location.put("logicalLocations", List.of(object("name", finding.kernel(), "kind", "function")));
        }
        return object(
                "ruleId", finding.check().toString(),
                "ruleIndex", finding.check().ordinal(),
                "level", finding.level(),
                "message", message(story.toString()),
                "locations", List.of(location),
                "relatedLocations", related,
                "partialFingerprints", object("primaryLocationLineHash", fingerprint(finding)),
                "occurrenceCount", finding.count(),
                "properties",
                        object("kernel", finding.kernel(), "workItem", finding.workItem(), "object", finding.object()));
    }

    /** It has no line number in it, so an alert stays the same one through edits elsewhere in its file. */
    private String fingerprint(Finding finding) {
        String digest = ReportFiles.digest(String.join(
                "\n",
                finding.check().toString(),
                finding.kernel(),
                finding.object(),
                finding.place().code()));
        return digest + ":" + fingerprints.merge(digest, 1, Integer::sum);
    }

    private static boolean canBeShown(Place place) {
        return place.line() > 0 && (place.generated() != null || !place.file().startsWith("<"));
    }

    private String nameOf(Place place) {
        if (place.file().isEmpty()) {
            return "";
        }
        return (canBeShown(place) ? new Place(pathOf(place), place.line(), place.column(), "") : place) + ": ";
    }

    /** Every result needs a line. One that has none anywhere points at a saved copy of its own message. */
    private Place anchorOf(Finding finding) {
        return Stream.concat(
                        Stream.of(finding.place()), finding.notes().stream().map(Finding.Note::place))
                .filter(Sarif::canBeShown)
                .findFirst()
                .orElseGet(() -> {
                    String text = finding.times(1).toString();
                    String name = finding.check() + "-" + ReportFiles.digest(finding.object() + finding.kernel() + text)
                            + ".txt";
                    savedTexts.put(name, (text + "\n").getBytes(UTF_8));
                    return new Place(
                            savedFolder + "/" + name,
                            1,
                            0,
                            text.lines().findFirst().orElseThrow());
                });
    }

    private String pathOf(Place place) {
        if (!(place.generated() instanceof GeneratedSource source)) {
            return place.file();
        }
        savedTexts.computeIfAbsent(source.fileName(), _ -> source.bytes());
        return savedFolder + "/" + source.fileName();
    }

    private Map<String, Object> location(Place place) {
        String path =
                URLEncoder.encode(pathOf(place), UTF_8).replace("+", "%20").replace("%2F", "/");
        Map<String, Object> physical = object(
                "artifactLocation",
                path.startsWith("/") ? object("uri", "file://" + path) : object("uri", path, "uriBaseId", BASE),
                "region",
                region(place));
        if (!place.text().isEmpty()) {
            physical.put("contextRegion", object("startLine", place.line(), "snippet", object("text", place.text())));
        }
        return object("physicalLocation", physical);
    }

    /** The token at the column or, without one, the line. */
    private static Map<String, Object> region(Place place) {
        String text = place.text().stripTrailing();
        int start = Math.max(0, place.column() - 1);
        int end = start + 1;
        if (place.column() == 0 && !text.isEmpty()) {
            start = text.length() - text.stripLeading().length();
            end = text.length();
        } else if (!text.isEmpty()) {
            start = Math.min(place.caret(), text.length() - 1);
            Matcher token = TOKEN.matcher(text);
            end = token.find(start) ? token.end() : start + 1;
        }
        return object(
                "startLine", place.line(), "startColumn", start + 1, "endLine", place.line(), "endColumn", end + 1);
    }

    private static Map<String, Object> message(String text) {
        return object("text", text);
    }
}
