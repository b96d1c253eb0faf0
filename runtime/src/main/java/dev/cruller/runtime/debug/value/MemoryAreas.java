package dev.cruller.runtime.debug.value;

import dev.cruller.backend.launch.SetBytes;
import dev.cruller.backend.launch.UnsetParts;
import dev.cruller.backend.trace.TracedMemory;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All the memory that a work-group can reach, or only the global memory while none is running. */
public final class MemoryAreas {
    private final List<MemoryArea> all;
    private final List<@Nullable MemoryArea> byNumber = new ArrayList<>();
    private final SetBytes setBytes;
    private final @Nullable TracedMemory group;

    public MemoryAreas(List<MemoryArea> global, SetBytes setBytes) {
        this(global, setBytes, null);
    }

    private MemoryAreas(List<MemoryArea> global, SetBytes setBytes, @Nullable TracedMemory group) {
        this.all = new ArrayList<>(global);
        this.setBytes = setBytes;
        this.group = group;
    }

    /** This global memory, with the private and local memory of a group. */
    public MemoryAreas with(TracedMemory memory, List<KernelParameter> parameters) {
        MemoryAreas more = new MemoryAreas(all, setBytes, memory);
        for (TracedMemory.Part part : memory.parts()) {
            MemoryArea area = all.stream()
                    .filter(global ->
                            global.segment().address() == part.segment().address()
                                    && global.name().equals(part.variable().name()))
                    .findFirst()
                    .orElse(null);
            if (area == null && part.segment().byteSize() > 0) {
                area = ofGroup(part, parameters);
                more.all.add(area);
            }
            more.byNumber.add(area);
        }
        return more;
    }

    private static MemoryArea ofGroup(TracedMemory.Part part, List<KernelParameter> parameters) {
        Variable variable = part.variable();
        boolean isLocalArgument = part.parameter() >= 0 && variable.space() == Space.LOCAL;
        DataLayout layout = isLocalArgument ? elementOf(parameters.get(part.parameter())) : variable.layout();
        return new MemoryArea(
                layout == null || variable.linkage() == Linkage.BUILT_IN ? "" : variable.name(),
                variable.space(),
                part.segment(),
                part.stride(),
                layout == null ? DataLayout.Scalar.UCHAR : layout,
                isLocalArgument || layout == null ? 0 : -1,
                part.number());
    }

    /** What a parameter points to, which is bytes if it does not say. */
    public static DataLayout elementOf(KernelParameter parameter) {
        return parameter.layout() instanceof DataLayout layout && layout.size() > 0 ? layout : DataLayout.Scalar.UCHAR;
    }

    public @Nullable MemoryArea find(long address, long size) {
        for (MemoryArea area : all) {
            if (area.holds(address, size)) {
                return area;
            }
        }
        return null;
    }

    /** The area of an access that the running code makes to one of its objects; null if it is out of bounds. */
    public @Nullable MemoryArea accessed(int object, long address, long size) {
        if (object < byNumber.size() && byNumber.get(object) instanceof MemoryArea area) {
            return area.holds(address, size) ? area : null;
        }
        return find(address, size);
    }

    /** Whether an object of the running code lies in global memory. */
    public boolean isGlobal(int object) {
        return object >= byNumber.size() || (byNumber.get(object) instanceof MemoryArea area && area.isGlobal());
    }

    /** One that is not global, by its number. */
    public MemoryArea numbered(int number) {
        return Objects.requireNonNull(byNumber.get(number));
    }

    /** The byte at an address, with its unset bits in the next eight. */
    public int cell(MemoryArea area, int item, long address) {
        long position = address - area.segment().address();
        int unset;
        if (group != null && (area.space() == Space.PRIVATE || area.space() == Space.LOCAL)) {
            unset = group.unsetBits(area.number(), item, area.offsetOf(address));
        } else {
            MemorySegment one = area.segment().asSlice(position, 1);
            unset = setBytes.areSet(one)
                    ? 0
                    : setBytes.partsOf(one).at(address) instanceof UnsetParts.Part part ? part.bits() : 0xff;
        }
        return (area.segment().get(ValueLayout.JAVA_BYTE, position) & 0xff) | unset << Byte.SIZE;
    }
}
