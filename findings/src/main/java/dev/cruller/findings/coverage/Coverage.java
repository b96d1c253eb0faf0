package dev.cruller.findings.coverage;

import dev.cruller.findings.source.LocatedSource.Position;
import dev.cruller.findings.source.SourceText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The coverage of a whole run. */
public final class Coverage {
    private final Map<SourceText, FileCoverage> texts = new LinkedHashMap<>();
    private final CoverageRules rules;

    /** @param kernelFiles those that count even if no program was built from them */
    public Coverage(Map<Probes, long[]> tallies, List<SourceText> kernelFiles, CoverageRules rules) {
        this.rules = rules;
        tallies.forEach(this::add);
        for (SourceText file : kernelFiles) {
            if (!texts.containsKey(file)) {
                CodeLines.of(file.lines())
                        .forEach(line -> texts.computeIfAbsent(file, FileCoverage::new)
                                .addLine(line, new long[Probes.PER_LINE], 0));
            }
        }
        texts.values().forEach(FileCoverage::dropMarkedLines);
        texts.values()
                .removeIf(file ->
                        file.lines().isEmpty() || rules.excludes(file.source().name()));
    }

    private void add(Probes probes, long[] counters) {
        int at = 0;
        for (Position line : probes.lines()) {
            fileOf(line).addLine(line.line(), counters, at);
            at += Probes.PER_LINE;
        }
        for (Probes.Branch branch : probes.branches()) {
            fileOf(branch.position()).addBranch(branch, counters, at);
            at += Probes.PER_BRANCH;
        }
        for (Probes.Function function : probes.functions()) {
            fileOf(function.start()).addFunction(function, counters[at++]);
        }
    }

    private FileCoverage fileOf(Position position) {
        return texts.computeIfAbsent(position.file(), FileCoverage::new);
    }

    /** Files first, each kind in the order of its paths. */
    public List<FileCoverage> files() {
        return texts.values().stream()
                .sorted(Comparator.<FileCoverage, Boolean>comparing(
                                file -> !file.source().isFile())
                        .thenComparing(FileCoverage::name))
                .toList();
    }

    Share lineShare() {
        return total(FileCoverage::lineShare);
    }

    Share branchShare() {
        return total(FileCoverage::branchShare);
    }

    private Share total(Function<FileCoverage, Share> share) {
        return texts.values().stream().map(share).reduce(Share.NONE, Share::plus);
    }

    /** A sentence for each minimum that was not reached. */
    public List<String> shortfalls() {
        List<String> shortfalls = new ArrayList<>();
        compare(lineShare(), rules.minimum().lines(), "ran %s lines", shortfalls);
        compare(branchShare(), rules.minimum().branches(), "took %s branches", shortfalls);
        if (texts.isEmpty() && rules.minimum().lines() > 0) {
            shortfalls.add("coverage-minimum is set, but there is no kernel code to count");
        }
        return shortfalls;
    }

    private static void compare(Share share, double minimum, String what, List<String> shortfalls) {
        if (!share.reaches(minimum)) {
            shortfalls.add("kernels " + what.formatted(share) + ", which is less than the coverage-minimum of "
                    + BigDecimal.valueOf(minimum).stripTrailingZeros().toPlainString() + "%");
        }
    }

    public String summary() {
        return "kernels ran " + lineShare() + " lines (" + lineShare().percent() + "%) and took " + branchShare()
                + " branches (" + branchShare().percent() + "%)";
    }
}
