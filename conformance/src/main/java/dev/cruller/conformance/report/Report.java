package dev.cruller.conformance.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.Shard;
import dev.cruller.conformance.TestedDevice;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The results of a run, or of one of its shards.
 *
 * @param selection a digest of the names of the tests in all shards
 * @param missingShards the shards that a merge lacked
 */
public record Report(
        String label,
        TestedDevice device,
        String selection,
        Shard shard,
        List<Integer> missingShards,
        List<Result> results) {

    public static String digest(List<String> names) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256")
                    .digest(String.join("\n", names).getBytes(UTF_8));
            return HexFormat.of().formatHex(hash, 0, 8);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Joins the shards of one run, by their files' names. The machines may differ in their devices. */
    public static Report merge(Map<String, Report> files) {
        Map.Entry<String, Report> firstFile = files.entrySet().iterator().next();
        Report first = firstFile.getValue();
        Map<Integer, String> seen = new HashMap<>();
        List<Result> results = new ArrayList<>();
        files.forEach((file, report) -> {
            String difference = first.differenceFrom(report);
            if (difference != null) {
                throw new ConformanceException(
                        firstFile.getKey() + " and " + file + " are not shards of one run: " + difference);
            }
            String twin = seen.put(report.shard.index(), file);
            if (twin != null) {
                throw new ConformanceException(twin + " and " + file + " both hold shard " + report.shard);
            }
            results.addAll(report.results);
        });
        results.sort(Comparator.comparing(Result::name));
        List<Integer> missing = new ArrayList<>(first.missingShards);
        IntStream.rangeClosed(1, first.shard.count())
                .filter(index -> !seen.containsKey(index))
                .forEach(missing::add);
        return new Report(first.label, first.device, first.selection, Shard.WHOLE, missing, results);
    }

    private @Nullable String differenceFrom(Report other) {
        if (!device.platform().equals(other.device.platform())) {
            return "they ran on different platforms";
        }
        if (!selection.equals(other.selection)) {
            return "they selected different tests";
        }
        return shard.count() == other.shard.count() ? null : "they split it into different numbers of shards";
    }

    public Report labelled(String newLabel) {
        return new Report(newLabel, device, selection, shard, missingShards, results);
    }

    public Report judgedBy(Expectations expectations) {
        List<Result> judged = results.stream()
                .map(r -> new Result(r.name(), r.outcome(), r.millis(), expectations.of(r.name()), r.rerun()))
                .toList();
        return new Report(label, device, selection, shard, missingShards, judged);
    }

    /** Why the run fails; empty if it does not. */
    public List<String> problems() {
        List<String> problems = new ArrayList<>();
        Tally tally = Tally.of(results);
        if (tally.newFailures() > 0) {
            problems.add(tally.newFailures() + (tally.newFailures() == 1 ? " new failure" : " new failures"));
        }
        if (tally.unexpectedPasses() > 0) {
            problems.add(tally.unexpectedPasses()
                    + (tally.unexpectedPasses() == 1 ? " unexpected pass" : " unexpected passes"));
        }
        problems.addAll(gaps());
        return problems;
    }

    /** The problems that belong to no test. A shard is rightly empty when there are more shards than tests. */
    List<String> gaps() {
        List<String> gaps = new ArrayList<>();
        missingShards.forEach(index -> gaps.add("shard " + index + " is missing"));
        if (Tally.of(results).passed() == 0 && !(results.isEmpty() && shard.count() > 1)) {
            gaps.add("nothing passed");
        }
        return gaps;
    }

    Map<String, List<Result>> bySuite() {
        return results.stream().collect(Collectors.groupingBy(Result::suite, TreeMap::new, Collectors.toList()));
    }
}
