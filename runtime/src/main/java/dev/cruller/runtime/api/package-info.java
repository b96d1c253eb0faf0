/**
 * The one validation layer: a static method for each OpenCL call, with OpenCL's flags and codes. That of an enqueue call only makes its {@link dev.cruller.runtime.command.Command}, which {@link dev.cruller.runtime.api.Queues#enqueue} then takes.
 *
 * <p>Checks run in one order: queue, objects, shared context, ranges, access flags, wait list. A refused call throws
 * {@link dev.cruller.runtime.ClException} and changes nothing.
 *
 * <ul>
 *   <li>The caller owns one reference to each object that a call makes, the event of an enqueue call included.
 *   <li>Host memory is a segment that starts at the pointer and may be longer than needed, or {@code
 *       MemorySegment.NULL}.
 *   <li>A property list is as in C, with its closing zero, or empty for a null pointer.
 *   <li>Sizes and offsets are unsigned: a negative one is too large.
 * </ul>
 */
@NullMarked
package dev.cruller.runtime.api;

import org.jspecify.annotations.NullMarked;
