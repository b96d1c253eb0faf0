package dev.cruller.backend.exec;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.check.ElementNames;
import dev.cruller.backend.check.GroupMemory;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.findings.FindingText;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The objects that a frame's work-items can reach, by number, and every access that generated code does not finish
 * on its own. Objects that are found by address get the numbers after the kernel's own.
 */
public final class Memory implements GroupMemory {
    /** Keeps an address just past one object out of the next, and aligns each for the widest vector. */
    private static final int GAP = 128;

    private static final int WIDEST_ACCESS = 128;
    private static final MemorySegment NOTHING = MemorySegment.NULL;
    private static final List<Detail.Image> IMAGE_PROPERTIES = List.of(Detail.Image.values());

    /** Where in the segment from {@link #resolve} the access goes. */
    public long position;

    /** For each object, where it starts. That of a private one is the first slot's. */
    public long[] addresses;

    /** The bytes that code may access without asking. An object whose lanes are interleaved has none. */
    public long[] sizes;

    /** The same, with none for any private object. */
    public long[] sharedSizes;

    /** The distance between two slots' copies. */
    public long[] strides;

    private final Frame frame;
    private final ObjectTable table;
    private final List<PlacedObject> objects = new ArrayList<>();
    private final IdentityHashMap<MemorySegment, Integer> found = new IdentityHashMap<>(0);
    private final @Nullable MemorySegment scratch;
    private int lastFound;

    /** Where tolerated violations go: reads to the first half, which stays zero, and writes to the second. */
    private MemorySegment nowhere = NOTHING;

    Memory(Frame frame) {
        this.frame = frame;
        this.table = frame.executable.kernel().objects();
        long needed = 0;
        for (int i = 0; i < table.size(); i++) {
            Variable variable = table.get(i);
            needed += padded(ownedSize(variable)) + Math.max(0, variable.alignment() - GAP);
        }
        scratch = needed == 0 ? null : ScratchPool.take(needed);
        addresses = new long[table.size()];
        sizes = new long[table.size()];
        sharedSizes = new long[table.size()];
        strides = new long[table.size()];
        long used = 0;
        for (int i = 0; i < table.size(); i++) {
            long owned = ownedSize(table.get(i));
            used += scratch == null
                    ? 0
                    : Math.floorMod(-(scratch.address() + used), table.get(i).alignment());
            PlacedObject object = place(i, scratch == null || owned < 0 ? NOTHING : scratch.asSlice(used, owned));
            used += padded(owned);
            add(object);
            frame.segments[i] = object.segment();
        }
    }

    /** The distance between two work-items' copies of a private variable. */
    public static long stride(Variable variable) {
        return Math.ceilDiv(Math.max(variable.size(), 1), variable.alignment()) * variable.alignment();
    }

    private static long padded(long size) {
        return size < 0 ? 0 : (size + 2 * GAP - 1) / GAP * GAP;
    }

    private @Nullable Argument argumentFor(Variable variable) {
        int parameter = table.parameterOf(variable);
        return parameter < 0 ? null : frame.invocation.launch.arguments().get(parameter);
    }

    /** The bytes that the frame provides for an object, or -1 if it lives elsewhere. */
    private long ownedSize(Variable variable) {
        Argument argument = argumentFor(variable);
        if (argument instanceof Argument.Local local) {
            return local.size();
        }
        if (argument instanceof Argument.Bytes bytes) {
            return bytes.value().byteSize();
        }
        if (variable.space() == Space.PRIVATE) {
            return stride(variable) * frame.slots;
        }
        return variable.space() == Space.LOCAL ? variable.size() : -1;
    }

    private PlacedObject place(int number, MemorySegment owned) {
        Variable variable = table.get(number);
        Argument argument = argumentFor(variable);
        if (variable.space() == Space.PRIVATE) {
            int column = frame.executable.kernel().uses().column(number);
            return new PlacedObject(variable.name(), Space.PRIVATE, owned, variable.size(), stride(variable), column);
        }
        MemorySegment segment = owned;
        if (argument instanceof Argument.Memory memory) {
            segment = memory.object();
        } else if (argument instanceof Argument.Image image) {
            segment = image.texels();
        } else if (argument instanceof Argument.Bytes bytes) {
            owned.copyFrom(bytes.value());
        } else if (variable.space() == Space.GLOBAL || variable.space() == Space.CONSTANT) {
            segment = frame.invocation.program.of(variable);
        }
        return PlacedObject.shared(variable.name(), variable.space(), segment);
    }

