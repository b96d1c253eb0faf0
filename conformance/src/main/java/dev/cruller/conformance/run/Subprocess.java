package dev.cruller.conformance.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.Status;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A child process whose output is collected. It is killed, with its own children, on closing and when this JVM ends. */
public final class Subprocess implements AutoCloseable {
    private static final int LONGEST_LINE = 1 << 16;
    private static final Duration LAST_WORDS = Duration.ofSeconds(2);
    private static final Duration LISTING_LIMIT = Duration.ofMinutes(1);

    private final Process process;
    private final Transcript transcript = new Transcript();
    /** A worker's replies; an empty one marks the end of the output. */
    private final BlockingQueue<List<String>> replies = new LinkedBlockingQueue<>();

    private final Thread reader;
    private final Thread killer = new Thread(this::kill);

    Subprocess(List<String> command, Map<String, String> environment, @Nullable Path directory) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.directory(directory == null ? null : directory.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new ConformanceException(String.valueOf(e.getMessage()), e);
        }
        Runtime.getRuntime().addShutdownHook(killer);
        reader = Thread.ofPlatform().daemon().start(this::read);
    }

    /** Runs a quick command for the lines that it prints. */
    public static List<String> lines(List<String> command) {
        try (Subprocess child = new Subprocess(command, System.getenv(), null)) {
            if (!child.awaitExit(LISTING_LIMIT)) {
                throw new ConformanceException(String.join(" ", command) + " did not end");
            }
            return child.takeOutput().lines().toList();
        }
    }

    private void read() {
        StringBuilder line = new StringBuilder();
        try (Reader in = process.inputReader(UTF_8)) {
            for (int c; (c = in.read()) >= 0; ) {
                line.append((char) c);
                if (c == '\n' || line.length() >= LONGEST_LINE) {
                    accept(line.toString());
                    line.setLength(0);
                }
            }
        } catch (IOException e) {
            line.append("\n[output lost: ").append(e.getMessage()).append(']');
        }
        transcript.add(line);
        replies.add(List.of());
    }

    private void accept(String line) {
        if (line.startsWith(Protocol.MARK)) {
            replies.add(Protocol.decode(line));
        } else {
            transcript.add(line);
        }
    }

    /** Sends a line, and tells whether the process was still listening. */
    boolean send(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** The next reply: empty if the process ended first, and null if the time ran out. */
    @Nullable
    List<String> awaitReply(Duration limit) {
        try {
            return replies.poll(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    boolean awaitExit(Duration limit) {
        try {
            boolean ended = process.waitFor(limit);
            if (ended) {
                // A grandchild may hold the pipe open for ever.
                reader.join(LAST_WORDS);
            }
            return ended;
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    int exitStatus() {
        return process.exitValue();
    }

    String takeOutput() {
        return transcript.take();
    }

    Outcome timedOut(Duration limit) {
        kill();
        awaitExit(LAST_WORDS);
        return new Outcome(Status.TIMEOUT, "no result after " + limit.toSeconds() + " s", takeOutput());
    }

    /** The outcome for a process that ended without a result, having printed {@code output}. */
    Outcome crashed(String output) {
        int status = exitStatus();
        String how =
                status > 128 && status < 160 ? "was killed by signal " + (status - 128) : "ended with status " + status;
        return new Outcome(Status.CRASH, "the process " + how, output);
    }

    private static ConformanceException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new ConformanceException("interrupted", cause);
    }

    private void kill() {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            // Through the handle, because Process.destroy would also close the output before it has been read.
            process.toHandle().destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    @Override
    public void close() {
        kill();
        process.destroyForcibly();
        try {
            Runtime.getRuntime().removeShutdownHook(killer);
        } catch (IllegalStateException _) {
            // The JVM is already ending, and the hook will find nothing left to kill.
        }
    }
}
