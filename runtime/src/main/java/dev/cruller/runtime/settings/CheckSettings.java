package dev.cruller.runtime.settings;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;

import dev.cruller.findings.Check;
import dev.cruller.findings.Suppressions;
import dev.cruller.findings.coverage.CoverageRules;
import dev.cruller.findings.files.ReportException;
import dev.cruller.findings.report.Outputs;
import dev.cruller.findings.report.Sink;
import dev.cruller.findings.source.Repository;
import dev.cruller.runtime.ClException;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What follows from the settings about checks and reports.
 *
 * @param on the checks that are on
 * @param strict the checks whose warnings are errors
 * @param isOnForReports whether no check was named, but a report or a suppression file needs them
 */
public record CheckSettings(
        Set<Check> on, Set<Check> strict, Suppressions suppressions, Outputs outputs, boolean isOnForReports) {
    static CheckSettings of(SettingValues settings) {
        Set<Check> on = EnumSet.noneOf(Check.class);
        on.addAll(settings.get(Setting.STRICT).turnedOn());
        // Without checks, a report would be clean whatever the program does.
        boolean isOnForReports = !settings.isGiven(Setting.CHECK)
                && Stream.of(Setting.SARIF, Setting.SUPPRESS, Setting.WRITE_SUPPRESSIONS)
                        .anyMatch(settings::isOn);
        if (settings.isGiven(Setting.CHECK)) {
            on.addAll(settings.get(Setting.CHECK));
        } else if (isOnForReports) {
            on.addAll(CheckLists.ALL);
        } else if (!on.isEmpty()) {
            on.addAll(CheckLists.OF_THE_RUN);
        }
        if (on.contains(Check.EQUAL_WRITES)) {
            on.add(Check.RACES);
        }
        return new CheckSettings(
                on,
                settings.get(Setting.STRICT).raised(),
                settings.get(Setting.SUPPRESS),
                new Outputs(
                        settings.get(Setting.SARIF).orElse(null),
                        settings.get(Setting.COVERAGE).orElse(null),
                        settings.get(Setting.WRITE_SUPPRESSIONS).orElse(null),
                        new CoverageRules(
                                settings.get(Setting.COVERAGE_EXCLUDE), settings.get(Setting.COVERAGE_MINIMUM)),
                        settings.get(Setting.ROOT).orElse(null)),
                isOnForReports);
    }

    public boolean has(Check check) {
        return on.contains(check);
    }

    /** Whether nothing is asked for. */
    public boolean isIdle() {
        return on.isEmpty() && outputs.isEmpty();
    }

    public Repository repository() {
        return outputs.repository();
    }

    /** Starts the reports. It throws a {@link ClException} now, and not after a long run, if they cannot be written. */
    public void openReports() {
        try {
            Sink.ofProcess().open(outputs);
        } catch (ReportException e) {
            throw new ClException(CL_INVALID_VALUE, String.valueOf(e.getMessage()));
        }
    }
}
