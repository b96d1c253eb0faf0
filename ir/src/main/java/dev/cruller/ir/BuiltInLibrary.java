package dev.cruller.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The built-in functions of OpenCL C, for a front end that does not know C's types. Any thread may use it. */
public interface BuiltInLibrary {
    /**
     * The overload with exactly these parameters, whatever version or extension it needs; null if there is none. The
     * library's own helpers are found too.
     *
     * @param parameterTypes as OpenCL C spells them: {@code uint}, {@code float4}, {@code global float4*},
     *     {@code generic atomic_int*}, {@code write_only image2d_t}, {@code read_only pipe}. A pointer with no address
     *     space is private, and neither {@code const} nor {@code volatile} counts.
     */
    @Nullable
    Function find(String name, List<String> parameterTypes);

    /** The OpenCL C name of one of the library's functions; empty for any other function. */
    String nameOf(Function function);

    /** Which of its name's overloads one of the library's functions is; -1 for a helper that only its own file sees. */
    int placeOf(Function builtIn);

    /** The overload at a place that {@link #placeOf} gave. */
    Function overload(String name, int place);

    /** The helper with the same parameters as a built-in function, whose name is that function's after a prefix. */
    @Nullable
    Function companion(String prefix, Function builtIn);

    /** Whether a function is a built-in one that computes with its numbers, and does not only move or choose them. */
    boolean isArithmetic(Function function);
}
