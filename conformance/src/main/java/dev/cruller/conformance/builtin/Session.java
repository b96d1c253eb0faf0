package dev.cruller.conformance.builtin;

import dev.cruller.conformance.opencl.ChosenDevice;
import java.lang.foreign.Arena;

public final class Session {
    Session(ChosenDevice device, Arena arena) {}
    void releaseAll() {}
}
