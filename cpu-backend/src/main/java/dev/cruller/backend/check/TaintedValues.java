package dev.cruller.backend.check;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.backend.launch.UnsetParts;
import dev.cruller.backend.launch.ValueOrigin;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Follows unset and undefined values through memory and calls, and reports those that are used. */
final class TaintedValues {
    private static final long ALL_BITS = -1;

    private final CheckedGroup group;
    private final IntFunction<CheckedObject> objects;
    /** By the number of the object; null where no byte has been tainted yet. */
    private final @Nullable ScratchOrigins[] scratch;

    private final List<CheckedObject> local = new ArrayList<>();
    private final Map<Long, UnsetParts.Part> leftParts = new HashMap<>();
    private final IdentityHashMap<ValueOrigin, Integer> inherited = new IdentityHashMap<>(0);
    private final int items;
    private final int lanes;

    /** The bits that the origin of the last {@link #loadByte} concerns. */
    private int byteBits;

    /** Takes the lanes that run together, or zero if all work-items of a group have private memory at once. */
    TaintedValues(CheckedGroup group, IntFunction<CheckedObject> objects, ObjectTable table, int lanes) {
        this.group = group;
        this.objects = objects;
        this.lanes = lanes;
        items = lanes == 0 ? group.capacity : 0;
        scratch = new ScratchOrigins[table.size()];
        for (int number = 0; number < table.size() && group.checked.plan.has(Check.UNSET); number++) {
            if (table.get(number).space() == Space.LOCAL && table.get(number).linkage() != Linkage.BUILT_IN) {
                local.add(objects.apply(number));
            }
        }
    }

    void startGroup() {
        for (CheckedObject object : local) {
            scratchOf(object).refresh(object.padding());
        }
    }

    private ScratchOrigins scratchOf(CheckedObject object) {
        return scratch[object.number] instanceof ScratchOrigins known ? known : addScratch(object);
    }

    private ScratchOrigins addScratch(CheckedObject object) {
        int size = Math.toIntExact(object.size);
        ScratchOrigins made = object.isLocal ? new ScratchOrigins(size, 0, 0) : new ScratchOrigins(size, items, lanes);
        scratch[object.number] = made;
        return made;
    }

    /** Whether a private or local object has any tainted byte. */
    boolean isTainted(int object) {
        return object < scratch.length && scratch[object] instanceof ScratchOrigins known && !known.isSound();
    }

    /** Whether a private or local object has no tainted byte in a range, which is all that most loads need to know. */
    boolean isSoundScratch(int item, int object, long offset, int size, int lane) {
        return object < scratch.length
                && scratch[object] instanceof ScratchOrigins known
                && known.holds(offset, size)
                && known.isSound(known.index(item, lane, offset), size);
    }

    /** Makes a range sound if it lies in a private or local object that has had a tainted byte, and says if it does. */
    boolean makeScratchSound(int item, int object, long offset, long size, int lane) {
        if (object < scratch.length && scratch[object] instanceof ScratchOrigins known && known.holds(offset, size)) {
            known.makeSound(known.index(item, lane, offset), (int) size);
            return true;
        }
        return false;
    }

    /** Takes the number of the origin that the read itself is, if nothing had written the bytes. */
    int loadOrigin(int read, int item, CheckedObject object, long offset, int size, int lane) {
        if (object.setBytes == null) {
            return isTainted(object.number) ? loadScratch(read, item, object, offset, size, lane) : 0;
        }
        int origin = 0;
        if (!object.setBytes.all(object.address + offset, size)) {
            for (int i = 0; i < size; i++) {
                origin = Math.max(origin, loadByte(read, item, object, offset + i, lane));
            }
        }
        return origin;
    }

    /** The bytes of an element mostly have one origin, which is then worked out once. */
    private int loadScratch(int read, int item, CheckedObject object, long offset, int size, int lane) {
        ScratchOrigins known = scratchOf(object);
        int index = known.index(item, lane, offset);
        int origin = 0;
        int last = 0;
        for (int i = known.isSound(index, size) ? size : 0; i < size; i++) {
            int held = known.origin(index + i);
            if (held != 0 && held != last && !object.isPadding(offset + i)) {
                last = held;
                origin = Math.max(origin, held == ScratchOrigins.FRESH ? Origins.unset(read, object.number) : held);
            }
        }
        return origin;
    }

    /** Only for an element that has an origin. */
    long loadBits(int item, CheckedObject object, long offset, int size, int lane) {
        long bits = 0;
        for (int i = 0; i < size; i++) {
            bits |= loadByte(0, item, object, offset + i, lane) == 0 ? 0 : (long) byteBits << (Byte.SIZE * i);
        }
        return bits;
    }

    /** The bits of a byte that have no value, in scalar code. One that differs by device has a value. */
    int unsetBits(int object, int item, long offset) {
        int origin = loadByte(0, item, objects.apply(object), offset, 0);
        boolean isFresh = origin == Origins.unset(0, object);
        return origin != 0 && (isFresh || check(origin) == Check.UNSET) ? byteBits : 0;
    }

    /** Padding counts as set. */
    private int loadByte(int read, int item, CheckedObject object, long offset, int lane) {
        int origin = 0;
        if (object.setBytes instanceof ByteFlags set) {
            if (!set.all(object.address + offset, 1)) {
                UnsetParts.Part part = Objects.requireNonNull(object.unsetParts).at(object.address + offset);
                byteBits = part == null ? 0xff : part.bits();
                origin = part == null
                        ? ScratchOrigins.FRESH
                        : Origins.unset(inherited.computeIfAbsent(part.origin(), group.checked::inherit));
            }
        } else if (isTainted(object.number)) {
            ScratchOrigins known = scratchOf(object);
            int index = known.index(item, lane, offset);
            origin = known.origin(index);
            byteBits = known.bits(index);
        }
        if (origin == 0 || object.isPadding(offset)) {
            return 0;
        }
        return origin == ScratchOrigins.FRESH ? Origins.unset(read, object.number) : origin;
    }

