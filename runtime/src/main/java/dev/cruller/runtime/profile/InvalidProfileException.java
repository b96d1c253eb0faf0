package dev.cruller.runtime.profile;

/** A profile cannot be read. The message names the file, the line and the cause. */
public final class InvalidProfileException extends Exception {
    private static final long serialVersionUID = 1;

    InvalidProfileException(String message) {
        super(message);
    }
}
