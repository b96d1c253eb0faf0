package dev.cruller.frontend.builtin;

import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.types.CType;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One overload of a built-in function. Any thread may use it. */
public abstract sealed class BuiltIn permits CompiledFunction, OperationFunction, ElementwiseFunction {
    private final Signature signature;
    private final Gate gate;
    private @Nullable Function function;

    BuiltIn(Signature signature, Gate gate) {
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
        }
        return function;
    }

    abstract Function create(LibraryCompiler compiler);

    final Signature signature() {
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
