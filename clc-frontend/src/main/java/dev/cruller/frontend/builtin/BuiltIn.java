package dev.cruller.frontend.builtin;

import dev.cruller.frontend.types.CType;
import dev.cruller.ir.Function;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One overload of a built-in function. Any thread may use it. */
public abstract sealed class BuiltIn permits CompiledFunction, OperationFunction, ElementwiseFunction {
    private static final Map<Function, BuiltIn> BY_FUNCTION = new ConcurrentHashMap<>();

    private final OverloadSignature signature;
    private final Gate gate;
    private @Nullable Function function;

    BuiltIn(OverloadSignature signature, Gate gate) {
        this.signature = signature;
        this.gate = gate;
    }

    public final String name() {
        return signature.name();
    }

    public final CType result() {
        return signature.result();
    }

    /** A pipe of {@code void} stands for a pipe of any packet. */
    public final List<CType> parameters() {
        return signature.parameters();
    }

    /**
     * Whether a program may call it.
     *
     * @param version the OpenCL C version, such as 120
     * @param hasFeature whether an extension or an {@code __opencl_c_*} feature is there in that version
     */
    public final boolean isAvailable(int version, Predicate<String> hasFeature) {
        return gate.admits(signature, version, hasFeature);
    }

    /** The IR of exactly this signature. It is made once for the process, and nothing may change it. */
    public final synchronized Function function(LibraryCompiler compiler) {
        // A caller's lock is held while its callees are made. The library has no recursion, so locks form no cycle.
        if (function == null) {
            function = create(compiler);
            BY_FUNCTION.put(function, this);
        }
        return function;
    }

    /** The overload whose IR this is, if any. */
    static @Nullable BuiltIn of(Function function) {
        return BY_FUNCTION.get(function);
    }

    abstract Function create(LibraryCompiler compiler);

    final OverloadSignature signature() {
        return signature;
    }

    final Gate gate() {
        return gate;
    }

    @Override
    public final String toString() {
        return signature.toString();
    }
}
