package dev.cruller.backend;

import dev.cruller.backend.cache.CacheEntry;
import dev.cruller.backend.cache.ExternalReferences;
import dev.cruller.backend.dispatch.CodeTarget;
import dev.cruller.backend.exec.ProgramMemory;
import dev.cruller.backend.instrument.SourceCounts;
import dev.cruller.backend.launch.AddressMap;
import dev.cruller.backend.launch.CodeSettings;
import dev.cruller.backend.launch.Counts;
import dev.cruller.backend.pipeline.Instrumentation;
import dev.cruller.backend.pipeline.Pipeline;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Variable;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A linked unit with its program-scope variables. Safe for several threads. */
public final class CpuProgram implements AutoCloseable {
    final Pipeline pipeline;
    final ProgramMemory memory;
    final boolean specialises;
    final CodeTarget target;
    final boolean hasBlocks;

    private final Unit unit;
    private final CodeSettings settings;
    private final @Nullable ProgramCache cache;
    private final Map<Function, CpuKernel> kernels = new ConcurrentHashMap<>();

    public CpuProgram(Unit unit, AddressMap addresses, CodeSettings settings, @Nullable ProgramCache cache) {
        this(unit, addresses, settings, cache, settings.optimises(), CodeTarget.ofThisJvm(), Pipeline.Observer.NONE);
    }

    CpuProgram(
            Unit unit,
            AddressMap addresses,
            CodeSettings settings,
            @Nullable ProgramCache cache,
            boolean specialises,
            CodeTarget target,
            Pipeline.Observer observer) {
        this.specialises = specialises;
        this.pipeline = new Pipeline(settings, Instrumentation.NONE, observer);
        this.memory = new ProgramMemory(addresses);
        this.target = target;
        this.unit = unit;
        this.settings = settings;
        this.cache = cache;
        List<List<Variable>> variables = cache == null ? List.of() : cache.variables();
        boolean anyBlock = false;
        for (int i = 0; i < unit.kernels().size(); i++) {
            KernelSignature signature = unit.kernels().get(i);
            anyBlock |= signature.isBlock();
            kernels.put(
                    signature.function(),
                    new CpuKernel(this, signature, variables.isEmpty() ? null : variables.get(i)));
        }
        hasBlocks = anyBlock;
    }

    /** Looks in the cache for something that was made from this program. Null if there is no cache. */
    <T> @Nullable CacheEntry<T> find(List<?> key, Class<T> type, Predicate<T> suits) {
        if (cache == null) {
            return null;
        }
        List<Object> parts = new ArrayList<>(unit.kernels());
        parts.addAll(unit.functions());
        parts.addAll(unit.variables());
        return cache.cache()
                .find(
                        List.of(cache.stamp(), settings, target, specialises ? 1 : 0, key),
                        type,
                        new ExternalReferences(settings.library(), parts),
                        suits);
    }

    /** The same object for the same signature. It gets code when it first runs. */
    public CpuKernel kernel(KernelSignature signature) {
        return kernel(signature.function());
    }

    CpuKernel kernel(Function function) {
        return Objects.requireNonNull(kernels.get(function), "the kernel is of another program");
    }

    /** Tells kernels apart, which the names of blocks may not. */
    int numberOf(KernelSignature signature) {
        return unit.kernels().stream().map(KernelSignature::function).toList().indexOf(signature.function());
    }

    /** The lines and branches of all a unit's functions, with counts of zero. */
    public static Counts countsOf(Unit unit) {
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
