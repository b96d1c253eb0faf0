package dev.cruller.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A place in the user's source. Lines and columns count from 1.
 *
 * @param call the one that led here, if it was inlined
 */
public record Location(
        String file, int line, int column, @Nullable Call call) {
    /** For built-in code, which takes the location of its call when it is inlined. */
    public static final Location NONE = new Location("", 0, 0);

    /** A call of a function, at a site that may have been inlined in turn. */
    public record Call(String function, Location site) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Call that && function.equals(that.function) && site.equals(that.site);
        }

        @Override
        public int hashCode() {
            return site.hashCode();
        }
    }

    public Location(String file, int line, int column) {
        this(file, line, column, null);
    }

    public boolean isKnown() {
        return line > 0;
    }

    /** The same place, once the outermost function around it has been inlined. */
    public Location inlinedAt(Call outermost) {
        Call chain =
                call == null ? outermost : new Call(call.function(), call.site().inlinedAt(outermost));
        return new Location(file, line, column, chain);
    }

    /** The same place, by whatever way it was reached. */
    public Location withoutCalls() {
        return call == null ? this : new Location(file, line, column);
    }

    /** The calls that led here, innermost first. */
    public List<Call> calls() {
        List<Call> calls = new ArrayList<>();
        for (Call next = call; next != null; next = next.site().call()) {
            calls.add(next);
        }
        return calls;
    }

    // A record's own methods would link method handles, which a first build cannot afford.
    @Override
    public boolean equals(Object other) {
        return other instanceof Location that
                && line == that.line
                && column == that.column
                && file.equals(that.file)
                && Objects.equals(call, that.call);
    }

    @Override
    public int hashCode() {
        return ((file.hashCode() * 31 + line) * 31 + column) * 31 + Objects.hashCode(call);
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
