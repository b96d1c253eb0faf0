package dev.cruller.backend.check;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.trace.TracedMemory;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Shows a debugger the memory of scalar code, with what the check of unset values knows of it. */
final class TracedGroupMemory implements TracedMemory {
    private final List<Part> parts = new ArrayList<>();
    private final GroupMemory memory;
    private final TaintedValues unset;

    /** Takes the number of copies that each private object has. */
    TracedGroupMemory(ObjectTable table, GroupMemory memory, TaintedValues unset, int copies) {
        this.memory = memory;
        this.unset = unset;
        for (int number = 0; number < table.size(); number++) {
            Variable variable = table.get(number);
            MemorySegment segment = memory.segment(number);
            long stride = segment.byteSize() / (variable.space() == Space.PRIVATE ? copies : 1);
            parts.add(new Part(number, variable, table.parameterOf(variable), segment, stride));
        }
    }

    @Override
    public List<Part> parts() {
        return parts;
    }

    @Override
    public int unsetBits(int object, int item, long offset) {
        return unset.unsetBits(object, item, offset);
    }

    @Override
    public long base(int object) {
        return memory.base(object, 0);
    }
}
