package dev.cruller.runtime;

public final class ClPipe extends ClMemory {}
