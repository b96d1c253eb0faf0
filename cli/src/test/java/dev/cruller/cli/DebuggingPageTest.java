package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.Context;
import dev.cruller.Range;
import dev.cruller.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The walk in the manual is what the commands print. The JUnit module checks its first part, the failed assertion. */
class DebuggingPageTest extends DebugFixture {
    private static final Path KERNEL = Path.of("../examples/convolve.cl");

    private Path capture;

    @BeforeEach
    void saveTheLaunchOfTheTest() {
        capture = folder.resolve("test.capture");
        float[] in = new float[100];
        IntStream.range(0, in.length).forEach(i -> in[i] = i);
        try (Context context = Context.create()) {
            context.build(Source.file(KERNEL))
                    .kernel("convolve")
                    .capture(
                            capture,
                            Range.of(8, 8).withLocal(4, 4),
                            in,
                            new float[] {1, 2, 3, 4, 5, 6, 7, 8, 9},
                            new float[64],
                            8);
        }
    }

    /** What the page shows after a command. */
    static String shown(String command) throws IOException {
        Matcher block = Pattern.compile("(?s)\\$ \\./cruller " + command + " [^\n]*\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/debugging.md")));
        assertTrue(block.find());
        return block.group(1);
    }

    @Test
    void theExplanationIsTrue() throws IOException {
        assertEquals(
                shown("run"),
                Result.of("run", capture, "--root", "..", "--explain", "out[0]").output() + "\n");
    }

    @Test
    void theSessionIsTrue() throws IOException {
        String commands = shown("debug")
                .lines()
                .filter(line -> line.startsWith("(cruller) "))
                .map(line -> line.substring("(cruller) ".length()))
                .collect(Collectors.joining("\n"));
        assertEquals(shown("debug"), transcript(commands, capture, "--root", ".."));
    }

    @Test
    void theMendedFormulaIsRight() throws IOException {
        Path mended = source(Files.readString(KERNEL).replace("j * 2 + i", "j * 3 + i"));
        int expected =
                IntStream.range(0, 9).map(n -> (n / 3 * 10 + n % 3) * (n + 1)).sum();
        assertTrue(Result.of("run", capture, "--source", mended, "--explain", "out[0]")
                .output()
                .startsWith("out[0] = " + expected + " "));
    }
}
