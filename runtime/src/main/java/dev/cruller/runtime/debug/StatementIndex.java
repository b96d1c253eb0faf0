package dev.cruller.runtime.debug;

import dev.cruller.backend.trace.TracePoint;
import dev.cruller.findings.source.LocatedSource;
import dev.cruller.ir.Location;
import dev.cruller.runtime.debug.playback.Debuggee;
import dev.cruller.runtime.debug.value.DebugException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the statements of a kernel, and of the functions that it calls, by the user's files and lines. */
final class StatementIndex {
    /** A statement, and the line on which the function around it starts. */
    private record Entry(TracePoint.Statement statement, SourceLine line, int functionStart) {}

    private final Debuggee debuggee;
    private final List<Entry> entries = new ArrayList<>();

    StatementIndex(Debuggee debuggee) {
        this.debuggee = debuggee;
        Map<Location, String> functions = new HashMap<>();
        for (TracePoint point : debuggee.points()) {
            if (point instanceof TracePoint.Enter enter) {
                functions.put(enter.location(), enter.function());
            } else if (point instanceof TracePoint.Statement statement) {
                Location location = statement.location();
                String function = functionAt(location, functions.getOrDefault(statement.function(), ""));
                int start = location.call() == null
                                && location.file().equals(statement.function().file())
                        ? debuggee.position(statement.function()).line()
                        : Integer.MAX_VALUE;
                entries.add(new Entry(statement, line(function, location), start));
            }
        }
    }

    /** The function that a location is in, which is not the one that holds its code if it was inlined. */
    static String functionAt(Location location, String holder) {
        return location.call() instanceof Location.Call call ? call.function() : holder;
    }

    SourceLine line(String function, Location location) {
        LocatedSource.Position position = debuggee.position(location);
        return new SourceLine(function, position.file(), location.isKnown() ? position.line() : 0);
    }

    SourceLine in(String file) {
        return entriesIn(file)
                .findFirst()
                .orElseThrow(() -> lack("runs no code from " + file))
                .line();
    }

    /** A line with no statement stands for the next that has one, within its function. */
    SourceLine at(String file, int number) {
        return entriesIn(file)
                .filter(entry -> entry.line().number() == number
                        || (entry.line().number() > number && entry.functionStart() <= number))
                .map(Entry::line)
                .min(Comparator.comparingInt(SourceLine::number))
                .orElseThrow(() -> lack("runs no code at " + file + ":" + number));
    }

    SourceLine startOf(String function) {
        return entries.stream()
                .map(Entry::line)
                .filter(line -> line.function().equals(function))
                .findFirst()
                .orElseThrow(() -> lack("calls no function '" + function + "'"));
    }

    List<TracePoint.Statement> on(SourceLine line) {
        return entries.stream()
                .filter(entry -> entry.line().number() == line.number()
                        && entry.line().file().equals(line.file()))
                .map(Entry::statement)
                .toList();
    }

    private Stream<Entry> entriesIn(String file) {
        Map<String, Boolean> matches = new HashMap<>();
        return entries.stream()
                .filter(entry -> matches.computeIfAbsent(entry.line().file().name(), name -> isSame(name, file)));
    }

    private DebugException lack(String what) {
        return new DebugException("kernel " + debuggee.signature().name() + " " + what);
    }

    /** Either may be a whole path, and the other only its end. */
    private static boolean isSame(String one, String other) {
        String a = "/" + one.replaceFirst("^(\\.{0,2}/)+", "");
        String b = "/" + other.replaceFirst("^(\\.{0,2}/)+", "");
        return a.endsWith(b) || b.endsWith(a);
    }
}
