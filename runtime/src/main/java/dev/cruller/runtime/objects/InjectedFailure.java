package dev.cruller.runtime.objects;

import dev.cruller.runtime.ClException;

/** A failure that the setting {@code inject} asked for. The host is meant to cope with it, so it is no finding. */
public final class InjectedFailure extends ClException {
    private static final long serialVersionUID = 1;

    InjectedFailure(int code, String reason) {
        super(code, reason);
    }
}
