package dev.cruller.cli.debug;

import dev.cruller.runtime.debug.DebugSession;
import dev.cruller.runtime.debug.SourceLine;
import dev.cruller.runtime.debug.value.DebugException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.eclipse.lsp4j.debug.Breakpoint;
import org.jspecify.annotations.Nullable;

/** What an editor wants to stop at. That outlives a session, since an attached program brings one for each launch. */
final class EditorBreakpoints {
    /** One breakpoint, with what the editor was told of it and its number in the session, or zero. */
    private static final class Wish {
        final Breakpoint told = new Breakpoint();
        final Function<DebugSession, SourceLine> place;
        final int lineShift;
        final String condition;
        int number;

        Wish(Function<DebugSession, SourceLine> place, int lineShift, String condition) {
            this.lineShift = lineShift;
            this.place = place;
            this.condition = condition;
        }
    }

    /** By their file, or an empty name for those on functions. */
    private final Map<String, List<Wish>> wishes = new HashMap<>();

    private final List<Integer> watchpoints = new ArrayList<>();
    private int lastId;

    /** Forgets those of a file, which the editor is about to name anew. */
    void clear(String file, @Nullable DebugSession session) {
        for (Wish old : Objects.requireNonNullElse(wishes.put(file, new ArrayList<>()), List.<Wish>of())) {
            if (session != null && old.number != 0) {
                session.delete(old.number);
            }
        }
    }

    Breakpoint add(
            String file,
            Function<DebugSession, SourceLine> place,
            int lineShift,
            @Nullable String condition,
            @Nullable DebugSession session) {
        Wish wish = new Wish(place, lineShift, Objects.requireNonNullElse(condition, ""));
        wish.told.setId(++lastId);
        wishes.computeIfAbsent(file, _ -> new ArrayList<>()).add(wish);
        if (session == null) {
            wish.told.setMessage("No kernel with this line has been launched yet.");
        } else {
            set(wish, session);
        }
        return wish.told;
    }

    /** Sets them in a new session, and gives those that it has taken. */
    List<Breakpoint> setIn(DebugSession session) {
        watchpoints.clear();
        List<Breakpoint> taken = new ArrayList<>();
        for (List<Wish> some : wishes.values()) {
            for (Wish wish : some) {
                set(wish, session);
                if (wish.number != 0) {
                    taken.add(wish.told);
                }
            }
        }
        return taken;
    }

    private static void set(Wish wish, DebugSession session) {
        wish.number = 0;
        try {
            SourceLine line = wish.place.apply(session);
            wish.number = session.breakAt(line, wish.condition);
            wish.told.setVerified(true);
            wish.told.setLine(line.number() + wish.lineShift);
            wish.told.setMessage(null);
        } catch (DebugException e) {
            wish.told.setMessage(e.getMessage());
        }
    }

    /** Replaces the watchpoints, which last as long as the session. */
    Breakpoint[] watch(List<String> expressions, DebugSession session) {
        watchpoints.forEach(session::delete);
        watchpoints.clear();
        return expressions.stream()
                .map(expression -> {
                    Breakpoint told = new Breakpoint();
                    try {
                        watchpoints.add(session.watch(expression, 0));
                        told.setVerified(true);
                    } catch (DebugException e) {
                        told.setMessage(e.getMessage());
                    }
                    return told;
                })
                .toArray(Breakpoint[]::new);
    }

    /** The editor's ids for one of the session's numbers. */
    Integer[] idsOf(int number) {
        return wishes.values().stream()
                .flatMap(List::stream)
                .filter(wish -> number != 0 && wish.number == number)
                .map(wish -> wish.told.getId())
                .toArray(Integer[]::new);
    }
}
