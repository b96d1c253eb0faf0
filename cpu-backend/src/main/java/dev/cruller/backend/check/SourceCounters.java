package dev.cruller.backend.check;

import dev.cruller.backend.launch.Counts;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The numbered counters of a kernel, and what each says about the source. */
public final class SourceCounters {
    private static final int SPACES = Space.values().length;

    /** No lambda, since the cache on disk could not store one. */
    private enum Order implements Comparator<Location> {
        BY_LINE;

        @Override
        public int compare(Location a, Location b) {
            int byFile = a.file().compareTo(b.file());
            return byFile != 0 ? byFile : Integer.compare(a.line(), b.line());
        }
    }

    private static final class Line {
        final IntList parts = new IntArrayList();
        /** For each part, the operations that one run of it does on this line. */
        final IntList operations = new IntArrayList();

        int traffic = -1;
    }

    private record Choice(Location location, int ordinal, int first, int ways) {}

    private record Entry(String name, Location location, int lastLine, int runs) {}

    private final Map<Location, Line> lines = new TreeMap<>(Order.BY_LINE);
    private final List<Choice> choices = new ArrayList<>();
    private final List<Entry> entries = new ArrayList<>();
    private int size;

    /** A counter for the runs of some straight code. */
    public int addRuns() {
        return size++;
    }

    /** Notes that a line has code which runs as often as a counter says. */
    public void addCode(Location location, int runs, int operations) {
        Line line = line(location);
        if (line.parts.isEmpty() || line.parts.getInt(line.parts.size() - 1) != runs) {
            line.parts.add(runs);
            line.operations.add(0);
        }
        int last = line.parts.size() - 1;
        line.operations.set(last, line.operations.getInt(last) + operations);
    }

    /** Notes that a function is called as often as a counter says. */
    public void addFunction(String name, Location location, int lastLine, int runs) {
        entries.add(new Entry(name, location, lastLine, runs));
    }

    /** The first of the counters for the ways of a choice. Two ways make one branch, and more make one each. */
    public int addChoice(Location location, int ordinal, int ways) {
        choices.add(new Choice(location, ordinal, size, ways));
        size += ways;
        return size - ways;
    }

    /** The first of a line's counters of bytes, of which there is one for each {@link Space}. */
    public int traffic(Location location, boolean written) {
        Line line = line(location);
        if (line.traffic < 0) {
            line.traffic = size;
            size += 2 * SPACES;
        }
        return line.traffic + (written ? SPACES : 0);
    }

    private Line line(Location location) {
        return lines.computeIfAbsent(location, _ -> new Line());
    }

    public int size() {
        return size;
    }

    public Counts read(long[] values) {
        List<Counts.Line> counted = new ArrayList<>();
        lines.forEach((location, line) -> counted.add(read(location, line, values)));
        List<Counts.Branch> chosen = new ArrayList<>();
        for (Choice choice : choices) {
            long all = Arrays.stream(values, choice.first(), choice.first() + choice.ways())
                    .sum();
            for (int way = 0; way < (choice.ways() > 2 ? choice.ways() : choice.ways() - 1); way++) {
                long taken = values[choice.first() + way];
                chosen.add(new Counts.Branch(choice.location(), choice.ordinal() + way, taken, all - taken));
            }
        }
        // Not by column: the last condition of an `if` is placed at its keyword.
        chosen.sort(Comparator.comparing(Counts.Branch::location, Order.BY_LINE));
        List<Counts.Calls> called = entries.stream()
                .map(entry -> new Counts.Calls(entry.name(), entry.location(), entry.lastLine(), values[entry.runs()]))
                .toList();
        return new Counts(counted, chosen, called);
    }

    private static Counts.Line read(Location location, Line line, long[] values) {
        long runs = 0;
        long operations = 0;
        for (int i = 0; i < line.parts.size(); i++) {
            runs = Math.max(runs, values[line.parts.getInt(i)]);
            operations += values[line.parts.getInt(i)] * line.operations.getInt(i);
        }
        long[] bytes = line.traffic < 0
                ? new long[2 * SPACES]
                : Arrays.copyOfRange(values, line.traffic, line.traffic + 2 * SPACES);
        return new Counts.Line(
                location.file(),
                location.line(),
                runs,
                operations,
                bytes[Space.GLOBAL.ordinal()] + bytes[Space.CONSTANT.ordinal()],
                bytes[SPACES + Space.GLOBAL.ordinal()],
                bytes[Space.LOCAL.ordinal()],
                bytes[SPACES + Space.LOCAL.ordinal()]);
    }
}
