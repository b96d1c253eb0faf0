package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_TRUE;

import dev.cruller.abi.host.Callback;
import dev.cruller.backend.launch.Fault;
import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.report.Sink;
import dev.cruller.runtime.objects.ContextListener;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Passes what a context has to say to the host's error and {@code printf} callbacks. */
record HostListener(@Nullable Callback errors, @Nullable Callback printf) implements ContextListener {
    @Override
    public void printed(byte[] text) {
        if (printf == null) {
            ContextListener.super.printed(text);
            return;
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment terminated = arena.allocate(text.length + 1L).copyFrom(MemorySegment.ofArray(text));
            printf.call(terminated.address(), text.length, CL_TRUE);
        }
    }

    /** It also reaches stderr, because many hosts install a callback that drops what it hears. */
    @Override
    public void notifyOf(Fault fault) {
        tell(fault.message());
    }

    @Override
    public void error(String message) {
        if (errors == null) {
            ContextListener.super.error(message);
        }
        tell(message);
    }

    /** The callback has heard of faults and refusals already, and a leaked context's may be gone. */
    @Override
    public Sink.Audience found(Finding finding, boolean isNew) {
        if (isNew
                && !Set.of(Check.BOUNDS, Check.API, Check.RELEASED, Check.LEAKS, Check.FAILURES)
                        .contains(finding.check())) {
            tell(finding.toString());
        }
        return Sink.Audience.USER;
    }

    void tell(String message) {
        if (errors != null) {
            try (Arena arena = Arena.ofConfined()) {
                errors.call(arena.allocateFrom(message).address(), 0, 0);
            }
        }
    }
}
