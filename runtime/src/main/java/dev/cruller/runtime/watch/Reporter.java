package dev.cruller.runtime.watch;

import dev.cruller.report.CallSite;
import dev.cruller.report.Check;
import dev.cruller.report.Finding;
import dev.cruller.report.FindingLog;
import dev.cruller.report.Place;
import dev.cruller.report.Report;
import dev.cruller.runtime.ContextListener;
import dev.cruller.runtime.GuardedListener;
import dev.cruller.runtime.Watching;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends the findings of one context where they belong, unless they are suppressed. */
final class Reporter {
    private final Watching watching;
    private final Report report;
    private final ContextListener listener;
    private final FindingLog log = new FindingLog();

    Reporter(Watching watching, ContextListener listener) {
        this.watching = watching;
        this.report = watching.report();
        this.listener = new GuardedListener(listener);
    }

    Report report() {
        return report;
    }

    ContextListener listener() {
        return listener;
    }

    boolean checks(Check check, @Nullable Scope scope) {
        return rulesOf(scope).has(check);
    }

    List<Finding> findings() {
        return log.list();
    }

    Place place(CallSite site) {
        return site.place(watching.repository());
    }

    /** Says whether the finding stands as an error. */
    boolean report(Finding found, @Nullable Scope scope) {
        return checks(found.check(), scope) && report(found, scope, false);
    }

    /**
     * Reports a finding whether or not its check is on.
     *
     * @param told whether the user hears of it in another way, so that it need not be printed
     */
    boolean report(Finding found, @Nullable Scope scope, boolean told) {
        Watching rules = rulesOf(scope);
        if (rules.suppressions().matches(found)) {
            return false;
        }
        Finding finding = rules.strict().contains(found.check()) ? found.asError() : found;
        boolean isNew = log.add(finding) instanceof Finding group && group.count() == 1;
        boolean handled = listener.found(finding, isNew);
        if (Scope.nearestOpen(scope) instanceof Scope open) {
            open.findings().add(finding);
        } else if (told || handled) {
            report.add(finding);
        } else {
            report.show(finding);
        }
        return finding.isError();
    }

    private Watching rulesOf(@Nullable Scope scope) {
        return scope == null ? watching : scope.watching();
    }
}
