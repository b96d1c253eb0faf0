package dev.cruller.runtime.objects;

import dev.cruller.backend.launch.Fault;
import dev.cruller.findings.Finding;
import dev.cruller.findings.report.Sink;
import java.util.function.Consumer;

/** Keeps a listener that throws from leaving an event unfinished, and hands it one piece of output at a time. */
public final class GuardedListener implements ContextListener {
    private final ContextListener target;

    public GuardedListener(ContextListener target) {
        this.target = target;
    }

    @Override
    public synchronized void printed(byte[] text) {
        try {
            target.printed(text);
        } catch (RuntimeException | Error e) {
            error("the printf callback threw " + e);
        }
    }

    @Override
    public void fault(Fault fault, boolean tolerated) {
        try {
            target.fault(fault, tolerated);
        } catch (RuntimeException | Error e) {
            error("the fault callback threw " + e + " on: " + fault.message());
        }
    }

    @Override
    public void failed(String message) {
        tell(target::failed, message);
    }

    @Override
    public void error(String message) {
        tell(target::error, message);
    }

    private static void tell(Consumer<String> errorCallback, String message) {
        try {
            errorCallback.accept(message);
        } catch (RuntimeException | Error e) {
            STANDARD_STREAMS.error("the error callback threw " + e + " on: " + message);
        }
    }

    @Override
    public void notifyOf(Fault fault) {
        try {
            target.notifyOf(fault);
        } catch (RuntimeException | Error e) {
            error("the fault callback threw " + e);
        }
    }

    @Override
    public Sink.Audience found(Finding finding, boolean isNew) {
        try {
            return target.found(finding, isNew);
        } catch (RuntimeException | Error e) {
            error("the callback for findings threw " + e);
            return Sink.Audience.USER;
        }
    }

    @Override
    public boolean releasesAll() {
        return target.releasesAll();
    }
}
