package dev.cruller.runtime;

public final class ClBuffer extends ClMemory {}
