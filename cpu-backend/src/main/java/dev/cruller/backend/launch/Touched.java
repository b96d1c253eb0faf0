package dev.cruller.backend.launch;

import java.lang.foreign.MemorySegment;

/**
 * The bytes of one allocation in global memory that a launch accessed.
 *
 * @param read by loads and atomic loads
 * @param written by plain stores
 * @param atomic by atomics that may write
 */
public record Touched(MemorySegment allocation, ByteFlags read, ByteFlags written, ByteFlags atomic) {}
