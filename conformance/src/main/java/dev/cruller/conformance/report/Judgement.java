package dev.cruller.conformance.report;

/** A test's outcome in the light of what was expected. */
public enum Judgement {
    PASSED("passed"),
    SKIPPED("skipped"),
    KNOWN_FAILURE("known failure"),
    NEW_FAILURE("new failure"),
    UNEXPECTED_PASS("unexpected pass");

    private final String label;

    Judgement(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public boolean failsTheRun() {
        return this == NEW_FAILURE || this == UNEXPECTED_PASS;
    }
}
