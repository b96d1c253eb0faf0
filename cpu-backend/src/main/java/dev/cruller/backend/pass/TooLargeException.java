package dev.cruller.backend.pass;

/** A kernel is past a limit of the back end. */
public final class TooLargeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public TooLargeException(String message) {
        super(message);
    }
}
