package dev.cruller.spirv;

import dev.cruller.spirv.read.InvalidModuleException;

/** Some bytes are not a well-formed module. The message says why, and where. */
public final class DamagedModuleException extends Exception {
    private static final long serialVersionUID = 1;

    DamagedModuleException(InvalidModuleException cause) {
        super(cause.getMessage(), cause);
    }
}
