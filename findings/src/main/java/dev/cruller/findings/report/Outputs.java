package dev.cruller.findings.report;

import dev.cruller.findings.coverage.CoverageRules;
import dev.cruller.findings.source.Repository;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The files that a run writes; null for each that it does not.
 *
 * @param coverage a folder
 * @param suppressions a file to add rules to
 * @param root what paths are relative to; null for the checkout around the working folder
 */
public record Outputs(
        @Nullable Path sarif,
        @Nullable Path coverage,
        @Nullable Path suppressions,
        CoverageRules coverageRules,
        @Nullable Path root) {
    public static final Outputs NONE = new Outputs(null, null, null, CoverageRules.NONE, null);

    public boolean isEmpty() {
        return sarif == null && coverage == null && suppressions == null;
    }

    public Repository repository() {
        return Repository.at(root);
    }
}
