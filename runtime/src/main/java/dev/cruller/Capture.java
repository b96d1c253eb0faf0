package dev.cruller;

import dev.cruller.runtime.api.Queues;
import dev.cruller.runtime.capture.CaptureFile;
import dev.cruller.runtime.debug.DebugSession;
import dev.cruller.runtime.debug.value.DebugException;
import dev.cruller.runtime.program.Recipe;
import dev.cruller.runtime.replay.Replay;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A launch to run again, which the setting {@linkplain Settings#capture capture}, a failed assertion or {@link
 * Kernel#capture} saved.
 *
 * <pre>{@code
 * Capture capture = Capture.read(Path.of("captures/blur-1.capture"));
 * try (Context context = Context.create(capture.settings())) {
 *     capture.replay(capture.load(context));
 * }
 * }</pre>
 */
public final class Capture {
    /**
     * What a replay that did not fail left behind.
     *
     * @param execution which code ran, and why
     * @param memory the bytes of each buffer and image argument by its parameter's name, until the context is closed
     */
    public record Result(Execution execution, Map<String, MemorySegment> memory) {}

    private final CaptureFile file;

    private Capture(CaptureFile file) {
        this.file = file;
    }

    /**
     * Opens a capture. The file must stay in place until the last replay.
     *
     * @throws OpenClException if the file is missing, damaged or no capture
     */
    public static Capture read(Path file) {
        return new Capture(Calls.get(() -> CaptureFile.read(file)));
    }

    /** The name of the kernel that failed. */
    public String kernelName() {
        return file.manifest().kernel();
    }

    /** How it failed, in words. */
    public String failure() {
        return file.manifest().failure();
    }

    /** The options that its program was built with; empty if it was linked from parts. */
    public String options() {
        return file.binary().recipe() instanceof Recipe.Source source ? source.options() : "";
    }

    /** The settings and the device profile that it ran with, changed by system properties and environment variables. */
    public Settings settings() {
        return new Settings(Calls.get(file::settings));
    }

    /** Builds its program. */
    public Program load(Context context) {
        return context.load(file.binary().encode());
    }

    /**
     * Runs the launch again from the memory that it started with, and waits for it.
     *
     * @param program from {@link #load}, or a mended one whose kernel has the same name and parameters
     * @throws KernelFaultException if the kernel still fails
     */
    public Result replay(Program program) {
        Kernel kernel = program.kernel(kernelName());
        Context context = kernel.context();
        Replay replay = new Replay(file, kernel.unwrap());
        context.own(new Owned<>(context, "replay", Owned.Stage.OBJECTS, replay, replay::close));
        ClQueue queue = context.queue().unwrap();
        Event event = Event.adopt(Calls.get(() -> Queues.enqueue(queue, replay.launch(queue), false, List.of())));
        return new Result(event.execution(), replay.memory());
    }

    /**
     * Says where the value of an element comes from, in a screen of text: the work-item and the line that wrote it, and
     * the assignments and loads that led there.
     *
     * @param element in OpenCL C, by the kernel's parameters, as in {@code out[5]} or {@code bodies[3].mass}
     * @throws OpenClException if it names no element
     */
    public String explain(String element) {
        return explain(element, DebugSession.SCREEN);
    }

    /** As {@link #explain(String)}, in so many lines at most, or with zero in full. */
    public String explain(String element, int lines) {
        try {
            return DebugSession.explain(file.path(), settings -> settings, null, List.of(element), lines)
                    .getFirst();
        } catch (DebugException e) {
            throw Calls.invalidValue(e.getMessage());
        }
    }
}
