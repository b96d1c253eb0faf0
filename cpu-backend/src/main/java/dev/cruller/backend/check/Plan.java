package dev.cruller.backend.check;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Check;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.Launch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one version of a kernel watches, and what it takes for granted about the arguments so that it can watch less.
 * It is filled in while the kernel is instrumented, and only read afterwards.
 */
public final class Plan {
    private final Set<Check> checks;
    private final @Nullable Counters counters;
    private final boolean notesTouches;
    private final List<Point> points = new ArrayList<>();
    private final Map<Point, Integer> numbers = new HashMap<>();
    private final BitSet written = new BitSet();
    private final BitSet takenAsSet = new BitSet();
    private final BitSet takenAsQuiet = new BitSet();

    public Plan(Checking checking) {
        checks = Set.copyOf(checking.checks());
        counters = checking.counted() == null ? null : new Counters();
        notesTouches = checking.touched() != null;
    }

    public boolean has(Check check) {
        return checks.contains(check);
    }

    public boolean findsRaces() {
        return has(Check.DATA_RACE) || has(Check.EQUAL_WRITES);
    }

    public boolean notesTouches() {
        return notesTouches;
    }

    public @Nullable Counters counters() {
        return counters;
    }

    public int number(Point point) {
        Integer known = numbers.putIfAbsent(point, points.size());
        if (known != null) {
            return known;
        }
        points.add(point);
        return points.size() - 1;
    }

    Point point(int number) {
        return points.get(number);
    }

    int pointCount() {
        return points.size();
    }

    /** Notes that the kernel may write through a parameter. All of these come before any {@link #takeAsQuiet}. */
    public void noteWritten(int parameter) {
        written.set(parameter);
    }

    /** Says whether all bytes of an argument are set. If so, the plan suits only launches in which they are. */
    public boolean takeAsSet(Launch launch, int parameter) {
        takenAsSet.set(parameter, isSet(launch, parameter));
        return takenAsSet.get(parameter);
    }

    /** Says whether no read of an argument can be at fault. If so, the plan suits only launches in which none can. */
    public boolean takeAsQuiet(Launch launch, int parameter) {
        takenAsQuiet.set(parameter, isQuiet(launch, parameter));
        return takenAsQuiet.get(parameter);
    }

    public boolean suits(Launch launch) {
        Checking checking = launch.checking();
        if (checking == null
                || !checks.equals(checking.checks())
                || (counters == null) != (checking.counted() == null)
                || notesTouches == (checking.touched() == null)) {
            return false;
        }
        for (int i = 0; i < launch.arguments().size(); i++) {
            if ((takenAsSet.get(i) && !isSet(launch, i)) || (takenAsQuiet.get(i) && !isQuiet(launch, i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isSet(Launch launch, int parameter) {
        return Objects.requireNonNull(launch.checking())
                .setBytes()
                .areSet(launch.arguments().get(parameter).memory());
    }

    private boolean isQuiet(Launch launch, int parameter) {
        List<Checking.Rights> rights = Objects.requireNonNull(launch.checking()).rights();
        if (has(Check.ACCESS_RIGHTS) && rights.get(parameter) == Checking.Rights.WRITE_ONLY) {
            return false;
        }
        Argument argument = launch.arguments().get(parameter);
        for (int other = written.nextSetBit(0); other >= 0 && findsRaces(); other = written.nextSetBit(other + 1)) {
            if (argument.overlaps(launch.arguments().get(other))) {
                return false;
            }
        }
        return true;
    }
}
