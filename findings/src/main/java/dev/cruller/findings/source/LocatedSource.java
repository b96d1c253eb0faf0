package dev.cruller.findings.source;

import dev.cruller.findings.Place;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A source as the compiler saw it, with the files that its lines came from.
 *
 * <p>A line is put in a file on one of two proofs: the source holds all the lines of the file, as when a host reads it
 * and adds some of its own or pastes headers in, or the file holds all the lines of the source, as a multi-line string. Where several files
 * fit equally well, none is chosen.
 */
public final class LocatedSource {
    /** A string must be this long before finding it in a file proves anything. */
    private static final int FEWEST_STRING_LINES = 2;

    /** PyOpenCL appends a declaration with this name to every source. */
    private static final String PYOPENCL_MARK = "pyopencl_defeat_cache";

    private final SourceText source;
    private final List<Part> parts = new ArrayList<>();

    /** A place, with the whole text that it is in. */
    public record Position(SourceText file, int line, int column) {
        public boolean isInFile() {
            return file.isFile();
        }

        public Place place() {
            return file.place(line, column);
        }
    }

    /**
     * A run of the source's lines that stands in a file. Both starts count from zero.
     *
     * @param proof how many lines the two have in common, in this run and others
     */
    private record Part(SourceText file, int inSource, int inFile, int length, int proof, int closeness) {
        static final Comparator<Part> BEST_FIRST = Comparator.comparingInt(Part::proof)
                .thenComparingInt(Part::closeness)
                .reversed();

        boolean holds(int line) {
            return line > inSource && line <= inSource + length;
        }
    }

    /** @param workingFolder as reports name it; of identical files, one in there is the likelier */
    LocatedSource(SourceText source, Collection<SourceText> candidates, String workingFolder) {
        this.source = source;
        TrimmedText string = TrimmedText.of(source.lines().stream()
                .takeWhile(line -> !line.contains(PYOPENCL_MARK))
                .toList());
        Set<String> distinctLines = new HashSet<>(string.lines());
        for (SourceText file : candidates) {
            int closeness = (file.name().endsWith("/" + source.name()) ? 2 : 0)
                    + (file.name().startsWith(workingFolder + "/") ? 1 : 0);
            List<Part> held = heldBy(string, distinctLines, file, closeness);
            parts.addAll(held);
            if (held.isEmpty() && string.lines().size() >= FEWEST_STRING_LINES) {
                int length = string.lines().size();
                for (int start : string.asStringIn(file.trimmed())) {
                    parts.add(new Part(file, string.start(), start, length, length, closeness));
                }
            }
        }
        parts.sort(Part.BEST_FIRST);
    }

    /** Where the source holds the file, if it holds all of it but for the lines that include others. */
    private static List<Part> heldBy(TrimmedText string, Set<String> distinctLines, SourceText file, int closeness) {
        List<TrimmedText> runs = file.trimmed().betweenIncludes();
        int proof = runs.stream().mapToInt(run -> run.lines().size()).sum();
        List<Part> held = new ArrayList<>();
        int from = 0;
        for (TrimmedText run : runs) {
            int at = distinctLines.contains(run.lines().getFirst())
                    ? Collections.indexOfSubList(
                            string.lines().subList(from, string.lines().size()), run.lines())
                    : -1;
            if (at < 0) {
                return List.of();
            }
            held.add(new Part(
                    file, string.start() + from + at, run.start(), run.lines().size(), proof, closeness));
            from += at + run.lines().size();
        }
        return held;
    }

    public Position position(int line, int column) {
        List<Part> fitting =
                parts.stream().filter(part -> part.holds(line)).limit(2).toList();
        if (fitting.isEmpty() || (fitting.size() > 1 && Part.BEST_FIRST.compare(fitting.get(0), fitting.get(1)) == 0)) {
            return new Position(source, line, column);
        }
        Part part = fitting.getFirst();
        int inFile = line - part.inSource() + part.inFile();
        String text = source.lines().get(line - 1);
        int shift = part.file().lines().get(inFile - 1).indexOf(text.strip()) - text.indexOf(text.strip());
        return new Position(part.file(), inFile, column == 0 ? 0 : Math.max(1, column + shift));
    }
}
