package dev.cruller.runtime.capture;

import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.ImageLayout;
import dev.cruller.runtime.objects.QueueHandle;
import dev.cruller.runtime.settings.Setting;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All of a captured launch but its program and the contents of its memory. Addresses are those of the process that
 * failed.
 *
 * @param settings those of {@link #SETTINGS} that were in force
 * @param profile the text of the device's profile; empty for Cruller's own
 * @param defaultQueue the device's default device queue, if it had one
 */
public record Manifest(
        String kernel,
        String failure,
        NdRange range,
        Map<String, String> settings,
        String profile,
        List<Block> blocks,
        List<Value> arguments,
        Value.@Nullable OnDeviceQueue defaultQueue) {
    /** The settings that bear on how a launch goes. None names a file, so a stranger's capture reads and writes none. */
    static final List<String> SETTINGS = Setting.all().stream()
            .filter(setting -> setting.topic() == Setting.Topic.LAUNCH || setting == Setting.CHECK)
            .map(Setting::name)
            .toList();

    /**
     * Memory that overlaps no other block. Only a variable of the program has a name.
     *
     * @param rights what the kernel may do with it through a pointer that is no argument
     */
    public record Block(Kind kind, long address, long size, String name, Checking.Rights rights) {
        /** Where the memory comes from. A constant has no contents in the file, since the program gives them. */
        public enum Kind {
            BUFFER,
            SVM,
            VARIABLE,
            CONSTANT
        }

        public boolean holds(long start, long length) {
            return start >= address && length >= 0 && start - address <= size - length;
        }
    }

    /** A kernel's argument. */
    public sealed interface Value {
        record Plain(String hex) implements Value {}

        record Local(long size) implements Value {}

        record Sampler(int bits) implements Value {}

        /** A device queue of a size in bytes. Values with the same number are one queue. */
        record OnDeviceQueue(long number, long size) implements Value {
            static @Nullable OnDeviceQueue of(@Nullable QueueHandle handle) {
                return handle == null ? null : new OnDeviceQueue(handle.number(), handle.size());
            }
        }

        record Null() implements Value {}

        /** A pointer, or a pipe, with the bounds that it had and its buffer's flags for kernel access. */
        record Pointer(long address, long size, long offset, long flags) implements Value {}

        record Image(long address, long flags, ClImageFormat format, ImageLayout shape) implements Value {}
    }
}
