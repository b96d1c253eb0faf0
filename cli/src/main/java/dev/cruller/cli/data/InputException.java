package dev.cruller.cli.data;

/** Something that the user typed or a file that they named cannot be used. The message is all that they are shown. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }
}
