package dev.cruller.backend.launch;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The accesses of a family that are sure to come before some point, by their {@link FamilyHistory} times and the ranks of their
 * work-items. It never changes. Where it would grow long, it takes in more than is sure, so that a race may be missed but none is
 * made up.
 */
public final class Precedence {
    public static final Precedence NOTHING = new Precedence(List.of());

    private static final int MOST_SPANS = 64;

    /** All four bounds are included. */
    private record Span(long from, long to, long firstRank, long lastRank) {
        boolean holds(Span other) {
            return from <= other.from && other.to <= to && firstRank <= other.firstRank && other.lastRank <= lastRank;
        }

        boolean isOfAll() {
            return firstRank == 0 && lastRank == Long.MAX_VALUE;
        }
    }

    private final List<Span> spans;

    private Precedence(List<Span> spans) {
        this.spans = spans;
    }

    /** Numbers the work-items of a launch, group by group, from the linear ids of the group and of the work-item in it. */
    public static long rank(long group, int item) {
        return group * NdRange.MAX_GROUP_SIZE + item;
    }

    static Precedence ofItem(long from, long to, long rank) {
        return new Precedence(List.of(new Span(from, to, rank, rank)));
    }

    static Precedence ofGroup(long from, long to, long rank) {
        long first = rank - rank % NdRange.MAX_GROUP_SIZE;
        return new Precedence(List.of(new Span(from, to, first, first + NdRange.MAX_GROUP_SIZE - 1)));
    }

    static Precedence ofAll(long from, long to) {
        return new Precedence(List.of(new Span(from, to, 0, Long.MAX_VALUE)));
    }

    boolean includes(long time, long rank) {
        for (int i = spans.size() - 1; i >= 0; i--) {
            Span span = spans.get(i);
            if (span.from <= time && time <= span.to && span.firstRank <= rank && rank <= span.lastRank) {
                return true;
            }
        }
        return false;
    }

    public Precedence and(Precedence other) {
        if (spans.isEmpty() || other.spans.isEmpty()) {
            return spans.isEmpty() ? other : this;
        }
        List<Span> all = new ArrayList<>(spans);
        all.addAll(other.spans);
        all.sort(Comparator.comparingLong(Span::from)
                .thenComparingLong(Span::firstRank)
                .thenComparingLong(span -> -span.lastRank)
                .thenComparingLong(span -> -span.to));
        List<Span> kept = new ArrayList<>();
        for (Span span : all) {
            Span last = kept.isEmpty() ? null : kept.getLast();
            if (last != null && last.isOfAll() && span.isOfAll() && span.from <= last.to + 1) {
                kept.set(kept.size() - 1, new Span(last.from, Math.max(last.to, span.to), 0, Long.MAX_VALUE));
            } else if (last == null || !last.holds(span)) {
                kept.add(span);
            }
        }
        while (kept.size() > MOST_SPANS) {
            Span oldest = kept.removeFirst();
            kept.set(0, new Span(oldest.from, Math.max(oldest.to, kept.getFirst().to), 0, Long.MAX_VALUE));
        }
        return new Precedence(List.copyOf(kept));
    }
}
