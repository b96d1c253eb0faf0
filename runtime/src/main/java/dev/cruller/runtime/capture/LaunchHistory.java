package dev.cruller.runtime.capture;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Launch;
import dev.cruller.ir.KernelParameter;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.settings.Setting;
import dev.cruller.runtime.settings.SettingValues;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The latest launches of a test, each with a copy of the memory that it started with. Safe for several threads. */
public final class LaunchHistory {
    private static final int MOST_LAUNCHES = 256;

    /** Unless the user has set the size, copying is rationed: so much at once, and then a few hundredths of the time. */
    private static final long FREE_BYTES = 128L << 20;

    private static final long NANOS_PER_BYTE = 16;

    /** The bytes of an argument that the kernel may write, from where the parameter points. */
    public record Output(int parameter, long address, long size) {}

    /**
     * A launch.
     *
     * @param bytes what its copy takes, or would have
     * @param launch null if it was not kept
     */
    public record Entry(
            String kernel,
            List<Output> outputs,
            long bytes,
            @Nullable SavedLaunch launch) {}

    private final long room;
    private final boolean isRationed;
    private final long started = System.nanoTime();

    /** The oldest first. */
    private final List<Entry> entries = new ArrayList<>();

    private long held;
    private long copied;

    public LaunchHistory(SettingValues settings) {
        isRationed = !settings.isGiven(Setting.KEEP_LAUNCHES);
        long asked = settings.get(Setting.KEEP_LAUNCHES);
        room = isRationed ? Math.min(asked, Runtime.getRuntime().maxMemory() / 8) : asked;
    }

    /** Comes just before a launch runs. */
    public synchronized void add(Command.KernelLaunch command, Launch launch) {
        if (room == 0 || command.kernel().isBuiltIn()) {
            return;
        }
        long bytes = Snapshot.sizeOf(command);
        SavedLaunch saved = null;
        if (bytes <= room
                && (!isRationed || copied + bytes <= FREE_BYTES + (System.nanoTime() - started) / NANOS_PER_BYTE)) {
            makeRoom(bytes);
            copied += bytes;
            try {
                saved = new SavedLaunch(command, launch.checking(), SavedLaunch.HEAP);
                held += bytes;
            } catch (OutOfMemoryError e) {
                makeRoom(room);
            } catch (IllegalStateException _) {
                // Another thread has freed shared memory that this launch need not use, so it is only not kept.
            }
        }
        entries.add(new Entry(command.kernel().signature().name(), outputs(command, launch), bytes, saved));
        if (entries.size() > MOST_LAUNCHES) {
            drop(0);
            entries.removeFirst();
        }
    }

    private void makeRoom(long bytes) {
        for (int i = 0; i < entries.size() && held + bytes > room; i++) {
            drop(i);
        }
    }

    private void drop(int index) {
        Entry entry = entries.get(index);
        if (entry.launch() != null) {
            held -= entry.bytes();
            entries.set(index, new Entry(entry.kernel(), entry.outputs(), entry.bytes(), null));
        }
    }

    private static List<Output> outputs(Command.KernelLaunch command, Launch launch) {
        List<Output> outputs = new ArrayList<>();
        for (int i = 0; i < launch.arguments().size(); i++) {
            KernelParameter parameter =
                    command.kernel().signature().parameters().get(i);
            Argument argument = launch.arguments().get(i);
            MemorySegment bytes =
                    argument.memory().asSlice(argument instanceof Argument.Memory pointer ? pointer.offset() : 0);
            if (bytes.byteSize() > 0 && parameter.isWritable()) {
                outputs.add(new Output(i, bytes.address(), bytes.byteSize()));
            }
        }
        return outputs;
    }

    public synchronized List<Entry> newestFirst() {
        return List.copyOf(entries.reversed());
    }

    public synchronized void clear() {
        entries.clear();
        held = 0;
    }
}
