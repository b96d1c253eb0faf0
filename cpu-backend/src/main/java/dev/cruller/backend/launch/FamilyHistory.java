package dev.cruller.backend.launch;

import dev.cruller.ir.Location;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What the checks keep from one launch of a {@linkplain DeviceSide family} to the next: chiefly, the last write and a read of each word
 * of global memory. A time is the number of a launch, and below that the count of the enqueues and signals that the launch has made.
 * Safe for the threads of one launch.
 */
public final class FamilyHistory {
    private static final long TIMES_PER_LAUNCH = 1L << 32;
    private static final int PAGE_WORDS = 256;
    private static final int PAGE_COST = 2 * PAGE_WORDS * (Long.BYTES + Long.BYTES);
    /** Memory that is first used after these are taken is not followed. */
    private static final long MOST_PAGES = Runtime.getRuntime().maxMemory() / 8 / PAGE_COST;

    private static final int BYTE_BITS = Integer.BYTES;

    /** Whose earlier accesses a work-item may know of when it enqueues or signals, by the means that its kernel has. */
    public enum Reach {
        ITEM,
        /** The kernel has barriers. */
        GROUP,
        /** The kernel has atomics that can hand data over: ordered ones, or any after a fence or a barrier. */
        DEVICE
    }

    /** A launch, and where it was enqueued unless the host did that. */
    public record Member(String kernel, NdRange range, Location enqueuedAt) {}

    /** What many work-items may have done at one time and place. */
    public record Deed(
            Member member,
            long time,
            Location location,
            String verb,
            boolean writes,
            boolean isAtomic,
            boolean mayHandOver) {}

    /** An access of an earlier launch that nothing orders before a new one. */
    public record Rival(Deed deed, long rank, long address) {}

    /** A word has the slot for a write, and then the one for a read. Each has a rank above a bit for each byte. */
    private static final class Page {
        final @Nullable Deed[] deeds = new Deed[2 * PAGE_WORDS];
        final long[] marks = new long[2 * PAGE_WORDS];
    }

    private final Map<Long, Page> pages = new ConcurrentHashMap<>();
    private final Map<List<Long>, Touched> touched = new LinkedHashMap<>();
    private final AtomicLong time = new AtomicLong();
    private long start;
    private Member member;
    /** Null unless races are looked for, as nothing else needs to know what comes before what. */
    private volatile @Nullable Reach reach;

    private volatile Precedence known = Precedence.NOTHING;

    public FamilyHistory(Member first) {
        member = first;
    }

    /** Turns to the next launch, with all that is sure to come before it. */
    public void begin(Member next, Precedence before) {
        start += TIMES_PER_LAUNCH;
        time.set(start);
        member = next;
        known = before;
    }

    public void setReach(Reach reach) {
        this.reach = reach;
    }

    public Member member() {
        return member;
    }

    /** Whether an atomic write of the running launch may order other accesses. */
    public boolean mayHandOver() {
        return reach != Reach.ITEM;
    }

    public long time() {
        return time.get();
    }

    /** What the whole family has accessed, by the address and size of each allocation. Its user guards it. */
    public Map<List<Long>, Touched> touched() {
        return touched;
    }

    /** What comes before a work-item of the running launch enqueues a command or sets an event. */
    public Precedence signal(long rank) {
        long now = time.getAndIncrement();
        return known.and(
                switch (reach) {
                    case null -> Precedence.NOTHING;
                    case ITEM -> Precedence.ofItem(start, now, rank);
                    case GROUP -> Precedence.ofGroup(start, now, rank);
                    case DEVICE -> Precedence.ofAll(start, now);
                });
    }

    /** All that the work-group of a work-item does in the running launch. */
    public Precedence wholeGroup(long rank) {
        return reach == null ? Precedence.NOTHING : Precedence.ofGroup(start, start + TIMES_PER_LAUNCH - 1, rank);
    }

    /** All that the running launch does, and what comes before it. */
    public Precedence wholeLaunch() {
        return reach == null ? known : known.and(Precedence.ofAll(start, start + TIMES_PER_LAUNCH - 1));
    }

    /**
     * Records an access, and gives the first that it races with.
     *
     * @param changesNothing whether it writes the value that is there, and so is no rival to the last write
     */
    public @Nullable Rival access(Deed deed, long rank, long address, long size, boolean changesNothing) {
        if (deed.isAtomic() && deed.writes() && reach == Reach.GROUP) {
            reach = Reach.DEVICE;
        }
        Rival first = null;
        for (long at = address, end = address + size; at < end; at = (at | (Integer.BYTES - 1)) + 1) {
            long word = at / Integer.BYTES;
            Page page = page(word / PAGE_WORDS);
            if (page == null) {
                continue;
            }
            int skipped = (int) (at % Integer.BYTES);
            long bytes = ((1L << Math.min(end - at, Integer.BYTES - skipped)) - 1) << skipped;
            int slot = 2 * (int) (word % PAGE_WORDS);
            synchronized (page) {
                Rival writer = changesNothing ? null : rival(page, slot, deed, bytes, at);
                Rival reader = deed.writes() ? rival(page, slot + 1, deed, bytes, at) : null;
                first = first != null ? first : writer != null ? writer : reader;
                // A read that does not come before this one may yet be the rival of a later write.
                if (deed.writes() || !isUnordered(page, slot + 1)) {
                    page.deeds[deed.writes() ? slot : slot + 1] = deed;
                    page.marks[deed.writes() ? slot : slot + 1] = rank << BYTE_BITS | bytes;
                }
            }
        }
        return first;
    }

    private @Nullable Page page(long number) {
        Page page = pages.get(number);
        return page != null || pages.size() >= MOST_PAGES ? page : pages.computeIfAbsent(number, _ -> new Page());
    }

    private @Nullable Rival rival(Page page, int slot, Deed deed, long bytes, long address) {
        if (!(page.deeds[slot] instanceof Deed earlier)
                || (page.marks[slot] & bytes) == 0
                || !isUnordered(page, slot)) {
            return null;
        }
        if (!earlier.isAtomic() || !deed.isAtomic()) {
            return new Rival(earlier, page.marks[slot] >>> BYTE_BITS, address);
        }
        if (earlier.writes() && (earlier.mayHandOver() || reach == Reach.DEVICE)) {
            // Which data the atomic hands over is not followed from launch to launch.
            known = Precedence.ofAll(0, start - 1);
        }
        return null;
    }

    private boolean isUnordered(Page page, int slot) {
        return page.deeds[slot] instanceof Deed deed
                && deed.time() < start
                && !known.includes(deed.time(), page.marks[slot] >>> BYTE_BITS);
    }
}
