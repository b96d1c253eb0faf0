package dev.cruller.ir.text;

/** IR text does not parse, or IR breaks a rule. The message says where. */
public final class InvalidIrException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InvalidIrException(String message) {
        super(message);
    }
}
