package dev.cruller.backend;

import dev.cruller.backend.launch.AddressMap;
import dev.cruller.frontend.ir.KernelSignature;
import dev.cruller.frontend.ir.Unit;

/** A linked unit with its program-scope variables. Safe for several threads. */
public final class CpuProgram implements AutoCloseable {
    public CpuProgram(Unit unit, AddressMap addresses) {}

    /** The same object for the same signature. It gets code when it first runs. */
    public CpuKernel kernel(KernelSignature signature) {
        throw new UnsupportedOperationException();
    }

    /** Takes the program's variables out of the address map. No kernel of it may be running. */
    @Override
    public void close() {}
}
