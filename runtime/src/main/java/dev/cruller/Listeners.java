package dev.cruller;

import dev.cruller.backend.launch.Fault;
import dev.cruller.findings.report.Sink;
import dev.cruller.runtime.objects.ContextListener;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes what a context's commands have to say to the user's handlers. */
final class Listeners implements ContextListener {
    volatile @Nullable Consumer<String> printf;
    volatile @Nullable Consumer<KernelFault> faults;
    volatile @Nullable Consumer<String> errors;
    volatile @Nullable Consumer<Finding> findings;

    @Override
    public void printed(byte[] text) {
        Consumer<String> handler = printf;
        if (handler == null) {
            STANDARD_STREAMS.printed(text);
        } else {
            handler.accept(new String(text, StandardCharsets.UTF_8));
        }
    }

    @Override
    public void fault(Fault fault, boolean tolerated) {
        Consumer<KernelFault> handler = faults;
        if (handler != null) {
            handler.accept(KernelFault.of(fault));
        } else if (tolerated) {
            // Any other fault reaches the user as an exception.
            STANDARD_STREAMS.fault(fault, true);
        }
    }

    /** Prints nothing, since the failure reaches the user as an exception. */
    @Override
    public void failed(String message) {
        Consumer<String> handler = errors;
        if (handler != null) {
            handler.accept(message);
        }
    }

    @Override
    public void error(String message) {
        Consumer<String> handler = errors;
        if (handler == null) {
            STANDARD_STREAMS.error(message);
        } else {
            handler.accept(message);
        }
    }

    @Override
    public void notifyOf(Fault fault) {
        if (faults instanceof Consumer<KernelFault> handler) {
            handler.accept(KernelFault.of(fault));
        }
    }

    @Override
    public Sink.Audience found(dev.cruller.findings.Finding finding, boolean isNew) {
        Consumer<Finding> handler = findings;
        if (handler != null && isNew) {
            handler.accept(new Finding(finding));
        }
        return handler == null ? Sink.Audience.USER : Sink.Audience.PROGRAM;
    }

    @Override
    public boolean releasesAll() {
        return true;
    }
}