    @Override
    public MemorySegment segment(int object) {
        return objects.get(object).segment();
    }

    @Override
    public byte byteAt(int number, long offset, int lane) {
        PlacedObject object = objects.get(number);
        return object.segment()
                .get(ValueLayout.JAVA_BYTE, object.position(offset, frame.slot(), lane, frame.executable.lanes()));
    }

    /** Whether an address lies in private or local memory. */
    boolean isOwn(long address) {
        return scratch != null && address >= scratch.address() && address - scratch.address() < scratch.byteSize();
    }

    void release() {
        if (scratch != null) {
            ScratchPool.give(scratch);
        }
    }

    /** As {@link #resolve}, for direct code. */
    public long resolveAddress(int site, int object, long offset, int lane) {
        return resolve(site, object, offset, lane).address() + position;
    }

    /** Checks a load or store, and gives the segment for it. A tolerated violation gets zeros that nobody else sees. */
    public MemorySegment resolve(int site, int object, long offset, int lane) {
        Site at = frame.site(site);
        MemorySegment segment =
                reach(site, object, offset, ((Detail.Access) at.detail()).size(), at.op() == Op.STORE, lane);
        if (segment != null) {
            return segment;
        }
        if (nowhere.byteSize() == 0) {
            nowhere = Arena.ofAuto().allocate(2L * WIDEST_ACCESS * frame.executable.lanes(), Long.BYTES);
        }
        position = at.op() == Op.STORE ? nowhere.byteSize() / 2 : 0;
        return nowhere;
    }

    /** As {@link #resolve}, but gives null for a tolerated violation. */
    @Nullable
    MemorySegment reach(int site, int number, long offset, long length, boolean writes, int lane) {
        PlacedObject object = objects.get(number);
        if (object.holds(offset, length)) {
            position = object.position(offset, frame.slot(), lane, frame.executable.lanes());
            return object.segment();
        }
        // An address that belonged to nothing may have been moved back into an object since.
        int other = number == 0 ? locate(offset, lane) : 0;
        if (other != 0) {
            return reach(site, other, offset - base(other, lane), length, writes, lane);
        }
        Fault.Kind kind = writes ? Fault.Kind.INVALID_WRITE : Fault.Kind.INVALID_READ;
        String action = writes ? "writes " : "reads ";
        report(frame.fault(
                kind, site, lane, object.name(), offset, length, action + describeOutside(number, offset, length)));
        return null;
    }

    void report(Fault fault) {
        Consumer<Fault> tolerated = frame.invocation.launch.tolerated();
        if (tolerated == null) {
            throw new FaultException(fault);
        }
        tolerated.accept(fault);
    }

    PlacedObject object(int number) {
        return objects.get(number);
    }

    Argument.@Nullable Image image(int object) {
        return object < table.size() && argumentFor(table.get(object)) instanceof Argument.Image image ? image : null;
    }

    String name(int object) {
        return objects.get(object).name();
    }

    ElementNames names(int number) {
        return new ElementNames(
                table,
                number,
                segment(number).address(),
                frame.executable.kernel().signature(),
                frame.invocation.launch.arguments());
    }

    private String describeOutside(int number, long offset, long length) {
        if (number == 0) {
            return FindingText.counted(length, "byte") + " at address 0x" + Long.toHexString(offset)
                    + ", which is in no object";
        }
        ElementNames names = names(number);
        return names.covering(offset, length) + ", outside " + names.whole() + ", which "
                + (segment(number).address() != 0
                        ? "has " + names.size(objects.get(number).size())
                        : argumentFor(table.get(number)) instanceof Argument.Memory pointer && pointer.offset() != 0
                                ? "points into no buffer"
                                : "is null");
    }

