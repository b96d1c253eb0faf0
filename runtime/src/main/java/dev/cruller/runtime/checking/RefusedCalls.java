package dev.cruller.runtime.checking;

import static dev.cruller.runtime.Cl.CL_DEVICE_NOT_FOUND;
import static dev.cruller.runtime.Cl.CL_OUT_OF_HOST_MEMORY;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.Place;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ErrorNames;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.objects.ContextListener;
import dev.cruller.runtime.objects.InjectedFailure;
import dev.cruller.runtime.objects.ReleasedObject;
import dev.cruller.runtime.settings.CheckSettings;
import dev.cruller.runtime.site.CallSite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Findings about refused calls and released objects. */
public final class RefusedCalls {
    private static final List<String> LAUNCHES = List.of(
            "clEnqueueNDRangeKernel",
            "clEnqueueTask",
            "clCommandNDRangeKernelKHR",
            "clUpdateMutableCommandsKHR",
            "clEnqueueCommandBufferKHR");

    private RefusedCalls() {}

    /** Reports a refused call that had no live object of any context. */
    public static void report(ClPlatform platform, String call, ClException refusal) {
        Scope scope = Scope.current();
        CheckSettings checks = Scope.checksOf(scope, platform);
        if (!checks.on().isEmpty()) {
            ProcessEnd.arrange();
            report(new Reporter(checks, ContextListener.STANDARD_STREAMS), scope, call, refusal, null);
        }
    }

    static void report(
            Reporter reporter, @Nullable Scope scope, String call, ClException refusal, @Nullable ReleasedObject used) {
        // This is how a host learns that the platform has no device of some type.
        if (refusal.code() == CL_DEVICE_NOT_FOUND) {
            return;
        }
        Place place = reporter.place(CallSite.here());
        String code = ErrorNames.of(refusal.code());
        String rule = String.valueOf(refusal.getMessage()).lines().findFirst().orElse("");
        if (used != null && reporter.checks(Check.RELEASED, scope)) {
            reporter.report(useOf(used, call, "", place, reporter), scope);
        } else {
            String description = call + " is refused with " + code + ": " + rule;
            Check check =
                    losesWork(call, refusal) && reporter.checks(Check.FAILURES, scope) ? Check.FAILURES : Check.API;
            reporter.report(Finding.ofHost(check, "", place, call + " " + code, description, List.of()), scope);
        }
    }

    /** Whether a kernel does not run, or Cruller itself gave out. A host that goes on then passes unchecked. */
    private static boolean losesWork(String call, ClException refusal) {
        return !(refusal instanceof InjectedFailure)
                && (LAUNCHES.contains(call) || refusal.code() == CL_OUT_OF_HOST_MEMORY);
    }

    static Finding useOf(ReleasedObject released, String user, String kernel, Place place, Reporter reporter) {
        return Finding.ofHost(
                Check.RELEASED,
                kernel,
                place,
                released.noun(),
                user + " uses " + released.name() + ", which the host has released",
                List.of(
                        new Finding.Note(reporter.place(released.releasedAt()), "it was released here"),
                        new Finding.Note(reporter.place(released.madeAt()), "it was made here")));
    }
}
