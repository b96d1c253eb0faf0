package dev.cruller.cli.debug;

import dev.cruller.runtime.debug.DebugSession;
import java.io.PrintWriter;
import java.util.List;

/** Lays out a value of each work-item of a group, in the group's own rows as far as they fit. */
final class GroupTable {
    private static final int WIDTH = 100;
    private static final int MOST_COLUMNS = 16;

    private GroupTable() {}

    static void print(PrintWriter out, String expression, List<DebugSession.Sample> samples) {
        out.print(expression + " in work-group " + samples.getFirst().item().group() + ", by local id:");
        int label = samples.getLast().item().local().length() + 1;
        int width = 2
                + samples.stream()
                        .mapToInt(sample -> sample.value().length())
                        .max()
                        .orElseThrow();
        int columns = Integer.highestOneBit(Math.clamp(WIDTH / width, 1, MOST_COLUMNS));
        int filled = 0;
        for (DebugSession.Sample sample : samples) {
            String id = sample.item().local();
            if (filled == columns || id.startsWith("(0,")) {
                out.printf("%n%-" + label + "s", id + ":");
                filled = 0;
            }
            out.printf(columns == 1 ? "  %s" : "%" + width + "s", sample.value());
            filled++;
        }
        out.println();
    }
}
