package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a run of the command gave. */
record Result(int status, String out, String err) {
    static Result of(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
        int status = Main.execute(new PrintWriter(out), new PrintWriter(err), words);
        return new Result(status, out.toString().replace(System.lineSeparator(), "\n"), err.toString());
    }

    /** Runs a JVM of its own with this class path and no other flag. */
    static Result ofJava(Path scratch, String... arguments) throws IOException, InterruptedException {
        List<String> command = java(arguments);
        Path out = scratch.resolve("stdout");
        Path err = scratch.resolve("stderr");
        Process process = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        return new Result(process.waitFor(), Files.readString(out), Files.readString(err));
    }

    static List<String> java(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        return command;
    }

    /** The output of a run that must have succeeded in silence. */
    String output() {
        assertEquals("", err);
        assertEquals(0, status);
        return out.strip();
    }

    void assertFails(int expectedStatus, String cause) {
        assertTrue(err.contains(cause), () -> "expected '" + cause + "' in: " + err);
        assertFalse(err.contains("\tat "), err);
        assertEquals(expectedStatus, status);
    }
}
