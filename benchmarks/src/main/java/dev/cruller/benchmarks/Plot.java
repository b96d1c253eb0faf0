package dev.cruller.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Draws the tables of steady times in a Markdown page as an SVG. Takes the page and the file to write. */
public final class Plot {
    private static final Pattern ROW =
            Pattern.compile("\\| `(\\w+)` \\| ([\\d.]+) \\| ([\\d.]+) \\| ([\\d.]+) \\| [\\d.]+ \\|.*");
    private static final int ROW_HEIGHT = 18;
    private static final int TOP = 56;
    private static final int EQUAL = 460;
    private static final int DOUBLING = 52;

    private Plot() {}

    public static void main(String[] arguments) throws IOException {
        List<Matcher> rows = Files.readAllLines(Path.of(arguments[0])).stream()
                .map(ROW::matcher)
                .filter(Matcher::matches)
                .toList();
        int bottom = TOP + rows.size() * ROW_HEIGHT;
        List<String> svg = new ArrayList<>();
        svg.add(format(
                "<svg xmlns='http://www.w3.org/2000/svg' width='640' height='%d' font-family='sans-serif' font-size='12'>",
                bottom + 10));
        svg.add("<rect width='100%' height='100%' fill='white'/>");
        svg.add(
                "<text x='10' y='18'>Cruller's time divided by that of <tspan fill='#0072b2'>&#9679; PoCL</tspan> and <tspan fill='#d55e00'>&#9632; Intel</tspan>. Left of 1, Cruller is faster.</text>");
        for (int power = -6; power <= 3; power++) {
            int x = EQUAL + power * DOUBLING;
            svg.add(format("<path d='M%d %dV%d' stroke='%s'/>", x, TOP - 10, bottom, power == 0 ? "black" : "#ddd"));
            svg.add(format(
                    "<text x='%d' y='%d' text-anchor='middle'>%s%d</text>",
                    x, TOP - 16, power < 0 ? "1/" : "", 1 << Math.abs(power)));
        }
        for (int i = 0; i < rows.size(); i++) {
            int y = TOP + i * ROW_HEIGHT;
            svg.add(format(
                    "<text x='10' y='%d'>%s</text><path d='M110 %dH630' stroke='#f0f0f0'/>",
                    y + 4, rows.get(i).group(1), y));
            svg.add(format("<circle cx='%.0f' cy='%d' r='4.5' fill='#0072b2'/>", position(rows.get(i), 3), y));
            svg.add(format(
                    "<rect x='%.0f' y='%d' width='8' height='8' fill='#d55e00'/>",
                    position(rows.get(i), 4) - 4, y - 4));
        }
        svg.add("</svg>");
        Files.write(Path.of(arguments[1]), svg);
    }

    private static double position(Matcher row, int peer) {
        return EQUAL
                + DOUBLING
                        * Math.log(Double.parseDouble(row.group(2)) / Double.parseDouble(row.group(peer)))
                        / Math.log(2);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
