package dev.cruller.runtime.capture;

import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.findings.files.WholeFiles;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.DeviceBuild;
import dev.cruller.runtime.program.Binary;
import dev.cruller.runtime.settings.Setting;
import dev.cruller.runtime.settings.SettingValues;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A launch as it was before it ran, which can be written as a capture later. It keeps no OpenCL object alive. */
public final class SavedLaunch {
    /** Memory that the garbage collector frees. */
    static final SegmentAllocator HEAP = (size, _) -> {
        if (size / Long.BYTES >= Integer.MAX_VALUE) {
            throw new OutOfMemoryError("no array has " + size + " bytes");
        }
        return MemorySegment.ofArray(new long[(int) Math.ceilDiv(size, Long.BYTES)])
                .asSlice(0, size);
    };

    private final String kernel;
    private final NdRange range;
    private final SettingValues settings;
    private final Binary binary;
    private final Snapshot snapshot;

    /** Without checks, all its bytes count as having a value. */
    public SavedLaunch(Command.KernelLaunch command, @Nullable Checking checking, SegmentAllocator memory) {
        ClContext context = command.kernel().context();
        DeviceBuild build = command.kernel().program().build(command.variant().device());
        kernel = command.kernel().signature().name();
        range = command.range();
        settings = context.settings();
        binary = Objects.requireNonNull(build.binary());
        snapshot = new Snapshot(command, build, checking, memory);
    }

    /** Writes the file whole or not at all, and makes its folder. */
    public void write(Path file, String failure) throws IOException {
        Files.createDirectories(Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file));
        WholeFiles.write(file, out -> write(out, failure, Map.of()));
    }

    /** @param needed settings without which a replay would not fail in the same way; those of the context come first */
    void write(OutputStream out, String failure, Map<String, String> needed) throws IOException {
        Manifest manifest = new Manifest(
                kernel,
                failure,
                range,
                kept(needed),
                settings.profile().text(),
                snapshot.blocks,
                snapshot.arguments,
                snapshot.defaultQueue);
        CaptureFile.write(out, manifest, binary, snapshot.contents);
    }

    private Map<String, String> kept(Map<String, String> needed) {
        Map<String, String> kept = new HashMap<>(settings.given());
        kept.keySet().retainAll(Manifest.SETTINGS);
        kept.values().removeIf("off"::equalsIgnoreCase);
        if (settings.checks().isOnForReports()) {
            kept.put(Setting.CHECK.name(), "all");
        }
        needed.forEach(kept::putIfAbsent);
        settings.schedule().ifPresent(seed -> kept.put("schedule", Long.toString(seed)));
        return kept;
    }
}
