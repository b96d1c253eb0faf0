package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pipes commands into the debugger. */
abstract class DebugFixture extends CommandFixture {
    /** What it writes, with the messages of stderr in their places. */
    static String transcript(String commands, Object... arguments) {
        InputStream own = System.in;
        StringWriter all = new StringWriter();
        System.setIn(new ByteArrayInputStream(commands.getBytes(StandardCharsets.UTF_8)));
        try {
            String[] words = Stream.concat(
                            Stream.of("debug"), Arrays.stream(arguments).map(String::valueOf))
                    .toArray(String[]::new);
            assertEquals(0, Main.execute(new PrintWriter(all), new PrintWriter(all), words), all::toString);
        } finally {
            System.setIn(own);
        }
        return all.toString().replace(System.lineSeparator(), "\n");
    }

    /** Each command follows {@code >}. The lines after it must be in its answer, in order; one may end in dots. */
    final void assertDialogue(String kernel, String arguments, String dialogue) {
        assertDialogue(
                Stream.concat(Stream.of(source(kernel), "--root", folder), Stream.of(arguments.split(" ")))
                        .toList(),
                dialogue);
    }

    static void assertDialogue(List<?> arguments, String dialogue) {
        List<String> turns = List.of(dialogue.substring(2).split("\n> "));
        String commands = turns.stream()
                .map(turn -> turn.lines().findFirst().orElseThrow())
                .collect(Collectors.joining("\n"));
        String[] answers = transcript(commands, arguments.toArray()).split("\\(cruller\\) ", -1);
        assertEquals(turns.size() + 1, answers.length);
        for (int i = 0; i < turns.size(); i++) {
            String answer = answers[i + 1];
            Iterator<String> lines = answer.lines().map(String::strip).iterator();
            for (String expected : turns.get(i).lines().map(String::strip).toList()) {
                boolean isThere = false;
                while (!isThere && lines.hasNext()) {
                    String line = lines.next();
                    isThere = expected.endsWith("...")
                            ? line.startsWith(expected.substring(0, expected.length() - 3))
                            : line.equals(expected);
                }
                assertTrue(isThere, "expected '" + expected + "' in:\n" + answer);
            }
            assertTrue(turns.get(i).contains("\ncruller: ") || !answer.contains("\ncruller: "), answer);
        }
    }
}
