package dev.cruller.abi;

import static dev.cruller.runtime.Cl.CL_TRUE;

import dev.cruller.backend.launch.Fault;
import dev.cruller.report.Check;
import dev.cruller.report.Finding;
import dev.cruller.runtime.ContextListener;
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

    /** A finding always reaches stderr, because many hosts install a callback that drops what it hears. */
    @Override
    public void fault(Fault fault, boolean tolerated) {
        ContextListener.super.fault(fault, tolerated);
        tell(fault.message());
    }

    @Override
    public void error(String message) {
        if (errors == null) {
            ContextListener.super.error(message);
        }
        tell(message);
    }

    @Override
    public boolean watchedFault(Fault fault, boolean tolerated) {
        tell(fault.message());
        return false;
    }

    /** The callback has heard of faults and refusals already, and a leaked context's may be gone. */
    @Override
    public boolean found(Finding finding, boolean isNew) {
        if (isNew
                && !Set.of(Check.BOUNDS, Check.API, Check.RELEASED, Check.LEAKS).contains(finding.check())) {
            tell(finding.toString());
        }
        return false;
    }

    void tell(String message) {
        if (errors != null) {
            try (Arena arena = Arena.ofConfined()) {
                errors.call(arena.allocateFrom(message).address(), 0, 0);
            }
        }
    }
}
