package dev.cruller.frontend.check.expression;

/** Abandons a construct whose error has been reported. */
public final class CheckFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CheckFailure() {
        super(null, null, false, false);
    }
}
