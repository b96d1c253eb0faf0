package dev.cruller.ir.build;

import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Leads from a location to its line of text and to the macros that put a token there. */
public final class SourceMap {
    private static final int EXCERPT_WIDTH = 160;

    private final List<Region> regions = new ArrayList<>();
    private final IdentityHashMap<Location, Expansion> trails = new IdentityHashMap<>();

    /** Lines that locations call by this name, from {@code firstLine} on, lie {@code shift} further down the file. */
    private record Region(String name, int firstLine, int shift, SourceFile file) {}

    public void add(SourceFile file) {
        regions.add(new Region(file.name(), 1, 0, file));
    }

    /** Records a {@code #line} directive, which calls a physical line of a file by another name and number. */
    public void rename(SourceFile file, int physicalLine, String name, int line) {
        regions.add(new Region(name, line, physicalLine - line, file));
    }

    /** Ties a trail to this very location object. */
    public void setTrail(Location location, Expansion innermost) {
        trails.put(location, innermost);
    }

    @Nullable
    Expansion trail(Location location) {
        return trails.get(location);
    }

    /** Appends the source line and a caret, if the line is known. A long line is cut around the caret. */
    void appendExcerpt(Location location, StringBuilder log) {
        String line = line(location);
        if (line == null) {
            return;
        }
        int caret = Math.clamp(location.column() - 1L, 0, line.length());
        int from = line.length() <= EXCERPT_WIDTH ? 0 : Math.max(0, caret - EXCERPT_WIDTH / 2);
        int to = Math.min(line.length(), from + EXCERPT_WIDTH);
        String before = (from > 0 ? "..." : "") + SourceFile.decode(line.substring(from, caret));
        String after = SourceFile.decode(line.substring(caret, to)) + (to < line.length() ? "..." : "");
        for (char c : (before + after).toCharArray()) {
            log.append(c != '\t' && Character.isISOControl(c) ? ' ' : c);
        }
        log.append('\n');
        for (int i = 0; i < before.length(); i++) {
            log.append(before.charAt(i) == '\t' ? '\t' : ' ');
        }
        log.append("^\n");
    }

    private @Nullable String line(Location location) {
        for (Region region : regions.reversed()) {
            if (region.name().equals(location.file()) && region.firstLine() <= location.line()) {
                return region.file().line(location.line() + region.shift());
            }
        }
        return null;
    }
}
