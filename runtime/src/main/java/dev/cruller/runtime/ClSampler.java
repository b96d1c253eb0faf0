package dev.cruller.runtime;

public final class ClSampler extends ContextObject {}
