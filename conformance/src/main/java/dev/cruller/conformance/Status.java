package dev.cruller.conformance;

import java.util.Locale;

/** How a test ended. */
public enum Status {
    PASS,
    FAIL,
    CRASH,
    TIMEOUT,
    SKIP;

    public boolean isFailure() {
        return this != PASS && this != SKIP;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
