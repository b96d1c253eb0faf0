package dev.cruller.runtime.intel;

import dev.cruller.runtime.ContextObject;

public final class ClAccelerator extends ContextObject {}
