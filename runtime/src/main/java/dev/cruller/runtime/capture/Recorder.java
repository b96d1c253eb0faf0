package dev.cruller.runtime.capture;

import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.Launch;
import dev.cruller.report.FileFailures;
import dev.cruller.report.Finding;
import dev.cruller.runtime.Build;
import dev.cruller.runtime.ClKernel;
import dev.cruller.runtime.KernelRun;
import dev.cruller.runtime.Settings;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stands by while one launch runs, and saves it if it fails. Trouble with the capture never fails the launch. */
public final class Recorder implements AutoCloseable {
    /** Keeps a program that fails again and again from filling the disk. */
    private static final int MOST_FILES_OF_A_KERNEL = 100;

    private static final int LONGEST_NAME = 100;
    private static final String REPLAY_TIME_LIMIT = "10s";

    private final Path folder;
    private final ClKernel kernel;
    private final Build build;
    private final Launch launch;
    private final Consumer<String> messages;
    private final Arena arena = Arena.ofConfined();
    private @Nullable Snapshot snapshot;

    public Recorder(Path folder, KernelRun run, Launch launch, Consumer<String> messages) {
        this.folder = folder;
        this.kernel = run.kernel();
        this.build = kernel.program().build(run.variant().device());
        this.launch = launch;
        this.messages = messages;
        try {
            snapshot = new Snapshot(kernel.context(), build, run.bindings(), launch, arena);
        } catch (OutOfMemoryError e) {
            snapshot = null;
        }
    }

    /** Nothing stops a replay but a time limit, so one that was stopped in another way gets that. */
    public void save(Fault fault) {
        save(
                fault.message(),
                fault.kind() == Fault.Kind.CANCELLED ? Map.of("time-limit", REPLAY_TIME_LIMIT) : Map.of());
    }

    public void save(Finding finding) {
        save(finding.toString(), Map.of());
    }

    /**
     * Saves the launch, unless one of the same kernel of the same program has been saved.
     *
     * @param needed settings without which a replay would not fail in the same way; those of the context come first
     */
    private void save(String failure, Map<String, String> needed) {
        String name = kernel.signature().name();
        if (!kernel.program().capturedKernels().add(name)) {
            return;
        }
        if (snapshot == null) {
            messages.accept("cannot capture the launch of " + name + ": there was no room to copy its memory");
            return;
        }
        Settings settings = kernel.context().settings();
        Manifest manifest = new Manifest(
                name,
                failure,
                launch.range(),
                kept(settings, needed),
                settings.profile().text(),
                snapshot.blocks,
                snapshot.arguments);
        try {
            Path file = claim(name);
            new CaptureFile(file, manifest, Objects.requireNonNull(build.binary())).write(snapshot.contents);
            messages.accept("saved the launch of " + name + " in " + file);
        } catch (IOException e) {
            messages.accept("cannot capture the launch of " + name + " in " + folder + ": " + FileFailures.reason(e));
        }
    }

    private static Map<String, String> kept(Settings settings, Map<String, String> needed) {
        Map<String, String> kept = new HashMap<>(settings.given());
        kept.keySet().retainAll(Manifest.SETTINGS);
        kept.values().removeIf("off"::equalsIgnoreCase);
        needed.forEach(kept::putIfAbsent);
        settings.schedule().ifPresent(seed -> kept.put("schedule", Long.toString(seed)));
        return kept;
    }

    /** Creates the first free file, which other processes may be after too. */
    private Path claim(String kernelName) throws IOException {
        Files.createDirectories(folder);
        String stem = kernelName
                .substring(0, Math.min(kernelName.length(), LONGEST_NAME))
                .replaceAll("\\W", "_");
        for (int number = 1; ; number++) {
            try {
                return Files.createFile(folder.resolve(stem + "-" + number + CaptureFile.SUFFIX));
            } catch (FileAlreadyExistsException taken) {
                if (number == MOST_FILES_OF_A_KERNEL) {
                    throw new IOException("the folder has " + number + " captures of that kernel already", taken);
                }
            }
        }
    }

    @Override
    public void close() {
        arena.close();
    }
}
