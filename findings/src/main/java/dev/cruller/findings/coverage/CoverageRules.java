package dev.cruller.findings.coverage;

import dev.cruller.findings.files.Wildcards;
import java.util.List;

/**
 * What coverage leaves out, and how much of the rest must run.
 *
 * @param excluded patterns for the paths of files, in which a star is any text
 */
public record CoverageRules(List<String> excluded, Minimum minimum) {
    public static final CoverageRules NONE = new CoverageRules(List.of(), Minimum.NONE);

    /** In percent. */
    public record Minimum(double lines, double branches) {
        public static final Minimum NONE = new Minimum(0, 0);

        public boolean isSet() {
            return lines > 0 || branches > 0;
        }
    }

    boolean excludes(String file) {
        return excluded.stream()
                .anyMatch(pattern ->
                        Wildcards.match(pattern, file) || Wildcards.match(pattern.replaceAll("/$", "") + "/*", file));
    }
}
