package dev.cruller.frontend.builtin;

import dev.cruller.ir.Function;

/** Compiles the library's own source. The later stages supply it, since they depend on this package. */
public interface LibraryCompiler {
    /**
     * Compiles source that defines exactly one function, as OpenCL C 3.0 with every feature and no contraction. It may
     * declare {@code local} and {@code constant} variables. The function and its variables are {@code BUILT_IN} and
     * have no locations.
     *
     * @param scope the functions that the source may call
     * @throws IllegalStateException with the diagnostics, if the source has an error
     */
    Function compile(String fileName, String source, BuiltIns scope);
}
