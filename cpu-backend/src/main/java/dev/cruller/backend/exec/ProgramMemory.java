package dev.cruller.backend.exec;

import dev.cruller.backend.launch.AddressMap;
import dev.cruller.ir.Variable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Map;

/** The global and constant variables of a program. Each gets its memory and its first value when first needed. */
public final class ProgramMemory {
    private static final int GAP = 128;

    private final AddressMap addresses;
    private final Map<Variable, MemorySegment> segments = new HashMap<>();

    public ProgramMemory(AddressMap addresses) {
        this.addresses = addresses;
    }

    AddressMap addresses() {
        return addresses;
    }

    public synchronized MemorySegment of(Variable variable) {
        MemorySegment segment = segments.get(variable);
        if (segment != null) {
            return segment;
        }
        segment = Arena.ofAuto()
                .allocate(variable.size() + GAP, Math.max(variable.alignment(), GAP))
                .asSlice(0, variable.size());
        segments.put(variable, segment);
        addresses.add(segment);
        if (variable.contents() instanceof byte[] contents) {
            segment.copyFrom(MemorySegment.ofArray(contents));
        }
        for (Variable.Relocation relocation : variable.relocations()) {
            long address = of(relocation.target()).address() + relocation.addend();
            segment.set(ValueLayout.JAVA_LONG_UNALIGNED, relocation.offset(), address);
        }
        return segment;
    }

    public synchronized void release() {
        segments.values().forEach(addresses::remove);
        segments.clear();
    }
}
