package dev.cruller.abi;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ErrorNames;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Logs each call on one line: its arguments, its result, the rule that it broke, and its time. */
final class Trace {
    private final PrintStream out;
    private final TraceArguments arguments = new TraceArguments();

    private Trace(PrintStream out) {
        this.out = out;
    }

    /** To stderr for {@code 1} or {@code stderr}; anything else names a file to append to. */
    static Trace to(String destination) {
        if (destination.equals("1") || destination.equals("stderr")) {
            return new Trace(System.err);
        }
        try {
            return new Trace(new PrintStream(new FileOutputStream(destination, true), false, UTF_8));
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
        // One write, so that the lines of several threads and processes do not mix.
        out.writeBytes(line.getBytes(UTF_8));
        out.flush();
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
