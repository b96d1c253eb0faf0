package dev.cruller.runtime;

import dev.cruller.backend.CpuKernel;
import dev.cruller.frontend.ir.KernelSignature;

public final class ClKernel extends ContextObject {
    public KernelSignature signature() {
        throw new UnsupportedOperationException();
    }

    public ClProgram program() {
        throw new UnsupportedOperationException();
    }

    public CpuKernel code() {
        throw new UnsupportedOperationException();
    }

}
