package dev.cruller.conformance.suite;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.NamePattern;
import dev.cruller.conformance.builtin.Catalog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where tests come from.
 *
 * @param piglit piglit's folder, if not the one where Debian installs it
 */
public record Sources(@Nullable Path piglit, @Nullable CtsSuite cts) {
    /** The selected tests, sorted by name. */
    public List<TestCase> select(Selection selection) {
        List<TestCase> found = new ArrayList<>();
        if (selection.reaches("builtin")) {
            Catalog.checks().forEach(check -> found.add(new TestCase.BuiltIn(check.name(), check.printed())));
        }
        if (selection.names("piglit") || (piglit != null && selection.reaches("piglit"))) {
            found.addAll(PiglitSuite.tests(piglit != null ? piglit : PiglitSuite.installed()));
        }
        if (cts != null) {
            found.addAll(cts.tests(selection));
        } else if (selection.names("cts")) {
            throw new ConformanceException("tests of the CTS need --cts DIR, the folder in which you built it");
        }
        for (NamePattern pattern : selection.included()) {
            boolean matched = found.stream()
                    .anyMatch(test -> pattern.matches(test.name())
                            || (test instanceof TestCase.Unlisted && pattern.mayMatchIn(test.name())));
            if (!matched && selection.excluded().stream().noneMatch(other -> other.matches(pattern.text()))) {
                throw new ConformanceException("no test matches '" + pattern.text() + "'; --list shows the names");
            }
        }
        Map<String, TestCase> byName = new TreeMap<>();
        for (TestCase test : found) {
            if (test instanceof TestCase.Unlisted || selection.contains(test.name())) {
                byName.putIfAbsent(test.name(), test);
            }
        }
        if (byName.isEmpty()) {
            throw new ConformanceException("every selected test is excluded");
        }
        return List.copyOf(byName.values());
    }
}
