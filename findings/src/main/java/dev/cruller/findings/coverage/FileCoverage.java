package dev.cruller.findings.coverage;

import dev.cruller.findings.GeneratedSource;
import dev.cruller.findings.source.SourceText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The counts of one text, summed over all the programs that were built from it. */
public final class FileCoverage {
    private final SourceText source;
    private final NavigableMap<Integer, long[]> lines = new TreeMap<>();
    private final NavigableMap<Integer, Map<Probes.Branch, long[]>> branches = new TreeMap<>();
    private final NavigableMap<Integer, Calls> functions = new TreeMap<>();

    /** How often a function was called. */
    record Calls(String name, int firstLine, int lastLine, long count) {
        Calls plus(Calls other) {
            return new Calls(name, firstLine, Math.max(lastLine, other.lastLine), count + other.count);
        }
    }

    FileCoverage(SourceText source) {
        this.source = source;
    }

    void addLine(int line, long[] counters, int at) {
        add(counters, at, lines.computeIfAbsent(line, _ -> new long[Probes.PER_LINE]));
    }

    void addBranch(Probes.Branch branch, long[] counters, int at) {
        add(
                counters,
                at,
                branches.computeIfAbsent(branch.position().line(), _ -> new LinkedHashMap<>())
                        .computeIfAbsent(branch, _ -> new long[Probes.PER_BRANCH]));
    }

    void addFunction(Probes.Function function, long calls) {
        int first = function.start().line();
        functions.merge(first, new Calls(function.name(), first, function.lastLine(), calls), Calls::plus);
    }

    private static void add(long[] counters, int at, long[] sums) {
        Arrays.setAll(sums, i -> sums[i] + counters[at + i]);
    }

    /** Leaves out what LCOV's own comments exclude. */
    void dropMarkedLines() {
        boolean inside = false;
        for (int line = 1; line <= source.lines().size(); line++) {
            String text = source.lines().get(line - 1);
            inside = text.contains("LCOV_EXCL_START") || (inside && !text.contains("LCOV_EXCL_STOP"));
            if (inside || text.contains("LCOV_EXCL_LINE")) {
                lines.remove(line);
                branches.remove(line);
            } else if (text.contains("LCOV_EXCL_BR_LINE")) {
                branches.remove(line);
            }
        }
    }

    public SourceText source() {
        return source;
    }

    public String name() {
        return source.generated() instanceof GeneratedSource generated ? generated.fileName() : source.name();
    }

    /** The counters of each line that has code, by its number. */
    NavigableMap<Integer, long[]> lines() {
        return lines;
    }

    boolean ran(int line) {
        return lines.get(line) instanceof long[] counters && counters[0] > 0;
    }

    /** The two counters of each branch on a line, in the order of the code. */
    List<long[]> branchesAt(int line) {
        return List.copyOf(branches.getOrDefault(line, Map.of()).values());
    }

    Iterable<Integer> branchLines() {
        return branches.keySet();
    }

    /** In the order of the text. Those that share a line, as when one macro makes several, count as one, and a block is part of the function around it. */
    List<Calls> functions() {
        List<Calls> apart = new ArrayList<>();
        for (Calls function : functions.values()) {
            int taken = apart.isEmpty() ? -1 : apart.getLast().lastLine();
            if (function.firstLine() >= taken || function.lastLine() > taken) {
                apart.add(function.firstLine() <= taken ? apart.removeLast().plus(function) : function);
            }
        }
        return apart;
    }

    Share lineShare() {
        return new Share(lines.keySet().stream().filter(this::ran).count(), lines.size());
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
