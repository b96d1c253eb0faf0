package dev.cruller.runtime.capture;

import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.Launch;
import dev.cruller.findings.Finding;
import dev.cruller.findings.files.FileFailures;
import dev.cruller.findings.files.WholeFiles;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClKernel;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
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
    private final Consumer<String> messages;
    private final Arena arena = Arena.ofConfined();
    private @Nullable SavedLaunch saved;

    public Recorder(Path folder, Command.KernelLaunch command, Launch launch, Consumer<String> messages) {
        this.folder = folder;
        this.kernel = command.kernel();
        this.messages = messages;
        try {
            saved = new SavedLaunch(command, launch.checking(), arena);
        } catch (OutOfMemoryError e) {
            saved = null;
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
        if (saved == null) {
            messages.accept("cannot capture the launch of " + name + ": there was no room to copy its memory");
            return;
        }
        try {
            Path file = write(saved, failure, needed);
            messages.accept("saved the launch of " + name + " in " + file);
        } catch (IOException e) {
            messages.accept("cannot capture the launch of " + name + " in " + folder + ": " + FileFailures.reason(e));
        }
    }

    /** Gives the capture its name only once it is whole. */
    private Path write(SavedLaunch launch, String failure, Map<String, String> needed) throws IOException {
        Path draft = WholeFiles.draftOf(Files.createDirectories(folder).resolve(CaptureFile.SUFFIX));
        try {
            try (OutputStream out = Files.newOutputStream(draft)) {
                launch.write(out, failure, needed);
            }
            Path file = claim(kernel.signature().name());
            WholeFiles.publish(draft, file);
            return file;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Creates the first free file, which other processes may be after too. */
    private Path claim(String kernelName) throws IOException {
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
