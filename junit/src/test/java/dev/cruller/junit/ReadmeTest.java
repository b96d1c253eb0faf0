package dev.cruller.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the README's test, in a project of its own. */
class ReadmeTest {
    private static final String IMPORTS = """
            import static org.junit.jupiter.api.Assertions.assertArrayEquals;

            import dev.cruller.Context;
            import dev.cruller.Program;
            import dev.cruller.Range;
            import dev.cruller.junit.CrullerTest;
            import org.junit.jupiter.api.Test;

            """;

    @TempDir
    Path project;

    @AfterEach
    void forgetTheProject() {
        System.clearProperty("cruller.root");
    }

    private static List<String> blocks() throws IOException {
        return Pattern.compile("(?s)```\\w*\n(.*?)\n```")
                .matcher(Files.readString(Path.of("../README.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private Outcomes run(String test) throws IOException, ClassNotFoundException {
        Path source = Files.createDirectories(project.resolve("src/test/java")).resolve("HistogramTest.java");
        Files.writeString(source, IMPORTS + test);
        Path classes = project.resolve("target");
        assertEquals(
                0,
                ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", classes.toString(), source.toString()));
        System.setProperty("cruller.root", project.toString());
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            return Outcomes.of(loader.loadClass("HistogramTest"));
        }
    }

    @Test
    void itFailsWithTheOutputThatIsShown() throws IOException, ClassNotFoundException {
        Throwable failure = run(blocks().getFirst()).failure("countsEachValue");
        assertEquals(blocks().get(1), failure.getMessage());
        assertNull(failure.getCause(), "the counts are right");
    }

    @Test
    void itPassesWithAnAtomic() throws IOException, ClassNotFoundException {
        run(blocks().getFirst().replaceFirst("(bins\\[.*) \\+= 1;", "atomic_inc(&$1);"))
                .assertFailed(1);
    }
}
