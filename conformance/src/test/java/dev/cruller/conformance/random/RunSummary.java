package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The counts of a long run, and the kernels that need a look. */
final class RunSummary {
    private final Map<Standing, Integer> standings = new TreeMap<>();
    private final Map<String, Integer> counts = new TreeMap<>();
    private final List<String> differences = new ArrayList<>();
    private final int kernels;

    RunSummary(Verdicts own, Verdicts peers) {
        kernels = own.keys().size();
        Stream.of(Standing.values()).forEach(standing -> standings.put(standing, 0));
        for (String key : own.keys()) {
            Map<String, Answer> answers = own.on(key);
            Standing standing = Standing.of(answers.values(), peers.on(key).values());
            standings.merge(standing, 1, Integer::sum);
            if (standing == Standing.DISPUTED || standing == Standing.FAULTY) {
                differences.add(key + " " + answers + " " + peers.on(key));
            }
            count(answers, standing);
        }
    }

    private void count(Map<String, Answer> answers, Standing standing) {
        List<Way> ways = answers.keySet().stream().map(Way::named).toList();
        if (ways.stream().map(way -> way.input().isSpirv()).distinct().count() == 2
                && ways.stream()
                                .map(way -> way.checks() == Way.Checks.UNCHECKED)
                                .distinct()
                                .count()
                        == 2) {
            count("kernels run from source and SPIR-V, and with checks off and on");
        }
        for (Way way : ways) {
            Answer.Reach reach = answers.get(way.toString()).reach();
            if (way.heat() == Way.Heat.COLD) {
                Way.Width width = reach == Answer.Reach.RAN ? Way.Width.SCALAR : way.width();
                count("runs in all");
                count("runs by input: " + Way.text(way.input(), way.checks()));
                count("runs by code: " + Way.text(way.form(), width));
            } else if (reach == Answer.Reach.C2) {
                count("under C2 in all");
                count("under C2, " + standing.meaning);
                count("under C2 by input: " + Way.text(way.input(), way.checks()));
                count("under C2 by code: " + Way.text(way.form(), way.width()));
            } else {
                count("hot, but not wholly under C2: " + Way.text(reach));
            }
        }
    }

    private void count(String what) {
        counts.merge(what, 1, Integer::sum);
    }

    boolean passed() {
        return kernels > 0 && differences.isEmpty();
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>(differences);
        lines.add(line("kernels", kernels));
        standings.forEach((standing, count) -> lines.add(line("kernels " + standing.meaning, count)));
        counts.forEach((what, count) -> lines.add(line(what, count)));
        return String.join("\n", lines);
    }

    private static String line(String what, int count) {
        return "%7d %s".formatted(count, what);
    }
}
