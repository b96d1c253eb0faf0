package dev.cruller.runtime.objects;

import dev.cruller.runtime.site.CallSite;

/**
 * What is kept of a released object in a watched context, to explain a later use of its handle.
 *
 * @param name such as "a buffer of 64 bytes"
 */
public record ReleasedObject(
        String noun, String name, CallSite madeAt, CallSite releasedAt, ContextObserver observer) {}