    public void copy(int site, int target, long targetOffset, int source, long sourceOffset, long length, int lane) {
        MemorySegment from = reach(site, source, sourceOffset, length, false, lane);
        long fromPosition = position;
        MemorySegment to = reach(site, target, targetOffset, length, true, lane);
        if (from == null && to != null) {
            fill(site, target, targetOffset, 0, length, lane);
        } else if (from == null || to == null) {
            return;
        } else if (!isInterleaved(source) && !isInterleaved(target)) {
            MemorySegment.copy(from, fromPosition, to, position, length);
        } else {
            long toPosition = position;
            byte[] bytes = new byte[Math.toIntExact(length)];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = from.get(ValueLayout.JAVA_BYTE, fromPosition + distance(source, sourceOffset, i));
            }
            for (int i = 0; i < bytes.length; i++) {
                to.set(ValueLayout.JAVA_BYTE, toPosition + distance(target, targetOffset, i), bytes[i]);
            }
        }
    }

    public void fill(int site, int target, long offset, int value, long length, int lane) {
        MemorySegment to = reach(site, target, offset, length, true, lane);
        if (to != null && !isInterleaved(target)) {
            to.asSlice(position, length).fill((byte) value);
        } else if (to != null) {
            for (long i = 0; i < length; i++) {
                to.set(ValueLayout.JAVA_BYTE, position + distance(target, offset, i), (byte) value);
            }
        }
    }

    private boolean isInterleaved(int object) {
        return objects.get(object).column() != 0 && frame.executable.lanes() > 1;
    }

    /** How far in its segment a byte of an object lies from the one {@code step} before it. */
    private long distance(int number, long offset, long step) {
        PlacedObject object = objects.get(number);
        int lanes = frame.executable.lanes();
        return object.position(offset + step, 0, 0, lanes) - object.position(offset, 0, 0, lanes);
    }

    @Override
    public long base(int number, int lane) {
        PlacedObject object = objects.get(number);
        return object.segment().address() + (frame.slot() + lane) * object.stride();
    }

    /** The object that holds an address, or failing that ends at it; 0 if there is none. */
    public int locate(long address, int lane) {
        if (objects.get(lastFound).holds(address - base(lastFound, lane), 1) && lastFound >= table.size()) {
            return lastFound;
        }
        int best = 0;
        for (int number = 1; number < table.size(); number++) {
            // Arguments may be windows of one buffer, and an address does not say which it came from.
            if (!(argumentFor(table.get(number)) instanceof Argument.Memory)
                    && objects.get(number).holds(address - base(number, lane), 0)) {
                return number;
            }
            PlacedObject object = objects.get(number);
            if (object.segment().address() != 0
                    && object.holds(address - base(number, lane), 0)
                    && (best == 0 || object.size() > objects.get(best).size())) {
                best = number;
            }
        }
        MemorySegment allocation = frame.invocation.program.addresses().find(address);
        if (allocation == null || (best != 0 && objects.get(best).size() >= allocation.byteSize())) {
            return best;
        }
        lastFound = found.computeIfAbsent(allocation, this::add);
        return lastFound;
    }

    private int add(MemorySegment allocation) {
        if (frame.executable.direct()) {
            frame.invocation.hold(allocation);
        }
        return add(PlacedObject.shared("", Space.GLOBAL, allocation));
    }

    private int add(PlacedObject object) {
        int number = objects.size();
        if (number == addresses.length) {
            addresses = Arrays.copyOf(addresses, 2 * number);
            sizes = Arrays.copyOf(sizes, 2 * number);
            sharedSizes = Arrays.copyOf(sharedSizes, 2 * number);
            strides = Arrays.copyOf(strides, 2 * number);
        }
        objects.add(object);
        addresses[number] = object.segment().address();
        sizes[number] = isInterleaved(number) ? 0 : object.size();
        sharedSizes[number] = object.stride() == 0 ? object.size() : 0;
        strides[number] = object.stride();
        return number;
    }

    public int space(int object) {
        return (objects.get(object).segment().address() == 0
                        ? Space.GENERIC
                        : objects.get(object).space())
                .ordinal();
    }

    public long imageInfo(int object, int property) {
        if (!(image(object) instanceof Argument.Image image)) {
            return 0;
        }
        return image.get(IMAGE_PROPERTIES.get(property));
    }

    /** Reports an access outside an object that is kept in cells, and gives spare cells for it. */
    public int refuse(int site, int object, long offset, int lane) {
        Site at = frame.site(site);
        boolean writes = at.op() == Op.STORE;
        reach(site, object, offset, ((Detail.Access) at.detail()).size(), writes, lane);
        return frame.cells.spare(object, writes);
    }
}
