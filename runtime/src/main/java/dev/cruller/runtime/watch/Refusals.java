package dev.cruller.runtime.watch;

import static dev.cruller.runtime.Cl.CL_DEVICE_NOT_FOUND;

import dev.cruller.report.CallSite;
import dev.cruller.report.Check;
import dev.cruller.report.Finding;
import dev.cruller.report.Place;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClPlatform;
import dev.cruller.runtime.ContextListener;
import dev.cruller.runtime.ErrorNames;
import dev.cruller.runtime.Remains;
import dev.cruller.runtime.Watching;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Findings about refused calls and released objects. */
public final class Refusals {
    private Refusals() {}

    /** Reports a refused call that had no live object of any context. */
    public static void report(ClPlatform platform, String call, ClException refusal) {
        Scope scope = Scope.current();
        Watching watching = scope == null ? platform.settings().watching() : scope.watching();
        if (watching.has(Check.API)) {
            report(new Reporter(watching, ContextListener.STANDARD_STREAMS), scope, call, refusal, null);
        }
    }

    static void report(
            Reporter reporter, @Nullable Scope scope, String call, ClException refusal, @Nullable Remains used) {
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
            reporter.report(Finding.ofHost(Check.API, "", place, call + " " + code, description, List.of()), scope);
        }
    }

    static Finding useOf(Remains released, String user, String kernel, Place place, Reporter reporter) {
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

    static Finding earlyFree(MemorySegment allocation, Command user, Reporter reporter) {
        return Finding.ofHost(
                Check.RELEASED,
                user.kernel(),
                reporter.place(CallSite.here()),
                Names.SHARED,
                Names.ofShared(allocation) + " is freed, but the host has not waited for a command that uses it",
                List.of(new Finding.Note(reporter.place(user.site), user.name() + " was enqueued here")));
    }
}
