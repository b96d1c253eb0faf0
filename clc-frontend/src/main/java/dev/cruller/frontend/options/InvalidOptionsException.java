package dev.cruller.frontend.options;

/** An option string is malformed or holds an unknown option. The message is fit for a build log. */
public final class InvalidOptionsException extends Exception {
    private static final long serialVersionUID = 1L;

    InvalidOptionsException(String message) {
        super(message);
    }
}
