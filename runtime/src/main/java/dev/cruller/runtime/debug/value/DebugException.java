package dev.cruller.runtime.debug.value;

/** The debugger cannot do what was asked. The message is for the user, and the session goes on. */
public final class DebugException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public DebugException(String message) {
        super(message, null, false, false);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
