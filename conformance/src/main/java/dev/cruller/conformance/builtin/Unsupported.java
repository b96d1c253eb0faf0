package dev.cruller.conformance.builtin;

/** Ends a check that needs an optional feature, which the message names. */
final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unsupported(String feature) {
        super(feature);
    }
}
