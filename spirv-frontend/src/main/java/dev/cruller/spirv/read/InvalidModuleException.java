package dev.cruller.spirv.read;

/** A module is damaged, breaks a rule, or passes a limit. The message names the place. */
public final class InvalidModuleException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InvalidModuleException(String message) {
        super(message);
    }
}
