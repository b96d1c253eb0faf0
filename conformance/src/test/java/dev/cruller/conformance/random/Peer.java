package dev.cruller.conformance.random;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Another OpenCL implementation. It runs in a process of its own, since random kernels crash some. */
final class Peer implements AutoCloseable {
    static final String NO_RESULT = "none";

    private static final int PATIENCE_SECONDS = 120;

    private final String vendors;
    private Process process;
    private ObjectOutputStream requests;

    /** Takes a value for {@code OCL_ICD_VENDORS}. */
    Peer(String vendors) {
        this.vendors = vendors;
    }

    /** A digest or {@link #NO_RESULT} for each sample. One program holds them all, unless that fails. */
    List<String> run(List<Sample> samples) {
        List<String> results = samples.isEmpty() ? List.of() : ask(samples);
        if (results.size() == samples.size()) {
            return results;
        }
        close();
        if (samples.size() == 1) {
            return List.of(NO_RESULT);
        }
        int done = results.size();
        int middle = done > 0 ? done + 1 : samples.size() / 2;
        results.addAll(run(samples.subList(done, middle)));
        results.addAll(run(samples.subList(middle, samples.size())));
        return results;
    }

    /** The results that came before the process ended. */
    private List<String> ask(List<Sample> samples) {
        List<String> results = new ArrayList<>();
        start();
        CompletableFuture<Process> alarm =
                new CompletableFuture<Process>().completeOnTimeout(process, PATIENCE_SECONDS, TimeUnit.SECONDS);
        var _ = alarm.thenAccept(Process::destroyForcibly);
        try {
            requests.writeObject(samples.toArray(Sample[]::new));
            requests.reset();
            requests.flush();
            BufferedReader replies = process.inputReader();
            for (String line; results.size() < samples.size() && (line = replies.readLine()) != null; ) {
                if (line.startsWith(PeerMain.MARK)) {
                    results.add(line.substring(PeerMain.MARK.length()));
                }
            }
        } catch (IOException _) {
            // The process has died, which the missing results tell.
        }
        alarm.cancel(false);
        return results;
    }

    private void start() {
        if (process != null) {
            return;
        }
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:+SuppressFatalErrorMessage",
                "-XX:-CreateCoredumpOnCrash",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                PeerMain.class.getName());
        builder.environment().put("OCL_ICD_VENDORS", vendors);
        builder.environment().put("POCL_KERNEL_CACHE", "0");
        try {
            process = builder.redirectErrorStream(true).start();
            requests = new ObjectOutputStream(process.getOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly();
            process = null;
        }
    }
}
