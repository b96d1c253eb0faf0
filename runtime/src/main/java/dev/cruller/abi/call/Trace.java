package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.abi.table.EntryPoint;
import dev.cruller.findings.files.FileNames;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ErrorNames;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Logs each call on one line: its arguments, its result, the rule that it broke, and its time. */
final class Trace {
    /** Null for stderr. It is opened for each line, since a host may close any descriptor and reuse its number. */
    private final @Nullable File file;

    private final TraceArguments arguments = new TraceArguments();

    /** To stderr for {@code 1} or {@code stderr}; anything else names a file to append to. */
    Trace(String destination) {
        file = destination.equals("1") || destination.equals("stderr")
                ? null
                : FileNames.file(FileNames.absolute(destination));
        try {
            write(new byte[0]);
        } catch (IOException e) {
            throw new ClException(
                    CL_INVALID_VALUE, "cannot write the trace (CRULLER_TRACE) to " + e.getMessage(), null, e);
        }
    }

    void log(EntryPoint entry, long[] words, long result, @Nullable ClException refusal, long nanoseconds) {
        String line = String.format(
                Locale.ROOT,
                "[thread %d] %s(%s) = %s (%.1f us)\n",
                Thread.currentThread().threadId(),
                entry,
                arguments.describe(entry, words, refusal == null),
                refusal == null
                        ? describeResult(entry, result)
                        : describe(refusal).replace("\n", "\\n"),
                nanoseconds / 1e3);
        try {
            write(line.getBytes(UTF_8));
        } catch (IOException e) {
            System.err.print(line);
        }
    }

    /** In one write, so that the lines of several threads and processes do not mix. */
    private void write(byte[] line) throws IOException {
        if (file == null) {
            System.err.writeBytes(line);
            System.err.flush();
            return;
        }
        try (FileOutputStream out = new FileOutputStream(file, true)) {
            out.write(line);
        }
    }

    private static String describeResult(EntryPoint entry, long result) {
        if (entry.returnsStatus()) {
            return ErrorNames.of((int) result);
        }
        return entry.result().equals("void") ? "void" : TraceArguments.pointer(result);
    }

    static String describe(ClException refusal) {
        return ErrorNames.of(refusal.code()) + ": "
                + String.valueOf(refusal.getMessage()).strip();
    }
}
