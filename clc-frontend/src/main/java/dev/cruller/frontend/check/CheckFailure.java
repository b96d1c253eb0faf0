package dev.cruller.frontend.check;

/** Abandons a construct whose error has been reported. */
final class CheckFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    CheckFailure() {
        super(null, null, false, false);
    }
}
