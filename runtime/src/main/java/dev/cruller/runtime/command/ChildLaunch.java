package dev.cruller.runtime.command;

import dev.cruller.ir.Location;

/**
 * A launch that a kernel enqueued. Its kernel object is that of the host's launch, and its variant that of the block.
 *
 * @param depth 1 for a child of the host's launch, 2 for a child of that, and so on
 */
public record ChildLaunch(Command.KernelLaunch launch, Location enqueuedAt, int depth) {}
