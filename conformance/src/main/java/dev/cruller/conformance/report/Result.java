package dev.cruller.conformance.report;

import dev.cruller.conformance.Outcome;
import org.jspecify.annotations.Nullable;

/** One test of a report. {@code rerun} is the shell command that runs it alone. */
public record Result(
        String name, Outcome outcome, long millis, @Nullable Expectation expectation, String rerun) {
    public Judgement verdict() {
        return switch (outcome.status()) {
            case SKIP -> Judgement.SKIPPED;
            case PASS ->
                expectation != null && expectation.kind() == Expectation.Kind.FAIL
                        ? Judgement.UNEXPECTED_PASS
                        : Judgement.PASSED;
            case FAIL, CRASH, TIMEOUT -> expectation == null ? Judgement.NEW_FAILURE : Judgement.KNOWN_FAILURE;
        };
    }

    /** The first two parts of the name, such as {@code cts/basic}. */
    String suite() {
        int second = name.indexOf('/', name.indexOf('/') + 1);
        return second < 0 ? name : name.substring(0, second);
    }

    String headline() {
        return outcome.message().lines().findFirst().orElse("");
    }

    /** Why the test got its verdict, in one line. */
    String explanation() {
        return expectation == null || verdict() == Judgement.PASSED ? headline() : expectation.reason();
    }
}
