package dev.cruller.backend.check;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.Touched;
import dev.cruller.backend.launch.UnsetParts;
import dev.cruller.findings.Check;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Location;
import dev.cruller.ir.MemoryModel;
import dev.cruller.ir.Space;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Watches the work-groups that one thread runs. Instrumented code calls each {@link MonitorHook}. In them, a {@code point}
 * is the number of a {@link SourcePoint}, an {@code item} the linear local id of the work-item, and an {@code origin} says
 * where an unset or undefined value came from, as {@link Origins} packs it. Each takes the work-item's lane last.
 */
public final class Monitor implements AutoCloseable {
    private static final int ALL_MEMORY = -1;
    private static final List<Detail.Barrier> BARRIERS = List.of(Detail.Barrier.values());

    private final CheckedLaunch checked;
    private final ObjectTable table;
    private final GroupMemory memory;
    private final CheckedGroup group;
    private final HappensBefore ordering;
    private final Races races;
    private final @Nullable FamilyRaces family;
    private final TaintedValues tainted;
    private final Barriers barriers;
    private final DeclarationChecks declarations;
    private final ImageAccesses images;
    private final UniformArguments uniforms;
    private final StampPages localPages = new StampPages();
    private final long[] counts;
    private final int lanes;
    private final @Nullable TracedGroupMemory traced;
    private @Nullable CheckedObject[] objects;
    private int[] passedOrigins = {};
    private long[] passedBits = {};

    /** Takes {@code overlap} to say whether all work-items of a group are in progress at once. */
    public Monitor(CheckedLaunch checked, ObjectTable table, GroupMemory memory, int lanes, boolean overlap) {
        this.checked = checked;
        this.table = table;
        this.memory = memory;
        this.lanes = lanes;
        objects = new CheckedObject[table.size()];
        counts = new long[checked.counterCount()];
        group = new CheckedGroup(checked);
        ordering = new HappensBefore(group);
        races = new Races(group, ordering, lanes == 1);
        family = checked.family == null ? null : new FamilyRaces(group, checked.family);
        tainted = new TaintedValues(group, this::object, table, overlap ? 0 : lanes);
        traced = checked.tracer == null
                ? null
                : new TracedGroupMemory(table, memory, tainted, overlap ? group.capacity : 1);
        declarations = new DeclarationChecks(group);
        images = new ImageAccesses(group);
        uniforms = new UniformArguments(group);
        barriers = new Barriers(group, ordering, images);
    }

    public void startGroup(long[] id, int items) {
        NdRange range = checked.launch.range();
        group.id = (id[2] * range.groups(1) + id[1]) * range.groups(0) + id[0];
        group.items = items;
        ordering.startGroup();
        tainted.startGroup();
        if (checked.tracer != null && traced != null) {
            checked.tracer.startGroup(id, traced);
        }
        images.startGroup();
        uniforms.startGroup();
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
        checked.add(counts);
        for (CheckedObject object : objects) {
            if (object != null && object.touched != null) {
                checked.add(object.touched);
            }
        }
    }

    private CheckedObject object(int number) {
        CheckedObject known = number < objects.length ? objects[number] : null;
        return known != null ? known : meet(number);
    }

