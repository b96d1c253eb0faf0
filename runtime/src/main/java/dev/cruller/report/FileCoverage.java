package dev.cruller.report;

import dev.cruller.report.LocatedSource.Position;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The counts of one text, summed over all the programs that were built from it. */
final class FileCoverage {
    private final SourceText source;
    private final SortedMap<Integer, long[]> lines = new TreeMap<>();
    private final SortedMap<Integer, Map<Probes.Branch, long[]>> branches = new TreeMap<>();

    /** How many of some things ran. */
    record Share(long hit, long all) {
        Share plus(Share other) {
            return new Share(hit + other.hit, all + other.all);
        }

        @Override
        public String toString() {
            return hit + " of " + all;
        }
    }

    private FileCoverage(SourceText source) {
        this.source = source;
    }

    /** Files first, each kind in the order of its paths. */
    static List<FileCoverage> of(Map<Probes, long[]> tallies) {
        Map<SourceText, FileCoverage> files = new LinkedHashMap<>();
        tallies.forEach((probes, counters) -> {
            int at = 0;
            for (Position line : probes.lines()) {
                FileCoverage file = files.computeIfAbsent(line.file(), FileCoverage::new);
                at = add(counters, at, file.lines.computeIfAbsent(line.line(), _ -> new long[Probes.PER_LINE]));
            }
            for (Probes.Branch branch : probes.branches()) {
                FileCoverage file = files.computeIfAbsent(branch.position().file(), FileCoverage::new);
                long[] ways = file.branches
                        .computeIfAbsent(branch.position().line(), _ -> new LinkedHashMap<>())
                        .computeIfAbsent(branch, _ -> new long[Probes.PER_BRANCH]);
                at = add(counters, at, ways);
            }
        });
        return files.values().stream()
                .sorted(Comparator.<FileCoverage, Boolean>comparing(file -> !file.source.isFile())
                        .thenComparing(FileCoverage::name))
                .toList();
    }

    private static int add(long[] counters, int at, long[] sums) {
        Arrays.setAll(sums, i -> sums[i] + counters[at + i]);
        return at + sums.length;
    }

    SourceText source() {
        return source;
    }

    /** A text that is no file gets a name from its content, since many may be called {@code <source>}. */
    String name() {
        String stem = source.name().replaceAll("^.*/|\\.cl$|[^\\w.-]", "");
        return source.isFile() ? source.name() : "%s-%08x.cl".formatted(stem, source.hashCode());
    }

    /** The counters of each line that has code, by its number. */
    SortedMap<Integer, long[]> lines() {
        return lines;
    }

    /** The two counters of each branch on a line, in the order of the code. */
    List<long[]> branchesAt(int line) {
        return List.copyOf(branches.getOrDefault(line, Map.of()).values());
    }

    Iterable<Integer> branchLines() {
        return branches.keySet();
    }

    Share lineShare() {
        return new Share(lines.values().stream().filter(line -> line[0] > 0).count(), lines.size());
    }

    /** Each branch counts as its two ways. */
    Share branchShare() {
        long[] ways = branches.values().stream()
                .flatMap(line -> line.values().stream())
                .flatMapToLong(Arrays::stream)
                .toArray();
        return new Share(Arrays.stream(ways).filter(count -> count > 0).count(), ways.length);
    }
}
