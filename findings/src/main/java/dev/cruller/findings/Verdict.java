package dev.cruller.findings;

import java.util.List;

/**
 * Whether a test, a process or a whole run passes. This is the only place that decides it.
 *
 * @param problems sentences on what else went wrong, such as work that was not checked or a report that was not written
 */
public record Verdict(List<Finding> findings, List<String> problems) {
    public boolean passes() {
        return problems.isEmpty() && findings.stream().noneMatch(Finding::isError);
    }
}
