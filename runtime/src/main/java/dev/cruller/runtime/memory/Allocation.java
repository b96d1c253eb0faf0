package dev.cruller.runtime.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Memory from a {@link MemoryPool}.
 *
 * @param bytes exactly what was asked for
 * @param block the bytes and the gap after them
 * @param arena the arena that holds this block alone; null for a part of a slab
 */
public record Allocation(
        MemorySegment bytes, MemorySegment block, @Nullable Arena arena) {}
