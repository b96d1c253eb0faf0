package dev.cruller.frontend.typed;

/** A target of jumps, told from others by its identity. */
public final class Label {}
