package dev.cruller.backend.launch;

import dev.cruller.ir.build.Crashes;

/** A kernel could not get code. The message says why, and whether that is a bug in the compiler. */
public final class NoCodeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The kernel is past a limit, or this JVM cannot run the code that was asked for. */
    public NoCodeException(String message) {
        super(message);
    }

    private NoCodeException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Explains what the compiler threw. */
    public static NoCodeException of(Throwable thrown) {
        return thrown instanceof NoCodeException explained
                ? explained
                : new NoCodeException(Crashes.explain(thrown), thrown);
    }
}
