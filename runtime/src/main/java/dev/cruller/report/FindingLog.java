package dev.cruller.report;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Findings, grouped by their place and capped. Safe for several threads. */
public final class FindingLog {
    static final int MOST_KEPT = 1000;

    private final Map<Finding.Key, Finding> groups = new LinkedHashMap<>();
    private final Set<Suppressions.Rule> rules = new HashSet<>();

    /**
     * Past the cap, it still keeps the first finding of each check, kernel and file. So no flood of warnings hides an
     * error, and a suppression file that is written from the log covers everything.
     *
     * @return the finding's group with its new count, or null if it was not kept
     */
    public synchronized @Nullable Finding add(Finding finding) {
        Finding.Key key = finding.key();
        Finding first = groups.get(key);
        if (first == null && !rules.add(Suppressions.Rule.matching(finding)) && groups.size() >= MOST_KEPT) {
            return null;
        }
        Finding group = first == null ? finding : first.times(first.count() + finding.count());
        groups.put(key, group);
        return group;
    }

    /** Errors and then warnings, each in the order that they were first found. */
    public synchronized List<Finding> list() {
        return groups.values().stream()
                .sorted(Comparator.comparing(finding -> !finding.isError()))
                .toList();
    }

    /** The list, after which the log is empty. */
    public synchronized List<Finding> take() {
        List<Finding> taken = list();
        groups.clear();
        rules.clear();
        return taken;
    }
}
