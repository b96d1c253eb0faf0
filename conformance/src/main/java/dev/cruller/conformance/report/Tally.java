package dev.cruller.conformance.report;

import java.util.List;

/** Counts of results. An unexpected pass counts as a pass. */
record Tally(long passed, long newFailures, long knownFailures, long skipped, long unexpectedPasses) {
    static Tally of(List<Result> results) {
        long unexpected = count(results, Verdict.UNEXPECTED_PASS);
        return new Tally(
                count(results, Verdict.PASSED) + unexpected,
                count(results, Verdict.NEW_FAILURE),
                count(results, Verdict.KNOWN_FAILURE),
                count(results, Verdict.SKIPPED),
                unexpected);
    }

    private static long count(List<Result> results, Verdict verdict) {
        return results.stream().filter(result -> result.verdict() == verdict).count();
    }

    long failed() {
        return newFailures + knownFailures;
    }
}