    private CheckedObject meet(int number) {
        CheckedObject object = new CheckedObject(checked, table, number, memory.segment(number), localPages);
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

    private void access(int point, int item, CheckedObject object, long offset, long size, int kind) {
        if (object.holds(offset, size)) {
            note(point, item, object, offset, size, kind);
            if (object.mayRace) {
                if (family != null) {
                    family.access(point, item, object, offset, size, kind);
                }
                races.access(point, item, object, offset, size, kind);
            }
        }
    }

    /** One element of a store. */
    public void write(int point, int item, int object, long offset, int size, long bits, int lane) {
        CheckedObject target = object(object);
        if (target.holds(offset, size)) {
            note(point, item, target, offset, size, Stamps.WRITE);
            if (target.mayRace) {
                if (family != null) {
                    family.write(point, item, target, memory.segment(object), offset, size, bits);
                }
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
        CheckedObject target = object(to);
        CheckedObject source = object(from);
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
                bits |= (memory.byteAt(from, fromOffset + done + i, lane) & 0xffL) << (Byte.SIZE * i);
            }
            write(point, item, to, toOffset + done, step, bits, lane);
        }
    }

    /** This and the next are for accesses that cannot race. */
    public void readAlone(int point, int item, int object, long offset, long size, int lane) {
        CheckedObject source = object(object);
        if (source.holds(offset, size)) {
            note(point, item, source, offset, size, Stamps.READ);
        }
    }

    public void writeAlone(int point, int item, int object, long offset, long size, int isAtomic, int lane) {
        CheckedObject target = object(object);
        if (target.holds(offset, size)) {
            note(point, item, target, offset, size, isAtomic == 0 ? Stamps.WRITE : Stamps.ATOMIC_WRITE);
        }
    }

    /** Whether the hooks of a read have anything to do for an object in this launch. */
    public int watchesReads(int object, int lane) {
        CheckedObject source = object(object);
        return source.mayRace || source.touched != null || !source.rights.allowsReading() ? 1 : 0;
    }

    /** The same for a write. */
    public int watchesWrites(int object, int lane) {
        CheckedObject target = object(object);
        return target.mayRace || target.touched != null || !target.rights.allowsWriting() || target.setBytes != null
                ? 1
                : 0;
    }

    private static int step(long offset, long size) {
        return (int) Long.lowestOneBit(offset | size | Long.BYTES);
    }

    private void note(int point, int item, CheckedObject object, long offset, long size, int kind) {
        boolean writes = kind == Stamps.WRITE || kind == Stamps.ATOMIC_WRITE;
        if (object.rights != Checking.Rights.READ_WRITE
                && !(writes ? object.rights.allowsWriting() : object.rights.allowsReading())) {
            refuse(point, item, object, offset, writes);
        }
        if (writes && object.setBytes instanceof ByteFlags set) {
            set.mark(object.address + offset, size, true);
        }
        if (object.touched instanceof Touched touched) {
            ByteFlags flags = !writes ? touched.read() : kind == Stamps.WRITE ? touched.written() : touched.atomic();
            flags.raiseAlone(object.address + offset, size);
        }
    }

    private void refuse(int point, int item, CheckedObject object, long offset, boolean writes) {
        if (group.isNew(Check.ACCESS, point, point)) {
            String rule = object.rights == Checking.Rights.NONE
                    ? "neither an argument nor declared with clSetKernelExecInfo"
                    : object.space == Space.CONSTANT ? "constant" : writes ? "read-only" : "write-only";
            String deed = group.point(point).text() + " " + object.describe(offset);
            group.report(Check.ACCESS, point, item, object.name, deed + ", which is " + rule, null);
        }
    }

    /** Called only for an access that is misaligned. The point's size is the alignment. */
    public void misaligned(int point, int item, int object, long offset, int lane) {
        declarations.misaligned(point, item, object(object), offset);
    }

    /** Called only if the object may be declared with less alignment than the point's size. */
    public void underaligned(int point, int item, int object, long offset, int lane) {
        declarations.underaligned(point, item, object(object), offset);
    }

    /** Called only for an index outside the array at an offset, whose bounds have a number in the plan. */
    public void indexOutside(int point, int item, int object, long offset, long index, int bounds, int lane) {
        declarations.indexOutside(point, item, object(object), offset, index, checked.plan.bounds(bounds));
    }

    /** This and the next are for arguments that may share memory which one must have to itself. */
    public void readShared(int point, int item, int object, long offset, long size, int lane) {
        accessShared(point, item, object(object), offset, size, false);
    }

    public void writeShared(int point, int item, int object, long offset, long size, int lane) {
        accessShared(point, item, object(object), offset, size, true);
    }

    private void accessShared(int point, int item, CheckedObject object, long offset, long size, boolean writes) {
        if (object.holds(offset, size) && checked.sharedArguments instanceof SharedArguments shared) {
            shared.access(group, point, item, object, offset, size, writes);
        }
    }

    // Images and groups.

    /** The call has a number in the plan. */
    public void accessImage(
            int point, int item, int object, int call, int sampler, double x, double y, double z, int lane) {
        images.access(point, item, object(object), checked.plan.imageCall(call), sampler, new double[] {x, y, z});
    }

    public void fenceImages(int item, int flags, int lane) {
        images.fence(item, flags);
    }

    /** {@code among} is the ordinal of a {@link Detail.Barrier}. */
    public void giveUniform(int point, int item, int among, long value, long active, int lane) {
        uniforms.give(point, item, BARRIERS.get(among), value, active);
    }

    // Calls that were not inlined. All lanes make them together.

    public void enterCall(int point, int lane) {
        group.calls.push(point);
    }

    public void leaveCall(int lane) {
        group.calls.popInt();
    }

    /** Adds the calls under way to a location. */
    public Location withCalls(Location location) {
        return group.withCalls(location);
    }

    // Order.

    public void fence(int item, int flags, int order, int scope, int lane) {
        ordering.atomics()
                .fence(
                        item,
                        flags,
                        MemoryModel.acquires(order),
                        MemoryModel.releases(order),
                        MemoryModel.spansGroups(scope));
    }

    /** Comes before an atomic write. */
    public void release(int item, int object, long offset, int order, int scope, int lane) {
        CheckedObject atomic = object(object);
        if (atomic.isLibrarys) {
            return;
        }
        ordering.atomics().fence(item, ALL_MEMORY, false, MemoryModel.releases(order), MemoryModel.spansGroups(scope));
        ordering.atomics().release(item, atomic.address + offset, !atomic.isLocal && MemoryModel.spansGroups(scope));
    }

    /** Comes after an atomic read. */
    public void acquire(int item, int object, long offset, int order, int scope, int lane) {
        CheckedObject atomic = object(object);
        boolean fromDevice = !atomic.isLocal && MemoryModel.spansGroups(scope);
        ordering.atomics().acquire(item, atomic.address + offset, fromDevice, MemoryModel.acquires(order));
    }

    public long startCopy(
            int point,
            int item,
            long event,
            int to,
            long toOffset,
            int from,
            long fromOffset,
            long count,
            long stride,
            int lane) {
        return ordering.copies()
                .start(point, item, event, stride, new long[] {to, toOffset, from, fromOffset, count, stride, event});
    }

    public void endCopy(int item, int lane) {
        ordering.copies().end(item);
    }

    public void awaitCopies(int point, int item, long event, int lane) {
        ordering.copies().await(point, item, event);
    }

    // Unset and undefined values. The hooks of a write come after it.

    /** Whether a private or local object has any tainted byte, in any work-item's copy. */
    public int isTainted(int object, int lane) {
        return tainted.isTainted(object) ? 1 : 0;
    }

    /** Whether a global object may have an unset byte at any time in this launch. */
    public int hasUnset(int object, int lane) {
        return object(object).setBytes != null ? 1 : 0;
    }

    public int loadOrigin(int read, int item, int object, long offset, int size, int lane) {
        if (tainted.isSoundScratch(item, object, offset, size, lane)) {
            return 0;
        }
        CheckedObject source = object(object);
        return source.holds(offset, size) ? tainted.loadOrigin(read, item, source, offset, size, lane) : 0;
    }

    public long loadBits(int item, int object, long offset, int size, int lane) {
        return tainted.loadBits(item, object(object), offset, size, lane);
    }

    /** Takes the offset of a sound part of the struct or vector that the element belongs to, or else -1. */
    public void storeOrigin(
            int point, int item, int object, long offset, long size, int origin, long bits, long soundPart, int lane) {
        if (origin == 0 && tainted.makeScratchSound(item, object, offset, size, lane)) {
            return;
        }
        CheckedObject target = object(object);
        if (target.holds(offset, size)) {
            boolean isPart = soundPart >= 0 && !target.isPadding(soundPart);
            tainted.store(point, item, target, offset, (int) size, origin, bits, isPart, lane);
        }
    }

    public void copyOrigins(
            int point, int read, int item, int to, long toOffset, int from, long fromOffset, long size, int lane) {
        if (!object(from).holds(fromOffset, size)) {
            storeOrigin(point, item, to, toOffset, size, 0, 0, -1, lane);
        } else if (object(to).holds(toOffset, size)) {
            tainted.copy(point, read, item, object(to), toOffset, object(from), fromOffset, (int) size, lane);
        }
    }

    /** Called only for a value that has an origin. */
    public void useTainted(int point, int item, int origin, int lane) {
        tainted.use(point, item, origin);
    }

    /** Hands the origin and the bits of an argument or a result across a call. */
    public void passOrigin(int index, int origin, long bits, int lane) {
        if (passedOrigins.length <= index * lanes) {
            passedOrigins = Arrays.copyOf(passedOrigins, (index + 1) * lanes);
            passedBits = Arrays.copyOf(passedBits, passedOrigins.length);
        }
        passedOrigins[index * lanes + lane] = origin;
        passedBits[index * lanes + lane] = bits;
    }

    public int takeOrigin(int index, int lane) {
        return passedOrigins[index * lanes + lane];
    }

    public long takeBits(int index, int lane) {
        return passedBits[index * lanes + lane];
    }

    /** Why a byte of a number that an enqueue was passed as its operand with an index has no value; null if it has one. */
    public UnsetParts.@Nullable Part capturedInNumber(int index, int place, int lane) {
        return checked.plan.has(Check.UNSET)
                ? tainted.captured(takeOrigin(index, lane), (int) (takeBits(index, lane) >> (Byte.SIZE * place)) & 0xff)
                : null;
    }

    /** The same for a byte of a struct. */
    public UnsetParts.@Nullable Part capturedInMemory(int item, int object, long offset, int lane) {
        return checked.plan.has(Check.UNSET) ? tainted.captured(item, object(object), offset, lane) : null;
    }

    // Counts.

    public void count(int counter, long amount, int lane) {
        counts[counter] += amount;
    }

    // Debugging.

    public void trace(int point, int item, int object, long offset, long size, int lane) {
        Objects.requireNonNull(checked.tracer).at(point, item, object, offset, size);
    }
}
