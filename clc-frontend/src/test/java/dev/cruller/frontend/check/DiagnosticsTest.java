package dev.cruller.frontend.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.frontend.options.Target;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.Diagnostic;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Each {@code .cl} resource of this package must give exactly the messages that its {@code // error: text} and
 * {@code // warning: text} comments quote a part of, on their lines. A {@code // options:} comment gives build options,
 * and a {@code // without:} comment hides extensions.
 */
class DiagnosticsTest {
    private static final Pattern EXPECTATION = Pattern.compile("// (error|warning): (.+?)(?= // |$)");

    @TestFactory
    List<DynamicTest> eachSourceGivesItsMessages() throws IOException, URISyntaxException {
        Path anchor = Path.of(
                Objects.requireNonNull(getClass().getResource("recovery.cl")).toURI());
        try (Stream<Path> files = Files.list(anchor.getParent())) {
            return files.filter(file -> file.toString().endsWith(".cl"))
                    .sorted()
                    .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)))
                    .toList();
        }
    }

    private static void check(Path file) throws IOException {
        String source = Files.readString(file);
        Target target = Target.FULL.without(List.of(directive(source, "without").split(" ", -1)));
        BuildResult result = Sources.compile(source, directive(source, "options"), target);
        List<Diagnostic> unexpected = new ArrayList<>(result.diagnostics());
        unexpected.removeIf(message -> message.severity() == Diagnostic.Severity.NOTE);
        assertFalse(unexpected.isEmpty());
        List<String> lines = source.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            int line = i + 1;
            for (Matcher expected = EXPECTATION.matcher(lines.get(i)); expected.find(); ) {
                String severity = expected.group(1);
                String text = expected.group(2);
                assertTrue(
                        unexpected.removeIf(message -> message.location().line() == line
                                && message.severity().name().equalsIgnoreCase(severity)
                                && message.message().contains(text)),
                        () -> "line " + line + " lacks the " + severity + " \"" + text + "\" in:\n" + result.log());
            }
        }
        assertEquals(List.of(), unexpected);
        assertEquals(source.contains("// error: "), result.unit() == null);
    }

    private static String directive(String source, String name) {
        Matcher matcher = Pattern.compile("(?m)^// " + name + ": (.*)$").matcher(source);
        return matcher.find() ? matcher.group(1) : "";
    }
}
