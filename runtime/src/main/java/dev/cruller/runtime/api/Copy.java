package dev.cruller.runtime.api;

import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.Work;
import dev.cruller.runtime.memory.Box;

/** The work of every transfer. */
record Copy(Box source, Box target) implements Work {
    @Override
    public void run(ClEvent event) {
        source.copyTo(target);
    }
}