    /**
     * Global memory is output, so a tainted value is reported there, and counts as sound from then on. Only what is a mere
     * copy of the unset part of something larger stays unset instead.
     */
    void store(
            int point,
            int item,
            CheckedObject object,
            long offset,
            int size,
            int origin,
            long bits,
            boolean isPart,
            int lane) {
        if (object.space == Space.PRIVATE || object.isLocal) {
            if (origin == 0) {
                makeScratchSound(item, object.number, offset, size, lane);
            } else {
                ScratchOrigins known = scratchOf(object);
                int index = known.index(item, lane, offset);
                known.taint(index, size, origin, bits);
                if (size == object.size) {
                    // Nothing may ever write the padding of a variable, and then all its loads would have to ask.
                    object.padding().forEachListed(size, gap -> known.makeSound(index + gap, 1));
                }
            }
            return;
        }
        for (int i = 0; i < size && origin != 0 && !object.isLibrarys; i++) {
            int own = (int) (bits >> (Byte.SIZE * i)) & 0xff;
            if (own == 0 || object.isPadding(offset + i)) {
                continue;
            }
            if (isPart && (origin & Origins.COPIED) != 0) {
                leaveUnset(object, offset + i, origin, own);
            } else {
                if (isNew(point, origin)) {
                    report(
                            point,
                            item,
                            "writes " + adjective(origin) + " value to " + object.describe(offset),
                            object,
                            origin);
                }
                return;
            }
        }
    }

    private void leaveUnset(CheckedObject object, long offset, int origin, int bits) {
        if (object.setBytes instanceof ByteFlags set) {
            UnsetParts.Part part = leftParts.computeIfAbsent(
                    ((long) origin << Byte.SIZE) | bits, _ -> new UnsetParts.Part(lasting(origin), bits));
            Objects.requireNonNull(object.unsetParts).put(object.address + offset, part);
            set.mark(object.address + offset, 1, false);
        }
    }

    /** Why a byte of a struct that a block captures has no value; null if it has one. */
    UnsetParts.@Nullable Part captured(int item, CheckedObject object, long offset, int lane) {
        int origin = loadByte(0, item, object, offset, lane);
        return captured(origin, byteBits);
    }

    /** The same for a byte with an origin and the bits that this concerns. A harmless overflow counts as a value. */
    UnsetParts.@Nullable Part captured(int origin, int bits) {
        return (origin & Origins.GRAVE) == 0 || bits == 0 ? null : new UnsetParts.Part(source(origin), bits);
    }

    /** An origin in a form that means the same after this launch. */
    private ValueOrigin lasting(int origin) {
        ValueOrigin source = source(origin);
        return source.place() != null
                ? source
                : new ValueOrigin(
                        source.check(),
                        source.location(),
                        source.text() + ", and kernel " + group.checked.kernel.title()
                                + " left it unset in global memory",
                        group.checked.checking.places().apply(source.location()));
    }

    void copy(
            int point,
            int read,
            int item,
            CheckedObject to,
            long toOffset,
            CheckedObject from,
            long fromOffset,
            int size,
            int lane) {
        if (loadOrigin(read, item, from, fromOffset, size, lane) == 0) {
            store(point, item, to, toOffset, size, 0, ALL_BITS, false, lane);
            return;
        }
        boolean isPartlySet = false;
        for (int i = 0; i < size && !isPartlySet; i++) {
            isPartlySet = loadByte(read, item, from, fromOffset + i, lane) == 0 && !from.isPadding(fromOffset + i);
        }
        boolean backward = to == from && toOffset > fromOffset;
        for (int step = 0; step < size; step++) {
            int i = backward ? size - 1 - step : step;
            int origin = loadByte(read, item, from, fromOffset + i, lane);
            store(point, item, to, toOffset + i, 1, origin, byteBits, isPartlySet, lane);
        }
    }

    /** The point's text has a place for the adjective. */
    void use(int point, int item, int origin) {
        if (isNew(point, origin)) {
            report(point, item, group.point(point).text().formatted(adjective(origin)), null, origin);
        }
    }

    private Check check(int origin) {
        return (origin & Origins.GRAVE) == 0
                ? Check.BENIGN_VALUES
                : group.checked.origin(Origins.number(origin)).check();
    }

    private String adjective(int origin) {
        return switch (check(origin)) {
            case UNSET -> "an unset";
            case VALUES -> "a device-dependent";
            default -> "an undefined";
        };
    }

    private boolean isNew(int point, int origin) {
        return group.isNew(check(origin), point, Origins.number(origin));
    }

    /** An origin without words of its own is a read. */
    private ValueOrigin source(int origin) {
        ValueOrigin source = group.checked.origin(Origins.number(origin));
        if (!source.text().isEmpty()) {
            return source;
        }
        String read = Origins.object(origin) == 0
                ? "memory"
                : objects.apply(Origins.object(origin)).describe();
        String text = "it was read here from a part of " + read + " that nothing had written";
        return new ValueOrigin(source.check(), source.location(), text);
    }

    private void report(int point, int item, String description, @Nullable CheckedObject target, int origin) {
        ValueOrigin source = source(origin);
        CheckedObject read = Origins.object(origin) == 0 ? null : objects.apply(Origins.object(origin));
        group.report(
                check(origin),
                point,
                item,
                read != null ? read.name : target == null ? "" : target.name,
                description,
                new Violation.Related(source.location(), null, source.text(), source.place(), read == null));
    }
}
