package dev.cruller.runtime.api;

import dev.cruller.backend.launch.Extent;

/** Where a rectangle lies in linear memory. The origin's x is in bytes, and a pitch of zero means tightly packed. */
public record Placement(Extent origin, long rowPitch, long slicePitch) {}
