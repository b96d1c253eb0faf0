package dev.cruller.backend.exec;

import dev.cruller.backend.jvm.AssembledClasses;
import dev.cruller.backend.lower.LoweredKernel;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/**
 * One kind of code for a kernel, with the room that its frames need.
 *
 * @param lanes the work-items that run together; 1 for scalar code
 * @param scratch the lengths of the frame's scratch arrays
 * @param perItem the values that each work-item keeps across barriers
 * @param perGroup the values that the group keeps across barriers
 * @param cells for each object, the size of its elements if it has {@link Cells}; otherwise zero
 * @param direct whether the code reaches memory by raw addresses
 */
public record Executable(
        LoweredKernel kernel,
        AssembledClasses<RegionCode> classes,
        int lanes,
        List<Site> sites,
        Counts scratch,
        Counts perItem,
        int perGroup,
        IntList cells,
        IntList patterns,
        boolean direct) {

    /** A number for each of the JVM's types. */
    public record Counts(int ints, int longs, int floats, int doubles, int references) {}

    public RegionCode code() {
        return classes.instance();
    }
}
