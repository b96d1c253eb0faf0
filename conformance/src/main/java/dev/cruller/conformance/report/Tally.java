package dev.cruller.conformance.report;

import java.util.List;

/** Counts of results. An unexpected pass counts as a pass. */
record Tally(long passed, long newFailures, long knownFailures, long skipped, long unexpectedPasses) {
    static Tally of(List<Result> results) {
        long unexpected = count(results, Judgement.UNEXPECTED_PASS);
        return new Tally(
                count(results, Judgement.PASSED) + unexpected,
                count(results, Judgement.NEW_FAILURE),
                count(results, Judgement.KNOWN_FAILURE),
                count(results, Judgement.SKIPPED),
                unexpected);
    }

    private static long count(List<Result> results, Judgement verdict) {
        return results.stream().filter(result -> result.verdict() == verdict).count();
    }

    long failed() {
        return newFailures + knownFailures;
    }
}
