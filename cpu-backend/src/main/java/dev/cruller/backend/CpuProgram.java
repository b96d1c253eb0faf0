package dev.cruller.backend;

import dev.cruller.backend.dispatch.VectorSupport;
import dev.cruller.backend.exec.ProgramMemory;
import dev.cruller.backend.instrument.SourceCounts;
import dev.cruller.backend.launch.AddressMap;
import dev.cruller.backend.launch.Counts;
import dev.cruller.backend.pass.Pipeline;
import dev.cruller.backend.pass.Templates;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.KernelSignature;
import dev.cruller.frontend.ir.Unit;
import dev.cruller.frontend.ir.Variable;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;

/** A linked unit with its program-scope variables. Safe for several threads. */
public final class CpuProgram implements AutoCloseable {
    final Templates templates;
    final ProgramMemory memory;
    final boolean specialises;
    final IntSupplier vectorBits;
    final Pipeline.Observer observer;

    private final Unit unit;
    private final Map<Function, CpuKernel> kernels = new ConcurrentHashMap<>();

    public CpuProgram(Unit unit, AddressMap addresses, boolean optimises) {
        this(unit, addresses, optimises, optimises, VectorSupport::preferredBits, Pipeline.Observer.NONE);
    }

    CpuProgram(
            Unit unit,
            AddressMap addresses,
            boolean optimises,
            boolean specialises,
            IntSupplier vectorBits,
            Pipeline.Observer observer) {
        this.specialises = specialises;
        this.templates = new Templates(optimises);
        this.memory = new ProgramMemory(addresses);
        this.vectorBits = vectorBits;
        this.observer = observer;
        this.unit = unit;
        for (KernelSignature signature : unit.kernels()) {
            kernels.put(signature.function(), new CpuKernel(this, signature));
        }
    }

    /** The same object for the same signature. It gets code when it first runs. */
    public CpuKernel kernel(KernelSignature signature) {
        return Objects.requireNonNull(kernels.get(signature.function()), "the kernel is of another program");
    }

    /** The lines and branches of all the program's functions, with counts of zero. */
    public Counts counts() {
        return SourceCounts.none(unit.functions());
    }

    /** The bytes of one of the unit's variables. */
    public MemorySegment memoryOf(Variable variable) {
        return memory.of(variable);
    }

    /** Takes the program's variables out of the address map. No kernel of it may be running. */
    @Override
    public void close() {
        memory.release();
    }
}
