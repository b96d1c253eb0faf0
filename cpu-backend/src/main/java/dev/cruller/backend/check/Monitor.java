package dev.cruller.backend.check;

import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.backend.launch.Check;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.Touched;
import dev.cruller.frontend.ir.Space;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Watches the work-groups that one thread runs. Instrumented code calls the hooks by name. In them, a {@code point}
 * is the number of a {@link Point}, an {@code item} the linear local id of the work-item, and an {@code origin} says
 * where an unset value came from, as {@link Origins} packs it. Each takes the work-item's lane last.
 */
public final class Monitor implements AutoCloseable {
    private static final int ALL_MEMORY = -1;

    private final Watch watch;
    private final ObjectTable table;
    private final Surroundings surroundings;
    private final Group group;
    private final Ordering ordering;
    private final Races races;
    private final UnsetValues unset;
    private final Barriers barriers;
    private final Pages localPages = new Pages();
    private final long[] counts;
    private final int lanes;
    private @Nullable Watched[] objects;
    private int[] passed = {};

    /** Takes {@code overlap} to say whether all work-items of a group are in progress at once. */
    public Monitor(Watch watch, ObjectTable table, Surroundings surroundings, int lanes, boolean overlap) {
        this.watch = watch;
        this.table = table;
        this.surroundings = surroundings;
        this.lanes = lanes;
        objects = new Watched[table.size()];
        counts = new long[watch.counterCount()];
        group = new Group(watch);
        ordering = new Ordering(group);
        races = new Races(group, ordering);
        barriers = new Barriers(group, ordering);
        unset = new UnsetValues(group, this::object, table, overlap ? 0 : lanes);
    }

    public void startGroup(long[] id, int items) {
        NdRange range = watch.launch.range();
        group.id = (id[2] * range.groups(1) + id[1]) * range.groups(0) + id[0];
        group.items = items;
        ordering.startGroup();
        unset.startGroup();
    }

    public void endGroup() {
        ordering.endGroup();
    }

    public Barriers barriers() {
        return barriers;
    }

    @Override
    public void close() {
        localPages.recycle();
        watch.add(counts);
    }

    private Watched object(int number) {
        Watched known = number < objects.length ? objects[number] : null;
        return known != null ? known : meet(number);
    }

    private Watched meet(int number) {
        Watched object = new Watched(watch, table, number, surroundings.segment(number), localPages);
        objects = number < objects.length ? objects : Arrays.copyOf(objects, 2 * number);
        objects[number] = object;
        return object;
    }

    // Accesses. Each hook comes before its access, except that for the write of a compare-and-exchange.

    public void read(int point, int item, int object, long offset, long size, int lane) {
        access(point, item, object(object), offset, size, Stamps.READ);
    }

    public void readAtomically(int point, int item, int object, long offset, long size, int lane) {
        access(point, item, object(object), offset, size, Stamps.ATOMIC_READ);
    }

    public void writeAtomically(int point, int item, int object, long offset, long size, int lane) {
        access(point, item, object(object), offset, size, Stamps.ATOMIC_WRITE);
    }

    private void access(int point, int item, Watched object, long offset, long size, int kind) {
        if (object.holds(offset, size)) {
            note(point, item, object, offset, size, kind);
            if (object.mayRace) {
                races.access(point, item, object, offset, size, kind);
            }
        }
    }

    /** One element of a store. */
    public void write(int point, int item, int object, long offset, int size, long bits, int lane) {
        Watched target = object(object);
        if (target.holds(offset, size)) {
            note(point, item, target, offset, size, Stamps.WRITE);
            if (target.mayRace) {
                races.write(point, item, target, offset, size, bits);
            }
        }
    }

    public void fill(int point, int item, int object, long offset, int value, long size, int lane) {
        long bits = (value & 0xffL) * 0x0101010101010101L;
        for (long done = 0; done < size && object(object).holds(offset, size); done += step(offset, size)) {
            write(point, item, object, offset + done, step(offset, size), bits, lane);
        }
    }

    /** The writing half of a copy. */
    public void copy(int point, int item, int to, long toOffset, int from, long fromOffset, long size, int lane) {
        Watched target = object(to);
        Watched source = object(from);
        // Races.write stores its value early, which must not change what the copy is about to read.
        boolean overlap = Math.abs(target.address + toOffset - source.address - fromOffset) < size;
        if (!target.mayRace || !target.holds(toOffset, size) || !source.holds(fromOffset, size) || overlap) {
            access(point, item, target, toOffset, size, Stamps.WRITE);
            return;
        }
        int step = step(toOffset, size);
        for (long done = 0; done < size; done += step) {
            long bits = 0;
            for (int i = 0; i < step; i++) {
                bits |= (surroundings.byteAt(from, fromOffset + done + i, lane) & 0xffL) << (Byte.SIZE * i);
            }
            write(point, item, to, toOffset + done, step, bits, lane);
        }
    }

