package dev.cruller.backend.check;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * The order that atomics and fences make: a release, and an acquire from the same atomic, order what came before the
 * one with what comes after the other.
 *
 * <p>Vector clocks for millions of work-items are out of reach, so knowledge is summed up in a token of one long: the
 * greatest clock in its high half, and a hashed set of atomics in its low half. An access is ordered before a work-item
 * if the token that its own work-item published, and the one that the other acquired, are both later than the access
 * and have an atomic in common. That may see order where there is none, but never misses any.
 */
final class AtomicOrdering {
    private static final int TABLE_BITS = 12;

    /** What work-groups hand to each other. */
    static final class Shared {
        /** For each group that released anything, the tokens of its work-items and then that of the whole group. */
        private final Map<Long, long[]> published = new ConcurrentHashMap<>();

        private @Nullable AtomicLongArray atomics;

        private synchronized AtomicLongArray atomics() {
            if (atomics == null) {
                atomics = new AtomicLongArray(1 << TABLE_BITS);
            }
            return atomics;
        }
    }

    private final CheckedGroup group;
    private final Clocks clocks;
    private final Shared shared;
    private final AtomicLongArray deviceAtomics;
    private final Long2LongOpenHashMap groupAtomics = new Long2LongOpenHashMap();
    private final long[] acquired;

    /** What relaxed loads have seen, which a fence will acquire. */
    private final long[] seen;

    /** The part of that which the work-group itself released. */
    private final long[] seenInGroup;

    private final long[] localFenced;
    private final long[] globalFenced;
    private final long[] deviceFenced;
    private final long[] localPublished;
    private long @Nullable [] globalPublished;
    private boolean isPublishedToDevice;

    AtomicOrdering(CheckedGroup group, Clocks clocks) {
        this.group = group;
        this.clocks = clocks;
        shared = group.checked.atomics;
        deviceAtomics = shared.atomics();
        acquired = new long[group.capacity];
        seen = new long[group.capacity];
        localFenced = new long[group.capacity];
        globalFenced = new long[group.capacity];
        deviceFenced = new long[group.capacity];
        seenInGroup = new long[group.capacity];
        localPublished = new long[group.capacity + 1];
    }

    void startGroup() {
        for (long[] tokens :
                List.of(acquired, seen, seenInGroup, localFenced, globalFenced, deviceFenced, localPublished)) {
            Arrays.fill(tokens, 0);
        }
        groupAtomics.clear();
        globalPublished = null;
        isPublishedToDevice = false;
    }

    private static long token(long clock, long atomic) {
        return clock == 0 ? 0 : Math.min(clock, Integer.MAX_VALUE) << Integer.SIZE | 1L << (hash(atomic) & 31);
    }

    private static long join(long a, long b) {
        return (Math.max(a, b) & -1L << Integer.SIZE) | ((a | b) & 0xffffffffL);
    }

    /** Neighbouring atomics, such as an array of locks, never collide. */
    private static int hash(long atomic) {
        return (int) (atomic >>> 2 ^ atomic >>> 7 ^ atomic >>> 14) & ((1 << TABLE_BITS) - 1);
    }

    void fence(int item, int flags, boolean acquires, boolean releases, boolean spansGroups) {
        if (acquires) {
            acquired[item] = join(acquired[item], spansGroups ? seen[item] : seenInGroup[item]);
        }
        if (releases) {
            long clock = clocks.tick(item);
            localFenced[item] = FencedMemory.LOCAL.isIn(flags) ? clock : localFenced[item];
            globalFenced[item] = FencedMemory.IMAGE.isIn(flags) ? clock : globalFenced[item];
            deviceFenced[item] = FencedMemory.IMAGE.isIn(flags) && spansGroups ? clock : deviceFenced[item];
        }
    }

    /** Publishes what a work-item's fences and barriers have covered, ahead of an atomic write. */
    void release(int item, long atomic, boolean toDevice) {
        long token = join(acquired[item], publish(localPublished, item, localFenced[item], FencedMemory.LOCAL, atomic));
        if (globalFenced[item] != 0 || clocks.passed(FencedMemory.IMAGE, item) != 0) {
            if (globalPublished == null) {
                globalPublished = new long[group.capacity + 1];
            }
            token = join(token, publish(globalPublished, item, globalFenced[item], FencedMemory.IMAGE, atomic));
        }
        if (token == 0) {
            return;
        }
        groupAtomics.put(atomic, join(groupAtomics.get(atomic), token));
        // Other work-groups learn nothing from a fence whose scope is this one.
        if (!toDevice
                || (deviceFenced[item] == 0 && clocks.passed(FencedMemory.IMAGE, item) == 0 && acquired[item] == 0)) {
            return;
        }
        if (globalPublished != null && !isPublishedToDevice) {
            shared.published.put(group.id, globalPublished);
            isPublishedToDevice = true;
        }
        long known = deviceAtomics.get(hash(atomic));
        if (join(known, token) != known) {
            deviceAtomics.accumulateAndGet(hash(atomic), token, AtomicOrdering::join);
        }
    }

    private long publish(long[] published, int item, long fenced, FencedMemory memory, long atomic) {
        long own = token(fenced, atomic);
        long all = token(clocks.passed(memory, item), atomic);
        published[item] = join(published[item], own);
        published[group.capacity] = join(published[group.capacity], all);
        return join(own, all);
    }

    /** Takes up what was released to an atomic that a work-item has just read. */
    void acquire(int item, long atomic, boolean fromDevice, boolean atOnce) {
        seenInGroup[item] = join(seenInGroup[item], groupAtomics.get(atomic));
        long[] into = atOnce ? acquired : seen;
        into[item] = join(join(into[item], groupAtomics.get(atomic)), fromDevice ? deviceAtomics.get(hash(atomic)) : 0);
    }

    /** After a barrier, its work-items know what any of them knew. */
    void share(int first, int end) {
        long token = 0;
        for (int item = first; item < end; item++) {
            token = join(token, join(acquired[item], seen[item]));
        }
        Arrays.fill(acquired, first, end, token);
    }

    boolean orders(long stamp, int item, FencedMemory memory) {
        Stamps stamps = group.checked.stamps;
        long known = acquired[item];
        long[] published = memory == FencedMemory.LOCAL
                ? localPublished
                : stamps.group(stamp) == group.id ? globalPublished : shared.published.get(stamps.group(stamp));
        if (published == null) {
            return false;
        }
        boolean copied = stamps.item(stamp) == stamps.copier;
        // An atomic write bears the clock that it publishes, and is itself before whatever acquires from it.
        long clock = copied ? 0 : stamps.clock(stamp) - (Stamps.kind(stamp) == Stamps.ATOMIC_WRITE ? 1 : 0);
        return covers(published[group.capacity], known, clock)
                || (!copied && covers(published[stamps.item(stamp)], known, clock));
    }

    private static boolean covers(long published, long known, long clock) {
        return Math.min(published, known) >>> Integer.SIZE > clock && (int) (published & known) != 0;
    }
}
