package dev.cruller.runtime.debug;

import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.backend.launch.Touched;
import dev.cruller.findings.files.FileFailures;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.capture.CaptureFile;
import dev.cruller.runtime.capture.LaunchHistory;
import dev.cruller.runtime.capture.SavedLaunch;
import dev.cruller.runtime.debug.playback.GlobalAreas;
import dev.cruller.runtime.debug.playback.RestoredLaunch;
import dev.cruller.runtime.debug.value.MemoryArea;
import dev.cruller.runtime.settings.Setting;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the launch that wrote an element, by running a test's latest launches again. A buffer is known by its address.
 * A copy on the host is known by its contents, so it does not matter how the test got it.
 */
public final class WriterSearch {
    private static final int MOST_REPLAYS = 16;

    /**
     * An element among others.
     *
     * @param address where the others start on the device, or zero if that is not known
     */
    public record Element(MemorySegment all, long address, long offset, long size) {}

    /** What a launch did to the argument that the element lies in. */
    private record Trial(SavedLaunch launch, String name, boolean wrote, boolean isEqual) {}

    private final Element element;
    private final Path file;

    /** Whether a later launch has left just these contents in some buffer, so that the element's value is proof enough. */
    private boolean isAnchored;

    private WriterSearch(Element element, Path file) {
        this.element = element;
        this.file = file;
    }

    /** Saves the launch in a file, and says what to do with it. The text is empty if no launch has to do with the element. */
    public static String save(List<LaunchHistory.Entry> newestFirst, Element element, Path file) {
        try {
            return new WriterSearch(element, file).search(newestFirst);
        } catch (IOException e) {
            return "Its launch could not be saved in " + file + ": " + FileFailures.reason(e);
        } catch (ClException | NoCodeException | OutOfMemoryError e) {
            return "Its launch could not be run again: " + e.getMessage();
        }
    }

    private String search(List<LaunchHistory.Entry> entries) throws IOException {
        boolean byAddress =
                entries.stream().anyMatch(entry -> entry.outputs().stream().anyMatch(this::holdsElement));
        List<LaunchHistory.Entry> suspects = entries.stream()
                .filter(entry -> entry.outputs().stream()
                        .anyMatch(output -> byAddress ? holdsElement(output) : mayHoldAll(output)))
                .limit(MOST_REPLAYS)
                .toList();
        Trial nearest = null;
        for (LaunchHistory.Entry entry : suspects) {
            if (!(entry.launch() instanceof SavedLaunch launch)) {
                Files.deleteIfExists(file);
                return "A launch of " + entry.kernel()
                        + " may have written it, but was not kept. To keep it, run with -D"
                        + Setting.KEEP_LAUNCHES.property() + "=" + Math.max(64, 2 * (entry.bytes() >> 20) + 2) + "m";
            }
            for (Trial trial : replay(entry, launch, byAddress)) {
                if (trial.wrote() && trial.isEqual()) {
                    return advice(
                            "The launch of " + entry.kernel() + " that wrote " + trial.name() + " is saved.", trial);
                }
                nearest = nearest == null || (trial.wrote() && !nearest.wrote()) ? trial : nearest;
            }
        }
        if (nearest == null) {
            Files.deleteIfExists(file);
            return "";
        }
        write(nearest.launch());
        return advice(
                nearest.wrote()
                        ? "The last launch that wrote " + nearest.name()
                                + " is saved, but it gives another value when it runs again."
                        : "No launch wrote " + nearest.name() + ". The last one that could have is saved.",
                nearest);
    }

    private boolean holdsElement(LaunchHistory.Output output) {
        long position = element.address() + element.offset() - output.address();
        return element.address() != 0 && position >= 0 && position + element.size() <= output.size();
    }

    private boolean mayHoldAll(LaunchHistory.Output output) {
        return output.size() >= element.all().byteSize();
    }

    private void write(SavedLaunch launch) throws IOException {
        launch.write(file, "a test found a wrong value in its results");
    }

    private List<Trial> replay(LaunchHistory.Entry entry, SavedLaunch launch, boolean byAddress) throws IOException {
        write(launch);
        CaptureFile capture = CaptureFile.read(file);
        try (RestoredLaunch restored =
                new RestoredLaunch(capture, capture.settings(), capture.binary().encode())) {
            List<Touched> touched = restored.runForAccesses();
            List<Trial> trials = new ArrayList<>();
            for (LaunchHistory.Output output : entry.outputs()) {
                if (!(byAddress ? holdsElement(output) : mayHoldAll(output))
                        || !(GlobalAreas.ofArgument(restored, output.parameter()) instanceof MemoryArea area)) {
                    continue;
                }
                MemorySegment bytes = area.segment().asSlice(area.origin());
                boolean isWhole =
                        !byAddress && bytes.asSlice(0, element.all().byteSize()).mismatch(element.all()) < 0;
                MemorySegment own = bytes.asSlice(
                        element.offset() + (byAddress ? element.address() - output.address() : 0), element.size());
                boolean isEqual = own.mismatch(element.all().asSlice(element.offset(), element.size())) < 0;
                isAnchored |= isWhole;
                if (byAddress || isWhole || (isAnchored && isEqual)) {
                    boolean wrote = touched.stream()
                            .anyMatch(part -> part.written().firstRaised(own.address(), own.byteSize()) >= 0
                                    || part.atomic().firstRaised(own.address(), own.byteSize()) >= 0);
                    trials.add(new Trial(
                            launch, area.piece(own.address(), own.byteSize()).name(), wrote, isEqual));
                }
            }
            return trials;
        }
    }

    private String advice(String what, Trial trial) {
        return what + " To see why, run:\n  cruller run " + quoted(file.toString()) + " --explain "
                + quoted(trial.name());
    }

    /** For a POSIX shell. */
    private static String quoted(String word) {
        return word.matches("[\\w/.+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
