package dev.cruller.backend.footprint;

import dev.cruller.backend.launch.NdRange;
import java.util.Arrays;

/**
 * A range for each unknown. The unknowns are the three global ids without their offset, the three local ids, the three
 * ids of the group, and for each loop the number of the rounds that it has finished.
 */
final class Domain {
    static final int GLOBAL_ID = 0;
    static final int LOCAL_ID = 3;
    static final int GROUP_ID = 6;
    static final int ROUNDS = 9;

    final long[] low;
    final long[] high;

    Domain(NdRange range, int loops) {
        low = new long[ROUNDS + loops];
        high = new long[low.length];
        Arrays.fill(high, Long.MAX_VALUE);
        for (int d = 0; d < 3; d++) {
            high[GLOBAL_ID + d] = range.global().get(d) - 1;
            high[LOCAL_ID + d] = range.local().get(d) - 1;
            high[GROUP_ID + d] = range.groups(d) - 1;
        }
    }

    private Domain(Domain other) {
        low = other.low.clone();
        high = other.high.clone();
    }

    long least(LinearForm form) {
        return extreme(form, low, high);
    }

    long greatest(LinearForm form) {
        return extreme(form, high, low);
    }

    private static long extreme(LinearForm form, long[] ifRising, long[] ifFalling) {
        long sum = form.constant;
        for (int i = 0; i < form.unknowns(); i++) {
            long factor = form.factor(i);
            sum = Math.addExact(sum, Math.multiplyExact(factor, factor > 0 ? ifRising[i] : ifFalling[i]));
        }
        return sum;
    }

    /** Whether no work-item gets here. */
    boolean isEmpty() {
        for (int i = 0; i < low.length; i++) {
            if (low[i] > high[i]) {
                return true;
            }
        }
        return false;
    }

    /** Holds the part of this one in which a form is not above zero. */
    Domain where(LinearForm excess) {
        if (!excess.holdsIn(this)) {
            return this;
        }
        Domain part = new Domain(this);
        long room = Math.negateExact(least(excess));
        if (room < 0) {
            part.high[GLOBAL_ID] = -1;
            return part;
        }
        for (int i = 0; i < excess.unknowns(); i++) {
            long factor = excess.factor(i);
            long steps = factor == 0 ? Long.MAX_VALUE : Math.floorDiv(room, Math.absExact(factor));
            if (steps < high[i] - low[i] && factor > 0) {
                part.high[i] = low[i] + steps;
            } else if (steps < high[i] - low[i]) {
                part.low[i] = high[i] - steps;
            }
        }
        return part;
    }

    /**
     * Holds all the rounds of a loop that goes on only while a form is not above zero. The premises need hold only up to
     * the first round in which it surely is.
     */
    Domain repeatingWhile(int loop, LinearForm excess) {
        int rounds = ROUNDS + loop;
        if (excess.factor(rounds) <= 0) {
            return this;
        }
        Domain part = new Domain(this);
        long last = Math.addExact(Math.floorDiv(Math.negateExact(least(excess)), excess.factor(rounds)), 1);
        part.high[rounds] = Math.clamp(last, 0, high[rounds]);
        return excess.holdsIn(part) ? part : this;
    }
}
