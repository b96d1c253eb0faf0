package dev.cruller.ir.build;

/** Ends a build that cannot go on. Its reason is already among the diagnostics. */
public final class BuildAbortedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BuildAbortedException(String message) {
        super(message, null, false, false);
    }
}
