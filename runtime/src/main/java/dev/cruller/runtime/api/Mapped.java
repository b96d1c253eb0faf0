package dev.cruller.runtime.api;

import dev.cruller.runtime.ClEvent;
import java.lang.foreign.MemorySegment;

/** What a map command gives. The pitches are zero for a buffer. */
public record Mapped(MemorySegment bytes, long rowPitch, long slicePitch, ClEvent event) {}
