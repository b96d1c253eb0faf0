package dev.cruller.conformance;

/**
 * What one test did.
 *
 * @param message why it did not pass; empty for a pass
 * @param output what a failing test printed
 */
public record Outcome(Status status, String message, String output) {
    public static final Outcome PASS = new Outcome(Status.PASS, "", "");

    public static Outcome skip(String reason) {
        return new Outcome(Status.SKIP, reason, "");
    }

    public static Outcome fail(String message, String output) {
        return new Outcome(Status.FAIL, message, output);
    }
}
