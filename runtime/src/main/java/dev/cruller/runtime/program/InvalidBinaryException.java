package dev.cruller.runtime.program;

/** Some bytes are not a binary that this release can load. The message says what they are. */
public final class InvalidBinaryException extends Exception {
    private static final long serialVersionUID = 1;

    InvalidBinaryException(String message) {
        super(message);
    }
}