    private static int step(long offset, long size) {
        return (int) Long.lowestOneBit(offset | size | Long.BYTES);
    }

    private void note(int point, int item, Watched object, long offset, long size, int kind) {
        boolean writes = kind == Stamps.WRITE || kind == Stamps.ATOMIC_WRITE;
        if (object.rights == (writes ? Checking.Rights.READ_ONLY : Checking.Rights.WRITE_ONLY)) {
            refuse(point, item, object, offset, writes);
        }
        if (writes && object.setBytes instanceof ByteFlags set) {
            set.mark(object.address + offset, size, true);
        }
        if (object.touched instanceof Touched touched) {
            ByteFlags flags = !writes ? touched.read() : kind == Stamps.WRITE ? touched.written() : touched.atomic();
            flags.mark(object.address + offset, size, true);
        }
    }

    private void refuse(int point, int item, Watched object, long offset, boolean writes) {
        if (group.isNew(Check.ACCESS_RIGHTS, point, point)) {
            String rule = object.space == Space.CONSTANT ? "constant" : writes ? "read-only" : "write-only";
            String deed = group.point(point).text() + " " + object.describe(offset);
            group.report(Check.ACCESS_RIGHTS, point, item, object.name, deed + ", which is " + rule, null);
        }
    }

    /** Called only for an access that is misaligned. The point's size is the alignment. */
    public void misaligned(int point, int item, int object, long offset, int lane) {
        Watched target = object(object);
        if (target.holds(offset, 1) && target.memory != Fenced.IMAGE && group.isNew(Check.MISALIGNED, point, point)) {
            Point at = group.point(point);
            String description = at.text() + " " + target.describe(offset) + " as a type that must be aligned to "
                    + at.size() + " bytes";
            group.report(Check.MISALIGNED, point, item, target.name, description, null);
        }
    }

    // Order.

    public void fence(int item, int flags, int order, int lane) {
        ordering.handovers().fence(item, flags, MemoryOrder.acquires(order), MemoryOrder.releases(order));
    }

    /** Comes before an atomic write. */
    public void release(int item, int object, long offset, int order, int scope, int lane) {
        Watched atomic = object(object);
        ordering.handovers().fence(item, ALL_MEMORY, false, MemoryOrder.releases(order));
        ordering.handovers().release(item, atomic.address + offset, !atomic.isLocal && MemoryOrder.spansGroups(scope));
    }

    /** Comes after an atomic read. */
    public void acquire(int item, int object, long offset, int order, int scope, int lane) {
        Watched atomic = object(object);
        boolean fromDevice = !atomic.isLocal && MemoryOrder.spansGroups(scope);
        ordering.handovers().acquire(item, atomic.address + offset, fromDevice, MemoryOrder.acquires(order));
    }

    public long startCopy(
            int item,
            int point,
            int to,
            long toOffset,
            int from,
            long fromOffset,
            long count,
            long stride,
            long event,
            int lane) {
        return ordering.copies()
                .start(point, item, event, new long[] {to, toOffset, from, fromOffset, count, stride, event});
    }

    public void endCopy(int item, int lane) {
        ordering.copies().end(item);
    }

    public void awaitCopies(int item, long event, int lane) {
        ordering.copies().await(item, event);
    }

    // Unset values.

    /** Whether a private or local object has any unset byte, in any work-item's copy. */
    public int hasUnset(int object, int lane) {
        return unset.hasUnset(object) ? 1 : 0;
    }

    public int loadOrigin(int point, int item, int object, long offset, int size, int lane) {
        Watched source = object(object);
        return source.holds(offset, size) ? unset.load(point, item, source, offset, size, lane) : 0;
    }

    public void storeOrigin(int point, int item, int object, long offset, long size, int origin, int lane) {
        Watched target = object(object);
        if (target.holds(offset, size)) {
            unset.store(point, item, target, offset, (int) size, origin, lane);
        }
    }

    public void copyOrigins(
            int point, int item, int to, long toOffset, int from, long fromOffset, long size, int lane) {
        if (!object(from).holds(fromOffset, size)) {
            storeOrigin(point, item, to, toOffset, size, 0, lane);
        } else if (object(to).holds(toOffset, size)) {
            unset.copy(point, item, object(to), toOffset, object(from), fromOffset, (int) size, lane);
        }
    }

    /** Called only for a value that is unset. */
    public void useUnset(int point, int item, int origin, int lane) {
        unset.use(point, item, origin);
    }

    /** Hands the origin of an argument or a result across a call. */
    public void passOrigin(int index, int origin, int lane) {
        if (passed.length <= index * lanes) {
            passed = Arrays.copyOf(passed, (index + 1) * lanes);
        }
        passed[index * lanes + lane] = origin;
    }

    public int takeOrigin(int index, int lane) {
        return passed[index * lanes + lane];
    }

    // Counts.

    public void count(int counter, long amount, int lane) {
        counts[counter] += amount;
    }
}
