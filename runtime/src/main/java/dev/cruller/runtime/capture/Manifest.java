package dev.cruller.runtime.capture;

import dev.cruller.backend.launch.NdRange;
import dev.cruller.runtime.ImageFormat;
import dev.cruller.runtime.ImageShape;
import java.util.List;
import java.util.Map;

/**
 * All of a captured launch but its program and the contents of its memory. Addresses are those of the process that
 * failed.
 *
 * @param settings those of {@link #SETTINGS} that were in force
 * @param profile the text of the device's profile; empty for Cruller's own
 */
public record Manifest(
        String kernel,
        String failure,
        NdRange range,
        Map<String, String> settings,
        String profile,
        List<Block> blocks,
        List<Value> arguments) {
    /** The settings that bear on how a launch goes. None names a file, so a stranger's capture reads and writes none. */
    static final List<String> SETTINGS =
            List.of("code", "bounds", "threads", "hide", "device-type", "schedule", "time-limit", "check");

    /** Memory that overlaps no other block. Only a variable of the program has a name. */
    public record Block(Kind kind, long address, long size, String name) {
        /** Where the memory comes from. A constant has no contents in the file, since the program gives them. */
        public enum Kind {
            BUFFER,
            SVM,
            VARIABLE,
            CONSTANT
        }

        boolean holds(long start, long length) {
            return start >= address && length >= 0 && start - address <= size - length;
        }
    }

    /** A kernel's argument. */
    public sealed interface Value {
        record Plain(String hex) implements Value {}

        record Local(long size) implements Value {}

        record Sampler(int bits) implements Value {}

        record Null() implements Value {}

        /** A pointer, or a pipe, with the bounds that it had and its buffer's flags for kernel access. */
        record Pointer(long address, long size, long offset, long flags) implements Value {}

        record Image(long address, long flags, ImageFormat format, ImageShape shape) implements Value {}
    }
}
