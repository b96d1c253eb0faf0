package dev.cruller.backend.pipeline;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.ir.Function;
import java.util.List;

/** The steps of the pipeline at which checks are put into a kernel. Each works in place. */
public interface Instrumentation {
    /** Changes nothing. */
    Instrumentation NONE = new Instrumentation() {};

    /** Takes a copy of a function of the program, as it was written. */
    default void markSource(Function function) {}

    /** Takes a function at the last moment when it shows its unset values. */
    default void markUnset(Function function) {}

    /** Takes the optimised kernel and the functions of the program that it still calls, with their pointers split. */
    default void watch(Function kernel, List<Function> callees, ObjectTable objects) {}
}
