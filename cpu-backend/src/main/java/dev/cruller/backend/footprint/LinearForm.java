package dev.cruller.backend.footprint;

import java.util.ArrayList;
import java.util.List;

/**
 * A constant plus a multiple of each unknown of a {@link Domain}. It stands for an integer of the kernel, which is the
 * same but for multiples of 2 to the power of its width, wherever all the premises hold. A number that leaves the range
 * of a long throws an {@link ArithmeticException}.
 */
final class LinearForm {
    private static final int MOST_PREMISES = 24;

    /** That an earlier result lay in a range, and so had not wrapped around. */
    private record Premise(LinearForm form, long least, long greatest) {}

    final long constant;
    private final long[] factors;
    private final List<Premise> premises;

    private LinearForm(long constant, long[] factors, List<Premise> premises) {
        this.constant = constant;
        this.factors = factors;
        this.premises = premises;
    }

    static LinearForm of(long constant) {
        return new LinearForm(constant, new long[0], List.of());
    }

    static LinearForm ofUnknown(int unknown) {
        long[] factors = new long[unknown + 1];
        factors[unknown] = 1;
        return new LinearForm(0, factors, List.of());
    }

    boolean isConstant() {
        return factors.length == 0;
    }

    /** No unknown from this number on has a factor. */
    int unknowns() {
        return factors.length;
    }

    long factor(int unknown) {
        return unknown < factors.length ? factors[unknown] : 0;
    }

    /** This plus a multiple of another. */
    LinearForm plus(long times, LinearForm other) {
        long[] sums = new long[Math.max(factors.length, other.factors.length)];
        for (int i = 0; i < sums.length; i++) {
            sums[i] = Math.addExact(factor(i), Math.multiplyExact(times, other.factor(i)));
        }
        return new LinearForm(
                Math.addExact(constant, Math.multiplyExact(times, other.constant)), sums, with(other.premises));
    }

    LinearForm times(long factor) {
        return of(0).plus(factor, this);
    }

    /** The form of the very number that the bits mean. */
    LinearForm exactly(boolean isSigned, boolean isWide) {
        if (isConstant() && !isWide) {
            return of(isSigned ? (int) constant : constant & 0xffffffffL);
        }
        long least = !isSigned ? 0 : isWide ? Long.MIN_VALUE : Integer.MIN_VALUE;
        long greatest = isWide ? Long.MAX_VALUE : isSigned ? Integer.MAX_VALUE : 0xffffffffL;
        return new LinearForm(constant, factors, with(List.of(new Premise(this, least, greatest))));
    }

    /** The same form, for where it lies between zero and a bound. A mask or a remainder then leaves it as it is. */
    LinearForm upTo(long greatest) {
        return new LinearForm(constant, factors, with(List.of(new Premise(this, 0, greatest))));
    }

    private List<Premise> with(List<Premise> more) {
        if (more.isEmpty() || premises.isEmpty()) {
            return more.isEmpty() ? premises : more;
        }
        if (premises.size() + more.size() > MOST_PREMISES) {
            throw new ArithmeticException("too many premises");
        }
        List<Premise> all = new ArrayList<>(premises);
        all.addAll(more);
        return all;
    }

    boolean holdsIn(Domain domain) {
        for (Premise premise : premises) {
            if (domain.least(premise.form) < premise.least || domain.greatest(premise.form) > premise.greatest) {
                return false;
            }
        }
        return true;
    }
}
