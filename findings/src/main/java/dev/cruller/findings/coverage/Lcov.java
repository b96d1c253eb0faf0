package dev.cruller.findings.coverage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** One file's record in an LCOV tracefile. Since version 2, lcov refuses counts that seem to contradict each other. */
public final class Lcov {
    private final FileCoverage file;
    private final StringBuilder text = new StringBuilder();

    private Lcov(FileCoverage file) {
        this.file = file;
    }

    /** The record of one file, which lies at a path. */
    public static String of(FileCoverage file, String path) {
        Lcov record = new Lcov(file);
        record.functions();
        record.branches();
        record.lines();
        return "TN:\nSF:" + path.replaceAll("\\R", " ") + "\n" + record.text + "end_of_record\n";
    }

    /** A function must count as called exactly if one of its lines ran, and must have a name of its own. */
    private void functions() {
        Set<String> names = new HashSet<>();
        Share share = Share.NONE;
        for (FileCoverage.Calls function : file.functions()) {
            Set<Integer> lines = file.lines()
                    .subMap(function.firstLine(), true, function.lastLine(), true)
                    .keySet();
            if (!lines.isEmpty()) {
                long calls = lines.stream().anyMatch(file::ran) ? Math.max(1, function.count()) : 0;
                String name = function.name().replaceAll("[,\\p{Cc}]", " ");
                name = names.add(name) ? name : name + "@" + function.firstLine();
                // Without the last line, which lcov 1 would take for the name.
                text.append("FN:" + function.firstLine() + "," + name + "\n");
                text.append("FNDA:" + calls + "," + name + "\n");
                share = share.plus(new Share(Long.signum(calls), 1));
            }
        }
        totals("FN", share);
    }

    private void branches() {
        SortedMap<Integer, List<long[]>> placed = new TreeMap<>();
        for (int line : file.branchLines()) {
            lineFor(line)
                    .ifPresent(at ->
                            placed.computeIfAbsent(at, _ -> new ArrayList<>()).addAll(file.branchesAt(line)));
        }
        Share share = Share.NONE;
        for (int line : placed.keySet()) {
            int block = 0;
            for (long[] ways : placed.getOrDefault(line, List.of())) {
                for (int way = 0; way < ways.length; way++) {
                    String count = wasReached(ways) ? Long.toString(ways[way]) : "-";
                    text.append("BRDA:" + line + "," + block + "," + way + "," + count + "\n");
                    share = share.plus(new Share(Long.signum(ways[way]), 1));
                }
                block++;
            }
        }
        totals("BR", share);
    }

    /**
     * A line that ran must have a choice that was reached, if it has any. Where it has not, as in the untaken arm of a
     * {@code ?:}, its choices go to the nearest line that can hold them, which is usually the condition before.
     */
    private Optional<Integer> lineFor(int line) {
        boolean reached = hasReachedChoice(line);
        if (file.lines().containsKey(line) && file.ran(line) == reached) {
            return Optional.of(line);
        }
        return file.lines().keySet().stream()
                .filter(other -> file.ran(other) ? reached || hasReachedChoice(other) : !reached)
                .min(Comparator.comparingInt(other -> Math.abs(other - line)));
    }

    private boolean hasReachedChoice(int line) {
        return file.branchesAt(line).stream().anyMatch(Lcov::wasReached);
    }

    private static boolean wasReached(long[] ways) {
        return ways[0] + ways[1] > 0;
    }

    private void lines() {
        file.lines().forEach((line, counters) -> text.append("DA:" + line + "," + counters[0] + "\n"));
        totals("L", file.lineShare());
    }

    private void totals(String kind, Share share) {
        text.append(kind + "F:" + share.all() + "\n" + kind + "H:" + share.hit() + "\n");
    }
}
