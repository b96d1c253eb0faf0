package dev.cruller.backend.footprint;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bytes of its object that an access may reach in one launch, for each work-item. */
final class Footprint {
    private static final int MOST_OFFSETS = 32;

    private final Domain domain;
    private final @Nullable LinearForm offset;
    private final long size;

    /** Without an offset, it may reach any. */
    Footprint(Domain domain, @Nullable LinearForm offset, long size) {
        this.domain = domain;
        this.offset = offset;
        this.size = size;
    }

    long size() {
        return size;
    }

    /** All the offsets that it may have, or null if they cannot be told or are too many. */
    long @Nullable [] offsets() {
        if (domain.isEmpty() || offset == null) {
            return domain.isEmpty() ? new long[0] : null;
        }
        long[] offsets = {domain.least(offset)};
        for (int i = 0; i < offset.unknowns(); i++) {
            long steps = offset.factor(i) == 0 ? 0 : domain.high[i] - domain.low[i];
            if (steps >= MOST_OFFSETS / offsets.length) {
                return null;
            }
            int known = offsets.length;
            offsets = Arrays.copyOf(offsets, known * ((int) steps + 1));
            for (int at = known; at < offsets.length; at++) {
                offsets[at] = offsets[at - known] + Math.abs(offset.factor(i));
            }
        }
        return offsets;
    }

    /** The same access, where its offset says nothing since the other one may be in another object. */
    Footprint anywhere() {
        return new Footprint(domain, null, size);
    }

    /** Whether two accesses can meet at a byte only if one work-item makes both. */
    boolean avoids(Footprint other, boolean inOneGroup) {
        try {
            for (int d = 0; d < 3; d++) {
                if (!agrees(other, Domain.GLOBAL_ID + d)
                        && !(agrees(other, Domain.LOCAL_ID + d)
                                && (inOneGroup || agrees(other, Domain.GROUP_ID + d)))) {
                    return domain.isEmpty() || other.domain.isEmpty() || liesBelow(other) || other.liesBelow(this);
                }
            }
            return true;
        } catch (ArithmeticException tooLarge) {
            return false;
        }
    }

    private boolean liesBelow(Footprint other) {
        return offset != null
                && other.offset != null
                && Math.addExact(domain.greatest(offset), size) <= other.domain.least(other.offset);
    }

    /**
     * Whether the two meet only where an id is the same in both. The unknowns with a longer stride than the id's move an
     * access by multiples of some period, and those with a shorter one keep it within some span. So the stride times the
     * difference of the ids would have to equal a difference of the spans, but for whole periods.
     */
    private boolean agrees(Footprint other, int id) {
        long leastApart = domain.low[id] - other.domain.high[id];
        long mostApart = domain.high[id] - other.domain.low[id];
        if (leastApart == 0 && mostApart == 0) {
            return true;
        }
        if (offset == null || other.offset == null || offset.factor(id) != other.offset.factor(id)) {
            return false;
        }
        long stride = offset.factor(id);
        Rest own = rest(offset, id);
        Rest others = other.rest(other.offset, id);
        Rest gap = new Rest(
                Math.subtractExact(others.first, own.last),
                Math.subtractExact(others.last, own.first),
                commonDivisor(own.period, others.period));
        return !gap.meets(stride, Math.max(leastApart, 1), mostApart)
                && !gap.meets(stride, leastApart, Math.min(mostApart, -1));
    }

    /** The numbers from the first to the last, and those that differ from them by whole periods. */
    private record Rest(long first, long last, long period) {
        /** Whether one lies between two multiples of a stride. */
        boolean meets(long stride, long from, long to) {
            if (from > to) {
                return false;
            }
            long least = Math.subtractExact(Math.multiplyExact(stride, stride > 0 ? from : to), last);
            long greatest = Math.subtractExact(Math.multiplyExact(stride, stride > 0 ? to : from), first);
            return period == 0
                    ? least <= 0 && greatest >= 0
                    : Math.floorDiv(greatest, period) >= Math.ceilDiv(least, period);
        }
    }

    /** Where the bytes lie, less what one id adds. */
    private Rest rest(LinearForm form, int id) {
        long first = form.constant;
        long last = Math.addExact(first, size - 1);
        long period = 0;
        for (int i = 0; i < form.unknowns(); i++) {
            long factor = i == id ? 0 : form.factor(i);
            if (domain.low[i] != domain.high[i] && Math.absExact(factor) >= Math.absExact(form.factor(id))) {
                period = commonDivisor(period, Math.abs(factor));
            } else {
                first = Math.addExact(first, Math.multiplyExact(factor, factor > 0 ? domain.low[i] : domain.high[i]));
                last = Math.addExact(last, Math.multiplyExact(factor, factor > 0 ? domain.high[i] : domain.low[i]));
            }
        }
        return new Rest(first, last, period);
    }

    private static long commonDivisor(long a, long b) {
        return b == 0 ? a : commonDivisor(b, a % b);
    }
}
