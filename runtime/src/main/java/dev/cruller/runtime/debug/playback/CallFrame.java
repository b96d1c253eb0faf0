package dev.cruller.runtime.debug.playback;

import dev.cruller.backend.trace.TracePoint;
import dev.cruller.ir.Location;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A call that a work-item has not yet returned from. */
public final class CallFrame {
    private final TracePoint.Enter start;

    /** The address of each variable. */
    final Map<Variable, Long> addresses = new HashMap<>();

    /** The numbers of the statements that have run since the line started. */
    private final List<Integer> onLine = new ArrayList<>(2);

    private TracePoint.@Nullable Statement statement;
    private int point = -1;
    private long visit;

    CallFrame(TracePoint.Enter start) {
        this.start = start;
    }

    /** Says whether the statement starts a line, as it also does if a loop has come round within one. */
    boolean arrive(TracePoint.Statement next, int number, long count) {
        Location before = statement == null ? Location.NONE : statement.location();
        boolean startsLine = before.line() != next.location().line()
                || !before.file().equals(next.location().file())
                || onLine.contains(number);
        if (startsLine) {
            onLine.clear();
        }
        onLine.add(number);
        statement = next;
        point = number;
        visit = count;
        return startsLine;
    }

    public String function() {
        return start.function();
    }

    /** Null while it receives its arguments. */
    public TracePoint.@Nullable Statement statement() {
        return statement;
    }

    public Location location() {
        return statement == null ? start.location() : statement.location();
    }

    /** The statement that it is at, and how often its work-item has been there. */
    public Visit visit() {
        return new Visit(point, visit);
    }

    /** Tells when two work-items are at the same place, even in a loop. */
    public record Visit(int point, long count) {}
}
