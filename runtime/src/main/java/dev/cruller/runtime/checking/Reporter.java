package dev.cruller.runtime.checking;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.FindingLog;
import dev.cruller.findings.Place;
import dev.cruller.findings.coverage.Probes;
import dev.cruller.findings.report.Sink;
import dev.cruller.runtime.objects.ContextListener;
import dev.cruller.runtime.objects.GuardedListener;
import dev.cruller.runtime.settings.CheckSettings;
import dev.cruller.runtime.site.CallSite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends the findings of one context where they belong, unless they are suppressed. */
final class Reporter {
    private final CheckSettings checks;
    private final ContextListener listener;
    private final FindingLog log = new FindingLog();

    Reporter(CheckSettings checks, ContextListener listener) {
        this.checks = checks;
        this.listener = new GuardedListener(listener);
    }

    boolean wantsCoverage() {
        return Sink.ofProcess().wantsCoverage(checks.outputs());
    }

    void count(Probes probes, long[] counters) {
        Sink.ofProcess().add(probes, counters, checks.outputs());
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
        return site.place(checks.repository());
    }

    /** Says whether the finding stands as an error. */
    boolean report(Finding found, @Nullable Scope scope) {
        return checks(found.check(), scope) && reportAlways(found, scope);
    }

    /** Reports a finding whether or not its check is on, and says whether it stands as an error. */
    boolean reportAlways(Finding found, @Nullable Scope scope) {
        CheckSettings rules = rulesOf(scope);
        if (rules.suppressions().matches(found)) {
            return false;
        }
        Finding finding = rules.strict().contains(found.check()) ? found.asError() : found;
        Sink.Audience audience = listener.found(finding, log.add(finding) == FindingLog.News.NEW_CAUSE);
        if (Scope.nearestOpen(scope) instanceof Scope open) {
            open.findings().add(finding);
        } else {
            Sink.ofProcess().add(finding, rules.outputs(), audience);
        }
        return finding.isError();
    }

    private CheckSettings rulesOf(@Nullable Scope scope) {
        return scope == null ? checks : scope.checks();
    }
}
