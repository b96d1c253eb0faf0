package dev.cruller.conformance.random;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One random kernel, run in several ways. */
final class Trial {
    private final RandomKernel kernel;
    private final Map<Way, String> results = new LinkedHashMap<>();

    Trial(long seed, RandomKernel kernel) {
        this.kernel = kernel;
        Sample sample = kernel.sample();
        Way.forSeed(seed).forEach(way -> results.put(way, way.run(sample)));
    }

    /** What scalar code gave. */
    String result() {
        return results.get(Way.SCALAR);
    }

    /** A report with a shrunk kernel, if a way failed or gave another result than the others. */
    Optional<String> ownDifference() {
        for (Map.Entry<Way, String> entry : results.entrySet()) {
            Way way = entry.getKey();
            if (!isDigest(entry.getValue())) {
                String kind = kind(entry.getValue());
                Shrinker.shrink(
                        kernel.source(), () -> kind(way.run(kernel.sample())).equals(kind));
                return Optional.of(report(way + " " + way.run(kernel.sample())));
            }
            if (!entry.getValue().equals(result())) {
                return Optional.of(differenceFrom(way.name(), way::run));
            }
        }
        return Optional.empty();
    }

    /** A report with a shrunk kernel, given a peer that disagrees with scalar code. */
    String differenceFrom(Peer peer) {
        return differenceFrom("the peer", sample -> peer.run(List.of(sample)).getFirst());
    }

    private String differenceFrom(String name, Function<Sample, String> other) {
        Shrinker.shrink(kernel.source(), () -> {
            String scalar = Way.SCALAR.run(kernel.sample());
            String theirs = isDigest(scalar) ? other.apply(kernel.sample()) : "";
            return isDigest(theirs) && !theirs.equals(scalar);
        });
        return report("SCALAR differs from " + name);
    }

    private String report(String finding) {
        return "%s on %s: %s%nBefore shrinking: %s%n%s"
                .formatted(kernel.name(), kernel.launches(), finding, results, kernel.source());
    }

    private static boolean isDigest(String result) {
        return result.matches("\\p{XDigit}{8}");
    }

    /** A failure without the positions and numbers that shrinking changes. */
    private static String kind(String failure) {
        return failure.lines().findFirst().orElse("").replaceAll("\\d+", "");
    }
}
