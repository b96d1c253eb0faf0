package dev.cruller.runtime;

import dev.cruller.report.CallSite;

/**
 * What is kept of a released object in a watched context, to explain a later use of its handle.
 *
 * @param name such as "a buffer of 64 bytes"
 */
public record Remains(String noun, String name, CallSite madeAt, CallSite releasedAt, Watcher watcher) {}
