package dev.cruller.runtime.checking;

import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_ACCELERATOR;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_CPU;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_DEFAULT;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_GPU;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.report.Sink;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.objects.ContextListener;
import dev.cruller.runtime.profile.DeviceType;
import dev.cruller.runtime.settings.CheckSettings;
import dev.cruller.runtime.site.CallSite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a host's search for a device, to tell one that gave up from one that fell back or only made a list. */
public final class DeviceSearch {
    /** @param wanted as the setting {@code device-type} spells it */
    private record Miss(String what, String wanted, CallSite site, CheckSettings checks) {}

    private @Nullable Miss miss;
    private boolean takesOwnType;
    private boolean hasWorked;

    DeviceSearch() {}

    /** The host has asked for the devices of some types. */
    public static void asked(ClPlatform platform, long types, boolean found) {
        Scope scope = Scope.current();
        CheckSettings checks = Scope.checksOf(scope, platform);
        if (checks.has(Check.SKIPPED)) {
            ProcessEnd.arrange();
            Ledger.of(scope).search.asked(types, found, checks);
        }
    }

    /** The host has read the device's type, as one does that picks from all devices. */
    public static void sawType(ClPlatform platform) {
        CheckSettings checks = platform.settings().checks();
        // Under exec, another process may do the work. Only a run without any context fails there.
        if (checks.has(Check.SKIPPED)
                && Scope.current() == null
                && platform.profile().type() == DeviceType.CPU
                && !Sink.ofProcess().isGathered()) {
            Ledger.OF_PROCESS.search.sawType(checks);
        }
    }

    private synchronized void asked(long types, boolean found, CheckSettings checks) {
        if (found) {
            miss = null;
            // A loader counts the devices of each type and then all of them, which says nothing about the host.
            takesOwnType = (types & CL_DEVICE_TYPE_DEFAULT) == 0;
        } else if (!takesOwnType && miss == null) {
            String wanted = (types & CL_DEVICE_TYPE_GPU) != 0
                    ? "gpu"
                    : (types & CL_DEVICE_TYPE_ACCELERATOR) != 0
                            ? "accelerator"
                            : (types & CL_DEVICE_TYPE_CPU) != 0 ? "cpu" : "";
            if (!wanted.isEmpty()) {
                miss = new Miss(
                        "asks for a device of the type " + wanted + ", gets none", wanted, CallSite.here(), checks);
            }
        }
    }

    private synchronized void sawType(CheckSettings checks) {
        if (miss == null && !hasWorked) {
            miss = new Miss("sees that the device is a CPU", "gpu", CallSite.here(), checks);
        }
    }

    /** The host has made a context or enqueued a command. */
    synchronized void worked() {
        miss = null;
        hasWorked = true;
    }

    synchronized boolean hasWorked() {
        return hasWorked;
    }

    /** Reports a search that led to no work, and forgets it. */
    void report(@Nullable Scope scope) {
        Miss last;
        synchronized (this) {
            last = miss;
            miss = null;
        }
        if (last != null) {
            Reporter reporter = new Reporter(last.checks(), ContextListener.STANDARD_STREAMS);
            String advice = scope == null ? "add --device-type " : "add the setting device-type=";
            String variable = scope == null ? ", or set CRULLER_DEVICE_TYPE=" : ", like --device-type ";
            String description = "the program " + last.what() + " and does no work after that, so nothing was checked; "
                    + advice + last.wanted() + variable + last.wanted();
            reporter.report(
                    Finding.ofHost(Check.SKIPPED, "", reporter.place(last.site()), "device", description, List.of()),
                    scope);
        }
    }
}
