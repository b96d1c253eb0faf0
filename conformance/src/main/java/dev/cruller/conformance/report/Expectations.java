package dev.cruller.conformance.report;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.NamePattern;
import dev.cruller.conformance.Status;
import dev.cruller.conformance.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The known failures, flaky tests and skips of one platform. The last line that matches a test holds. */
public final class Expectations {
    private static final String FORMAT = "cruller-expectations";
    private static final String HEADER = FORMAT + " 1";
    public static final Expectations NONE = new Expectations(List.of(new Line(HEADER, null)));

    /** A line as it was written, so that a draft keeps comments and layout. */
    private record Line(String text, @Nullable Expectation expectation) {}

    private final List<Line> lines;

    private Expectations(List<Line> lines) {
        this.lines = lines;
    }

    public static Expectations read(Path file) {
        List<Line> lines = new ArrayList<>();
        boolean versionSeen = false;
        for (String text : TextFiles.read(file).lines().toList()) {
            String place = file + ":" + (lines.size() + 1) + ": ";
            List<String> words = List.of(text.replace('\u00A0', ' ').strip().split("\\s+", 3));
            if (words.getFirst().isEmpty() || words.getFirst().startsWith("#")) {
                lines.add(new Line(text, null));
            } else if (versionSeen) {
                lines.add(new Line(text, parse(words, place)));
            } else {
                checkVersion(words, place);
                versionSeen = true;
                lines.add(new Line(text, null));
            }
        }
        if (!versionSeen) {
            throw new ConformanceException(file + ": an expectation file starts with '" + HEADER + "'");
        }
        return new Expectations(lines);
    }

    private static void checkVersion(List<String> words, String place) {
        if (!words.getFirst().equals(FORMAT) || words.size() != 2) {
            throw new ConformanceException(place + "an expectation file starts with '" + HEADER + "'");
        }
        if (!String.join(" ", words).equals(HEADER)) {
            throw new ConformanceException(place + "this release reads version 1 of the format, not " + words.get(1));
        }
    }

    private static Expectation parse(List<String> words, String place) {
        Expectation.Kind kind = Expectation.Kind.of(words.getFirst())
                .orElseThrow(() ->
                        new ConformanceException(place + "'" + words.getFirst() + "' is not fail, flaky or skip"));
        if (words.size() < 3) {
            throw new ConformanceException(place + "write a test and a reason after '" + words.getFirst() + "'");
        }
        return new Expectation(kind, new NamePattern(words.get(1)), words.get(2));
    }

    public @Nullable Expectation of(String test) {
        for (Line line : lines.reversed()) {
            Expectation expectation = line.expectation();
            if (expectation != null && expectation.pattern().matches(test)) {
                return expectation;
            }
        }
        return null;
    }

    /** This file changed to fit {@code results}: without the failures that now pass, and with the new ones. */
    public String draft(List<Result> results) {
        List<Line> kept = new ArrayList<>(lines);
        for (Result result : results) {
            Expectation stale;
            while (result.outcome().status() == Status.PASS
                    && (stale = new Expectations(kept).of(result.name())) != null
                    && stale.kind() == Expectation.Kind.FAIL) {
                Expectation removed = stale;
                kept.removeIf(line -> removed.equals(line.expectation()));
            }
        }
        StringBuilder text = new StringBuilder();
        kept.forEach(line -> text.append(line.text()).append('\n'));
        Expectations remaining = new Expectations(kept);
        for (Result result : results) {
            if (result.outcome().status().isFailure() && remaining.of(result.name()) == null) {
                String reason = result.expectation() != null
                        ? result.expectation().reason()
                        : result.outcome().status().label() + ": " + result.headline();
                text.append("fail ")
                        .append(result.name())
                        .append("  ")
                        .append(reason)
                        .append('\n');
            }
        }
        return text.toString();
    }
}
