/**
 * The parts of HotSpot that generated code calls directly where the JVM allows it: raw loads and stores, and the
 * intrinsics behind the Vector API. The JDK's public wrappers of these cost the JIT compiler several times as much as
 * the work itself does.
 */
@NullMarked
package dev.cruller.backend.hotspot;

import org.jspecify.annotations.NullMarked;
