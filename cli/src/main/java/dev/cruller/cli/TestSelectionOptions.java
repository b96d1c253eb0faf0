package dev.cruller.cli;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.NamePattern;
import dev.cruller.conformance.run.Subprocess;
import dev.cruller.conformance.suite.CtsSuite;
import dev.cruller.conformance.suite.Selection;
import dev.cruller.conformance.suite.Sources;
import dev.cruller.conformance.suite.Subsets;
import dev.cruller.conformance.suite.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which tests to run. */
final class TestSelectionOptions {
    @Parameters(
            paramLabel = "PATTERN",
            description = "A test or a folder of tests, such as builtin/api, piglit or 'cts/basic/vload*'."
                    + " The default is builtin, or cts with --cts.")
    private List<String> patterns = new ArrayList<>();

    @Option(
            names = "--subset",
            paramLabel = "NAME",
            description =
                    "Add a named subset: builtin, smoke, api, language, library, piglit, piglit-api, piglit-quick, cts or cts-core.")
    private List<String> subsets = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "PATTERN", description = "Leave these tests out.")
    private List<String> excluded = new ArrayList<>();

    @Option(names = "--piglit", paramLabel = "DIR", description = "Piglit's folder (default: Debian's).")
    private @Nullable Path piglit;

    @Option(names = "--cts", paramLabel = "DIR", description = "The folder in which you built the Khronos CTS.")
    private @Nullable Path cts;

    @Option(
            names = "--cts-list",
            paramLabel = "CSV",
            description = "Take the CTS's tests from a list: a file, or quick, full, math...")
    private @Nullable Path ctsList;

    @Option(
            names = "--cts-arg",
            paramLabel = "WORD",
            description = "Pass a word to each CTS program, as in --cts-arg=-w.")
    private List<String> ctsArguments = new ArrayList<>();

    List<TestCase> tests() {
        if (cts == null && (ctsList != null || !ctsArguments.isEmpty())) {
            throw new ConformanceException("--cts-list and --cts-arg need --cts DIR");
        }
        List<NamePattern> included =
                new ArrayList<>(patterns.stream().map(NamePattern::new).toList());
        subsets.forEach(subset -> included.addAll(Subsets.patterns(subset)));
        if (included.isEmpty()) {
            included.add(new NamePattern(cts != null ? "cts" : piglit != null ? "piglit" : "builtin"));
        }
        CtsSuite suite = cts == null ? null : new CtsSuite(cts, ctsList, ctsArguments, Subprocess::lines);
        return new Sources(piglit, suite)
                .select(new Selection(
                        included, excluded.stream().map(NamePattern::new).toList()));
    }

    /** The options that find {@code test} again. */
    List<String> sourceWords(String test) {
        List<String> words = new ArrayList<>();
        if (piglit != null && test.startsWith("piglit/")) {
            words.add("--piglit=" + piglit);
        }
        if (test.startsWith("cts/")) {
            words.add("--cts=" + cts);
            if (ctsList != null) {
                words.add("--cts-list=" + ctsList);
            }
            ctsArguments.forEach(argument -> words.add("--cts-arg=" + argument));
        }
        return words;
    }
}
