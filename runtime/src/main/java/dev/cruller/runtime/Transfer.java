package dev.cruller.runtime;

import dev.cruller.runtime.memory.Box;

/** The work of a command whose bytes are known before it runs. */
public sealed interface Transfer extends Work {
    /** Every read, write and copy. */
    record Copy(Box source, Box target) implements Transfer {
        @Override
        public void run(ClEvent event) {
            source.copyTo(target);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Nothing compares or changes the pattern.
    record Fill(Box target, byte[] pattern) implements Transfer {
        @Override
        public void run(ClEvent event) {
            target.fill(pattern);
        }
    }

    /** The host gets the object's own bytes, so nothing moves. */
    record Map(ClMemory memory, Box region, boolean forWriting) implements Transfer {
        @Override
        public void run(ClEvent event) {}
    }

    record Unmap(ClMemory memory, long address) implements Transfer {
        @Override
        public void run(ClEvent event) {}
    }
}
