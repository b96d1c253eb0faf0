package dev.cruller.runtime.debug.value;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Element;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Memory as one work-item sees it while the launch is paused, with room for values that the debugger computes. */
public final class MemoryView {
    /** No real address is as high. */
    private static final long FIRST_TEMPORARY = 1L << 62;

    private static final int GAP = 64;
    private static final int LARGEST_TEMPORARY = 1 << 24;

    /** The bits of a scalar as an IR value holds them, and those of them that have no value. */
    public record Word(long bits, long unset) {}

    private final MemoryAreas areas;
    private final int item;
    private final TreeMap<Long, char[]> temporaries = new TreeMap<>();
    private long next = FIRST_TEMPORARY;

    public MemoryView(MemoryAreas areas, int item) {
        this.areas = areas;
        this.item = item;
    }

    public MemoryAreas areas() {
        return areas;
    }

    /** The address of new zeros. */
    public long allocate(long size) {
        if (size > LARGEST_TEMPORARY) {
            throw new DebugException("the value is larger than " + LARGEST_TEMPORARY + " bytes");
        }
        return hold(new char[(int) size]);
    }

    /** The address of some {@linkplain MemoryAreas#cell cells}. */
    public long hold(char[] cells) {
        long address = next;
        temporaries.put(address, cells);
        next += (cells.length / GAP + 2L) * GAP;
        return address;
    }

    /** A scalar or a pointer that lies in none of the launch's memory. */
    public Datum temporary(String name, DataLayout layout, Word value) {
        long address = allocate(layout.size());
        write(address, (int) layout.size(), value);
        return new Datum(name, layout, this, address);
    }

    public static boolean isTemporary(long address) {
        return address >= FIRST_TEMPORARY;
    }

    public Word read(long address, Element element) {
        long bits = 0;
        long unset = 0;
        for (int i = element.size() - 1; i >= 0; i--) {
            int cell = cell(address + i);
            bits = bits << Byte.SIZE | (cell & 0xff);
            unset = unset << Byte.SIZE | cell >> Byte.SIZE;
        }
        int spare = element == Element.U8 || element == Element.U16 ? 0 : Long.SIZE - Byte.SIZE * element.size();
        return new Word(bits << spare >> spare, unset << spare >> spare);
    }

    public void write(long address, int size, Word value) {
        for (int i = 0; i < size; i++) {
            int shift = Byte.SIZE * i;
            setCell(address + i, (int) ((value.bits() >> shift & 0xff) | (value.unset() >> shift & 0xff) << Byte.SIZE));
        }
    }

    public int cell(long address) {
        if (temporaryAt(address) instanceof Map.Entry<Long, char[]> held) {
            return held.getValue()[(int) (address - held.getKey())];
        }
        if (areas.find(address, 1) instanceof MemoryArea area) {
            return areas.cell(area, item, address);
        }
        throw new DebugException(address == 0 ? "the pointer is null" : "that lies outside every buffer and variable");
    }

    public void setCell(long address, int cell) {
        if (!(temporaryAt(address) instanceof Map.Entry<Long, char[]> held)) {
            throw cannotChange();
        }
        held.getValue()[(int) (address - held.getKey())] = (char) cell;
    }

    public static DebugException cannotChange() {
        return new DebugException("an expression cannot change the kernel's memory, since every replay must go alike");
    }

    private Map.@Nullable Entry<Long, char[]> temporaryAt(long address) {
        Map.Entry<Long, char[]> below = temporaries.floorEntry(address);
        return below != null && address - below.getKey() < below.getValue().length ? below : null;
    }
}
